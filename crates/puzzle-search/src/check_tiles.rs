//! Chooses the boards on which a heuristic for tiles is tested.

use puzzle_core::tiles::{Packed, Packed64, Packed128, PackedWide, Pruning, TileRun, TileRuns};
use puzzle_core::{Board, Cost, Goal, Heuristic, Metric, Shuffler, Size};
use puzzle_heuristics::Remembering;
use puzzle_heuristics::{AnyHeuristic, Exact, Tables};

use crate::check::{Check, Tester, Totals};
use crate::tiles::problem::check_size;
use crate::{Options, SolveError, Solver, State};

/// On a 4x4 board, how many of the boards nearest the goal are tested, and how many random ones.
/// Larger boards get fewer, for about the same work.
const NEAR: usize = 100_000;
const RANDOM: usize = 20_000;
/// How many of the random boards are solved for their distances, where `auto` does that quickly.
const SOLVED: usize = 200;

impl Check {
    /// Tests a heuristic that was built for `goal` and `metric`: on every state up to 10 cells, and
    /// on a fixed sample above. Any tables needed to find true distances come from `tables`.
    pub fn run(
        heuristic: &AnyHeuristic,
        goal: &Board,
        metric: Metric,
        tables: &Tables,
    ) -> Result<Self, SolveError> {
        check_size(goal.size(), metric)?;
        match goal.size().cells() {
            ..=Packed64::CELLS => packed::<Packed64>(heuristic, goal, metric, tables),
            ..=Packed128::CELLS => packed::<Packed128>(heuristic, goal, metric, tables),
            _ => packed::<PackedWide>(heuristic, goal, metric, tables),
        }
    }
}

fn packed<P: Packed>(
    heuristic: &AnyHeuristic,
    goal: &Board,
    metric: Metric,
    tables: &Tables,
) -> Result<Check, SolveError> {
    let (size, remembering): (Size, Remembering) = (goal.size(), Remembering::new(heuristic));
    // Going there and back also tests the memo that the first update leaves.
    let updates = |state: &P, run: TileRun, child: &P| -> [Cost; 2] {
        let (updated, memo) = remembering.update(&remembering.evaluate(state).1, run, child);
        [remembering.update(&memo, run.opposite(child), state).0, updated]
    };
    let (puzzle, show) =
        (TileRuns::new(size, metric, Pruning::Parent), |at: &P| State::Board(at.unpack(size)));
    let mut tester = Tester::new(&puzzle, heuristic, &updates, &show);

    let moves: usize = if metric == Metric::Multi { size.rows() + size.columns() } else { 4 };
    let share = |count: usize| (count * 64 / (size.cells() * moves)).clamp(3, count);
    let near: usize = if size.cells() <= Exact::MAX_CELLS { usize::MAX } else { share(NEAR) };
    let mut sums: Totals = tester.outwards(P::pack(goal), near);
    let (mut shuffler, random) =
        (Shuffler::new(0), if tester.is_exhaustive() { 0 } else { share(RANDOM) });
    let boards: Vec<Board> = (0..random).map(|_| shuffler.solvable(goal)).collect();

    let is_quick =
        metric == Metric::Single && size.cells() <= 16 && size.rows().min(size.columns()) > 2;
    if is_quick && random > 0 {
        // Every state along a shortest solution has a known distance.
        let (goal, tables) = (Goal::Exactly(goal.clone()), tables.clone());
        let solver = Solver::new(Options { goal, tables, optimal: true, ..Options::default() })?;
        sums = Totals::default();
        for board in &boards[..SOLVED] {
            let Some(moves) = solver.solve(board)?.moves else { continue };
            sums.add(heuristic.estimate(board), moves.len() as Cost);
            let mut board: Board = board.clone();
            for (index, &step) in moves.iter().enumerate() {
                tester.test(&P::pack(&board), Some((moves.len() - index) as Cost));
                board.slide(step);
            }
        }
    }
    Ok(tester.finish(&sums, &boards.iter().map(P::pack).collect::<Vec<P>>()))
}
