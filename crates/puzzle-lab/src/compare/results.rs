//! What a comparison, or a merging of folders, ends with.

use std::path::PathBuf;

use puzzle_report::{Comparison, Markup, VariantRun};

use crate::{LabError, Shard};

/// The runs of a comparison, which are fewer than were asked for if it was cancelled.
pub struct Results {
    pub(super) comparison: Comparison,
    /// The variants that were asked for. The comparison may also have a folder's baseline.
    pub(super) names: Vec<String>,
    /// The boards that were asked for. The comparison may also have a folder's others.
    pub(super) shard: Shard,
    pub(super) report: Option<Result<PathBuf, LabError>>,
}

impl Results {
    /// The runs, board by board.
    pub fn runs(&self) -> impl Iterator<Item = &VariantRun> {
        let is_asked = |run: &&VariantRun| {
            self.names.contains(&run.variant) && self.shard.has(run.position - 1)
        };
        self.comparison.runs().filter(is_asked)
    }

    /// A sentence for each run that another run refutes.
    pub fn contradictions(&self) -> Vec<String> {
        self.comparison.all_contradictions()
    }

    /// The table of the variants, and with `by_depth` one by the length of the solution as well.
    pub fn summary(&self, markup: Markup, by_depth: bool) -> String {
        self.comparison.summary(markup, by_depth)
    }

    /// The report, as one page of HTML that needs no other file.
    pub fn page(&self) -> String {
        self.comparison.report(&[]).pop().map(|(_, page)| page).unwrap_or_default()
    }

    /// The report in the folder, if there is a folder, or why that could not be written.
    pub fn into_report(self) -> Result<Option<PathBuf>, LabError> {
        self.report.transpose()
    }
}
