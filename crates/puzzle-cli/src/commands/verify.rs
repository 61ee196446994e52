//! `puzzle verify`.

use puzzle_core::{Metric, Notation};
use puzzle_lab::verify::{self, Grade, Rules, Verdict};
use puzzle_report::text::harmless;
use puzzle_search::Registry;

use crate::exit::Exit;
use crate::flags;
use crate::input::BoardFlags;
use crate::output::{Buffer, is_closed, terminal};

/// Replay moves and say whether they reach the goal
#[derive(clap::Args)]
#[command(after_help = "\
Without --moves, it checks the `moves` of each record in a JSON or CSV file, with any length, cost and
`unsolvable` that it states. Moves are held to a file's `optimal`. It does not search, so it cannot
confirm a proof.

Examples:
  puzzle verify 123056478 --moves drr
  puzzle verify 123056478 --moves UL2 --notation tile --metric multi
  puzzle solve --random 5 --size 4 --format json | puzzle verify --format csv")]
pub(super) struct Verify {
    #[command(flatten)]
    boards: BoardFlags,
    /// The moves to replay, in either case, with or without runs
    #[arg(long, help_heading = "Moves")]
    moves: Option<String>,
    /// How they are written, unless the file says: drr, DRR, UL2 (the way the tiles go), 4 7 8 or words
    #[arg(long, value_parser = flags::notations(), default_value = "blank", help_heading = "Moves")]
    notation: Notation,
    /// The metric of their cost, and of the file's `optimal` [default: each record's own, and single moves]
    #[arg(long, value_parser = flags::metrics(), help_heading = "Moves")]
    metric: Option<Metric>,
    /// How the findings are written
    #[arg(long, value_enum, default_value = "text", help_heading = "Output")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// For people
    Text,
    /// One JSON object a line
    Json,
    /// A header, then one row a submission
    Csv,
}

impl Verify {
    pub(super) fn run(&self, registry: &Registry) -> anyhow::Result<Exit> {
        let mut rules = Rules::default();
        (rules.moves, rules.notation, rules.metric) =
            (self.moves.clone(), self.notation, self.metric);
        let cases = self.boards.read(&self.boards.input_with_results(registry), self.notation)?;
        let (is_batch, mut exit, mut output) = (cases.len() > 1, Exit::Success, Buffer::default());
        if self.format == Format::Csv {
            output.put(Grade::csv_header())?;
        }
        for case in cases.take_while(|_| !is_closed()) {
            let grade: Grade = verify::check(&case, &rules);
            let title: String = if is_batch { format!("{}: ", case.id) } else { String::new() };
            let (text, end): (String, Exit) = match &grade.verdict {
                Verdict::Right(finding) | Verdict::Skipped(finding) => {
                    (format!("{title}ok: {finding}"), Exit::Success)
                }
                Verdict::Wrong(fault) => (format!("{title}wrong: {fault}"), Exit::No),
                Verdict::Contradiction(fault) => {
                    (format!("{title}wrong: {fault}"), Exit::Contradiction)
                }
                invalid => {
                    terminal::error(&format!("{title}{}", invalid.message()));
                    (format!("{title}invalid"), Exit::BadInput)
                }
            };
            match self.format {
                Format::Text if !is_batch && end == Exit::BadInput => {}
                Format::Text => output.put(harmless(&text) + "\n")?,
                Format::Json => output.put(grade.to_json() + "\n")?,
                Format::Csv => output.put(grade.to_csv())?,
            }
            exit = exit.max(end);
        }
        output.flush()?;
        Ok(exit)
    }
}
