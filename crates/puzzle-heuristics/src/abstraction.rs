//! The distances in a small state space, for a table with a byte for each of its states.

use std::ops::ControlFlow;

/// The entry of a state that is this far from the goal, or further, or cannot reach it.
pub(crate) const FAR: u8 = u8::MAX;

/// A simpler puzzle, whose states are numbered from 0.
pub(crate) trait Abstraction {
    /// Calls `visit` with each state that has a move to `state`, and the cost of that move, which
    /// may be 0.
    fn predecessors(&self, state: usize, visit: impl FnMut(usize, u8));

    /// Fills `table` with each state's distance to the nearest of the `goals`. `progress` is called
    /// with the fraction that is done, and may cancel the search.
    ///
    /// This is Dijkstra's algorithm with the table as its queue: each distance in turn is looked for
    /// from one end to the other. That takes no memory, and reads nearby entries together.
    fn fill(
        &self,
        table: &mut [u8],
        goals: impl IntoIterator<Item = usize>,
        progress: &dyn Fn(f64) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        table.fill(FAR);
        goals.into_iter().for_each(|goal| table[goal] = 0);
        let (mut distance, mut greatest, mut settled): (u8, u8, usize) = (0, 0, 0);
        // States at this distance that free moves have reached behind the scan.
        let mut behind: Vec<usize> = Vec::new();
        while distance <= greatest {
            let mut scanned: usize = 0;
            while let Some(state) = behind.pop().or_else(|| {
                scanned += memchr::memchr(distance, &table[scanned..])? + 1;
                Some(scanned - 1)
            }) {
                self.predecessors(state, |other, cost| {
                    let further: u8 = distance.saturating_add(cost);
                    if further < table[other] {
                        (table[other], greatest) = (further, greatest.max(further));
                        behind.extend((cost == 0 && other < scanned).then_some(other));
                    }
                });
                settled += 1;
                if settled.is_multiple_of(1 << 16) {
                    progress(settled as f64 / table.len() as f64)?;
                }
            }
            distance += 1;
        }
        ControlFlow::Continue(())
    }
}
