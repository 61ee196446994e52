//! Boards at an exact distance from the goal. Both methods depend on true distances alone, so no
//! change to a search or to its tables changes what a seed gives.

use std::collections::HashSet;
use std::time::Duration;

use puzzle_core::{Board, Cost, Goal, Metric, Move, Shuffler, Size};
use puzzle_heuristics::{AnyHeuristic, Exact, Tables};
use puzzle_search::{Instance, Options, Solver};

use super::Span;
use crate::error::ensure;
use crate::{LabError, spare_memory, with_ticks};

/// Groups solvable `boards` of up to 10 cells by their distance: one list for each depth in `span`.
pub(super) fn among(
    boards: impl Iterator<Item = Board>,
    goal: &Board,
    span: Span,
) -> Result<Vec<Vec<Board>>, LabError> {
    let (exact, mut layers) = (AnyHeuristic::new(Exact::new(goal, Metric::Single)?), Vec::new());
    for board in boards {
        let depth = exact.estimate(&board) as usize;
        layers.resize_with(layers.len().max(depth + 1), Vec::new);
        layers[depth].extend((span.least..=span.most).contains(&depth).then_some(board));
    }
    check(goal.size(), span.most as Cost, layers.len() as Cost - 1)?;
    Ok(layers.drain(span.least..=span.most).collect())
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
    solver: Solver,
}

impl DepthWalk {
    /// A walk for boards of up to that depth.
    pub(super) fn new(goal: &Board, depth: Cost, tables: Tables) -> Result<Self, LabError> {
        check(goal.size(), depth, deepest(goal).unwrap_or(Cost::MAX))?;
        let mut options = Options::default();
        (options.goal, options.tables, options.optimal) =
            (Goal::Exactly(goal.clone()), tables, true);
        options.limits.memory = spare_memory();
        let solver = Solver::new(options)?;
        solver.prepare(&Instance::Tiles(goal.clone(), goal.into()))?; // before the clock runs
        Ok(Self { goal: goal.clone(), solver })
    }

    /// A board, unless the time runs out first.
    pub(super) fn board(
        &self,
        depth: Cost,
        shuffler: &mut Shuffler,
        time: Duration,
    ) -> Result<Board, LabError> {
        with_ticks(time, || self.solver.options().cancel.cancel(), || self.walk(depth, shuffler))
    }

    fn walk(&self, depth: Cost, shuffler: &mut Shuffler) -> Result<Board, LabError> {
        // Boards to try, each with the distance that it must have.
        let mut waiting: Vec<(Board, Cost)> = vec![(self.goal.clone(), 0)];
        let mut reached: HashSet<Board> = HashSet::new();
        while let Some((board, wanted)) = waiting.pop() {
            if reached.contains(&board) {
                continue;
            }
            match self
                .solver
                .solve(&board)?
                .cost
                .filter(|_| !self.solver.options().cancel.is_cancelled())
            {
                None => Err(LabError::Limit(format!(
                    "no board of depth {depth} was found within --time-limit"
                )))?,
                Some(distance) if distance != wanted => continue,
                Some(distance) if distance == depth => return Ok(board),
                Some(_) => {}
            }
            let mut next: Vec<Board> =
                Move::ALL.iter().filter_map(|&step| board.after(&[step]).ok()).collect();
            while !next.is_empty() {
                waiting.push((next.remove(shuffler.below(next.len())), wanted + 1));
            }
            reached.insert(board);
        }
        Err(format!("no {} board needs {depth} moves", self.goal.size()).into())
    }
}
