//! Asks a heuristic that is written in Python for estimates.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use ahash::{AHashMap, AHashSet};
use puzzle_core::{Cost, Unit};
use puzzle_lab::lock;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::call::Call;
use crate::domain::shown;
use crate::states::{State, States};

/// Greater estimates are lowered to this, so that sums of costs cannot overflow.
const GREATEST: f64 = 1e6;
/// How many states a check asks for in one call.
const CHECK_BATCH: usize = 4096;

/// Whether the interpreter is about to end, and how many threads are asking it for estimates.
static IS_ENDING: AtomicBool = AtomicBool::new(false);
static ASKING: AtomicUsize = AtomicUsize::new(0);

/// Lets no function of the user's be called any more, and says whether any is still running.
#[pyfunction]
pub(crate) fn stop_calling() -> bool {
    IS_ENDING.store(true, SeqCst);
    ASKING.load(SeqCst) > 0
}

/// What `describe` in `_heuristic.py` gives.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Description {
    pub(crate) name: String,
    pub(crate) admissible: bool,
    pub(crate) consistent: bool,
    pub(crate) with_goal: bool,
    pub(crate) batched: bool,
    /// The user's function. If that is batched, a wrapper that gives its values as bytes.
    function: Py<PyAny>,
}

/// A check asks for each state several times, and one at a time. So it is first rehearsed, to learn
/// which states it wants. Those are then estimated in batches, and remembered.
enum Memory<S> {
    None,
    /// The states so far, and the one goal of the check.
    Rehearsing(AHashSet<S>, Option<S>),
    Knowing(AHashMap<S, Cost>),
}

/// A domain's unit, and how an estimate becomes a cost in it.
pub(crate) type Rounding = (Unit, fn(Unit, f64) -> Cost);

/// The rounding for tiles and the built-in domains. Clamping and rounding down keep a heuristic admissible, and
/// consistent, if it was. In a fine unit, the nearest cost is taken, as it is for the costs of moves.
pub(crate) fn built_in_cost(unit: Unit, value: f64) -> Cost {
    let value: f64 = value.clamp(0.0, GREATEST);
    if unit == Unit::WHOLE { value as Cost } else { unit.cost(value) }
}

/// A function of the user's, for the length of one call.
pub(crate) struct Function<S> {
    pub(crate) about: Description,
    rounding: Rounding,
    call: Arc<Call>,
    /// Whether it serves a check, and so has a `memory`.
    is_checked: AtomicBool,
    memory: Mutex<Memory<S>>,
}

impl<S: State> Function<S> {
    pub(crate) fn new(about: Description, rounding: Rounding, call: &Arc<Call>) -> Self {
        let (is_checked, memory) = (false.into(), Mutex::new(Memory::None));
        Self { about, rounding, call: call.clone(), is_checked, memory }
    }

    /// The [estimate](Function::estimate) of one state. A search asks for each node, so this makes no lists.
    #[inline]
    pub(crate) fn estimate_one(&self, state: &S, goal: &S) -> Cost {
        if self.about.batched || self.is_checked.load(Relaxed) {
            return self.estimate(std::slice::from_ref(state), goal)[0];
        }
        self.attempt(|py| self.ask_one(py, state, goal)).unwrap_or(0)
    }

    /// The estimates. Once the call has failed or been interrupted, they are 0, which proves nothing false.
    pub(crate) fn estimate(&self, states: &(impl States<S> + ?Sized), goal: &S) -> Vec<Cost> {
        match (&mut *lock(&self.memory), states.count()) {
            (Memory::Rehearsing(wanted, target), 1) => {
                wanted.insert(states.get(0));
                target.get_or_insert_with(|| goal.clone());
                return vec![0];
            }
            (Memory::Knowing(known), 1) if let Some(&h) = known.get(&states.get(0)) => {
                return vec![h];
            }
            _ => {}
        }
        let estimates = (states.count() > 0).then(|| self.attempt(|py| self.ask(py, states, goal)));
        estimates.flatten().unwrap_or_else(|| vec![0; states.count()])
    }

    /// What `ask` gives, unless the call has stopped. An exception stops it.
    #[inline]
    fn attempt<T>(&self, ask: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
        ASKING.fetch_add(1, SeqCst);
        let answer: Option<PyResult<T>> = (!self.is_stopped()).then(|| Python::attach(ask));
        ASKING.fetch_sub(1, SeqCst);
        answer?.map_err(|error| self.call.fail(error)).ok()
    }

    fn is_stopped(&self) -> bool {
        if IS_ENDING.load(SeqCst) {
            self.call.cancel.cancel();
        }
        self.call.cancel.is_cancelled()
    }

    /// Learns the estimates that `check` will ask for.
    pub(crate) fn rehearse(&self, check: impl FnOnce()) {
        self.is_checked.store(true, Relaxed);
        *lock(&self.memory) = Memory::Rehearsing(AHashSet::default(), None);
        check();
        let memory: Memory<S> = std::mem::replace(&mut lock(&self.memory), Memory::None);
        let Memory::Rehearsing(wanted, Some(goal)) = memory else { return };
        let states: Vec<S> = wanted.into_iter().collect();
        let estimates = states.chunks(CHECK_BATCH).enumerate().flat_map(|(index, batch)| {
            self.call.show(format!("{} of {} states", index * CHECK_BATCH, states.len()));
            self.estimate(batch, &goal)
        });
        let known: AHashMap<S, Cost> = states.iter().cloned().zip(estimates).collect();
        *lock(&self.memory) = Memory::Knowing(known);
    }

    fn ask(
        &self,
        py: Python<'_>,
        states: &(impl States<S> + ?Sized),
        goal: &S,
    ) -> PyResult<Vec<Cost>> {
        let indices = 0..states.count();
        if !self.about.batched {
            let ask = |index: usize| match self.is_stopped() {
                true => Ok(0),
                false => self.ask_one(py, &states.get(index), goal),
            };
            return indices.map(ask).collect();
        }
        let bytes: PyBackedBytes = self.apply(states.to_python(py)?, goal)?.extract()?;
        let values: Vec<f64> = bytemuck::pod_collect_to_vec(&bytes);
        indices.map(|index| self.cost(values[index], || states.get(index).to_python(py))).collect()
    }

    #[inline]
    fn ask_one(&self, py: Python<'_>, state: &S, goal: &S) -> PyResult<Cost> {
        let given: Bound<'_, PyAny> = self.apply(state.to_python(py)?, goal)?;
        let Ok(value) = given.extract() else {
            let (name, given, state) =
                (&self.about.name, shown(&given), shown(&state.to_python(py)?));
            let why =
                format!("the heuristic `{name}` must give a number, and gave {given} for {state}");
            return Err(PyTypeError::new_err(why));
        };
        self.cost(value, || state.to_python(py))
    }

    fn apply<'py>(&self, argument: Bound<'py, PyAny>, goal: &S) -> PyResult<Bound<'py, PyAny>> {
        let (py, function) = (argument.py(), self.about.function.bind(argument.py()));
        match self.about.with_goal {
            true => function.call1((argument, goal.to_python(py)?)),
            false => function.call1((argument,)),
        }
    }

    /// The cost for the `value` that the function gave for a `state`.
    fn cost<'py>(
        &self,
        value: f64,
        state: impl Fn() -> PyResult<Bound<'py, PyAny>>,
    ) -> PyResult<Cost> {
        if value.is_nan() {
            let (name, state) = (&self.about.name, shown(&state()?));
            return Err(PyValueError::new_err(format!(
                "the heuristic `{name}` gave NaN for {state}"
            )));
        }
        let (unit, round) = self.rounding;
        Ok(round(unit, value))
    }
}
