//! Why an input cannot be read at all.

/// Why an input cannot be read at all. A bad board is no such error, but a [`Case`](crate::Case)
/// that says so.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct ReadError(pub(crate) String);

/// Fails with `why` unless `holds`.
pub(crate) fn ensure(holds: bool, why: &str) -> Result<(), ReadError> {
    if holds { Ok(()) } else { Err(ReadError(why.to_owned())) }
}
