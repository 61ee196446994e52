//! Room for deep recursion. A path can be as long as a board is wide, which is up to 65,536 cells.

/// Any thread's stack has room for a recursion this deep.
pub const SHALLOW: usize = 200;

/// Runs one level of a recursion, on more stack if it needs more.
#[inline]
pub fn with_stack<T>(depth: usize, level: impl FnOnce() -> T) -> T {
    if depth <= SHALLOW { level() } else { stacker::maybe_grow(256 << 10, 8 << 20, level) }
}
