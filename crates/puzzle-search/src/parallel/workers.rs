//! Runs a list of independent tasks on the threads that a search may use.

use std::ops::Range;
use std::sync::OnceLock;
use std::thread;

use super::permits::spawn;
use super::proof::{Cluster, ProofSupport, WorkResult, WorkUnit};
use super::task_queue::{TaskEnd, TaskQueue};
use super::{IterationSize, Sample, Team, ThreadPermits};
use crate::toolkit::{Budget, Hooks, Progress, Stop};

/// After this many expansions, a search repays starting threads or writing its state down.
const LONG: u64 = 50_000;

/// Does the task of a number, on one thread. Behind a pointer, the threading is compiled once and
/// not for each domain and heuristic.
pub(super) type LocalWork<'w, F> = Box<dyn FnMut(usize, &mut Budget<'_>) -> TaskEnd<F> + 'w>;
/// Has the cluster's thread of that number do a batch of tasks.
type RemoteWork<'w, F> =
    &'w (dyn Fn(&dyn Cluster, usize, Range<usize>, &mut Budget<'_>) -> TaskEnd<F> + Sync);

/// The threads that one search may use, with its checkpoint and its cluster if it has them.
#[derive(Clone, Copy)]
pub struct Workers<'a> {
    permits: &'a ThreadPermits,
    support: ProofSupport<'a>,
    /// If the checkpoint held subtrees when the search began, whether their paths begin at the goal.
    saved_end: Option<bool>,
    /// Whether this search goes from the goal to the start.
    is_from_goal: bool,
    assignment: Option<Assignment<'a>>,
}

/// Work on a search's tree that takes the place of the search, with room for what comes of it.
#[derive(Clone, Copy)]
pub(crate) enum Assignment<'a> {
    /// Searching some subtrees for another process.
    Search(&'a WorkUnit, &'a OnceLock<WorkResult>),
    /// Predicting the size of each iteration.
    Forecast(Sample, &'a OnceLock<Vec<IterationSize>>),
}

impl<'a> Workers<'a> {
    /// The caller's thread, and as many more as `permits` has to spare at any time.
    pub fn new(permits: &'a ThreadPermits) -> Self {
        let (support, saved_end, is_from_goal, assignment) = Default::default();
        Self { permits, support, saved_end, is_from_goal, assignment }
    }

    /// The caller's thread alone.
    pub fn alone() -> Self {
        static ONE: ThreadPermits = ThreadPermits::new(1);
        Self::new(&ONE)
    }

    /// The caller's thread, for a search that is only to carry out an assignment.
    pub(crate) fn assigned(assignment: Assignment<'a>) -> Self {
        let saved_end: Option<bool> = match assignment {
            Assignment::Search(unit, _) => Some(unit.from_goal),
            Assignment::Forecast(..) => None,
        };
        Self { assignment: Some(assignment), saved_end, ..Self::alone() }
    }

    pub(super) fn assignment(&self) -> Option<Assignment<'a>> {
        self.assignment
    }

    pub(crate) fn with_support(self, support: ProofSupport<'a>) -> Self {
        let saved_end = support.update(|it| (!it.subtrees.is_empty()).then_some(it.from_goal));
        Self { support, saved_end: saved_end.flatten(), ..self }
    }

    /// These threads, for a search that is not to be saved or sent.
    pub(crate) fn without_support(self) -> Self {
        Self::new(self.permits)
    }

    /// These workers, for the search from the goal to the start.
    pub(crate) fn backward(self) -> Self {
        Self { is_from_goal: true, ..self }
    }

    pub(crate) fn is_from_goal(&self) -> bool {
        self.is_from_goal
    }

    /// If there is a proof to go on with, whether it is one from the goal.
    pub(crate) fn saved_end(&self) -> Option<bool> {
        self.saved_end
    }

    /// The expansions that the checkpoint has saved so far.
    pub(crate) fn saved_expansions(&self) -> u64 {
        self.support.update(|state| state.expanded).unwrap_or(0)
    }

    /// The threads that could share the search, here and in other processes.
    pub fn threads(&self) -> usize {
        self.permits.count() + self.support.cluster.map_or(0, Cluster::threads)
    }

    pub(super) fn local_threads(&self) -> usize {
        self.permits.count()
    }

    /// Takes the threads that are spare now, until the team is dropped.
    pub fn team(&self) -> Team<'a> {
        Team(std::iter::from_fn(|| self.permits.try_acquire()).collect())
    }

    /// Whether it pays to cut the search into parts: it has grown long, and there are threads to
    /// share them or a checkpoint to save them.
    pub fn pays_to_split(&self, budget: &Budget<'_>) -> bool {
        self.assignment.is_some()
            || self.is_long(budget) && (self.threads() > 1 || self.support.state.is_some())
    }

    fn is_long(&self, budget: &Budget<'_>) -> bool {
        budget.counters().expanded > LONG || self.saved_end == Some(self.is_from_goal)
    }

    /// The checkpoint and the cluster, once the search is long.
    pub(super) fn support(&self, budget: &Budget<'_>) -> ProofSupport<'a> {
        if self.is_long(budget) { self.support } else { ProofSupport::default() }
    }

    /// Calls `task` with the numbers below `count`, in order, until a call finds something or is
    /// stopped. Once the search is long, spare threads take part, each with a budget of its own whose
    /// counts are added to `budget`. A find wins over a stop on another thread.
    pub fn find_first<F: Send>(
        &self,
        count: usize,
        task: impl Fn(usize, &mut Budget<'_>) -> Result<Option<F>, Stop> + Sync,
        budget: &mut Budget<'_>,
    ) -> Result<Option<F>, Stop> {
        self.share(&vec![0; count], &|| Box::new(&task), None, budget)
    }

    /// Shares among the threads tasks of the expected `sizes`. Each thread calls `local` for its way to do them.
    pub(super) fn share<'w, F: Send>(
        &self,
        sizes: &[u64],
        local: &(dyn Fn() -> LocalWork<'w, F> + Sync),
        remote: Option<RemoteWork<'_, F>>,
        budget: &mut Budget<'_>,
    ) -> TaskEnd<F> {
        let (queue, outer): (&TaskQueue<'_>, Hooks<'_>) = (&TaskQueue::new(sizes), budget.hooks());
        let hooks = Hooks {
            is_cancelled: &|| queue.is_cancelled() || (outer.is_cancelled)(),
            observe: &|progress, status| {
                (outer.observe)(Progress { left: queue.time_left(), ..progress }, status)
            },
            ..outer
        };
        let remote = self.support(budget).cluster.zip(remote);
        let remote_threads: usize = remote.map_or(0, |(cluster, _)| cluster.threads());
        budget.under_hooks(hooks, |budget| {
            thread::scope(|scope| {
                let mut helpers = Vec::new();
                // Two threads feed each remote one, so that its next batch is there when it ends one.
                let feeders = remote.iter().cycle().take(2 * remote_threads);
                for (feeder, &(cluster, send)) in feeders.enumerate() {
                    let (mut fork, thread) = (budget.fork(), feeder % remote_threads);
                    helpers.push(spawn(scope, move || {
                        let work = |tasks: Range<usize>| send(cluster, thread, tasks, &mut fork);
                        (queue.in_batches(remote_threads, work), fork)
                    }));
                }
                let mut work: LocalWork<'w, F> = local();
                let end: TaskEnd<F> = queue.one_by_one(|task| {
                    while self.is_long(budget)
                        && queue.left() > 0
                        && let Some(permit) = self.permits.try_acquire()
                    {
                        let mut fork: Budget<'_> = budget.fork();
                        helpers.push(spawn(scope, move || {
                            let (_permit, mut work) = (permit, local());
                            (queue.one_by_one(|task| work(task, &mut fork)), fork)
                        }));
                    }
                    work(task, budget)
                });
                let joined = helpers.into_iter().map(|helper| {
                    helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                });
                let (ends, forks): (Vec<TaskEnd<F>>, Vec<Budget<'_>>) = joined.unzip();
                budget.join(&forks, 1 + forks.len() - remote_threads);
                ends.into_iter().chain([end]).max_by_key(precedence).unwrap_or(Ok(None))
            })
        })
    }
}

/// A thread that another one cancelled says less than the one that had the reason.
fn precedence<F>(end: &TaskEnd<F>) -> u8 {
    match end {
        Ok(None) => 0,
        Err(Stop::Cancelled) => 1,
        Err(_) => 2,
        Ok(Some(_)) => 3,
    }
}
