//! `puzzle solve`.

mod batch;
mod remarks;
mod shorten;
mod stream;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use puzzle_core::Notation;
use puzzle_formats::{Case, Cases};
use puzzle_heuristics::Tables;
use puzzle_lab::{Batch, Checkpoint, Input, ProblemReader, Shard, solver_for_batch};
use puzzle_lab::{Ranks, write_file};
use puzzle_report::{CsvColumns, Terms};
use puzzle_search::{Instance, Options, Registry, Solver, Spec};

use crate::exit::Exit;
use crate::flags::{self, LimitFlags, MetricFlag, MoveFlags};
use crate::input::BoardFlags;
use crate::output::{Format, Layout, print, terminal};
use crate::system;
use remarks::Presenter;
pub(super) use shorten::Shorten;

/// The searches that can be saved and shared within a board.
const DIVISIBLE: &str =
    "idastar, astar-idastar, and auto with --optimal wherever it runs one of them";

/// Solve boards
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzle solve 23415x768
  puzzle solve '2 8 3/1 6 4/7 0 5' --goal spiral --steps
  puzzle solve --random 10 --size 4x4 --format csv
  puzzle solve 867254301 -a astar -H manhattan
  puzzle solve 23415x768 --html solution.html")]
pub(super) struct Solve {
    #[command(flatten)]
    boards: BoardFlags,

    /// Answer each line of standard input, a board or a JSON object, before reading the next
    #[arg(long, conflicts_with_all = ["source", "pairs", "header", "checkpoint", "shard", "html"], help_heading = "Boards", hide_short_help = true)]
    stream: bool,

    /// The search, as name[:key=value,…]; see `puzzle list`
    #[arg(short, long, value_name = "SPEC", default_value = "auto", help_heading = "Search")]
    algorithm: Spec,
    /// The heuristic, likewise
    #[arg(short = 'H', long, value_name = "SPEC", default_value = "auto", help_heading = "Search")]
    heuristic: Spec,
    #[command(flatten, next_help_heading = "Search")]
    metric: MetricFlag,
    #[command(flatten, next_help_heading = "Search")]
    order: MoveFlags,
    /// Accept only a proven shortest solution, and lift auto's time limit
    #[arg(long, help_heading = "Search")]
    optimal: bool,
    /// List every shortest solution, up to 10,000. It includes --optimal
    #[arg(long, help_heading = "Search", hide_short_help = true)]
    all_solutions: bool,
    /// Threads, for separate boards first [default: every core for auto, else 1]
    #[arg(long, value_name = "N", value_parser = puzzle_lab::values::threads, help_heading = "Search")]
    threads: Option<NonZeroUsize>,

    #[command(flatten)]
    limits: LimitFlags,

    /// Save the progress in a file, and resume from it if it is there
    #[arg(long, value_name = "FILE", help_heading = "Long runs", hide_short_help = true)]
    checkpoint: Option<PathBuf>,
    /// Solve only every Nth board, from the Ith on, as one job of an array
    #[arg(long, value_name = "I/N", help_heading = "Long runs", hide_short_help = true)]
    shard: Option<Shard>,

    /// How results are written
    #[arg(long, value_enum, default_value = "text", help_heading = "Output")]
    format: Format,
    /// How moves are written, here and in --scramble: drr, DRR, UL2 (the way the tiles go), 4 7 8 or words
    #[arg(long, value_parser = flags::notations(), default_value = "blank", help_heading = "Output")]
    notation: Notation,
    /// Also give each position of the solution, with g, h and f
    #[arg(long, help_heading = "Output")]
    steps: bool,
    /// Also write a page that plays the solution of one board
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    html: Option<PathBuf>,
}

/// Refuses to run as one of several copies that a launcher has started, and that MPI does not join.
fn refuse_copies(cause: &str, remedy: &str) -> anyhow::Result<()> {
    // The variables of Open MPI, of MPICH and its relatives, and of Slurm's `srun`.
    for name in ["OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"] {
        ensure!(
            std::env::var(name).ok().is_none_or(|ranks| ranks == "1"),
            "{cause}, so every rank would do all the work; {remedy}, or use --shard. \
             If each rank has boards of its own, unset {name}"
        );
    }
    Ok(())
}

impl Solve {
    pub(super) fn run(&self, registry: Registry, tables: Tables) -> anyhow::Result<Exit> {
        let mut options = self.limits.options(&self.metric, tables);
        options.algorithm = self.algorithm.clone();
        options.heuristic = self.heuristic.clone();
        (options.move_order, options.textbook) = (self.order.move_order, self.order.textbook);
        options.all_solutions = self.all_solutions;
        options.optimal = self.optimal;
        options.threads = self.threads;
        // A mistake in the flags is reported before any input is waited for.
        #[cfg_attr(not(feature = "mpi"), expect(unused_variables))]
        let solver = Solver::with_registry(registry.clone(), options.clone())?;
        let outputs = [("--checkpoint", &self.checkpoint), ("--html", &self.html)];
        let outputs: Vec<(&str, &Path)> =
            outputs.iter().filter_map(|(flag, path)| Some((*flag, path.as_deref()?))).collect();
        self.boards.protect_from(&outputs, &registry.files(&self.algorithm, &self.heuristic))?;
        let is_tiles: bool = registry.domain().is_none();
        ensure!(is_tiles || self.html.is_none(), "in this domain, `trace --html` writes the page");

        let lead = |ranks: Option<&dyn Ranks>| self.lead(registry, options, ranks);
        if self.shard.is_none() && !self.stream {
            #[cfg(feature = "mpi")]
            if is_tiles && crate::mpi::is_launched() {
                return crate::mpi::run(&solver, &self.task_flags(), lead);
            }
            match (is_tiles, cfg!(feature = "mpi")) {
                (false, _) => {
                    refuse_copies("MPI shares only the proofs of tiles", "start one process")?
                }
                (_, true) => refuse_copies("this launcher has not set up MPI", "use `mpirun`")?,
                (_, false) => {
                    refuse_copies("this build has no MPI", "build with `--features mpi`")?
                }
            }
        }
        lead(None)
    }

    /// Reads the boards and solves them, with the help of any other `ranks`.
    fn lead(
        &self,
        registry: Registry,
        mut options: Options,
        ranks: Option<&dyn Ranks>,
    ) -> anyhow::Result<Exit> {
        let input: Input = self.boards.input(&registry);
        let mut cases: Cases<Instance> = match self.stream {
            true => Box::new(std::iter::empty()),
            false => self.boards.read(&input, self.notation)?,
        };
        let columns =
            CsvColumns { solutions: self.all_solutions, steps: self.steps, review: false };
        let layout = Layout { format: self.format, is_single: cases.len() == 1, columns };
        if let Some(shard) = self.shard {
            cases = shard.of(cases);
        }
        ensure!(
            self.html.is_none() || cases.len() == 1,
            "--html takes one board, and the input has {}",
            cases.len()
        );
        let side_by_side: usize = if ranks.is_some() { 1 } else { cases.len() };
        options.cancel = system::on_interrupt()?;
        let solver: Solver = solver_for_batch(registry, options.clone(), side_by_side)?;

        let mut batch = Batch::new(&solver).with_notation(self.notation);
        let checkpoint: Checkpoint;
        if let Some(path) = &self.checkpoint {
            system::on_termination(&options.cancel)?;
            checkpoint = Checkpoint::open(path, &cases, &solver, &options)?;
            batch = batch.with_checkpoint(&checkpoint);
            if !checkpoint.has_subtrees() {
                terminal::note(&format!(
                    "this search resumes only between {}s; within one, {DIVISIBLE} do",
                    Terms::of(&solver).noun()
                ));
            }
        }
        if let Some(ranks) = ranks {
            batch = batch.with_ranks(ranks);
            if !ranks.prepare_all(&solver, cases.clone())? {
                terminal::warning(&format!(
                    "this search runs on rank 0 alone; {DIVISIBLE} use every rank"
                ));
            }
        }

        print(layout.header(Terms::of(&solver)))?;
        let run = Presenter::new(&solver, self.format.is_terse(), self.steps, self.html.is_some());
        let solve = |case: Case<Instance>| run.solve(&batch, case);
        if self.stream {
            let reader = ProblemReader::new(&input)?;
            return stream::answer_lines(reader, &layout, &options.cancel, solve);
        }
        let has_files: bool = self.html.is_some() || self.checkpoint.is_some();
        let exit: Exit =
            batch::print_all(&batch, cases, &layout, &options.cancel, has_files, solve)?;
        match (&self.html, run.page.get()) {
            (Some(path), Some(page)) => write_file(path, page.to_html().as_bytes())?,
            (Some(_), None) => terminal::note("there is no solution, so no page was written"),
            (None, _) => {}
        }
        Ok(exit)
    }

    /// The metric, the move order and the source of the boards, for ranks to compare.
    #[cfg(feature = "mpi")]
    fn task_flags(&self) -> String {
        let source: u64 = xxhash_rust::xxh3::xxh3_64(format!("{:?}", self.boards).as_bytes());
        let (metric, order) = (self.metric.metric.name(), self.order.move_order);
        let counting: &str = if self.order.textbook { " with --textbook" } else { "" };
        format!(
            "in the {metric} metric and the order {order}{counting} on input {:04x}",
            source as u32
        )
    }
}
