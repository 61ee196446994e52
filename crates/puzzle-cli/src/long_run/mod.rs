//! Runs that outlast a process or a machine: shards, checkpoints and MPI.

mod checkpoint;
#[cfg(feature = "mpi")]
pub(crate) mod mpi;
mod saved;
mod shard;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Mutex;

use puzzle_core::{Board, Parity};
use puzzle_search::internal::{Cluster, ProofState, ProofSupport, Setup, WorkResult, WorkUnit};
use puzzle_search::{Answer, Options, Progress, Registry, SolveError, Solver};

use crate::input::{self, Case};
use crate::output::terminal;
use crate::system;
pub(crate) use checkpoint::Checkpoint;
pub(crate) use shard::Shard;

/// The other processes of a job, as the first one sees them.
pub(crate) trait Ranks: Sync {
    /// Makes them ready for a goal, and fails unless they would all search as `identity` says.
    fn prepare(&self, goal: &Board, identity: &str) -> anyhow::Result<()>;

    fn threads(&self) -> usize;

    fn send(
        &self,
        task: [&Board; 2],
        thread: usize,
        errand: WorkUnit,
        is_wanted: &dyn Fn() -> bool,
    ) -> Option<WorkResult>;
}

/// The ranks at work on one board and its goal.
struct Helping<'a>(&'a dyn Ranks, [&'a Board; 2]);

impl Cluster for Helping<'_> {
    fn threads(&self) -> usize {
        self.0.threads()
    }

    fn send(
        &self,
        thread: usize,
        errand: WorkUnit,
        is_wanted: &dyn Fn() -> bool,
    ) -> Option<WorkResult> {
        self.0.send(self.1, thread, errand, is_wanted)
    }
}

/// All that must be alike for two processes to share a search for `goal`. `flags` has those of
/// their flags that a [`Setup`] does not show.
fn identity(solver: &Solver, goal: &Board, flags: &str) -> Result<String, SolveError> {
    let Setup { algorithm, heuristic, .. } = solver.setup(goal)?;
    Ok(format!("{algorithm} with {heuristic} {flags}, in version {}", env!("CARGO_PKG_VERSION")))
}

/// The checkpoint for some boards. From here on, SIGTERM ends the run as Ctrl-C does.
pub(crate) fn open_checkpoint(
    path: &Path,
    cases: &[Case],
    registry: &Registry,
    options: &Options,
    memory_flag: Option<u64>,
) -> anyhow::Result<Checkpoint> {
    let (algorithm, heuristic) = (
        registry.check_algorithm(&options.algorithm)?,
        registry.check_heuristic(&options.heuristic)?,
    );
    let Options { optimal, all_solutions, limits, metric, .. } = options;
    // A limit that only stops a search may be raised for the next run. One that shapes the answer may not.
    let is_anytime: bool =
        algorithm.name() == "anytime" || algorithm.is_auto() && !optimal && !all_solutions;
    let flags: [Option<String>; 7] = [
        Some(format!("-a {algorithm} -H {heuristic} --metric {}", metric.name())),
        (*optimal && algorithm.is_auto()).then(|| "--optimal".to_owned()),
        all_solutions.then(|| "--all-solutions".to_owned()),
        memory_flag.filter(|_| is_anytime).map(|most| format!("--memory-limit {most}")),
        limits.depth.filter(|_| is_anytime).map(|most| format!("--depth-limit {most}")),
        limits
            .time
            .filter(|_| is_anytime)
            .map(|most| format!("--time-limit {}", most.as_secs_f64())),
        limits.nodes.filter(|_| is_anytime).map(|most| format!("--node-limit {most}")),
    ];
    let search: Vec<String> = flags.into_iter().flatten().collect();
    system::on_termination(&options.cancel)?;
    Checkpoint::open(path, input::checksum(cases), search.join(" "))
}

/// Has the ranks make ready for every goal, and says if the search cannot be saved or shared.
pub(crate) fn prepare(
    cases: &[Case],
    solver: &Solver,
    flags: &str,
    is_saved: bool,
    ranks: Option<&dyn Ranks>,
) -> anyhow::Result<()> {
    let goals: BTreeSet<&Board> =
        cases.iter().filter_map(|case| Some(&case.task.as_ref().ok()?.1)).collect();
    let mut is_whole: bool = false;
    // A goal that the variant does not suit is reported with its boards.
    for (goal, setup) in goals.into_iter().filter_map(|goal| Some((goal, solver.setup(goal).ok()?)))
    {
        is_whole |= !setup.has_subtrees;
        if let Some(ranks) = ranks {
            ranks.prepare(goal, &identity(solver, goal, flags)?)?;
        }
    }
    const ABLE: &str = "idastar, astar-idastar, and auto with --optimal in the single metric";
    if is_whole && is_saved {
        terminal::note(&format!("this search resumes only between boards; within one, {ABLE} do"));
    }
    if is_whole && ranks.is_some() {
        terminal::warning(&format!("this search runs on rank 0 alone; {ABLE} use every rank"));
    }
    Ok(())
}

/// A board's answer, with whatever help there is.
pub(crate) fn answer(
    solver: &Solver,
    task @ [board, goal]: [&Board; 2],
    checkpoint: Option<&Checkpoint>,
    ranks: Option<&dyn Ranks>,
    observer: impl Fn(Progress) + Sync,
) -> Result<Answer, SolveError> {
    let helping: Option<Helping<'_>> = ranks.map(|ranks| Helping(ranks, task));
    let solve = |ledger: Option<&Mutex<ProofState>>| {
        let support = ProofSupport { state: ledger, cluster: helping.as_ref().map(|it| it as _) };
        solver.solve_with(board, goal, support, observer)
    };
    match checkpoint.filter(|_| Parity::of(board, goal).is_solvable()) {
        Some(checkpoint) => {
            let algorithm =
                || solver.setup(goal).ok().filter(|it| it.has_subtrees).map(|it| it.algorithm);
            checkpoint.answer(task, algorithm, |ledger| solve(Some(ledger)))
        }
        None => solve(None),
    }
}
