//! `puzzle compare`.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use puzzle_core::Notation;
use puzzle_formats::Case;
use puzzle_heuristics::Tables;
use puzzle_lab::compare::{Event, Experiment, Pair, Results, Sweep};
use puzzle_lab::{Shard, held, values};
use puzzle_report::Status;
use puzzle_report::text::{count, harmless};
use puzzle_search::{Instance, Options, Registry};

use crate::exit::Exit;
use crate::flags::{LimitFlags, MetricFlag, MoveFlags};
use crate::input::BoardFlags;
use crate::output::is_closed;
use crate::output::terminal::{self, Meter};
use crate::summary::SummaryFlags;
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
  puzzle compare --random 20 --size 4x4 -a idastar -a weighted-astar --out results
  puzzle compare -a weighted-astar -a xdp -H manhattan --sweep weight=1.5,2,3 --jobs 4"
)]
pub(super) struct Compare {
    #[command(flatten)]
    boards: BoardFlags,
    #[command(flatten)]
    variants: VariantFlags,
    /// Run each variant that has this parameter once for each value, as weight=1.5,2,3
    #[arg(long, value_name = "KEY=VALUES", help_heading = "Variants")]
    sweep: Option<Sweep>,
    /// The variant that ratios refer to [default: the folder's, else the first]
    #[arg(long, value_name = "ALGORITHM/HEURISTIC", help_heading = "Variants")]
    baseline: Option<Pair>,
    #[command(flatten, next_help_heading = "Variants")]
    metric: MetricFlag,
    #[command(flatten, next_help_heading = "Variants")]
    order: MoveFlags,

    /// Threads for each run
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::threads, help_heading = "Cores")]
    threads: NonZeroUsize,
    /// Runs at once. The counts stay the same, and the times may grow
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::threads, help_heading = "Cores")]
    jobs: NonZeroUsize,
    /// Run only every Nth board, from the Ith on. `puzzle report` merges the folders
    #[arg(long, value_name = "I/N", help_heading = "Cores", hide_short_help = true)]
    shard: Option<Shard>,

    #[command(flatten)]
    limits: LimitFlags,

    #[command(flatten)]
    summary: SummaryFlags,
    /// Keep the runs, a report and plots in a folder, and do only the runs that it lacks
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    out: Option<PathBuf>,
    /// Replace this variant's runs in the folder. May be repeated
    #[arg(
        long,
        value_name = "ALGORITHM/HEURISTIC",
        requires = "out",
        help_heading = "Output",
        hide_short_help = true
    )]
    redo: Vec<Pair>,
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
        let input = boards.input_with_results(registry);
        let has_input: bool =
            input.marked_start().is_some() || boards.has_input(words.len() == 1)?;
        let cases: Vec<Case<Instance>> = held(match has_input {
            true => boards.read(&input, Notation::default())?,
            false => input.random(CLASSIC_BOARDS, 0)?,
        })?;
        let seed: Option<u64> = if has_input { boards.seed() } else { Some(0) };
        let mut options: Options = self.limits.options(&self.metric, tables);
        (options.threads, options.move_order) = (Some(self.threads), self.order.move_order);
        options.textbook = self.order.textbook;
        options.cancel = system::on_interrupt()?;
        let mut experiment = Experiment::new(variants, options);
        (experiment.baseline, experiment.out) = (self.baseline.clone(), self.out.clone());
        experiment.arguments = words.iter().map(|word| word.display().to_string()).collect();
        (experiment.seed, experiment.redo) = (seed, self.redo.clone());
        (experiment.sweep, experiment.jobs) = (self.sweep.clone(), self.jobs);
        (experiment.columns, experiment.by_board) =
            (self.summary.columns.clone(), self.summary.by_board);
        experiment.shard = self.shard.unwrap_or_default();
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
        self.summary.end(results)?;
        Ok(if system::was_signalled() { Exit::Interrupted } else { exit })
    }

    /// Shows an event of a comparison on so many `boards`, and returns the exit code that it earns.
    fn show(&self, event: Event<'_>, boards: usize, meter: &Meter) -> anyhow::Result<Exit> {
        match event {
            Event::Ready => self.summary.begin()?,
            Event::Running { board, variant, .. } => {
                meter.show(Some(board as f64 / boards as f64), || {
                    let (nth, all) = (count(board as u64 + 1), count(boards as u64));
                    format!("{nth} of {all}: {}", harmless(variant))
                });
            }
            Event::Finished(run) => {
                self.summary.print_run(run)?;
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
