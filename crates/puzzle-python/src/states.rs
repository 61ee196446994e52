//! States, as the user's function gets them.

use std::hash::Hash;

use puzzle_core::tiles::Packed;
use puzzle_core::{Board, Size, Tile};
use puzzle_domains::implicit::Vertex;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyTuple};

use crate::domain::Object;

/// A board, which is a tuple of rows; the text of a built-in domain's state; or a state of the user's own.
pub(crate) trait State: Clone + Eq + Hash + Send + Sync + 'static {
    fn to_python<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>>;
    fn all_to_python<'py>(states: &[Self], py: Python<'py>) -> PyResult<Bound<'py, PyAny>>;
}

/// Those of one batch.
pub(crate) trait States<S> {
    fn count(&self) -> usize;
    fn get(&self, index: usize) -> S;
    /// What `Heuristic._estimate_batch` takes.
    fn to_python<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>>;
}

/// Boards as a search holds them. They go into an array without each being unpacked.
pub(crate) struct PackedBoards<'a, P>(pub(crate) &'a [&'a P], pub(crate) Size);

fn array<'py>(tiles: &[Tile], size: Size, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
    (PyBytes::new(py, bytemuck::cast_slice(tiles)), size.rows(), size.columns())
        .into_bound_py_any(py)
}

impl State for Board {
    fn to_python<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let rows = self.rows().map(|row| PyTuple::new(py, row)).collect::<PyResult<Vec<_>>>()?;
        Ok(PyTuple::new(py, rows)?.into_any())
    }

    fn all_to_python<'py>(boards: &[Self], py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let tiles: Vec<Tile> = boards.iter().flat_map(Board::tiles).copied().collect();
        array(&tiles, boards[0].size(), py)
    }
}

impl State for String {
    fn to_python<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.into_bound_py_any(py)
    }

    fn all_to_python<'py>(states: &[Self], py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        states.into_bound_py_any(py)
    }
}

impl State for Vertex<Object> {
    fn to_python<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(self.state().value.bind(py).clone())
    }

    fn all_to_python<'py>(states: &[Self], py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(PyList::new(py, states.iter().map(|it| &it.state().value))?.into_any())
    }
}

impl<S: State> States<S> for [S] {
    fn count(&self) -> usize {
        self.len()
    }

    fn get(&self, index: usize) -> S {
        self[index].clone()
    }

    fn to_python<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        S::all_to_python(self, py)
    }
}

impl<P: Packed> States<Board> for PackedBoards<'_, P> {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn get(&self, index: usize) -> Board {
        self.0[index].unpack(self.1)
    }

    fn to_python<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (states, cells) = (self.0, self.1.cells());
        let mut tiles: Vec<Tile> = Vec::with_capacity(states.len() * cells);
        states.iter().for_each(|at| tiles.extend((0..cells).map(|cell| at.tile(cell))));
        array(&tiles, self.1, py)
    }
}
