//! `puzzle compare`.

mod folder;
mod manifest;
mod race;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::bail;
use puzzle_core::{Board, Cost, Metric, Size};
use puzzle_heuristics::Tables;
use puzzle_report::internal::{Comparison, Markup, Run, Variant};
use puzzle_search::{Options, Registry};

use crate::exit::Exit;
use crate::flags::{self, LimitFlags, MetricFlag};
use crate::input::{BoardFlags, Case, Known};
use crate::output::{print, terminal};
use crate::system;
use crate::variants::{self, Entrant, Pair, VariantFlags};
use folder::Folder;
use manifest::{Command, Conditions};
use race::Race;

/// The lesson that textbooks teach.
const CLASSIC: &[&str] = &[
    "bfs",
    "astar/zero",
    "astar/misplaced",
    "astar/manhattan",
    "astar/linear-conflict",
    "weighted-astar:weight=2/manhattan",
    "idastar/manhattan",
    "bidirectional-astar/manhattan",
];
const CLASSIC_BOARDS: usize = 50;
const TIME_LIMIT: Duration = Duration::from_secs(10);

/// Run several search variants on the same boards, and report how they differ
#[derive(clap::Args)]
#[command(
    mut_arg("time_limit", |it| it.help("Wall time, such as 2.5s or 10min [default: 10s]")),
    after_help = "\
With no variants it compares the classic ones, and with no boards it draws 50 of 3x3.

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
    /// The variant that ratios refer to [default: the first]
    #[arg(long, value_name = "ALGORITHM/HEURISTIC", help_heading = "Variants")]
    baseline: Option<Pair>,
    #[command(flatten, next_help_heading = "Variants")]
    metric: MetricFlag,
    /// Threads for each run. Runs never overlap
    #[arg(long, value_name = "N", default_value = "1", value_parser = flags::threads, help_heading = "Variants")]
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
        let choices = self.variants.choices(CLASSIC, registry)?;
        let (cases, seed) = self.boards.read_or_draw(CLASSIC_BOARDS, words.len() == 1)?;
        let cases: Vec<Case> = cases.collect();
        let (metric, mut options) = (self.metric.metric, Options::default());
        (options.metric, options.threads, options.tables) = (metric, Some(self.threads), tables);
        options.limits = self.limits.limits(NonZeroUsize::MIN);
        options.limits.time.get_or_insert(TIME_LIMIT);
        options.cancel = system::on_interrupt()?;

        let goals = cases.iter().filter_map(|case| Some(&case.task.as_ref().ok()?.1));
        let goals: BTreeMap<Size, &Board> = goals.rev().map(|goal| (goal.size(), goal)).collect();
        let goals: Vec<&Board> = goals.into_values().collect();
        let entrants: Vec<Entrant> = variants::entrants(choices, registry, &options, &goals)?;
        let baseline: usize = self.baseline(&entrants, registry)?;

        let conditions = Conditions::new(&cases, &options, self.limits.memory_limit);
        let mut variants: Vec<Variant> =
            entrants.iter().map(|it| Variant::new(it.name.clone(), it.guarantee)).collect();
        let open = |path: &PathBuf| {
            Folder::open(path, &conditions, Command::new(words, seed), &mut variants)
        };
        let mut folder: Option<Folder> = self.out.as_ref().map(open).transpose()?;
        let known = cases.iter().map(|case| known_cost(case, metric));
        let sentence: String = conditions.sentence(&goals, seed);
        let mut comparison = Comparison::new(variants, baseline, known, metric, sentence);
        if let Some(folder) = &mut folder {
            folder.load(&cases, metric, &mut comparison)?;
        }

        if self.format == Format::Csv {
            print(Run::csv_header())?;
        }
        let race = Race { cases: &cases, metric, cancel: &options.cancel, folder: folder.as_mut() };
        let asked: usize = entrants.len();
        let exit = race.run(entrants, &mut comparison, |run| match self.format {
            Format::Json => print(run.to_json() + "\n"),
            Format::Csv => print(run.to_csv()),
            _ => Ok(()),
        })?;
        let reported = folder.map(|folder| folder.write_report(&comparison)).transpose();
        comparison.keep_variants(asked);
        match self.format {
            Format::Text => print(comparison.summary(Markup::Text, self.by_depth))?,
            Format::Markdown => print(comparison.summary(Markup::Markdown, self.by_depth))?,
            Format::Latex => print(comparison.summary(Markup::Latex, self.by_depth))?,
            Format::Json | Format::Csv => {}
        }
        if let Some(report) = reported? {
            terminal::note(&format!("the report is {}", report.display()));
        }
        Ok(exit)
    }

    /// The variant of the baseline's name, or else the only one with its algorithm.
    fn baseline(&self, entrants: &[Entrant], registry: &Registry) -> anyhow::Result<usize> {
        let Some(baseline) = &self.baseline else { return Ok(0) };
        let wanted: String = baseline.name(registry)?;
        let names: Vec<&str> = entrants.iter().map(|entrant| entrant.name.as_str()).collect();
        let is_akin = |&index: &usize| names[index].split('/').next() == Some(&wanted);
        let akin: Vec<usize> = (0..names.len()).filter(is_akin).collect();
        match (names.iter().position(|name| *name == wanted), &akin[..]) {
            (Some(index), _) | (None, &[index]) => Ok(index),
            _ => bail!("the baseline `{wanted}` is not one of the variants: {}", names.join(", ")),
        }
    }
}

fn known_cost(case: &Case, metric: Metric) -> Option<Cost> {
    match case.known {
        Some(Known::Length(length)) if metric == Metric::Single => Some(length),
        _ => None,
    }
}
