//! `puzzle compare`.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use puzzle_core::Notation;
use puzzle_formats::Case;
use puzzle_heuristics::Tables;
use puzzle_lab::compare::{Event, Experiment, Pair, Results};
use puzzle_lab::held;
use puzzle_report::text::{count, harmless};
use puzzle_report::{Markup, Status, VariantRun};
use puzzle_search::{Instance, Options, Registry};

use crate::exit::Exit;
use crate::flags::{LimitFlags, MetricFlag, MoveOrderFlag};
use crate::input::BoardFlags;
use crate::output::terminal::{self, Meter};
use crate::output::{is_closed, print, print_data};
use crate::system;
use crate::variants::VariantFlags;

const CLASSIC_BOARDS: usize = 50;

/// Run several search variants on the same boards, and report how they differ
#[derive(clap::Args)]
#[command(
    mut_arg("time_limit", |it| it.help("Wall time, such as 2.5s or 10min [default: 10s]")),
    after_help = "\
With no variants it compares those in the --out folder, or else the classic ones. With no boards it
draws 50 of 3x3.

Examples:
  puzzle compare
  puzzle compare -a astar -a idastar -H manhattan -H pdb --by-depth
  puzzle compare --random 20 --size 4x4 -a idastar -a weighted-astar --out results"
)]
pub(super) struct Compare {
    #[command(flatten)]
    boards: BoardFlags,
    #[command(flatten)]
    variants: VariantFlags,
    /// The variant that ratios refer to [default: the folder's, else the first]
    #[arg(long, value_name = "ALGORITHM/HEURISTIC", help_heading = "Variants")]
    baseline: Option<Pair>,
    #[command(flatten, next_help_heading = "Variants")]
    metric: MetricFlag,
    #[command(flatten, next_help_heading = "Variants")]
    order: MoveOrderFlag,
    /// Threads for each run. Runs never overlap
    #[arg(long, value_name = "N", default_value = "1", value_parser = puzzle_lab::values::threads, help_heading = "Variants")]
    threads: NonZeroUsize,

    #[command(flatten)]
    limits: LimitFlags,

    /// The summary as text, markdown or latex, or a record for each run as json or csv
    #[arg(long, value_enum, default_value = "text", help_heading = "Output")]
    format: Format,
    /// Also break the summary down by solution length
    #[arg(long, help_heading = "Output")]
    by_depth: bool,
    /// Keep the runs, a report and plots in a folder, and do only the runs that it lacks
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    out: Option<PathBuf>,
    /// Replace this variant's runs in the folder. May be repeated
    #[arg(long, value_name = "ALGORITHM/HEURISTIC", requires = "out", help_heading = "Output")]
    redo: Vec<Pair>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Markdown,
    Latex,
    Json,
    Csv,
}

impl Compare {
    /// `words` is the command as it was typed, from `compare` on.
    pub(super) fn run(
        &self,
        words: &[OsString],
        registry: &Registry,
        tables: Tables,
    ) -> anyhow::Result<Exit> {
        let (variants, boards) = (self.variants.selection(&[], registry)?, &self.boards);
        let has_input: bool = boards.has_input(words.len() == 1)?;
        let input = boards.input_with_results(registry);
        let cases: Vec<Case<Instance>> = held(match has_input {
            true => boards.read(&input, Notation::default())?,
            false => input.random(CLASSIC_BOARDS, 0)?,
        })?;
        let seed: Option<u64> = if has_input { boards.seed() } else { Some(0) };
        let mut options: Options = self.limits.options(&self.metric, tables);
        (options.threads, options.move_order) = (Some(self.threads), self.order.move_order);
        options.cancel = system::on_interrupt()?;
        let mut experiment = Experiment::new(variants, options);
        (experiment.baseline, experiment.folder) = (self.baseline.clone(), self.out.clone());
        experiment.arguments = words.iter().map(|word| word.display().to_string()).collect();
        (experiment.seed, experiment.redo) = (seed, self.redo.clone());
        let outputs: Vec<PathBuf> = experiment.outputs();
        let outputs: Vec<(&str, &Path)> =
            outputs.iter().map(|it| ("--out", it.as_path())).collect();
        self.boards.protect_from(&outputs, &experiment.variants.files())?;

        let (meter, mut exit) = (Meter::default(), Exit::Success);
        let results: Results = experiment.run_with(&cases, |event| {
            exit = exit.max(self.show(event, cases.len(), &meter)?);
            // With no folder, nobody would see the rest.
            if is_closed() && self.out.is_none() {
                experiment.options.cancel.cancel();
            }
            anyhow::Ok(())
        })?;
        meter.clear();
        match self.format {
            Format::Text => print(results.summary(Markup::Text, self.by_depth))?,
            Format::Markdown => print(results.summary(Markup::Markdown, self.by_depth))?,
            Format::Latex => print(results.summary(Markup::Latex, self.by_depth))?,
            Format::Json | Format::Csv => {}
        }
        if let Some(report) = results.into_report()? {
            terminal::note(&format!("the report is {}", report.display()));
        }
        Ok(if system::was_signalled() { Exit::Interrupted } else { exit })
    }

    /// Shows an event of a comparison on so many `boards`, and returns the exit code that it earns.
    fn show(&self, event: Event<'_>, boards: usize, meter: &Meter) -> anyhow::Result<Exit> {
        match event {
            Event::Ready if self.format == Format::Csv => print(VariantRun::csv_header())?,
            Event::Running { board, variant, .. } => {
                meter.show(Some(board as f64 / boards as f64), || {
                    let (nth, all) = (count(board as u64 + 1), count(boards as u64));
                    format!("{nth} of {all}: {}", harmless(variant))
                });
            }
            Event::Finished(run) => {
                match self.format {
                    Format::Json => print_data(run.to_json() + "\n")?,
                    Format::Csv => print_data(run.to_csv())?,
                    _ => {}
                }
                // In a comparison, a limit is a result like any other.
                if run.record.status != Status::Limit {
                    return Ok(Exit::of(run.record.status));
                }
            }
            Event::Invalid(reason) => terminal::error(reason),
            Event::Contradiction(fault) => {
                terminal::error(fault);
                return Ok(Exit::Contradiction);
            }
            Event::Warning(warning) => terminal::warning(warning),
            _ => {}
        }
        Ok(Exit::Success)
    }
}
