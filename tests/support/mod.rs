//! What the tests share.

pub(crate) mod binary;
pub(crate) mod browser;
pub(crate) mod folder;
pub(crate) mod oracle;

/// Solves a problem, and shows `listen` each expansion.
pub(crate) fn traced(
    solver: &puzzle_search::Solver,
    instance: &puzzle_search::Instance,
    listen: impl Fn(&puzzle_search::Expansion) -> bool + Sync,
) -> puzzle_search::Answer<puzzle_search::Moves> {
    let observers = puzzle_search::Observers { expansions: Some(&listen), ..Default::default() };
    solver.solve_with(instance, observers, Default::default()).unwrap()
}

/// The problem of taking a board to a goal.
pub(crate) fn tiles(
    board: &puzzle_core::Board,
    goal: &puzzle_core::Board,
) -> puzzle_search::Instance {
    puzzle_search::Instance::Tiles(board.clone(), goal.into())
}
