//! Asks a heuristic that is written in Python for estimates.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use crate::call::Call;
use crate::states::{State, States};
use ahash::{AHashMap, AHashSet};
use puzzle_core::{Cost, Unit};
use puzzle_lab::lock;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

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
    batched: bool,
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

/// A function of the user's, for the length of one call.
pub(crate) struct Function<S> {
    pub(crate) about: Description,
    unit: Unit,
    call: Arc<Call>,
    memory: Mutex<Memory<S>>,
}

impl<S: State> Function<S> {
    pub(crate) fn new(about: Description, unit: Unit, call: &Arc<Call>) -> Self {
        Self { about, unit, call: call.clone(), memory: Mutex::new(Memory::None) }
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
        ASKING.fetch_add(1, SeqCst);
        let is_wanted: bool = !self.is_stopped() && states.count() > 0;
        let answer = is_wanted.then(|| Python::attach(|py| self.ask(py, states, goal)));
        ASKING.fetch_sub(1, SeqCst);
        let estimates = answer.and_then(|it| it.map_err(|error| self.call.fail(error)).ok());
        estimates.unwrap_or_else(|| vec![0; states.count()])
    }

    fn is_stopped(&self) -> bool {
        if IS_ENDING.load(SeqCst) {
            self.call.cancel.cancel();
        }
        self.call.cancel.is_cancelled()
    }

    /// Learns the estimates that `check` will ask for.
    pub(crate) fn rehearse(&self, check: impl FnOnce()) {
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
        let Description { function, batched, with_goal, .. } = &self.about;
        let apply = |argument| match with_goal {
            true => function.bind(py).call1((argument, goal.to_python(py)?)),
            false => function.bind(py).call1((argument,)),
        };
        let values: Vec<f64> = if *batched {
            let bytes: PyBackedBytes = apply(states.to_python(py)?)?.extract()?;
            bytemuck::pod_collect_to_vec(&bytes)
        } else {
            let value = |index: usize| match self.is_stopped() {
                true => Ok(0.0),
                false => apply(states.get(index).to_python(py)?)?.extract(),
            };
            (0..states.count()).map(value).collect::<PyResult<_>>()?
        };
        if let Some(index) = values.iter().position(|value| value.is_nan()) {
            let (name, state) = (&self.about.name, states.get(index).to_string());
            return Err(PyValueError::new_err(format!(
                "the heuristic `{name}` gave NaN for {state}"
            )));
        }
        Ok(values.into_iter().map(|value| self.cost(value)).collect())
    }

    /// Clamping and rounding down keep a heuristic admissible, and consistent, if it was. In a fine
    /// unit, the nearest cost is taken, as it is for the costs of moves.
    fn cost(&self, value: f64) -> Cost {
        let value: f64 = value.clamp(0.0, GREATEST);
        if self.unit == Unit::WHOLE { value as Cost } else { self.unit.cost(value) }
    }
}
