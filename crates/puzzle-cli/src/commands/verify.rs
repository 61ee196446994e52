//! `puzzle verify`.

use std::str::FromStr;

use anyhow::{Context, anyhow, bail};
use puzzle_core::{Board, Cost, Goal, Metric, Move, MovesError, Notation, Parity};
use puzzle_report::internal::text::{counted, harmless};

use crate::exit::Exit;
use crate::flags;
use crate::input::{BoardFlags, Case, Fields};
use crate::output::{InOrder, terminal};

/// Replay moves and say whether they reach the goal
#[derive(clap::Args)]
#[command(after_help = "\
Without --moves, it checks the results that `solve` wrote as JSON or CSV: the moves, their length
and cost, and each `unsolvable`. It does not search, so it cannot confirm that they are shortest.

Examples:
  puzzle verify 123056478 --moves drr
  puzzle verify 123056478 --moves UL2 --notation tile
  puzzle solve --random 5 --size 4 --format json | puzzle verify")]
pub(super) struct Verify {
    #[command(flatten)]
    boards: BoardFlags,
    /// The moves to replay, in either case, with or without runs
    #[arg(long, help_heading = "Moves")]
    moves: Option<String>,
    /// How they are written, unless the file says: drr, DRR, UL2 (the way the tiles go) or 4 7 8
    #[arg(long, value_parser = flags::notations(), default_value = "blank", help_heading = "Moves")]
    notation: Notation,
}

/// What was found to hold, or the fault.
type Verdict = Result<String, String>;

impl Verify {
    pub(super) fn run(&self) -> anyhow::Result<Exit> {
        let cases = self.boards.read(self.notation)?;
        let (is_batch, mut exit, mut output) = (cases.len() > 1, Exit::Success, InOrder::default());
        for (number, case) in cases.enumerate() {
            let title: String = if is_batch { format!("{}: ", case.id) } else { String::new() };
            let (text, end): (String, Exit) = match self.judge(&case) {
                Ok(Ok(finding)) => (format!("{title}ok: {finding}"), Exit::Success),
                Ok(Err(fault)) => (format!("{title}wrong: {fault}"), Exit::No),
                Err(error) => {
                    terminal::error(&format!("{title}{error:#}"));
                    (format!("{title}invalid"), Exit::BadInput)
                }
            };
            let is_news = is_batch || end != Exit::BadInput;
            output
                .put(number, if is_news { (harmless(&text) + "\n").into() } else { Vec::new() })?;
            exit = exit.max(end);
        }
        output.flush()?;
        Ok(exit)
    }

    fn judge(&self, Case { task, result, .. }: &Case) -> anyhow::Result<Verdict> {
        let [status, moves] = ["status", "moves"].map(|name| result.get(name).map(String::as_str));
        if self.moves.is_none() && status == Some("invalid") {
            return Ok(Ok("recorded as invalid, so there is nothing to replay".to_owned()));
        }
        let (board, goal) = task.as_ref().map_err(|reason| anyhow!("{reason}"))?;
        if let Some(moves) = &self.moves {
            return Ok(replay(board, goal, moves, self.notation)?.map(|moves| arrival(&moves)));
        }
        Ok(match (status, moves, Parity::of(board, goal).is_solvable()) {
            (Some("unsolvable"), _, true) => {
                Err("it is recorded as unsolvable, but can be solved".into())
            }
            (Some("unsolvable"), None, false) => Ok("unsolvable, as recorded".to_owned()),
            (Some(stop @ ("limit" | "interrupted")), None, _) => {
                Ok(format!("recorded as `{stop}`, so there is nothing to replay"))
            }
            (Some("solved"), ..) | (_, Some(_), _) => self.judge_solution(board, goal, result)?,
            _ => bail!("there are no moves to replay; give them with --moves"),
        })
    }

    fn judge_solution(
        &self,
        board: &Board,
        goal: &Board,
        result: &Fields,
    ) -> anyhow::Result<Verdict> {
        let notation: Notation = read(result, "notation")?.unwrap_or(self.notation);
        let metric: Metric = read(result, "metric")?.unwrap_or_default();
        let moves =
            match replay(board, goal, result.get("moves").map_or("", String::as_str), notation)? {
                Ok(moves) => moves,
                Err(fault) => return Ok(Err(fault)),
            };
        let cost: Cost = metric.cost(board, &moves);
        for (name, found) in [("length", moves.len() as Cost), ("cost", cost)] {
            if let Some(stated) = read::<Cost>(result, name)?.filter(|&stated| stated != found) {
                return Ok(Err(format!("`{name}` is {stated}, but that of the moves is {found}")));
            }
        }
        let is_proven =
            result.get("proven_optimal").is_some_and(|it| it.eq_ignore_ascii_case("true"));
        if let Some(bound) = read::<Cost>(result, "lower_bound")?
            && (bound > cost || is_proven && bound < cost)
        {
            let proven: &str = if is_proven { "proven " } else { "" };
            return Ok(Err(format!(
                "a `lower_bound` of {bound} does not fit a {proven}cost of {cost}"
            )));
        }
        let listed: Vec<String> =
            serde_json::from_str(result.get("solutions").map_or("[]", String::as_str))
                .context("in `solutions`")?;
        for (number, other) in (1..).zip(listed) {
            match replay(board, goal, &other, notation)? {
                Ok(other) if metric.cost(board, &other) == cost => {}
                Ok(_) => return Ok(Err(format!("solution {number} does not cost {cost}"))),
                Err(fault) => return Ok(Err(format!("in solution {number}, {fault}"))),
            }
        }
        Ok(Ok(arrival(&moves)))
    }
}

fn read<T: FromStr<Err: std::error::Error + Send + Sync + 'static>>(
    result: &Fields,
    name: &str,
) -> anyhow::Result<Option<T>> {
    result.get(name).map(|text| text.parse()).transpose().with_context(|| format!("in `{name}`"))
}

fn arrival(moves: &[Move]) -> String {
    format!("the goal is reached after {}", counted(moves.len() as u64, "move"))
}

/// The moves if they reach the goal, and else what goes wrong. Text that is no moves is an error.
fn replay(
    board: &Board,
    goal: &Board,
    text: &str,
    notation: Notation,
) -> anyhow::Result<Result<Vec<Move>, String>> {
    let works = |other: &&Notation| {
        other.read(board, text).is_ok_and(|it| board.after(&it).as_ref() == Ok(goal))
    };
    let hint = || -> String {
        let other = Notation::ALL.iter().find(works);
        other.map(|it| format!("; they work with --notation {}", it.name())).unwrap_or_default()
    };
    let moves: Vec<Move> = match notation.read(board, text) {
        Ok(moves) => moves,
        Err(fault @ MovesError::Illegal { .. }) => return Ok(Err(format!("{fault}{}", hint()))),
        Err(error) => bail!("{error}{}", hint()),
    };
    let end: Board = board.after(&moves)?;
    if end == *goal {
        return Ok(Ok(moves));
    }
    let named = Goal::NAMED.iter().find(|named| named.board(end.size()).as_ref() == Ok(&end));
    let named: String = named.map(|it| format!(", which is --goal {it}")).unwrap_or_default();
    Ok(Err(format!("the moves end at {end}{named}, not at {goal}{}", hint())))
}
