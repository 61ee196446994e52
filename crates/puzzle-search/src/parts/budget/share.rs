//! Lends a search threads, for a list of independent tasks.

use std::ops::Range;
use std::thread;

use super::pile::{End, Pile};
use super::{Budget, Cluster, Counters, Stop};

/// One thread's way to do the task of a number. Behind a pointer, the threading is compiled once
/// and not for each domain and heuristic.
pub(crate) type Worker<'w, 'a, F> = Box<dyn FnMut(usize, &mut Budget<'a>) -> End<F> + 'w>;
/// Has the cluster's thread of that number do a lot of tasks.
type Abroad<'w, 'a, F> =
    &'w (dyn Fn(&dyn Cluster, usize, Range<usize>, &mut Budget<'a>) -> End<F> + Sync);

impl<'a> Budget<'a> {
    /// Works through tasks of the expected `sizes` in order until one finds something, taking on
    /// threads as they fall idle. A find wins over a stop on another thread.
    pub(crate) fn share<'w, F: Send>(
        &mut self,
        sizes: &[u64],
        worker: &(dyn Fn() -> Worker<'w, 'a, F> + Sync),
        abroad: Option<Abroad<'_, 'a, F>>,
    ) -> End<F> {
        let pile: &Pile<'_> = &Pile::new(sizes);
        self.shared = Some(pile.shared.clone());
        let abroad = self.support().cluster.zip(abroad);
        let away: usize = abroad.map_or(0, |(cluster, _)| cluster.threads());
        let mut ends: Vec<End<F>> = Vec::new();
        thread::scope(|scope| {
            let mut helpers = Vec::new();
            // Two wait on each thread abroad, so that its next lot is there when it ends one.
            for (slot, &(cluster, send)) in abroad.iter().cycle().take(2 * away).enumerate() {
                let mut fork: Self = self.fork();
                helpers.push(scope.spawn(move || {
                    let end = pile.in_lots(away, |lot| send(cluster, slot % away, lot, &mut fork));
                    (end, fork.counters)
                }));
            }
            let mut work: Worker<'w, 'a, F> = worker();
            let end: End<F> = pile.one_by_one(|task| {
                while self.is_long()
                    && pile.left() > 0
                    && let Some(hand) = self.crew.enlist()
                {
                    let mut fork: Self = self.fork();
                    helpers.push(scope.spawn(move || {
                        let (_hand, mut work) = (hand, worker());
                        (pile.one_by_one(|task| work(task, &mut fork)), fork.counters)
                    }));
                }
                work(task, self)
            });
            self.counters.threads = self.counters.threads.max(1 + helpers.len() - away);
            for helper in helpers {
                let (end, part) = helper.join().unwrap_or_else(|it| std::panic::resume_unwind(it));
                self.absorb(part);
                ends.push(end);
            }
            ends.push(end);
        });
        self.shared = None;
        if ends.len() > 1 {
            self.end_lease();
        }
        ends.into_iter().max_by_key(urgency).unwrap_or(Ok(None))
    }

    fn fork(&self) -> Self {
        Self { counters: Counters::default(), lease_end: 0, ..self.clone() }
    }

    fn absorb(&mut self, part: Counters) {
        self.counters.expanded += part.expanded;
        self.counters.generated += part.generated;
        self.counters.peak_nodes = self.counters.peak_nodes.max(part.peak_nodes);
    }
}

/// A thread that was only called off says less than the one that had the reason.
fn urgency<F>(end: &End<F>) -> u8 {
    match end {
        Ok(None) => 0,
        Err(Stop::Cancelled) => 1,
        Err(_) => 2,
        Ok(Some(_)) => 3,
    }
}
