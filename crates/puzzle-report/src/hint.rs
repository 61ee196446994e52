//! Advice for a player: what each legal move leads to, and which of the moves so far lost ground.

use puzzle_core::{Board, Cost, GoalPattern, Move, Notation, Tile};
use serde::Serialize;

use crate::text::{BAD, GOOD, LABEL, count, counted, side_by_side, wrapped};
use crate::{argument, json};

/// What is known of the moves that a board needs. The least and the most are the same once it is proven.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Distance {
    /// The number of moves, if that is proven.
    distance: Option<Cost>,
    lower_bound: Option<Cost>,
    /// The length of the best solution that is known.
    upper_bound: Option<Cost>,
}

impl Distance {
    /// At least `lower_bound` moves, and at most `upper_bound`.
    pub fn between(lower_bound: Option<Cost>, upper_bound: Option<Cost>) -> Self {
        Self {
            distance: upper_bound.filter(|_| lower_bound == upper_bound),
            lower_bound,
            upper_bound,
        }
    }

    /// The number of moves, if that is proven.
    pub fn proven(self) -> Option<Cost> {
        self.distance
    }

    fn to_text(self) -> String {
        match (self.distance, self.lower_bound.unwrap_or(0), self.upper_bound) {
            (Some(moves), ..) => counted(moves, "move"),
            (_, least, Some(most)) => format!("{} to {}", count(least), counted(most, "move")),
            (_, least, None) => format!("at least {}", counted(least, "move")),
        }
    }
}

/// A move, in a notation and as the tile that it slides.
#[derive(Clone, Debug, Serialize)]
pub struct MoveName {
    #[serde(rename = "move")]
    text: String,
    tile: Tile,
    /// The way that the tile goes.
    slides: &'static str,
}

impl MoveName {
    /// The name of a move that is legal on `board`.
    pub fn new(board: &Board, step: Move, notation: Notation) -> Self {
        let tile: Tile = board.tiles_moved(&[step]).next().expect("a legal move");
        Self { text: notation.write(board, &[step]), tile, slides: step.opposite().name() }
    }

    fn to_text(&self) -> String {
        let Self { text, tile, slides } = self;
        match *text == tile.to_string() {
            true => format!("tile {tile} slides {slides}"),
            false => format!("{text} (tile {tile} slides {slides})"),
        }
    }
}

/// A move that can be made next.
#[derive(Clone, Debug, Serialize)]
pub struct LegalMove {
    /// The move.
    #[serde(flatten)]
    pub name: MoveName,
    /// How far the goal is after it.
    #[serde(flatten)]
    pub after: Distance,
    /// Whether it is proven to begin a shortest solution.
    pub best: bool,
}

/// A move of the game that did not bring the goal nearer.
#[derive(Clone, Debug, Serialize)]
pub struct Mistake {
    /// Its place in the game, counted from 1.
    pub number: usize,
    /// The move.
    #[serde(flatten)]
    pub name: MoveName,
    /// The distance before it.
    pub before: Cost,
    /// The distance after it.
    pub after: Cost,
    /// The moves that it adds to the game: itself, and those by which it raised the distance.
    pub loss: Cost,
    /// A move that would have begun a shortest solution. There is none if the board was solved.
    pub better: Option<MoveName>,
}

/// Advice on a game, which may have no moves yet.
#[derive(Clone, Debug, Serialize)]
pub struct Hint {
    /// The board's id.
    pub id: String,
    /// Where the game's moves end.
    #[serde(serialize_with = "json::board")]
    pub board: Board,
    /// The goal.
    #[serde(serialize_with = "json::pattern")]
    pub goal: GoalPattern,
    /// Whether the goal can be reached.
    pub solvable: bool,
    /// How far the goal is from there.
    #[serde(flatten)]
    pub left: Distance,
    /// The moves that can be made next, the best first.
    pub legal_moves: Vec<LegalMove>,
    /// The number of the game's moves.
    pub played: usize,
    /// How many of the first of them could not be judged, since a limit left a distance unproven.
    pub unjudged: usize,
    /// The sum of the mistakes' losses. With every move judged, it is by how much the game, if it is
    /// finished as well as it can be, is longer than the shortest solution.
    pub excess: Cost,
    /// The moves that lost ground, in order.
    pub mistakes: Vec<Mistake>,
}

impl Hint {
    /// Whether every distance in it is proven.
    pub fn is_complete(&self) -> bool {
        self.unjudged == 0 && self.legal_moves.iter().all(|it| it.after.proven().is_some())
    }

    /// As one line of JSON, without the line break.
    pub fn to_json(&self) -> String {
        json::line(self)
    }

    /// For people.
    pub fn to_text(&self) -> String {
        let mut text: String = side_by_side(&self.board, &self.goal);
        if !self.solvable {
            let why: String = wrapped("", &argument(&self.board, &self.goal));
            return text + &format!("{BAD}Unsolvable{BAD:#}\n{why}");
        }
        let so_far: String = match self.played {
            0 => String::new(),
            played => format!(" after your {}", counted(played as u64, "move")),
        };
        text += &match self.left.proven() {
            Some(0) => format!("{GOOD}Solved{so_far}{GOOD:#}\n"),
            _ => format!("{LABEL}The goal is {} away{so_far}{LABEL:#}\n", self.left.to_text()),
        };
        let names: Vec<String> = self.legal_moves.iter().map(|it| it.name.to_text()).collect();
        let width: usize = names.iter().map(String::len).max().unwrap_or(0);
        for (name, legal) in names.iter().zip(&self.legal_moves) {
            let mark: String =
                if legal.best { format!("   {GOOD}best{GOOD:#}") } else { String::new() };
            text += &format!("{name:width$}   leaves {}{mark}\n", legal.after.to_text());
        }
        if self.played > 0 { text + "\n" + &self.review() } else { text }
    }

    /// The lines about the game's moves.
    fn review(&self) -> String {
        let mut text = String::new();
        if self.unjudged > 0 {
            let last: String = count(self.unjudged as u64);
            text += &format!(
                "Up to move {last}, a limit left the distances unproven, so no move is judged.\n"
            );
        }
        let heading: String = match (self.mistakes.len(), self.unjudged) {
            _ if self.unjudged == self.played => return text,
            (0, 0) => "No move lost ground".to_owned(),
            (0, _) => "No later move lost ground".to_owned(),
            (mistakes, _) => format!(
                "{} lost ground, which adds {} to the game",
                counted(mistakes as u64, "move"),
                counted(self.excess, "move")
            ),
        };
        text += &format!("{LABEL}{heading}{LABEL:#}\n");
        for Mistake { number, name, before, after, better, .. } in &self.mistakes {
            let advice: String = better.as_ref().map_or("the board was solved".to_owned(), |it| {
                format!("tile {} would leave {}", it.tile, before - 1)
            });
            text += &format!("move {number}: {} leaves {after}; {advice}\n", name.to_text());
        }
        text
    }
}
