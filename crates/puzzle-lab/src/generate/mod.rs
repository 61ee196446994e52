//! Makes boards. A seed gives the same boards on every machine and in every release.

mod arrangements;
mod depth;

use std::time::Duration;

use puzzle_core::{Board, Cost, Parity, Shuffler};
use puzzle_heuristics::{Exact, Tables};

use crate::LabError;
use crate::error::ensure;
use arrangements::arrangements;
use depth::DepthWalk;

/// 3x4 has 240 million solvable boards, and the next size 180 times as many.
const MAX_CELLS_FOR_ALL: usize = 12;

/// Which boards are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Those that can reach the goal.
    Solvable,
    /// Those that cannot.
    Unsolvable,
    /// Those after so many random steps from the goal, none of them straight back.
    Walk(usize),
    /// Those whose shortest solution has exactly so many moves.
    Depth(Cost),
}

/// Boards, as they are made.
pub type Boards = Box<dyn Iterator<Item = Result<Board, LabError>>>;

/// Every board of a kind other than a walk, in the order of their tiles: up to 12 cells, or 10 for a depth.
pub fn all(goal: &Board, kind: Kind) -> Result<Boards, LabError> {
    let (size, cells) = (goal.size(), goal.size().cells());
    let most: usize = if let Kind::Depth(_) = kind { Exact::MAX_CELLS } else { MAX_CELLS_FOR_ALL };
    ensure!(cells <= most, "--all serves up to {most} cells, and {size} has {cells}");
    let boards = arrangements(size).filter(has_parity(goal, kind)?);
    Ok(match kind {
        Kind::Depth(depth) => Box::new(depth::among(boards, goal, depth)?.into_iter().map(Ok)),
        Kind::Walk(_) => Err("the ends of random walks cannot be listed".to_owned())?,
        _ => Box::new(boards.map(Ok)),
    })
}

/// Random boards without end. Above 10 cells, one of a depth takes a search with `tables`, and the
/// boards do end if one is not found within `time`.
pub fn random(
    goal: &Board,
    kind: Kind,
    seed: u64,
    tables: Tables,
    time: Duration,
) -> Result<Boards, LabError> {
    let (is_wanted, goal, mut shuffler) =
        (has_parity(goal, kind)?, goal.clone(), Shuffler::new(seed));
    let size = goal.size();
    fn endless(draw: impl FnMut() -> Board + 'static) -> impl Iterator<Item = Board> {
        std::iter::repeat_with(draw)
    }
    Ok(match kind {
        Kind::Solvable => Box::new(endless(move || shuffler.solvable(&goal)).map(Ok)),
        Kind::Unsolvable => {
            Box::new(endless(move || shuffler.arrangement(size)).filter(is_wanted).map(Ok))
        }
        Kind::Walk(steps) => Box::new(endless(move || shuffler.walk(&goal, steps)).map(Ok)),
        Kind::Depth(depth) if size.cells() <= Exact::MAX_CELLS => {
            let boards: Vec<Board> =
                depth::among(arrangements(size).filter(is_wanted), &goal, depth)?;
            Box::new(endless(move || boards[shuffler.below(boards.len())].clone()).map(Ok))
        }
        Kind::Depth(depth) => {
            let walk = DepthWalk::new(&goal, depth, tables)?;
            Box::new(std::iter::from_fn(move || walk.board(&mut shuffler, time).transpose()))
        }
    })
}

/// A test for the boards that are solvable, or not, as `kind` asks.
fn has_parity(goal: &Board, kind: Kind) -> Result<impl Fn(&Board) -> bool + use<>, LabError> {
    let (goal, is_solvable) = (goal.clone(), kind != Kind::Unsolvable);
    ensure!(is_solvable || goal.size().cells() > 2, "every {} board is solvable", goal.size());
    Ok(move |board: &Board| Parity::of(board, &goal).is_solvable() == is_solvable)
}
