//! Room for deep recursion. A path can be as long as a board is wide, which is up to 65,536 cells.

use std::cell::Cell;

/// Any thread's stack has room for a recursion this deep.
pub const SHALLOW: usize = 200;
/// With fewer bytes of stack left than this, a recursion goes on in a new segment.
const LEAST_LEFT: usize = 256 << 10;
/// The bytes in a new segment.
const SEGMENT: usize = 8 << 20;

thread_local! {
    /// The segments that this thread has added to its stack.
    static SEGMENTS: Cell<usize> = const { Cell::new(0) };
}

/// Runs one level of a recursion, on more stack if it needs more.
#[inline]
pub fn with_stack<T>(depth: usize, level: impl FnOnce() -> T) -> T {
    if depth <= SHALLOW || stacker::remaining_stack().is_some_and(|left| left >= LEAST_LEFT) {
        return level();
    }
    let before: usize = SEGMENTS.replace(SEGMENTS.get() + 1);
    let result: T = stacker::grow(SEGMENT, level);
    SEGMENTS.set(before);
    result
}

/// The memory that a recursion of that depth has taken [beyond](with_stack) its thread's own stack.
/// A level takes many times as much as its node.
#[inline]
pub fn stack_bytes(depth: usize) -> usize {
    if depth <= SHALLOW {
        return 0;
    }
    (SEGMENTS.get() * SEGMENT).saturating_sub(stacker::remaining_stack().unwrap_or(0))
}
