//! Makes boards. A seed gives the same boards on every machine and in every release.
//!
//! ```
//! use puzzle_heuristics::Tables;
//! use puzzle_lab::generate::Request;
//!
//! let mut request = Request::default();
//! (request.depth, request.count, request.distinct) = (Some("1..2".parse()?), Some(6), true);
//! assert_eq!(request.boards(&"123456780".parse()?, Tables::default())?.flatten().count(), 6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arrangements;
mod depth;

use std::collections::HashSet;
use std::iter::repeat_with;
use std::time::Duration;

use puzzle_core::{Board, Cost, Parity, Shuffler, Size};
use puzzle_formats::Cases;
use puzzle_heuristics::{Exact, Tables};
use puzzle_search::Instance;

use crate::error::ensure;
use crate::span::{Depths, Span};
use crate::{Input, LabError};
use arrangements::arrangements;
use depth::DepthWalk;

/// 3x4 has 240 million solvable boards, and the next size 180 times as many.
const MAX_CELLS_FOR_ALL: usize = 12;
/// Each of these boards takes about 40 bytes to remember.
const MAX_DISTINCT: usize = 100_000_000;

/// What to make. Start from the default, which is one solvable board, and set what differs. At most one of
/// `walk`, `depth` and `unsolvable` may be set.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// Problems so many random steps from the goal, none of them straight back.
    pub walk: Option<Span>,
    /// Boards whose shortest solution has exactly so many moves. Each depth of a list gets an equal share of the
    /// count, or the first ones one more.
    pub depth: Option<Depths>,
    /// Boards that cannot reach the goal.
    pub unsolvable: bool,
    /// How many. The default is one, or one for each depth of a list.
    pub count: Option<usize>,
    /// The seed.
    pub seed: u64,
    /// Leave out any board that has come before.
    pub distinct: bool,
    /// Every such board in the order of their tiles, in place of random ones: up to 12 cells, or
    /// 10 for a depth.
    pub all: bool,
    /// How long to look for each board of a depth, which takes a search above 10 cells.
    pub time_limit: Duration,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            walk: None,
            depth: None,
            unsolvable: false,
            count: None,
            seed: 0,
            distinct: false,
            all: false,
            time_limit: Duration::from_secs(10),
        }
    }
}

/// Boards, as they are made. If no more can be found, the last is a [`LabError::Limit`].
pub type Boards = Box<dyn Iterator<Item = Result<Board, LabError>>>;

/// One kind of board that a request asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Solvable,
    Unsolvable,
    Walk(Span),
    Depth(Span),
}

impl Request {
    /// The boards for a goal. Any search for them uses `tables`.
    pub fn boards(&self, goal: &Board, tables: Tables) -> Result<Boards, LabError> {
        let kinds: Vec<Kind> = match (self.walk, &self.depth, self.unsolvable) {
            (None, None, false) => vec![Kind::Solvable],
            (None, None, true) => vec![Kind::Unsolvable],
            (Some(steps), None, false) => vec![Kind::Walk(steps)],
            (None, Some(depths), false) => depths.0.iter().copied().map(Kind::Depth).collect(),
            _ => Err("give only one of --walk, --depth and --unsolvable".to_owned())?,
        };
        ensure!(!self.all || self.count.is_none(), "--count is not for --all");
        let (shares, count) = (kinds.len(), self.count.unwrap_or(kinds.len()));
        ensure!(
            shares == 1 || count >= shares,
            "{shares} depths need a count of at least {shares}"
        );
        let share = |(index, kind): (usize, Kind)| {
            let (count, seed) =
                ((count - index).div_ceil(shares), self.seed.wrapping_add(index as u64));
            match self.all {
                true => every_board(kind, goal),
                false => {
                    self.take(count, endless(kind, goal, seed, self.time_limit, tables.clone())?)
                }
            }
        };
        let all: Vec<Boards> =
            kinds.into_iter().enumerate().map(share).collect::<Result<_, _>>()?;
        Ok(Box::new(all.into_iter().flatten()))
    }

    /// The problems of a domain other than tiles, for which only `walk`, `count` and `seed` apply.
    pub fn problems(&self, input: &Input) -> Result<Cases<Instance>, LabError> {
        let count: usize = self.count.unwrap_or(1);
        match self.walk {
            Some(steps) => input.walks(steps, count, self.seed),
            None => input.random(count, self.seed),
        }
    }

    /// The first `count` of some [`endless`] boards.
    fn take(
        &self,
        count: usize,
        (boards, different): (Boards, Option<usize>),
    ) -> Result<Boards, LabError> {
        if !self.distinct {
            return Ok(Box::new(boards.take(count)));
        }
        let different: usize = different.unwrap_or(usize::MAX);
        ensure!(
            count <= different,
            "there are only {different} such boards, so {count} cannot be distinct"
        );
        ensure!(count <= MAX_DISTINCT, "--distinct serves up to 100 million boards");
        Ok(Box::new(without_repeats(boards).take(count)))
    }
}

fn every_board(kind: Kind, goal: &Board) -> Result<Boards, LabError> {
    let (size, cells) = (goal.size(), goal.size().cells());
    let most: usize = if let Kind::Depth(_) = kind { Exact::MAX_CELLS } else { MAX_CELLS_FOR_ALL };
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
fn endless(
    kind: Kind,
    goal: &Board,
    seed: u64,
    time: Duration,
    tables: Tables,
) -> Result<(Boards, Option<usize>), LabError> {
    let (is_wanted, goal, mut shuffler) =
        (has_parity(goal, kind)?, goal.clone(), Shuffler::new(seed));
    let size: Size = goal.size();
    let all: Option<usize> = (1..=size.cells()).try_fold(1, usize::checked_mul);
    let solvable: Option<usize> =
        if size.is_line() { Some(size.cells()) } else { all.map(|it| it / 2) };
    Ok(match kind {
        Kind::Solvable => (Box::new(repeat_with(move || Ok(shuffler.solvable(&goal)))), solvable),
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
            let search = move || walk.board(span.draw(&mut shuffler) as Cost, &mut shuffler, time);
            (Box::new(repeat_with(search)), None)
        }
    })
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
