//! `puzzle tables`.

use std::time::Instant;

use anyhow::Context;
use bytesize::ByteSize;
use puzzle_core::{Board, Goal, Metric, Size};
use puzzle_formats::GoalText;
use puzzle_heuristics::Tables;
use puzzle_heuristics::pdb::{Recipe, StoredTable};
use puzzle_lab::tables::{choose_tables, has_usual_tables, missing_tables, usual_goals};
use puzzle_report::text::{counted, duration};
use puzzle_search::{Registry, Spec};

use crate::exit::Exit;
use crate::flags::MetricFlag;
use crate::output::{print, terminal};
use crate::system;

/// Build, list, verify or remove the stored pattern databases
#[derive(clap::Subcommand)]
#[command(after_help = "\
Examples:
  puzzle tables build 4x4
  puzzle tables build 4x4 --goal spiral
  puzzle tables list")]
pub(super) enum TablesCommand {
    Build(Build),
    /// List the stored tables
    #[command(after_help = "\
Examples:
  puzzle tables list
  puzzle tables list --tables my-tables")]
    List,
    /// Read every stored table and test its checksum, changing nothing
    #[command(after_help = "\
Examples:
  puzzle tables verify
  puzzle tables verify --tables my-tables")]
    Verify,
    /// Delete the tables for one size of board, or for another domain
    #[command(after_help = "\
Examples:
  puzzle tables remove 5x5
  puzzle tables remove hanoi
  puzzle tables remove 4 --tables my-tables")]
    Remove {
        /// ROWSxCOLUMNS, 4 for 4x4, or a domain's name
        #[arg(value_name = "SIZE")]
        subject: String,
    },
}

/// Build the strongest set of tables that fits in memory
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzle tables build 4x4
  puzzle tables build 5x5 --memory-limit 400MiB
  puzzle tables build 4x4 --metric multi
  puzzle tables build 4x4 -H pdb:partition=7-8,zero-aware=false")]
pub(super) struct Build {
    /// ROWSxCOLUMNS, or 4 for 4x4
    size: Size,
    /// The goal to serve; one set serves every goal with the blank in a corner, unless tiles are heavy
    #[arg(long)]
    goal: Option<String>,
    #[command(flatten)]
    metric: MetricFlag,
    /// Build the tables of this spec instead, such as pdb:partition=7-8,zero-aware=false
    #[arg(short = 'H', long, value_name = "SPEC")]
    heuristic: Option<Spec>,
    /// Memory for the build [default: three quarters of what is free, up to 12GiB]
    #[arg(long, value_name = "BYTES", value_parser = puzzle_lab::values::bytes)]
    memory_limit: Option<u64>,
}

impl TablesCommand {
    pub(super) fn run(&self, registry: &Registry, tables: Tables) -> anyhow::Result<Exit> {
        let folder = tables.folder().context("there is no cache folder; name one with --tables")?;
        let folder: String = folder.display().to_string();
        match self {
            TablesCommand::Build(build) => build.run(registry, tables, &folder)?,
            TablesCommand::List => {
                let stored = tables.list()?;
                let width: usize = stored.iter().map(|it| it.subject.len()).fold(5, usize::max);
                for StoredTable { path, subject, bytes, .. } in &stored {
                    let bytes: String = ByteSize(*bytes).to_string();
                    let name = path.file_name().unwrap_or_default().display();
                    print(format!("{subject:<width$} {bytes:>10}  {name}\n"))?;
                }
                print(format!("{} in {folder}\n", total(&stored)))?;
            }
            TablesCommand::Verify => {
                let stored = tables.list()?;
                let mut damaged: usize = 0;
                for fault in stored.iter().filter_map(|it| it.verify().err()) {
                    print(format!("{fault}\n"))?;
                    damaged += 1;
                }
                print(format!("Checked {} in {folder}: {damaged} damaged\n", total(&stored)))?;
                return Ok(if damaged == 0 { Exit::Success } else { Exit::No });
            }
            TablesCommand::Remove { subject } => {
                let is_stored: bool = tables.list()?.iter().any(|it| it.subject == *subject);
                if !is_stored && !registry.families().any(|(it, _)| it.name == subject) {
                    subject.parse::<Size>().context("give a size, or the name of a domain")?;
                }
                print(format!("Removed {} from {folder}\n", total(&tables.remove(subject)?)))?;
            }
        }
        Ok(Exit::Success)
    }
}

fn total(tables: &[StoredTable]) -> String {
    let bytes = ByteSize(tables.iter().map(|table| table.bytes).sum());
    format!("{} ({bytes})", counted(tables.len() as u64, "table"))
}

/// Names the command for the strongest set, if that is not stored.
pub(super) fn advise(goal: &Board, metric: Metric, tables: &Tables) {
    if let Some(disk) = missing_tables(goal, metric, tables).map(ByteSize) {
        let size = goal.size();
        let is_served: bool = has_usual_tables(goal, metric);
        let mut flag: String = if is_served { String::new() } else { format!(" --goal '{goal}'") };
        if metric != Metric::Single {
            flag += &format!(" --metric {}", metric.name());
        }
        terminal::note(&format!(
            "`puzzle tables build {size}{flag}` (up to {disk}) makes it much faster to prove a solution shortest"
        ));
    }
}

impl Build {
    fn run(&self, registry: &Registry, tables: Tables, folder: &str) -> anyhow::Result<()> {
        let recipe = self.heuristic.as_ref().map(|spec| registry.recipe(spec)).transpose()?;
        let metric: Metric = recipe.as_ref().map_or(self.metric.metric, |it| it.metric);
        anyhow::ensure!(
            [metric, Metric::Single].contains(&self.metric.metric),
            "those tables are for the {} metric",
            metric.name()
        );
        let goals: Vec<Board> = match self.goal.as_deref() {
            None => usual_goals(self.size, metric),
            text => vec![GoalText::whole_for_flags(text, Some(self.size))?],
        };
        let tables: Tables = tables.with_cancel(system::on_interrupt()?);
        goals.iter().try_for_each(|goal| self.build(goal, metric, recipe.clone(), &tables, folder))
    }

    fn build(
        &self,
        goal: &Board,
        metric: Metric,
        recipe: Option<Recipe>,
        tables: &Tables,
        folder: &str,
    ) -> anyhow::Result<()> {
        let size: String = match Goal::named(goal).filter(|_| metric == Metric::Heavy) {
            Some(name) => format!("{} {name}", self.size),
            None => self.size.to_string(),
        };
        let Some((recipe, set)) = &choose_tables(goal, metric, recipe, self.memory_limit, tables)?
        else {
            return Ok(print(format!("Nothing to build: {size} boards use no stored tables.\n"))?);
        };
        let spec: String = self.heuristic.as_ref().map_or(recipe.to_string(), Spec::to_string);
        if tables.has_sound(set) {
            return Ok(print(format!("Nothing to build: {spec} for {size} is in {folder}.\n"))?);
        }

        let [disk, memory] = [set.needs().disk, set.needs().memory].map(ByteSize);
        print(format!(
            "Building {spec} for {size} in {folder}: {disk} on disk, {memory} of memory.\n"
        ))?;
        let started = Instant::now();
        tables.build(set)?;
        Ok(print(format!("Built in {}.\n", duration(started.elapsed().as_secs_f64())))?)
    }
}
