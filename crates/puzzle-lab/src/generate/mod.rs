//! Makes boards. A seed gives the same boards on every machine and in every release.
//!
//! ```
//! use puzzle_heuristics::Tables;
//! use puzzle_lab::generate::{Kind, Request};
//!
//! let mut request = Request::default();
//! (request.kind, request.count, request.distinct) = (Kind::Depth("1..2".parse()?), 6, true);
//! assert_eq!(request.boards(&"123456780".parse()?, Tables::default())?.flatten().count(), 6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arrangements;
mod depth;
mod span;

use std::collections::HashSet;
use std::iter::repeat_with;
use std::time::Duration;

use puzzle_core::{Board, Cost, Parity, Shuffler, Size};
use puzzle_heuristics::{Exact, Tables};

use crate::LabError;
use crate::error::ensure;
use arrangements::arrangements;
use depth::DepthWalk;
pub use span::{Depths, Span};

/// 3x4 has 240 million solvable boards, and the next size 180 times as many.
const MAX_CELLS_FOR_ALL: usize = 12;
/// Each of these boards takes about 40 bytes to remember.
const MAX_DISTINCT: usize = 100_000_000;

/// Which boards are wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Those that can reach the goal.
    #[default]
    Solvable,
    /// Those that cannot.
    Unsolvable,
    /// Those after so many random steps from the goal, none of them straight back.
    Walk(Span),
    /// Those whose shortest solution has exactly so many moves.
    Depth(Span),
}

impl Kind {
    /// The kind that at most one of three settings asks for.
    pub fn of(walk: Option<Span>, depth: Option<Span>, unsolvable: bool) -> Result<Self, LabError> {
        match (walk, depth, unsolvable) {
            (None, None, false) => Ok(Kind::Solvable),
            (None, None, true) => Ok(Kind::Unsolvable),
            (Some(steps), None, false) => Ok(Kind::Walk(steps)),
            (None, Some(depth), false) => Ok(Kind::Depth(depth)),
            _ => Err("give only one of walk, depth and unsolvable".to_owned().into()),
        }
    }
}

/// What to make. Start from the default, which is one solvable board, and set what differs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// Which boards.
    pub kind: Kind,
    /// How many.
    pub count: usize,
    /// The seed.
    pub seed: u64,
    /// Leave out any board that has come before.
    pub distinct: bool,
    /// Every board of the kind in the order of their tiles, in place of random ones: up to 12 cells, or
    /// 10 for a depth.
    pub all: bool,
    /// How long to look for each board of a depth, which takes a search above 10 cells.
    pub time_limit: Duration,
}

impl Default for Request {
    fn default() -> Self {
        let time_limit = Duration::from_secs(10);
        Self { kind: Kind::Solvable, count: 1, seed: 0, distinct: false, all: false, time_limit }
    }
}

/// Boards, as they are made. If no more can be found, the last is a [`LabError::Limit`].
pub type Boards = Box<dyn Iterator<Item = Result<Board, LabError>>>;

impl Request {
    /// The boards for a goal. Any search for them uses `tables`.
    pub fn boards(&self, goal: &Board, tables: Tables) -> Result<Boards, LabError> {
        if self.all {
            return self.every_board(goal);
        }
        let (boards, different): (Boards, Option<usize>) = self.endless(goal, tables)?;
        if !self.distinct {
            return Ok(Box::new(boards.take(self.count)));
        }
        let (count, different) = (self.count, different.unwrap_or(usize::MAX));
        ensure!(
            count <= different,
            "there are only {different} such boards, so {count} cannot be distinct"
        );
        ensure!(count <= MAX_DISTINCT, "--distinct serves up to 100 million boards");
        Ok(Box::new(without_repeats(boards).take(count)))
    }

    /// The boards of each of some depths in turn, whatever its `kind`. Each gets an equal share of the count, or the
    /// first ones one more.
    pub fn boards_of(
        &self,
        depths: &Depths,
        goal: &Board,
        tables: Tables,
    ) -> Result<Boards, LabError> {
        let shares: usize = depths.shares();
        ensure!(
            self.all || shares == 1 || self.count >= shares,
            "{shares} depths need a count of at least {shares}"
        );
        let share = |(index, &depth): (usize, &Span)| {
            let (count, seed) = (
                (self.count - index.min(self.count)).div_ceil(shares),
                self.seed.wrapping_add(index as u64),
            );
            Self { kind: Kind::Depth(depth), count, seed, ..*self }.boards(goal, tables.clone())
        };
        let all: Vec<Boards> = depths.0.iter().enumerate().map(share).collect::<Result<_, _>>()?;
        Ok(Box::new(all.into_iter().flatten()))
    }

    fn every_board(&self, goal: &Board) -> Result<Boards, LabError> {
        let (size, cells, kind) = (goal.size(), goal.size().cells(), self.kind);
        let most: usize =
            if let Kind::Depth(_) = kind { Exact::MAX_CELLS } else { MAX_CELLS_FOR_ALL };
        ensure!(cells <= most, "--all serves up to {most} cells, and {size} has {cells}");
        let boards = arrangements(size).filter(has_parity(goal, kind)?);
        Ok(match kind {
            Kind::Depth(span) => {
                let mut all: Vec<Board> = depth::among(boards, goal, span)?.concat();
                all.sort_unstable();
                Box::new(all.into_iter().map(Ok))
            }
            Kind::Walk(_) => Err("the ends of random walks cannot be listed".to_owned())?,
            _ => Box::new(boards.map(Ok)),
        })
    }

    /// Random boards without end, and how many different ones there are, if that is known and not vast.
    fn endless(&self, goal: &Board, tables: Tables) -> Result<(Boards, Option<usize>), LabError> {
        let (is_wanted, goal, mut shuffler) =
            (has_parity(goal, self.kind)?, goal.clone(), Shuffler::new(self.seed));
        let (size, time): (Size, Duration) = (goal.size(), self.time_limit);
        let all: Option<usize> = (1..=size.cells()).try_fold(1, usize::checked_mul);
        let solvable: Option<usize> =
            if size.is_line() { Some(size.cells()) } else { all.map(|it| it / 2) };
        Ok(match self.kind {
            Kind::Solvable => {
                (Box::new(repeat_with(move || Ok(shuffler.solvable(&goal)))), solvable)
            }
            Kind::Unsolvable => {
                let boards = repeat_with(move || shuffler.arrangement(size)).filter(is_wanted);
                (Box::new(boards.map(Ok)), all.zip(solvable).map(|(all, solvable)| all - solvable))
            }
            Kind::Walk(span) => {
                let walk = move || {
                    let steps: usize = span.draw(&mut shuffler);
                    Ok(shuffler.walk(&goal, steps))
                };
                (Box::new(repeat_with(walk)), solvable)
            }
            Kind::Depth(span) if size.cells() <= Exact::MAX_CELLS => {
                let layers = depth::among(arrangements(size).filter(is_wanted), &goal, span)?;
                let different: usize = layers.iter().map(Vec::len).sum();
                let pick = move || {
                    let layer: &[Board] = &layers[span.draw(&mut shuffler) - span.least];
                    Ok(layer[shuffler.below(layer.len())].clone())
                };
                (Box::new(repeat_with(pick)), Some(different))
            }
            Kind::Depth(span) => {
                let walk = DepthWalk::new(&goal, span.most as Cost, tables)?;
                let search =
                    move || walk.board(span.draw(&mut shuffler) as Cost, &mut shuffler, time);
                (Box::new(repeat_with(search)), None)
            }
        })
    }
}

/// Each board once. It gives up after so many repeats in a row that hardly a board can be left.
fn without_repeats(mut boards: Boards) -> impl Iterator<Item = Result<Board, LabError>> {
    let mut seen: HashSet<u128> = HashSet::new();
    repeat_with(move || {
        for board in boards.by_ref().take(200 * (seen.len() + 20)) {
            let board: Board = board?;
            if seen.insert(xxhash_rust::xxh3::xxh3_128(board.to_string().as_bytes())) {
                return Ok(board);
            }
        }
        Err(LabError::Limit(format!("only {} distinct boards were found", seen.len())))
    })
}

/// A test for the boards that are solvable, or not, as `kind` asks.
fn has_parity(goal: &Board, kind: Kind) -> Result<impl Fn(&Board) -> bool + use<>, LabError> {
    let (goal, is_solvable) = (goal.clone(), kind != Kind::Unsolvable);
    ensure!(is_solvable || goal.size().cells() > 2, "every {} board is solvable", goal.size());
    Ok(move |board: &Board| Parity::of(board, &goal).is_solvable() == is_solvable)
}
