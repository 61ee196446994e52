//! The costs of a domain that is written in Python, as the whole numbers that searches add.

use puzzle_core::{Cost, Unit};
use pyo3::create_exception;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyInt;

create_exception!(
    _native,
    CostsTooLarge,
    PyValueError,
    "A path costs too much for the decimals that are kept. The call is made again with fewer."
);

/// The dearest path. It leaves room for a weight in thousandths.
pub(crate) const DEAREST: Cost = 10_u64.pow(16);
/// The estimate of a dead end.
const INFINITY: Cost = 2 * DEAREST;
/// The most by which rounding may change a cost below 1, and the share by which it may change a greater one.
const TOLERANCE: f64 = 1e-6;

/// The unit that keeps so many decimals.
pub(crate) fn unit(decimals: u32) -> Unit {
    Unit::new(10_u64.pow(decimals)).with_infinity(INFINITY)
}

/// A value in a unit. It is the nearest whole number if that differs only by the error of floating point.
fn scaled(unit: Unit, value: f64) -> f64 {
    let exact: f64 = value * unit.one() as f64;
    if (exact - exact.round()).abs() <= 1e-14 * exact { exact.round() } else { exact }
}

/// A move's cost, or `None` if that is infinite. It is rounded up, and an [`estimate`] down, so that a
/// heuristic stays admissible and consistent if it was. `whose` names the move, for an error.
pub(crate) fn of_move(
    unit: Unit,
    given: &Bound<'_, PyAny>,
    whose: impl Fn() -> String,
) -> PyResult<Option<Cost>> {
    if let Some(whole) = given.cast::<PyInt>().ok().and_then(|it| it.extract::<Cost>().ok()) {
        return Ok(Some(whole.saturating_mul(unit.one())));
    }
    let value: f64 = given.extract().map_err(|_| {
        PyTypeError::new_err(format!("a cost is a number, unlike the last item of {}", whose()))
    })?;
    let exact: f64 = scaled(unit, value);
    let is_lost = 0.0 < exact && exact < 1.0
        || (exact.ceil() - exact) / unit.one() as f64 > TOLERANCE * value.max(1.0);
    match value {
        f64::INFINITY => Ok(None),
        0.0.. if !is_lost => Ok(Some(exact.ceil() as Cost)),
        0.0.. => Err(PyValueError::new_err(format!(
            "costs keep nine decimals, or fewer beside very large ones, and {} here are too few for {}; \
             round your costs, or scale them",
            unit.one().ilog10(),
            whose()
        ))),
        _ => Err(PyValueError::new_err(format!("a cost is 0 or more, unlike that of {}", whose()))),
    }
}

/// A heuristic's value.
pub(crate) fn estimate(unit: Unit, value: f64) -> Cost {
    if value == f64::INFINITY { INFINITY } else { (scaled(unit, value) as Cost).min(DEAREST) }
}
