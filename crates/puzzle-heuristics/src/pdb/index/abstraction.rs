//! What a pattern database needs to know of any other domain than tiles, and the table that it makes of that.

use std::sync::Arc;

use puzzle_core::Cost;
use puzzle_core::machine::ReadOnlyPages;

use super::table::Source;

/// A simpler form of a state space, whose states are numbered from 0. Each true state must map to one of them, and
/// each true move to a move between those that costs no more, or to no change. An abstract distance is then a
/// consistent estimate of the true one.
///
/// ```
/// use puzzle_heuristics::Tables;
/// use puzzle_heuristics::pdb::Abstraction;
///
/// /// A counter that goes up by 1 or by 7, known only by its last two digits. Its goal ends in 00.
/// struct LastDigits;
///
/// impl Abstraction for LastDigits {
///     fn name(&self) -> &str { "counter" }
///     fn identity(&self) -> String { "1 and 7, modulo 100".to_owned() }
///     fn states(&self) -> usize { 100 }
///     fn goal(&self) -> usize { 0 }
///     fn visit_parents(&self, state: usize, mut visit: impl FnMut(usize, u8)) {
///         [1, 7].into_iter().for_each(|step| visit((state + 100 - step) % 100, 1));
///     }
/// }
///
/// let distances = Tables::default().distances(&LastDigits)?;
/// assert_eq!(distances.get(1985 % 100), 3);
/// # Ok::<(), puzzle_heuristics::TableError>(())
/// ```
pub trait Abstraction: Sync {
    /// The start of its file's name, in small letters, by which `puzzle tables` lists and removes it.
    fn name(&self) -> &str;

    /// A text that differs whenever any distance may. A stored table is known by its hash.
    fn identity(&self) -> String;

    /// The number of its states. Its table takes a byte for each, and twice that while it is built.
    fn states(&self) -> usize;

    /// The number of the goal.
    fn goal(&self) -> usize;

    /// Shows `visit` each state that has a move *to* `state`, with that move's cost, which is at least 1.
    fn visit_parents(&self, state: usize, visit: impl FnMut(usize, u8));

    /// Whether its table is worth storing. One that serves a single problem is not.
    fn is_reused(&self) -> bool {
        true
    }
}

/// The distances in an [`Abstraction`]. [`Tables::distances`](crate::Tables::distances) gives them.
pub struct Distances {
    pub(crate) entries: ReadOnlyPages,
    /// The file that the entries are mapped from, unless they are a copy.
    pub(crate) source: Option<Arc<Source>>,
}

impl Distances {
    /// What a state gets that is at least this far from the goal, or cannot reach it.
    pub const FAR: u8 = u8::MAX;

    /// The distance of the abstract state with that number, up to [`Distances::FAR`].
    #[inline(always)]
    pub fn get(&self, state: usize) -> Cost {
        self.entries.get(state).copied().unwrap_or(Self::FAR).into()
    }
}
