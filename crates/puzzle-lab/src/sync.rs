//! Sharing among threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic on another thread ends the run when that is joined, and need not be repeated here.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
