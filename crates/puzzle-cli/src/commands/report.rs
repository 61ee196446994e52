//! `puzzle report`.

use std::path::PathBuf;

use puzzle_lab::compare::{self, Results};

use crate::exit::Exit;
use crate::output::terminal;
use crate::summary::SummaryFlags;

/// Print the summary of one or several folders of `compare`, and merge them. It searches nothing
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzle report results --columns solved,expanded,median-time --format latex
  puzzle report part1 part2 --out all")]
pub(super) struct Report {
    /// Folders that were made with the same boards and limits
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    #[command(flatten)]
    summary: SummaryFlags,
    /// Write all of the runs, a report and plots to a folder
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    out: Option<PathBuf>,
}

impl Report {
    pub(super) fn run(self) -> anyhow::Result<Exit> {
        let mut report = compare::Report::default();
        (report.folders, report.out) = (self.folders, self.out);
        (report.columns, report.by_board) = (self.summary.columns.clone(), self.summary.by_board);
        let results: Results = report.run()?;
        self.summary.begin()?;
        results.runs().try_for_each(|run| self.summary.print_run(run))?;
        let faults: Vec<String> = results.contradictions();
        faults.iter().for_each(|fault| terminal::error(fault));
        self.summary.end(results)?;
        Ok(if faults.is_empty() { Exit::Success } else { Exit::Contradiction })
    }
}
