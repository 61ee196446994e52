//! A domain that is written in Python, as the rules of an implicit graph.
//!
//! Its searches run on the caller's thread and keep the interpreter's lock, since they call Python for each node.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use puzzle_core::{Cost, Unit};
use puzzle_domains::implicit::{Implicit, Neighbours, Rules};
use puzzle_lab::lock;
use puzzle_search::domains::Family;
use puzzle_search::{About, Registry};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::call::Call;
use crate::costs::{self, CostsTooLarge, DEAREST};

/// A longer list of moves is taken to be endless.
const MOST_MOVES: usize = 1_000_000;
/// How often a search measures the process's memory, and lets other threads and Ctrl-C in.
const PAUSE_EVERY: Duration = Duration::from_millis(10);
/// The most characters of a value that a label or a message shows.
const SHOWN: usize = 200;

/// One of the user's states, or a goal test.
pub(crate) struct Object {
    pub(crate) value: Py<PyAny>,
    pub(crate) is_test: bool,
    hash: u64,
    /// The cost of the path by which it was first met. It shows when sums grow too large.
    first_g: Cost,
}

/// The user's functions, for the length of one call.
pub(crate) struct Functions {
    successors: Py<PyAny>,
    predecessors: Option<Py<PyAny>>,
    unit: Unit,
    pub(crate) call: Arc<Call>,
    meter: Mutex<Meter>,
}

/// Measures by how much the process has grown since a search began. Nothing else can tell what the user's
/// states take.
struct Meter {
    at_first: u64,
    growth: u64,
    measured: Instant,
}

impl Meter {
    fn new() -> Self {
        Self { at_first: resident_bytes(), growth: 0, measured: Instant::now() }
    }
}

fn resident_bytes() -> u64 {
    memory_stats::memory_stats().map_or(0, |it| it.physical_mem as u64)
}

/// A value as Python would write it, for a message.
pub(crate) fn shown(value: &Bound<'_, PyAny>) -> String {
    format!("{:.SHOWN$}", format!("{value:?}"))
}

impl Object {
    fn new(value: Bound<'_, PyAny>, first_g: Cost) -> PyResult<Self> {
        let hash: isize = value.hash().map_err(|error| match error.to_string().contains("unhashable type") {
            true => PyTypeError::new_err(format!(
                "a state must be hashable, as a tuple, a frozenset or an object with __hash__ is, unlike {}",
                shown(&value)
            )),
            false => error,
        })?;
        Ok(Self { value: value.unbind(), is_test: false, hash: hash as u64, first_g })
    }
}

impl Functions {
    /// What `ask` gives. If it raises, or once the call has failed, the search gets the default and soon stops.
    #[inline]
    fn attempt<T: Default>(&self, ask: impl FnOnce(Python<'_>) -> PyResult<T>) -> T {
        if self.call.cancel.is_cancelled() {
            return T::default();
        }
        Python::attach(ask).map_err(|error| self.call.fail(error)).unwrap_or_default()
    }

    /// Calls `successors` or `predecessors`, which has that `name`, and checks what it gives.
    fn list(
        &self,
        function: &Bound<'_, PyAny>,
        name: &str,
        at: &Object,
        neighbours: &mut Neighbours<Object>,
    ) -> PyResult<()> {
        let state: &Bound<'_, PyAny> = at.value.bind(function.py());
        let source = || format!("{name}({})", shown(state));
        let misshapen = |given: &Bound<'_, PyAny>| {
            format!(
                "{} must give (move, state, cost) for each move, and gave {}",
                source(),
                shown(given)
            )
        };
        let moves: Bound<'_, PyAny> = function.call1((state,))?;
        for item in moves.try_iter().map_err(|_| PyTypeError::new_err(misshapen(&moves)))? {
            let item: Bound<'_, PyAny> = item?;
            let triple: Bound<'_, PyTuple> = match (item.cast::<PyTuple>(), &item) {
                (Ok(tuple), _) => tuple.clone(),
                (_, other) if let Ok(list) = other.cast::<PyList>() => list.to_tuple(),
                _ => return Err(PyTypeError::new_err(misshapen(&item))),
            };
            if triple.len() != 3 {
                return Err(PyValueError::new_err(misshapen(&item)));
            }
            let whose = || format!("{} from {}", shown(&item), source());
            let Some(cost) = costs::of_move(self.unit, &*triple.get_borrowed_item(2)?, whose)?
            else {
                continue;
            };
            let first_g: Cost = at.first_g.saturating_add(cost);
            if first_g > DEAREST {
                let why =
                    format!("a path may cost up to 10**16, and one costs more with {}", whose());
                return Err(CostsTooLarge::new_err(why));
            } else if neighbours.len() == MOST_MOVES {
                return Err(PyValueError::new_err(format!(
                    "{} gives more than a million moves",
                    source()
                )));
            }
            neighbours.push((Object::new(triple.get_item(1)?, first_g)?, cost));
        }
        Ok(())
    }
}

impl Rules for Functions {
    type State = Object;

    fn neighbours(&self, at: &Object, is_backward: bool, list: &mut Neighbours<Object>) {
        self.attempt(|py| match &self.predecessors {
            Some(predecessors) if is_backward => {
                self.list(predecessors.bind(py), "predecessors", at, list)
            }
            _ => self.list(self.successors.bind(py), "successors", at, list),
        })
    }

    fn has_predecessors(&self) -> bool {
        self.predecessors.is_some()
    }

    fn is_test(&self, goal: &Object) -> bool {
        goal.is_test
    }

    fn passes(&self, state: &Object, test: &Object) -> bool {
        self.attempt(|py| test.value.bind(py).call1((state.value.bind(py),))?.is_truthy())
    }

    fn hash(&self, state: &Object) -> u64 {
        state.hash
    }

    fn are_equal(&self, one: &Object, other: &Object) -> bool {
        let are_equal = || self.attempt(|py| one.value.bind(py).eq(other.value.bind(py)));
        one.is_test == other.is_test && (one.value.is(&other.value) || !one.is_test && are_equal())
    }

    fn show(&self, state: &Object) -> String {
        self.attempt(|py| match state.is_test {
            true => Ok("any goal".to_owned()),
            false => Ok(format!("{:.SHOWN$}", state.value.bind(py).str()?.to_string_lossy())),
        })
    }

    fn unit(&self) -> Unit {
        self.unit
    }

    fn begin_search(&self) {
        *lock(&self.meter) = Meter::new();
    }

    fn memory_in_use(&self) -> u64 {
        let mut meter = lock(&self.meter);
        if meter.measured.elapsed() >= PAUSE_EVERY {
            // A search that goes over known moves again calls no Python, which would do this for it.
            self.attempt(|py| {
                py.detach(|| {});
                self.call.tick(py)
            });
            (meter.growth, meter.measured) =
                (resident_bytes().saturating_sub(meter.at_first), Instant::now());
        }
        meter.growth
    }
}

/// A `Domain` for the length of one call. The rest of the module knows its states by their labels.
#[pyclass(frozen)]
#[derive(Clone)]
pub(crate) struct Space(pub(crate) Implicit<Functions>);

#[pymethods]
impl Space {
    #[new]
    fn new(successors: Py<PyAny>, predecessors: Option<Py<PyAny>>, decimals: u32) -> Self {
        let (unit, meter) = (costs::unit(decimals), Meter::new().into());
        Self(Implicit::new(Functions {
            successors,
            predecessors,
            unit,
            call: Arc::default(),
            meter,
        }))
    }

    /// The label of a state, or of a goal test.
    fn label(&self, value: Bound<'_, PyAny>, is_test: bool) -> PyResult<String> {
        let label: String = self.0.label(match is_test {
            true => {
                Object { hash: value.as_ptr() as u64, value: value.unbind(), is_test, first_g: 0 }
            }
            false => Object::new(value, 0)?,
        });
        self.0.rules().call.raise().map(|()| label)
    }

    /// What has that label.
    fn state(&self, py: Python<'_>, label: &str) -> PyResult<Py<PyAny>> {
        Ok(self.0.read(label).map_err(PyValueError::new_err)?.state().value.clone_ref(py))
    }
}

impl Space {
    /// Makes a registry one for this domain.
    pub(crate) fn open(&self, mut registry: Registry) -> anyhow::Result<Registry> {
        let family: Implicit<Functions> = self.0.clone();
        registry.add_family(About::new("your-domain", "written in Python"), move |_| {
            Ok(family.clone())
        });
        Ok(registry.in_domain(&"your-domain".parse()?)?)
    }

    /// Lets go of the states that a search has left, which an exception's traceback would otherwise keep.
    pub(crate) fn tidy(&self) {
        self.0.begin_search();
    }
}
