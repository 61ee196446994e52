//! Finds the distances that a [`Hint`] shows.

use std::collections::HashMap;

use puzzle_core::{Board, Cost, GoalPattern, Move, Notation};
use puzzle_report::{Distance, Hint, LegalMove, Mistake, MoveName};
use puzzle_search::Solver;

use crate::LabError;

/// Advice on the game that starts at a board and makes some `moves`, which are in `notation`. The solver's
/// limits apply to each position, and its metric must count single moves.
pub fn hint(
    solver: &Solver,
    (id, start, goal): (String, Board, GoalPattern),
    moves: &str,
    notation: Notation,
) -> Result<Hint, LabError> {
    let moves: Vec<Move> =
        notation.read(&start, moves).map_err(|why| format!("in --moves, {why}"))?;
    let board: Board = start.after(&moves).expect("moves that were played");
    let mut hint = Hint {
        id,
        solvable: goal.is_reachable_from(&board),
        board,
        goal: goal.clone(),
        left: Distance::default(),
        legal_moves: Vec::new(),
        played: moves.len(),
        unjudged: moves.len(),
        excess: 0,
        mistakes: Vec::new(),
    };
    if hint.solvable {
        let mut adviser = Adviser { solver, goal, notation, known: HashMap::new() };
        hint.left = adviser.solve(&hint.board)?.distance();
        hint.legal_moves = adviser.legal_moves(&hint.board)?;
        (hint.mistakes, hint.unjudged) = adviser.mistakes(&hint.board, &moves)?;
        hint.excess = hint.mistakes.iter().map(|it| it.loss).sum();
    }
    Ok(hint)
}

/// What a search found out about a position.
#[derive(Clone, Copy)]
struct Solved {
    lower_bound: Option<Cost>,
    length: Option<Cost>,
    first_move: Option<Move>,
}

impl Solved {
    fn distance(self) -> Distance {
        Distance::between(self.lower_bound, self.length)
    }

    /// What follows for the position after a move, with no search.
    fn after(self, step: Move) -> Distance {
        let length = |it: Cost| if Some(step) == self.first_move { it - 1 } else { it + 1 };
        Distance::between(self.lower_bound.map(|it| it.saturating_sub(1)), self.length.map(length))
    }
}

struct Adviser<'a> {
    solver: &'a Solver,
    goal: GoalPattern,
    notation: Notation,
    /// A game often comes back to a position.
    known: HashMap<Board, Solved>,
}

impl Adviser<'_> {
    fn solve(&mut self, board: &Board) -> Result<Solved, LabError> {
        if let Some(&solved) = self.known.get(board) {
            return Ok(solved);
        }
        let answer = self.solver.solve_for(board, &self.goal, |_| {})?;
        if self.solver.options().cancel.is_cancelled() {
            return Err(LabError::Interrupted);
        }
        let first_move: Option<Move> = answer.moves.and_then(|moves| moves.first().copied());
        let solved = Solved { lower_bound: answer.lower_bound, length: answer.cost, first_move };
        self.known.insert(board.clone(), solved);
        Ok(solved)
    }

    /// Each legal move, the best first. Where the board itself is beyond a proof, so are its neighbours, and
    /// they are not searched.
    fn legal_moves(&mut self, board: &Board) -> Result<Vec<LegalMove>, LabError> {
        let (here, mut legal): (Solved, Vec<LegalMove>) = (self.solve(board)?, Vec::new());
        let distance: Option<Cost> = here.distance().proven();
        for step in Move::ALL {
            let Ok(child) = board.after(&[step]) else { continue };
            let after: Distance = match here.after(step) {
                rough if distance.is_some() && rough.proven().is_none() => {
                    self.solve(&child)?.distance()
                }
                known => known,
            };
            let best: bool = distance.is_some() && after.proven().map(|it| it + 1) == distance;
            legal.push(LegalMove { name: MoveName::new(board, step, self.notation), after, best });
        }
        legal.sort_by_key(|it| !it.best);
        Ok(legal)
    }

    /// The mistakes among the `moves` that lead to `end`, and how many of the first moves are not judged. It
    /// goes from the last move back, since a game ends nearest to the goal, up to a distance that it cannot prove.
    fn mistakes(&mut self, end: &Board, moves: &[Move]) -> Result<(Vec<Mistake>, usize), LabError> {
        let (mut board, mut mistakes, mut unjudged) = (end.clone(), Vec::new(), moves.len());
        while let (Some(&step), Some(after)) =
            (moves[..unjudged].last(), self.solve(&board)?.distance().proven())
        {
            board.slide(step.opposite());
            let earlier: Solved = self.solve(&board)?;
            let Some(before) = earlier.distance().proven() else { break };
            if after >= before {
                let name = |step: Move| MoveName::new(&board, step, self.notation);
                let (loss, better) = (1 + after - before, earlier.first_move.map(name));
                mistakes.push(Mistake {
                    number: unjudged,
                    name: name(step),
                    before,
                    after,
                    loss,
                    better,
                });
            }
            unjudged -= 1;
        }
        mistakes.reverse();
        Ok((mistakes, unjudged))
    }
}
