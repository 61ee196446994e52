//! Cases that come from a seed or a scramble, and not from a file.

use puzzle_core::{Board, Notation, Shuffler};

use crate::{Case, Cases, ReadError};

/// That many uniformly random boards that can reach `goal`.
pub fn random(goal: &Board, count: usize, seed: u64) -> Cases {
    let (goal, mut shuffler) = (goal.clone(), Shuffler::new(seed));
    let draw =
        move |index| Case::new(format!("{}", index + 1), shuffler.solvable(&goal), goal.clone());
    Box::new((0..count).map(draw))
}

/// The board that `moves` make of `goal`.
pub fn scrambled(goal: &Board, moves: &str, notation: Notation) -> Result<Case, ReadError> {
    let play = |notation: &Notation| {
        notation
            .read(goal, moves)
            .map(|moves| goal.after(&moves).expect("moves that were read as legal"))
    };
    let board: Board = play(&notation).map_err(|error| {
        let fitting = Notation::ALL.iter().find(|other| play(other).is_ok());
        let hint = fitting.map(|other| format!("; it works with --notation {}", other.name()));
        ReadError(format!("in the scramble, {error}{}", hint.unwrap_or_default()))
    })?;
    Ok(Case::new("1".to_owned(), board, goal.clone()))
}
