//! TopSpin and the puzzles of definition files, as one family.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use puzzle_core::Shuffler;
use puzzle_search::domains::{Aim, Family};
use puzzle_search::{About, Parameters};

use super::definition::{Definition, is_separator};
use super::group::Group;
use super::moves::{Moves, Permutation, Pieces, identity, inverse, permuted};
use super::ranking::MOST_PLACES;
use super::{PatternDatabase, Puzzle};

/// The size of a random ring, unless the user gives one.
const USUAL_TOKENS: usize = 10;
/// How many random states a heuristic is tested on.
const SAMPLE: usize = 2000;

/// A puzzle of one size.
struct Rules {
    /// The name of each piece, by its number.
    pieces: Vec<String>,
    goal: Pieces,
    moves: Moves,
    group: Group,
}

impl Rules {
    fn new(pieces: Vec<String>, goal: Pieces, moves: Vec<Permutation>) -> Arc<Self> {
        let group = Group::new(goal.len(), &moves);
        Arc::new(Self { pieces, moves: Moves::new(goal.len(), moves), goal, group })
    }

    /// A ring always begins with token 1, so each move ends by turning that back to the front. Move `i` reverses
    /// the tokens from place `i` on.
    fn topspin(tokens: usize, turn: usize) -> Arc<Self> {
        let reversal = |first: usize| -> Permutation {
            let mut ring: Permutation = identity(tokens);
            ring.rotate_left(first);
            ring[..turn].reverse();
            let front: usize = ring.iter().take_while(|&&it| it != 0).count();
            ring.rotate_left(front);
            ring
        };
        let names: Vec<String> = (1..=tokens).map(|token| token.to_string()).collect();
        Self::new(names, identity(tokens).into(), (0..tokens).map(reversal).collect())
    }
}

enum Kind {
    /// With the rules for each number of tokens, which are made when they are first needed.
    TopSpin {
        turn: usize,
        sizes: Vec<OnceLock<Arc<Rules>>>,
    },
    Defined {
        rules: Arc<Rules>,
        move_names: Vec<String>,
    },
}

/// The family of the domains `topspin` and `permutation`. A piece is a number from 0, in the order in which the
/// goal first has them.
pub struct Permutations(Kind);

impl Permutations {
    /// TopSpin: a ring of tokens, in which a move reverses `turn` neighbours.
    pub fn topspin(turn: usize) -> Self {
        Self(Kind::TopSpin { turn, sizes: vec![OnceLock::new(); MOST_PLACES + 1] })
    }

    /// The puzzle that a file defines.
    pub fn open(path: &Path) -> Result<Self, String> {
        let Definition { pieces, goal, move_names, moves } = Definition::read(path)?;
        Ok(Self(Kind::Defined { rules: Rules::new(pieces, goal, moves), move_names }))
    }

    /// The rules for states of so many places, if there are such states.
    fn rules_for(&self, places: usize) -> Result<&Rules, String> {
        match &self.0 {
            Kind::TopSpin { turn, sizes } if (*turn..sizes.len()).contains(&places) => {
                Ok(sizes[places].get_or_init(|| Rules::topspin(places, *turn)))
            }
            Kind::TopSpin { turn, .. } => {
                Err(format!("a ring has {turn} to {MOST_PLACES} tokens, not {places}"))
            }
            Kind::Defined { rules, .. } if rules.goal.len() == places => Ok(rules),
            Kind::Defined { rules, .. } => {
                Err(format!("a state has {} pieces, not {places}", rules.goal.len()))
            }
        }
    }

    fn rules(&self, state: &Pieces) -> &Rules {
        self.rules_for(state.len()).expect("a state that was read")
    }

    fn is_ring(&self) -> bool {
        matches!(self.0, Kind::TopSpin { .. })
    }
}

impl Family for Permutations {
    type State = Pieces;
    type Domain = Moves;
    type Heuristic = PatternDatabase;

    fn domain(&self, start: &Pieces) -> Moves {
        self.rules(start).moves.clone()
    }

    /// A ring may begin at any token, and may count them from 0.
    fn read(&self, text: &str) -> Result<Pieces, String> {
        let words: Vec<&str> = text.split(is_separator).filter(|it| !it.is_empty()).collect();
        let Rules { pieces: names, goal, .. } = self.rules_for(words.len())?;
        let counts_from_0: bool = self.is_ring() && words.contains(&"0");
        let piece = |word: &&str| {
            let number = match counts_from_0 {
                true => word.parse().ok().filter(|&it| it < names.len()),
                false => names.iter().position(|name| name == word),
            };
            number
                .map(|it: usize| it as u8)
                .ok_or_else(|| format!("`{word}` is not one of the puzzle's pieces"))
        };
        let mut pieces: Pieces = words.iter().map(piece).collect::<Result<_, _>>()?;
        for (piece, word) in pieces.iter().zip(&words) {
            let [here, usual] =
                [&pieces, goal].map(|all| all.iter().filter(|it| *it == piece).count());
            if here > usual {
                return Err(format!(
                    "the puzzle has {usual} of piece `{word}`, and `{text}` has {here}"
                ));
            }
        }
        let front: usize = pieces.iter().take_while(|&&it| self.is_ring() && it != 0).count();
        pieces.rotate_left(front);
        Ok(pieces)
    }

    fn show(&self, pieces: &Pieces) -> String {
        let names: &[String] = &self.rules(pieces).pieces;
        pieces.iter().map(|&it| names[usize::from(it)].as_str()).collect::<Vec<&str>>().join(" ")
    }

    fn heuristics() -> Vec<About> {
        vec![PatternDatabase::about()]
    }

    /// `pieces` names them by their numbers. Pieces that are words count from 1, in the goal's order.
    fn heuristic(
        &self,
        _: &str,
        parameters: &Parameters<'_>,
        aim: &Aim<'_, Pieces>,
    ) -> Result<PatternDatabase, String> {
        let Rules { pieces: names, goal, moves, group } = self.rules(aim.target);
        let are_numbers: bool = names.iter().all(|name| name.parse::<u16>().is_ok());
        let piece = |number: u16| {
            let index = match are_numbers {
                true => names.iter().position(|name| name.parse() == Ok(number)),
                false => usize::from(number).checked_sub(1).filter(|&it| it < names.len()),
            };
            index
                .map(|it| it as u8)
                .ok_or_else(|| format!("`pieces` has {number}, which the puzzle lacks"))
        };
        let pattern = |numbers: Vec<u16>| numbers.into_iter().map(piece).collect();
        let patterns = parameters
            .lists("pieces")
            .map(|it| it.into_iter().map(pattern).collect())
            .transpose()?;
        let mut puzzle = Puzzle::new(
            if self.is_ring() { "topspin" } else { "permutation" },
            moves.permutations(),
        );
        puzzle.redundant_places =
            (0..goal.len()).filter(|&place| group.determines(place)).collect();
        puzzle.is_ring = self.is_ring();
        PatternDatabase::new(&puzzle, patterns, aim, goal)
    }

    fn goal(&self, start: &Pieces, text: Option<&str>) -> Result<Pieces, String> {
        let goal: Pieces =
            text.map_or(Ok(self.rules(start).goal.clone()), |text| self.read(text))?;
        match goal.len() == start.len() {
            true => Ok(goal),
            false => {
                Err(format!("the ring has {} tokens, and the goal {}", start.len(), goal.len()))
            }
        }
    }

    /// On a ring, a move is called by the first of the tokens that it reverses.
    fn name_move(&self, step: u8, to: &Pieces) -> String {
        let (rules, step): (&Rules, usize) = (self.rules(to), step.into());
        match &self.0 {
            Kind::Defined { move_names, .. } => move_names[step].clone(),
            Kind::TopSpin { .. } => {
                let undoing: Permutation = inverse(&rules.moves.permutations()[step]);
                rules.pieces[usize::from(permuted::<Pieces>(to, &undoing)[step])].clone()
            }
        }
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    fn can_reach(&self, start: &Pieces, goal: &Pieces) -> Option<bool> {
        self.rules(start).group.can_reach(start, goal)
    }

    fn usual_algorithm(&self) -> &'static str {
        "idastar"
    }

    fn draw(&self, size: Option<usize>, shuffler: &mut Shuffler) -> Result<[Pieces; 2], String> {
        let rules: &Rules = match (&self.0, size) {
            (Kind::TopSpin { turn, .. }, _) => {
                self.rules_for(size.unwrap_or(USUAL_TOKENS.max(*turn)))?
            }
            (Kind::Defined { rules, .. }, None) => rules,
            (Kind::Defined { .. }, Some(_)) => {
                return Err("the puzzle has the size of its file".to_owned());
            }
        };
        Ok([rules.group.shuffled(&rules.goal, shuffler), rules.goal.clone()])
    }

    fn sample(&self, goal: &Pieces) -> Vec<Pieces> {
        let mut shuffler = Shuffler::new(0);
        (0..SAMPLE).map(|_| self.rules(goal).group.shuffled(goal, &mut shuffler)).collect()
    }
}
