//! A problem to solve, in any domain.

use std::fmt;

use puzzle_core::{Board, Cost, GoalPattern, Metric, MovesError, Notation, Shuffler};

use super::moves::{self, Moves};
use crate::State;
use crate::domains::{AnyFamily, FamilyInstance, Listing};

/// A problem to solve: a start and a goal, in any domain.
#[derive(Clone, Debug)]
pub enum Instance {
    /// A board of sliding tiles, and its goal.
    Tiles(Board, GoalPattern),
    /// A problem of another domain, from [`AnyFamily::instance`].
    Other(FamilyInstance),
}

/// Why some moves are no solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum ReplayError {
    #[error("move {number}, `{name}`, cannot be made from {at}")]
    Illegal { number: usize, name: String, at: String },
    #[error("the moves end at {end}, not at {goal}")]
    Elsewhere { end: String, goal: String },
}

impl AnyFamily {
    /// The problem of going from `start` to `goal`, or to the family's usual goal.
    pub fn instance(&self, start: &str, goal: Option<&str>) -> Result<Instance, String> {
        FamilyInstance::read(self, start, goal).map(Instance::Other)
    }

    /// The problems of a file in the family's own format. `None` if the text is not in it.
    pub fn read_file(&self, text: &str) -> Option<Vec<Listing<Instance>>> {
        Some(FamilyInstance::read_file(self, text)?.map(|it| it.map(Instance::Other)).collect())
    }

    /// A random problem that has a solution.
    pub fn draw(&self, size: Option<usize>, shuffler: &mut Shuffler) -> Result<Instance, String> {
        FamilyInstance::draw(self, size, shuffler).map(Instance::Other)
    }
}

impl Instance {
    /// Its domain, unless that is tiles.
    pub fn family(&self) -> Option<&AnyFamily> {
        if let Instance::Other(other) = self { Some(&other.family) } else { None }
    }

    /// Its start.
    pub fn start(&self) -> State {
        match self {
            Instance::Tiles(board, _) => State::Board(board.clone()),
            Instance::Other(other) => State::Text(other.family.show(&other.start)),
        }
    }

    /// Its goal.
    pub fn goal(&self) -> State {
        match self {
            Instance::Tiles(_, goal) => State::Pattern(goal.clone()),
            Instance::Other(other) => State::Text(other.goal_text()),
        }
    }

    /// Whether another problem has the same domain and the same goal.
    pub fn has_goal_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Instance::Tiles(_, goal), Instance::Tiles(_, other)) => goal == other,
            (Instance::Other(one), Instance::Other(other)) => {
                one.family.is(&other.family) && one.goals == other.goals
            }
            _ => false,
        }
    }

    /// Whether it has a solution, if that can be told without a search. For a board, it always can.
    pub fn is_solvable(&self) -> Option<bool> {
        match self {
            Instance::Tiles(board, goal) => Some(goal.is_reachable_from(board)),
            Instance::Other(other) => other.is_solvable(),
        }
    }

    /// The problem that starts at this one's goal, and so is solved.
    pub fn at_goal(&self) -> Self {
        match self {
            Instance::Tiles(_, goal) => Instance::Tiles(goal.example().clone(), goal.clone()),
            Instance::Other(other) => Instance::Other(other.starting_at(other.goal().clone())),
        }
    }

    /// The problem that is left after so many random moves.
    pub fn walk(&self, steps: usize, shuffler: &mut Shuffler) -> Self {
        match self {
            Instance::Tiles(board, goal) => {
                Instance::Tiles(shuffler.walk(board, steps), goal.clone())
            }
            Instance::Other(other) => Instance::Other(other.walk(steps, shuffler)),
        }
    }

    /// The problem that starts so many random moves before its goal, none of them straight back.
    pub fn scrambled(&self, steps: usize, shuffler: &mut Shuffler) -> Result<Self, String> {
        match self {
            Instance::Tiles(..) => Ok(self.at_goal().walk(steps, shuffler)),
            Instance::Other(other) => other.scrambled(steps, shuffler).map(Instance::Other),
        }
    }

    /// Reads moves from its start. On a board they are in `notation`. Elsewhere they are names with spaces
    /// between, and one that has a space or a quote in it is quoted as in CSV.
    pub fn read_moves(&self, text: &str, notation: Notation) -> Result<Moves, MovesError> {
        match self {
            Instance::Tiles(board, _) => notation.read(board, text).map(Moves::Tiles),
            Instance::Other(_) => Ok(Moves::Named(moves::split(text))),
        }
    }

    /// The text that [reads](Instance::read_moves) as those moves.
    pub fn write_moves(&self, moves: &Moves, notation: Notation) -> String {
        match self {
            Instance::Tiles(board, _) => notation.write(board, moves.tiles()),
            Instance::Other(_) => moves::join(moves.names()),
        }
    }

    /// Plays moves from the start, and gives their cost if they end at the goal. After each, `visit` is
    /// shown the problem that is left and the cost so far. The `metric` prices a board's moves.
    pub fn replay(
        &self,
        moves: &Moves,
        metric: Metric,
        mut visit: impl FnMut(&Self, Cost),
    ) -> Result<Cost, ReplayError> {
        let (mut rest, mut total): (Self, Cost) = (self.clone(), 0);
        for index in 0..moves.len() {
            total += rest.advance(moves, index, metric).map_err(|name| ReplayError::Illegal {
                number: index + 1,
                name,
                at: rest.start().to_string(),
            })?;
            visit(&rest, total);
        }
        let is_solved: bool = match &rest {
            Instance::Tiles(board, goal) => goal.matches(board),
            Instance::Other(other) => other.is_goal(&other.start),
        };
        let elsewhere = || ReplayError::Elsewhere {
            end: rest.start().to_string(),
            goal: rest.goal().to_string(),
        };
        is_solved.then_some(total).ok_or_else(elsewhere)
    }

    /// Makes the move at `index`, and gives what it adds to the cost. If it cannot, the error is its name.
    fn advance(&mut self, moves: &Moves, index: usize, metric: Metric) -> Result<Cost, String> {
        match (self, moves) {
            (Instance::Tiles(board, _), Moves::Tiles(moves)) => {
                let tile =
                    board.slide(moves[index]).ok_or_else(|| moves[index].letter().to_string())?;
                Ok(metric.step_cost(moves[..index].last().copied(), moves[index], tile))
            }
            (Instance::Other(other), Moves::Named(names)) => {
                let (rest, cost) =
                    other.after(&names[index]).ok_or_else(|| names[index].clone())?;
                *other = rest;
                Ok(cost)
            }
            _ => Err("a move of another domain".to_owned()),
        }
    }
}

impl From<(Board, GoalPattern)> for Instance {
    fn from((board, goal): (Board, GoalPattern)) -> Self {
        Instance::Tiles(board, goal)
    }
}

/// As a line of input: a board alone, or else `START -> GOAL`, without the goal if that is the usual one.
impl fmt::Display for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Instance::Tiles(board, _) => board.fmt(f),
            Instance::Other(other) => other.fmt(f),
        }
    }
}
