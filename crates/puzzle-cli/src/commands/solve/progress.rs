//! Shows how far a long search has come.

use std::time::Duration;

use puzzle_report::Terms;
use puzzle_report::text::{self, harmless};
use puzzle_search::Progress;

use crate::output::terminal::Meter;

/// A search that ends sooner shows no progress.
const QUIET: Duration = Duration::from_millis(500);

pub(super) fn show(id: &str, terms: Terms, progress: Progress, meter: &Meter) {
    if progress.elapsed >= QUIET {
        let text =
            || format!("{} {}: {}", terms.noun(), harmless(id), text::progress(terms, progress));
        meter.show(None, text);
    }
}
