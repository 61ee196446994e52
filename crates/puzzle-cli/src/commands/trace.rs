//! `puzzle trace`.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};
use puzzle_core::Notation;
use puzzle_heuristics::Tables;
use puzzle_lab::{ReadyVariant, spare_memory, write_file};
use puzzle_report::text::{self, count};
use puzzle_report::{Page, Record, Recording, Status, expansion_json, expansion_text};
use puzzle_search::{Instance, Options, Registry};

use crate::exit::Exit;
use crate::flags::{LimitFlags, MetricFlag, MoveFlags};
use crate::input::BoardFlags;
use crate::output::{TextOrJson, WriteError, is_closed, print, terminal};
use crate::system;
use crate::variants::VariantFlags;

/// The bytes that are printed at a time.
const CHUNK: usize = 1 << 14;

/// Show a search expansion by expansion, as text or as a page to watch
#[derive(clap::Args)]
#[command(
    mut_arg("time_limit", |it| it.help("Wall time, such as 2.5s or 10min [default: 10s for auto, --open or --html, else none]")),
    after_help = "\
With no variant it shows astar with manhattan, or with another domain's usual heuristic.

Examples:
  puzzle trace 123056478
  puzzle trace 123056478 --open
  puzzle trace 23415x768 -a idastar -H manhattan --format json
  puzzle trace 23415x768 -H misplaced -H manhattan --html search.html"
)]
pub(super) struct Trace {
    #[command(flatten)]
    boards: BoardFlags,
    #[command(flatten)]
    variants: VariantFlags,
    #[command(flatten, next_help_heading = "Variants")]
    metric: MetricFlag,
    #[command(flatten, next_help_heading = "Variants")]
    order: MoveFlags,
    #[command(flatten)]
    limits: LimitFlags,

    /// How expansions are written
    #[arg(long, value_enum, default_value = "text", help_heading = "Output")]
    format: TextOrJson,
    /// After each expansion, list the nodes that wait, in their order
    #[arg(long, conflicts_with = "html", help_heading = "Output")]
    open: bool,
    /// Write a page instead, with the variants side by side, up to 50,000 expansions of each
    #[arg(long, value_name = "FILE", conflicts_with = "format", help_heading = "Output")]
    html: Option<PathBuf>,
}

impl Trace {
    pub(super) fn run(&self, registry: &Registry, tables: Tables) -> anyhow::Result<Exit> {
        let usual: &str = if registry.domain().is_some() { "astar" } else { "astar/manhattan" };
        let selection = self.variants.selection(&[usual], registry)?;
        ensure!(
            selection.names().len() == 1 || self.html.is_some(),
            "several variants need --html FILE, which shows them side by side"
        );
        let outputs = self.html.as_deref().map(|it| ("--html", it));
        self.boards.protect_from(outputs.as_slice(), &selection.files())?;
        let (id, task) = self.boards.read_one("trace", registry, Notation::default())?;
        let subject = Subject { id, task };

        let mut options: Options = self.limits.options(&self.metric, tables);
        options.limits.memory = options.limits.memory.or_else(spare_memory);
        options.limits.time =
            options.limits.time.or((self.html.is_some() || self.open).then_some(Page::TIME_LIMIT));
        (options.move_order, options.textbook) = (self.order.move_order, self.order.textbook);
        options.cancel = system::on_interrupt()?;
        let variants: Vec<ReadyVariant> =
            selection.prepare(&options, &[&subject.task], terminal::warning)?;
        let exit: Exit = match &self.html {
            Some(path) => subject.draw(&variants, path)?,
            None if self.open => subject.print_with_open_lists(&variants[0], self.format)?,
            None => subject.print(&variants[0], self.format)?,
        };
        Ok(if system::was_signalled() { Exit::Interrupted } else { exit })
    }
}

/// What is traced.
struct Subject {
    id: String,
    task: Instance,
}

impl Subject {
    fn print(&self, variant: &ReadyVariant, format: TextOrJson) -> anyhow::Result<Exit> {
        let (is_text, cancel) =
            (matches!(format, TextOrJson::Text), &variant.solver.options().cancel);
        let state: (String, Result<(), WriteError>) = (String::new(), Ok(()));
        let show = if is_text { expansion_text } else { expansion_json };
        let (record, (rest, written)) = variant.trace(
            (&self.id, &self.task),
            state,
            |(waiting, written), expansion, unit| {
                *waiting += &show(expansion, None, unit);
                if waiting.len() > CHUNK {
                    *written = print(std::mem::take(waiting));
                }
                if written.is_err() || is_closed() {
                    cancel.cancel();
                }
                !cancel.is_cancelled()
            },
        )?;
        written?;
        print(rest)?;
        conclude(&record, is_text)
    }

    /// What a search has discarded shows only in what it does later, so nothing is printed before it ends.
    fn print_with_open_lists(
        &self,
        variant: &ReadyVariant,
        format: TextOrJson,
    ) -> anyhow::Result<Exit> {
        Page::new(&self.task).map_err(|_| {
            anyhow!("--open is for boards of up to {} rows and columns", Page::MAX_SIDE)
        })?;
        let (record, expansions, recording) = variant.trace_whole((&self.id, &self.task))?;
        let is_text: bool = matches!(format, TextOrJson::Text);
        let show = if is_text { expansion_text } else { expansion_json };
        let lists = expansions.iter().zip(recording.open_lists(&record, &expansions));
        for (expansion, open) in lists.take_while(|_| !is_closed()) {
            print(show(expansion, Some(&open), record.unit()))?;
        }
        if (expansions.len() as u64) < record.expanded {
            let [shown, all] = [expansions.len() as u64, record.expanded].map(count);
            terminal::note(&format!("--open shows the first {shown} of {all} expansions"));
        }
        conclude(&record, is_text)
    }

    fn draw(&self, variants: &[ReadyVariant], path: &Path) -> anyhow::Result<Exit> {
        let mut page = Page::new(&self.task).map_err(anyhow::Error::msg)?;
        let mut exit = Exit::Success;
        for variant @ ReadyVariant { name, .. } in variants {
            let (record, recording) =
                variant.trace((&self.id, &self.task), Recording::default(), Recording::add)?;
            if record.status == Status::Unsolvable {
                print(text::full(&record))?;
                terminal::note("there is no search to show, so no page was written");
                return Ok(Exit::No);
            }
            if let Some(reason) = &record.reason {
                terminal::note(&format!("{name}: {reason}"));
            }
            if (recording.expansions() as u64) < record.expanded {
                let [shown, all] = [recording.expansions() as u64, record.expanded].map(count);
                terminal::note(&format!(
                    "{name}: the page shows the first {shown} of {all} expansions"
                ));
            }
            exit = exit.max(Exit::of(record.status));
            page.add(name, &record, Some(recording));
        }
        write_file(path, page.to_html().as_bytes())?;
        print(format!("Wrote {}\n", text::harmless(&path.display().to_string())))?;
        Ok(exit)
    }
}

/// Prints the result below the expansions, and gives the exit code.
fn conclude(record: &Record, is_text: bool) -> anyhow::Result<Exit> {
    match &record.reason {
        _ if is_closed() => return Ok(Exit::Success),
        _ if is_text => print(text::full(record))?,
        Some(reason) => terminal::note(reason),
        None => {}
    }
    Ok(Exit::of(record.status))
}
