//! What a comparison's plots show, and what their files are called.

mod looks;
mod of_sweep;
mod of_variants;
mod parts;
mod plot;

use super::Comparison;
pub(super) use plot::Plot;

impl Comparison {
    /// The plots of all the variants, and those of each against the baseline.
    pub(super) fn plots(&self) -> (Vec<Plot>, Vec<Plot>) {
        match self.as_sweep() {
            Some(sweep) => (of_sweep::plots(self, &sweep), Vec::new()),
            None => (of_variants::plots(self), of_variants::pair_plots(self)),
        }
    }
}
