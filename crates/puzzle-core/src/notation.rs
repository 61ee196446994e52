//! How moves are written and read.

use std::str::FromStr;

use crate::{Board, Move, UnknownName};

/// A way to write moves. Online judges name the blank's direction, speed solvers the tile's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// The way the blank goes, a letter a step: `drr`.
    #[default]
    Blank,
    /// The way the blank goes, a capital letter a step: `DRR`.
    BlankUpper,
    /// The way the tiles go, with runs counted: `UL2`.
    Tile,
    /// The tiles moved: `4 7 8`.
    Numbers,
    /// The way the blank goes, a word a step: `down right right`.
    Words,
}

/// Why some text is not a sequence of moves on a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum MovesError {
    #[error("`{0}` is not a move")]
    Unreadable(String),
    #[error("step {step} is illegal: {cause}")]
    Illegal { step: usize, cause: String },
    #[error("there are more moves than the limit of 250 million")]
    TooMany,
}

impl Notation {
    /// The most moves that are read.
    pub const MAX_MOVES: usize = 250_000_000;

    /// Every notation.
    pub const ALL: &[Notation] = &[
        Notation::Blank,
        Notation::BlankUpper,
        Notation::Tile,
        Notation::Numbers,
        Notation::Words,
    ];

    /// The notation's name, which [`str::parse`] reads back.
    pub fn name(self) -> &'static str {
        match self {
            Notation::Blank => "blank",
            Notation::BlankUpper => "blank-upper",
            Notation::Tile => "tile",
            Notation::Numbers => "numbers",
            Notation::Words => "words",
        }
    }

    /// Writes `moves`, as played on `board`.
    pub fn write(self, board: &Board, moves: &[Move]) -> String {
        match self {
            Notation::Blank => {
                let letters: Vec<u8> = moves.iter().map(|step| step.letter() as u8).collect();
                String::from_utf8(letters).expect("letters are ASCII")
            }
            Notation::BlankUpper => Notation::Blank.write(board, moves).to_ascii_uppercase(),
            Notation::Words => {
                moves.iter().map(|step| step.name()).collect::<Vec<&str>>().join(" ")
            }
            Notation::Tile => {
                let mut text = String::new();
                for run in moves.chunk_by(Move::eq) {
                    text.push(run[0].opposite().letter().to_ascii_uppercase());
                    if run.len() > 1 {
                        text += &run.len().to_string();
                    }
                }
                text
            }
            Notation::Numbers => {
                let names: Vec<String> =
                    (0..board.size().cells()).map(|tile| format!("{tile} ")).collect();
                let mut text: String = board
                    .tiles_moved(moves)
                    .map(|tile| names[usize::from(tile)].as_str())
                    .collect();
                text.pop();
                text
            }
        }
    }

    /// Reads moves that are legal on `board`. Letters may have either case and a count after them,
    /// and a word such as `Up` may stand for its letter. Spaces, commas, brackets and quotes are ignored.
    ///
    /// Moves that begin with a number are the tiles moved, since no other notation could read them.
    pub fn read(self, board: &Board, text: &str) -> Result<Vec<Move>, MovesError> {
        self.play(board, self.words(text))
    }

    /// The board that the moves in `text` take to `goal`. An illegal step is counted from the last.
    pub fn start_for(self, goal: &Board, text: &str) -> Result<Board, MovesError> {
        let words: Vec<Word> = self.words(text).collect::<Result<_, _>>()?;
        let undoing = words.into_iter().rev().map(|word| match word {
            Word::Steps(step, count) => Ok(Word::Steps(step.opposite(), count)),
            tile => Ok(tile),
        });
        Ok(goal.after(&self.play(goal, undoing)?).expect("moves that were played"))
    }

    fn words(self, mut rest: &str) -> impl Iterator<Item = Result<Word, MovesError>> {
        let is_ignored = |it: char| it.is_whitespace() || ",[]()'\"".contains(it);
        let has_numbers =
            rest.trim_start_matches(is_ignored).starts_with(|it: char| it.is_ascii_digit());
        let notation: Self = if has_numbers { Notation::Numbers } else { self };
        std::iter::from_fn(move || {
            rest = rest.trim_start_matches(is_ignored);
            let first: char = rest.chars().next()?;
            let is_spelt = |name: &&str| {
                rest.get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name))
            };
            let name: usize = Move::ALL
                .map(Move::name)
                .into_iter()
                .find(is_spelt)
                .map_or(first.len_utf8(), str::len);
            let later: &str = rest[name..].trim_start_matches(|it: char| it.is_ascii_digit());
            let text: &str = &rest[..rest.len() - later.len()];
            rest = later;
            let count: Option<usize> =
                if text.len() == name { Some(1) } else { text[name..].parse().ok() };
            let word: Option<Word> = match (notation, Move::from_letter(first).zip(count)) {
                (Notation::Numbers, _) => text.parse().ok().map(Word::Tile),
                (Notation::Tile, steps) => {
                    steps.map(|(way, count)| Word::Steps(way.opposite(), count))
                }
                (_, steps) => steps.map(|(way, count)| Word::Steps(way, count)),
            };
            Some(word.ok_or_else(|| MovesError::Unreadable(format!("{text:.20}"))))
        })
    }

    fn play(
        self,
        board: &Board,
        words: impl Iterator<Item = Result<Word, MovesError>>,
    ) -> Result<Vec<Move>, MovesError> {
        let (mut board, mut moves): (Board, Vec<Move>) = (board.clone(), Vec::new());
        let illegal =
            |before: usize, cause: String| MovesError::Illegal { step: before + 1, cause };
        for word in words {
            let (step, count): (Move, usize) = match word? {
                Word::Steps(step, count) => (step, count),
                Word::Tile(tile) => {
                    let meets = |&step: &Move| {
                        let cell = board.size().neighbour(board.blank(), step);
                        cell.is_some_and(|cell| u32::from(board.tiles()[cell]) == tile)
                    };
                    let astray =
                        || illegal(moves.len(), format!("tile {tile} is not next to the blank"));
                    (Move::ALL.into_iter().find(meets).ok_or_else(astray)?, 1)
                }
            };
            for _ in 0..count {
                board.slide(step).ok_or_else(|| match self {
                    Notation::Tile => {
                        illegal(moves.len(), format!("no tile can go {}", step.opposite().name()))
                    }
                    _ => illegal(moves.len(), format!("the blank cannot go {}", step.name())),
                })?;
                moves.push(step);
            }
            if moves.len() > Self::MAX_MOVES {
                return Err(MovesError::TooMany);
            }
        }
        Ok(moves)
    }
}

/// What one word of some moves says: the tile to slide, or so many steps of the blank.
enum Word {
    Tile(u32),
    Steps(Move, usize),
}

impl FromStr for Notation {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        UnknownName::choose("notation", name, Self::ALL.iter().map(|&each| (each.name(), each)))
    }
}
