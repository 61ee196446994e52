//! Those who watch one search.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use puzzle_core::{Cost, Move};

use super::tracer::{Listener, Tracer};
use crate::toolkit::{Progress, SearchStatus};

/// The time from one report of progress to the next.
const REPORT_MILLISECONDS: u64 = 100;

/// Those who watch one search. The default is nobody.
#[derive(Clone, Copy, Default)]
pub struct Observers<'a> {
    /// Is told how far a long search has come, ten times a second.
    pub progress: Option<&'a (dyn Fn(Progress) + Sync)>,
    /// Is shown each expansion, for as long as it returns `true`. The search then runs on one thread.
    pub expansions: Option<Listener<'a>>,
    /// Is shown the solutions of a board that `auto` and `anytime` find on their way. One is not always
    /// cheaper than the one before.
    pub solutions: Option<SolutionListener<'a>>,
}

pub(crate) type SolutionListener<'a> = &'a (dyn Fn(&[Move]) + Sync);

impl<'a> Observers<'a> {
    /// The hook through which a budget tells them. `tracer` is that of the expansions. `proven` turns the
    /// algorithm's bound, which assumes a good enough heuristic, into one that holds.
    pub(crate) fn hook(
        &self,
        tracer: Option<&'a Tracer<'a>>,
        proven: &'a (dyn Fn(Cost) -> Cost + Sync),
    ) -> impl Fn(Progress, SearchStatus) -> bool + Sync + use<'a> {
        let (report, reports) = (self.progress, AtomicU64::new(0));
        move |progress, status| {
            if let Some(report) = report {
                let due: u64 = progress.elapsed.as_millis() as u64 / REPORT_MILLISECONDS;
                if reports.fetch_max(due, Relaxed) < due {
                    report(Progress { bound: proven(progress.bound), ..progress });
                }
            }
            tracer.is_some_and(|tracer| tracer.begin(status))
        }
    }
}
