//! `successors`, `estimates` and `best_moves`, which work on whole arrays of boards with no search.

use std::thread;

use numpy::{
    Element, PyReadonlyArrayDyn, PyReadwriteArray1, PyReadwriteArray2, PyReadwriteArrayDyn,
};
use puzzle_core::tiles::{Packed, Packed64, Pruning, Slides};
use puzzle_core::{Board, Domain, GoalPattern, Heuristic, Move, Size, Tile};
use puzzle_heuristics::AnyHeuristic;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::keywords::Keywords;

/// The cells of the boards that a thread takes at a time, between two looks for Ctrl-C.
const SHARE_CELLS: usize = 1 << 20;
/// The estimate of a board that cannot reach the goal, where the heuristic means nothing for it.
const UNSOLVABLE: i64 = -1;

/// A tile as an array holds it. `_arrays.py` shows a signed array as unsigned, so a negative tile is too large.
trait Number: Element + Copy + Into<u64> {}

impl<T: Element + Copy + Into<u64>> Number for T {}

/// Boards in a contiguous array of any width of number.
#[derive(FromPyObject)]
pub(crate) enum Boards<'py> {
    Bits64(PyReadonlyArrayDyn<'py, u64>),
    Bits32(PyReadonlyArrayDyn<'py, u32>),
    Bits16(PyReadonlyArrayDyn<'py, u16>),
    Bits8(PyReadonlyArrayDyn<'py, u8>),
}

/// Evaluates `$body` with `$tiles` bound to the slice of all the boards' tiles.
macro_rules! with_tiles {
    ($boards:expr, |$tiles:ident| $body:expr) => {
        match $boards {
            Boards::Bits64(it) => it.as_slice().map(|$tiles| $body)?,
            Boards::Bits32(it) => it.as_slice().map(|$tiles| $body)?,
            Boards::Bits16(it) => it.as_slice().map(|$tiles| $body)?,
            Boards::Bits8(it) => it.as_slice().map(|$tiles| $body)?,
        }
    };
}

fn size_of_boards((rows, columns): (usize, usize)) -> PyResult<Size> {
    Size::new(rows, columns).map_err(|why| PyValueError::new_err(why.to_string()))
}

/// Finds the blank of each board, and checks that the board has each tile once.
struct Checker {
    /// For each tile, the number of the last board that had it, counted from 1.
    last_seen: Vec<usize>,
}

impl Checker {
    fn new(size: Size) -> Self {
        Self { last_seen: vec![0; size.cells()] }
    }

    /// The blank's cell in the board with that `index`, unless that is no board.
    #[inline]
    fn blank(&mut self, index: usize, tiles: &[impl Number]) -> Option<usize> {
        let mut blank: usize = 0;
        for (cell, &tile) in tiles.iter().enumerate() {
            match self.last_seen.get_mut(tile.into() as usize) {
                Some(seen) if *seen <= index => *seen = index + 1,
                _ => return None,
            }
            blank = if tile.into() == 0 { cell } else { blank };
        }
        Some(blank)
    }
}

/// Fills `children` and `legal` for each board. It gives the index of any that is no board.
#[pyfunction]
pub(crate) fn successors<'py>(
    boards: Boards<'py>,
    shape: (usize, usize),
    children: &Bound<'py, PyAny>,
    mut legal: PyReadwriteArray2<'py, bool>,
) -> PyResult<Option<usize>> {
    let (size, legal) = (size_of_boards(shape)?, legal.as_slice_mut()?);
    with_tiles!(&boards, |tiles| fill_children(tiles, size, children, legal))
}

fn fill_children<T: Number>(
    tiles: &[T],
    size: Size,
    array: &Bound<'_, PyAny>,
    legal: &mut [bool],
) -> PyResult<Option<usize>> {
    let mut children: PyReadwriteArrayDyn<'_, T> = array.extract()?;
    let (cells, children, mut checker) =
        (size.cells(), children.as_slice_mut()?, Checker::new(size));
    let neighbours =
        |blank: usize| Move::ALL.map(|step| size.neighbour(blank, step).unwrap_or(blank));
    let targets: Vec<[usize; 4]> = (0..cells).map(neighbours).collect();
    let outputs = children.chunks_exact_mut(4 * cells).zip(legal.chunks_exact_mut(4));
    let fill = || {
        for (index, (board, (children, legal))) in
            tiles.chunks_exact(cells).zip(outputs).enumerate()
        {
            let Some(blank) = checker.blank(index, board) else { return Some(index) };
            for ((child, is_legal), to) in
                children.chunks_exact_mut(cells).zip(legal).zip(targets[blank])
            {
                child.copy_from_slice(board);
                (child[blank], child[to], *is_legal) = (board[to], board[blank], to != blank);
            }
        }
        None
    };
    Ok(array.py().detach(fill))
}

/// Fills `values` with the estimate of each board. It gives the index of any that is no board.
#[pyfunction]
pub(crate) fn estimates<'py>(
    listener: &Bound<'py, PyAny>,
    boards: Boards<'py>,
    shape: (usize, usize),
    keywords: Keywords,
    mut values: PyReadwriteArray1<'py, i64>,
) -> PyResult<Option<usize>> {
    let (py, size, values) = (listener.py(), size_of_boards(shape)?, values.as_slice_mut()?);
    let (goal, heuristic) = open(listener, keywords, size)?;
    let needs_solvable: bool = heuristic.needs_solvable();
    let estimate = |board: &Board| match needs_solvable && !goal.is_reachable_from(board) {
        true => UNSOLVABLE,
        false => heuristic.estimate(board) as i64,
    };
    with_tiles!(&boards, |tiles| map_boards(py, tiles, size, values, estimate))
}

/// Marks in `best` the moves that lower the heuristic's estimate, on boards of up to 16 cells that can reach
/// the goal. It gives the index of any that is no board.
#[pyfunction]
pub(crate) fn descents<'py>(
    listener: &Bound<'py, PyAny>,
    boards: Boards<'py>,
    shape: (usize, usize),
    keywords: Keywords,
    mut best: PyReadwriteArray2<'py, bool>,
) -> PyResult<Option<usize>> {
    let (py, size, best) = (listener.py(), size_of_boards(shape)?, best.as_slice_mut()?);
    let (goal, heuristic) = open(listener, keywords, size)?;
    let puzzle: Slides<Packed64> = Slides::new(size, Pruning::Parent);
    let descents = |board: &Board| -> [bool; 4] {
        let (at, mut lowers) = (Packed64::pack(board), [false; 4]);
        if goal.is_reachable_from(board) {
            let (before, memo) = Heuristic::<Slides<Packed64>>::evaluate(&heuristic, &at);
            for (slide, ..) in puzzle.moves(&at, puzzle.trail(&at)) {
                let child: Packed64 = puzzle.apply(&at, slide);
                let after =
                    Heuristic::<Slides<Packed64>>::update(&heuristic, &memo, slide, &child).0;
                lowers[slide.step() as usize] = after < before;
            }
        }
        lowers
    };
    with_tiles!(&boards, |tiles| map_boards(py, tiles, size, best.as_chunks_mut().0, descents))
}

/// The goal and the heuristic that the keywords name, with any tables built.
fn open(
    listener: &Bound<'_, PyAny>,
    keywords: Keywords,
    size: Size,
) -> PyResult<(GoalPattern, AnyHeuristic)> {
    keywords.run(listener, move |keywords, call| {
        let (registry, options) = (keywords.registry(call)?, keywords.options(call)?);
        let goal: GoalPattern =
            keywords.input(&registry)?.settings()?.goal.unwrap_or_default().sized(size)?;
        let spec = registry.canonical_heuristic(&options.heuristic)?;
        let heuristic =
            registry.guide(&spec, &goal, options.metric, &options.tables)?.heuristic().clone();
        heuristic.build(&|| !call.cancel.is_cancelled());
        Ok((goal, heuristic))
    })
}

/// Fills `values` with what a `function` gives for each board, on every core. It gives the index of any that
/// is no board.
fn map_boards<V: Send>(
    py: Python<'_>,
    tiles: &[impl Number],
    size: Size,
    values: &mut [V],
    function: impl Fn(&Board) -> V + Sync,
) -> PyResult<Option<usize>> {
    let (cells, share) = (size.cells(), SHARE_CELLS.div_ceil(size.cells()));
    let fill = &|(number, values): (usize, &mut [V])| -> Option<usize> {
        let mut narrow: Vec<Tile> = vec![0; cells];
        for (index, value) in (number * share..).zip(values) {
            for (tile, &wide) in narrow.iter_mut().zip(&tiles[index * cells..]) {
                *tile = wide.into().min(Tile::MAX.into()) as Tile;
            }
            let Ok(board) = Board::new(size, &narrow) else { return Some(index) };
            *value = function(&board);
        }
        None
    };
    let mut shares = values.chunks_mut(share).enumerate();
    let cores: usize =
        if shares.len() > 1 { thread::available_parallelism().map_or(1, usize::from) } else { 1 };
    while let Some(own) = shares.next() {
        let fault: Option<usize> = py.detach(|| {
            thread::scope(|scope| {
                let others =
                    shares.by_ref().take(cores - 1).map(|it| scope.spawn(move || fill(it)));
                let others: Vec<_> = others.collect();
                fill(own).or_else(|| others.into_iter().find_map(|it| it.join().expect("no panic")))
            })
        });
        if fault.is_some() {
            return Ok(fault);
        }
        py.check_signals()?;
    }
    Ok(None)
}

/// The rows and the columns of a size such as `3x4`.
#[pyfunction]
pub(crate) fn size(text: &str) -> PyResult<(usize, usize)> {
    let size: Size =
        text.parse().map_err(|why| PyValueError::new_err(format!("size={text}: {why}")))?;
    Ok((size.rows(), size.columns()))
}
