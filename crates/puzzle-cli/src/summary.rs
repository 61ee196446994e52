//! How a comparison's results are printed.

use puzzle_lab::compare::{Markup, Results, Statistic, VariantRun};

use crate::output::{print, print_data, terminal};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct SummaryFlags {
    /// The summary as text, markdown or latex, or a record for each run as json or csv
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// What the summary shows, such as solved,optimal,expanded,frontier,median-time,generated-ratio
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    pub(crate) columns: Vec<Statistic>,
    /// Also break the summary down by solution length
    #[arg(long)]
    by_depth: bool,
    /// Also give each board a row
    #[arg(long)]
    pub(crate) by_board: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Markdown,
    Latex,
    Json,
    Csv,
}

impl SummaryFlags {
    /// Prints what comes before the runs.
    pub(crate) fn begin(&self) -> anyhow::Result<()> {
        if self.format == Format::Csv {
            print(VariantRun::csv_header())?;
        }
        Ok(())
    }

    pub(crate) fn print_run(&self, run: &VariantRun) -> anyhow::Result<()> {
        match self.format {
            Format::Json => print_data(run.to_json() + "\n")?,
            Format::Csv => print_data(run.to_csv())?,
            Format::Text | Format::Markdown | Format::Latex => {}
        }
        Ok(())
    }

    /// Prints the summary, and says where the report is.
    pub(crate) fn end(&self, results: Results) -> anyhow::Result<()> {
        match self.format {
            Format::Text => print(results.summary(Markup::Text, self.by_depth))?,
            Format::Markdown => print(results.summary(Markup::Markdown, self.by_depth))?,
            Format::Latex => print(results.summary(Markup::Latex, self.by_depth))?,
            Format::Json | Format::Csv => {}
        }
        if let Some(report) = results.into_report()? {
            terminal::note(&format!("the report is {}", report.display()));
        }
        Ok(())
    }
}
