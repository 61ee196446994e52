//! Cases that come from a seed or from moves, and not from a file.

use puzzle_core::{Board, GoalPattern, MovesError, Notation, Shuffler};

use crate::{Case, Cases, ReadError};

/// `count` uniformly random boards that can reach the goal's [example](GoalPattern::example).
pub fn random(goal: &GoalPattern, count: usize, seed: u64) -> Cases {
    let (goal, mut shuffler) = (goal.clone(), Shuffler::new(seed));
    let draw = move |index| {
        Case::new(format!("{}", index + 1), shuffler.solvable(goal.example()), goal.clone())
    };
    Box::new((0..count).map(draw))
}

/// The board that `moves` make of the goal's example.
pub fn scrambled(goal: &GoalPattern, moves: &str, notation: Notation) -> Result<Case, ReadError> {
    let from: &Board = goal.example();
    let play = |notation: Notation| {
        notation.read(from, moves).map(|it| from.after(&it).expect("moves that were read as legal"))
    };
    let board: Board = in_notation(notation, play, "in the scramble")?;
    Ok(Case::new("1".to_owned(), board, goal.clone()))
}

/// The board that `moves` take to the goal's example. They are its [result](Case::result).
pub fn solved_by(goal: &GoalPattern, moves: &str, notation: Notation) -> Result<Case, ReadError> {
    let undo = |notation: Notation| notation.start_for(goal.example(), moves);
    let board: Board = in_notation(notation, undo, "undoing the solution from its last move")?;
    let result = [("moves", moves.to_owned())].into();
    Ok(Case { result, ..Case::new("1".to_owned(), board, goal.clone()) })
}

/// The board that `play` gives in a notation. If that fails, the error names any other notation in
/// which it succeeds.
fn in_notation(
    notation: Notation,
    play: impl Fn(Notation) -> Result<Board, MovesError>,
    place: &str,
) -> Result<Board, ReadError> {
    play(notation).map_err(|error| {
        let fitting = Notation::ALL.iter().find(|&&other| play(other).is_ok());
        let hint = fitting.map(|other| format!("; it works with --notation {}", other.name()));
        ReadError(format!("{place}, {error}{}", hint.unwrap_or_default()))
    })
}
