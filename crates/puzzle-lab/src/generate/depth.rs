//! Boards at an exact distance from the goal. Both methods depend on true distances alone, so no
//! change to a search or to its tables changes what a seed gives.

use std::collections::HashSet;
use std::sync::mpsc;
use std::time::Duration;

use puzzle_core::{Board, Cancel, Cost, Goal, Metric, Move, Shuffler, Size};
use puzzle_heuristics::{AnyHeuristic, Exact, Tables};
use puzzle_search::{Options, Solver};

use crate::error::ensure;
use crate::{LabError, spare_memory};

/// Those of some solvable boards of up to 10 cells that are at `depth`. There is at least one.
pub(super) fn among(
    boards: impl Iterator<Item = Board>,
    goal: &Board,
    depth: Cost,
) -> Result<Vec<Board>, LabError> {
    let (exact, mut deepest) = (AnyHeuristic::new(Exact::new(goal, Metric::Single)?), 0);
    let is_at_depth = |board: &Board| {
        let distance: Cost = exact.estimate(board);
        deepest = deepest.max(distance);
        distance == depth
    };
    let found: Vec<Board> = boards.filter(is_at_depth).collect();
    check(goal.size(), depth, deepest)?;
    Ok(found)
}

fn check(size: Size, depth: Cost, deepest: Cost) -> Result<(), LabError> {
    ensure!(
        depth <= deepest,
        "no {size} board needs {depth} moves; none needs more than {deepest}"
    );
    Ok(())
}

/// The most moves that a board needs, where that is known without a search.
fn deepest(goal: &Board) -> Option<Cost> {
    let size = goal.size();
    // The published figures are for a blank in the corner. Elsewhere it is that far from one.
    let (row, column) = size.locate(goal.blank());
    let to_a_corner = row.min(size.rows() - 1 - row) + column.min(size.columns() - 1 - column);
    match (size.rows().min(size.columns()), size.rows().max(size.columns())) {
        (1, length) => Some((length - 1 - to_a_corner) as Cost),
        (4, 4) => Some(80 + to_a_corner as Cost),
        _ => None,
    }
}

/// Walks at random from the goal, each step to a board that is one move further from it, and backs
/// out of dead ends. Boards with more shortest solutions come up more often.
pub(super) struct DepthWalk {
    goal: Board,
    depth: Cost,
    solver: Solver,
    cancel: Cancel,
}

impl DepthWalk {
    pub(super) fn new(goal: &Board, depth: Cost, tables: Tables) -> Result<Self, LabError> {
        check(goal.size(), depth, deepest(goal).unwrap_or(Cost::MAX))?;
        let mut options = Options::default();
        (options.goal, options.tables, options.optimal) =
            (Goal::Exactly(goal.clone()), tables, true);
        options.limits.memory = spare_memory();
        let cancel: Cancel = options.cancel.clone();
        let solver = Solver::new(options)?;
        solver.prepare(goal)?; // before the clock runs
        Ok(Self { goal: goal.clone(), depth, solver, cancel })
    }

    /// A board, unless the time runs out first.
    pub(super) fn board(
        &self,
        shuffler: &mut Shuffler,
        time: Duration,
    ) -> Result<Option<Board>, LabError> {
        let (_walking, ended) = mpsc::channel::<()>();
        let cancel: Cancel = self.cancel.clone();
        std::thread::spawn(move || {
            if ended.recv_timeout(time) == Err(mpsc::RecvTimeoutError::Timeout) {
                cancel.cancel();
            }
        });
        // Boards to try, each with the distance that it must have.
        let mut waiting: Vec<(Board, Cost)> = vec![(self.goal.clone(), 0)];
        let mut reached: HashSet<Board> = HashSet::new();
        while let Some((board, wanted)) = waiting.pop() {
            if reached.contains(&board) {
                continue;
            }
            match self.solver.solve(&board)?.cost.filter(|_| !self.cancel.is_cancelled()) {
                None => return Ok(None),
                Some(distance) if distance != wanted => continue,
                Some(distance) if distance == self.depth => return Ok(Some(board)),
                Some(_) => {}
            }
            let mut next: Vec<Board> =
                Move::ALL.iter().filter_map(|&step| board.after(&[step]).ok()).collect();
            while !next.is_empty() {
                waiting.push((next.remove(shuffler.below(next.len())), wanted + 1));
            }
            reached.insert(board);
        }
        Err(format!("no {} board needs {} moves", self.goal.size(), self.depth).into())
    }
}
