//! Fills the table of any [`Abstraction`], by Dijkstra's algorithm on every core.
//!
//! The table is its own queue: for each distance in turn, the states that have it are expanded.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use puzzle_core::machine::{Pages, prefer_huge_pages, prefetch, with_wide_vectors};
use rayon::prelude::*;

use crate::TableError;
use crate::pdb::index::abstraction::Abstraction;
use crate::pdb::index::table::zeroed;

/// The states that share a mark. Only a block whose mark is high enough is looked through.
const BLOCK: usize = 64;
/// The blocks that a thread takes at a time, and those between two reports of progress.
const TASK: usize = 1 << 8;
const ROUND: usize = 1 << 16;
/// The parents whose entries are loaded together, so that the waits for memory overlap.
const BATCH: usize = 256;

/// While it is built, an entry is its *level*: 0 if it has not been reached, and else its distance plus 1.
struct Search<'a, A> {
    abstraction: &'a A,
    levels: Vec<AtomicU8>,
    /// For each block, the highest level that any of its states has been given.
    marks: Vec<AtomicU8>,
}

/// The entries. `report` is told the share that is done, and may stop the build.
pub(crate) fn build(
    abstraction: &impl Abstraction,
    report: &(dyn Fn(f64) -> ControlFlow<()> + Sync),
) -> Result<Pages, TableError> {
    let states: usize = abstraction.states();
    let mut entries: Pages = zeroed(states)?;
    let no_memory = |()| TableError::Memory(std::io::ErrorKind::OutOfMemory.into());
    let mut levels: Vec<AtomicU8> = bytemuck::try_zeroed_vec(states).map_err(no_memory)?;
    prefer_huge_pages(&mut levels);
    let search =
        Search { abstraction, levels, marks: bytemuck::zeroed_vec(states.div_ceil(BLOCK)) };
    search.reach(abstraction.goal(), 1);

    let (blocks, mut expanded): (usize, usize) = (search.marks.len(), 0);
    for level in 1..u8::MAX {
        for first in (0..blocks).step_by(ROUND) {
            let tasks = (first..blocks.min(first + ROUND)).into_par_iter().step_by(TASK);
            expanded += tasks.map(|first| search.expand(first, level)).sum::<usize>();
            if report(expanded as f64 / states as f64).is_break() {
                return Err(TableError::Cancelled);
            }
        }
        if search.marks.iter().all(|mark| mark.load(Relaxed) <= level) {
            break;
        }
    }
    let distances = search.levels.into_iter().map(|level| level.into_inner().wrapping_sub(1));
    entries.iter_mut().zip(distances).for_each(|(entry, distance)| *entry = distance);
    Ok(entries)
}

impl<A: Abstraction> Search<'_, A> {
    /// Gives a state a level, unless it has a lower one.
    #[inline(always)]
    fn reach(&self, state: usize, level: u8) {
        let lowered = |old: u8| (old.wrapping_sub(1) >= level).then_some(level);
        if self.levels[state].fetch_update(Relaxed, Relaxed, lowered).is_ok() {
            let mark: &AtomicU8 = &self.marks[state / BLOCK];
            if mark.load(Relaxed) < level {
                mark.fetch_max(level, Relaxed);
            }
        }
    }

    /// Expands the states of one level in a task's blocks, from the `first` on, and counts them.
    fn expand(&self, first: usize, level: u8) -> usize {
        let (mut parents, mut expanded): (Vec<(usize, u8)>, usize) = (Vec::new(), 0);
        let blocks = (first..).zip(&self.marks[first..]).take(TASK);
        with_wide_vectors(
            #[inline(always)]
            || {
                for (block, _) in blocks.filter(|(_, mark)| mark.load(Relaxed) >= level) {
                    let levels = self.levels[block * BLOCK..].iter().take(BLOCK).rev();
                    let mut due: u64 =
                        levels.fold(0, |due, it| due << 1 | u64::from(it.load(Relaxed) == level));
                    expanded += due.count_ones() as usize;
                    while due != 0 {
                        let state: usize = block * BLOCK + due.trailing_zeros() as usize;
                        self.abstraction.visit_parents(
                            state,
                            #[inline(always)]
                            |parent, cost| {
                                assert!(cost > 0, "an abstract move costs at least 1");
                                prefetch(&self.levels, parent);
                                parents
                                    .extend(level.checked_add(cost).map(|level| (parent, level)));
                            },
                        );
                        due &= due - 1;
                    }
                    if parents.len() >= BATCH {
                        parents.drain(..).for_each(|(parent, level)| self.reach(parent, level));
                    }
                }
            },
        );
        parents.into_iter().for_each(|(parent, level)| self.reach(parent, level));
        expanded
    }
}
