//! A path in a form that can be saved or sent, whatever the domain's type of move.

use puzzle_core::{Domain, Heuristic};

use crate::toolkit::{Node, Problem};

/// A path from the start. Each step is an index into the moves that the domain then lists.
pub(super) type MoveIndices = Vec<u16>;

/// Moves from the start, and the node after them.
type Replayed<D, H> = (Vec<<D as Domain>::Move>, Node<D, H>);

/// The indices of `moves`, played from the start.
pub(super) fn encode<D: Domain>(moves: &[D::Move], problem: &Problem<'_, D>) -> MoveIndices {
    let domain: &D = problem.domain;
    let (mut at, mut trail) = (problem.start.clone(), domain.trail(&problem.start));
    let index = |&step: &D::Move| -> u16 {
        let child: D::State = domain.apply(&at, step);
        let found =
            domain.moves(&at, trail).enumerate().find(|(_, it)| domain.apply(&at, it.0) == child);
        let (index, (.., after)) = found.expect("a move that the domain listed");
        (at, trail) = (child, after);
        index as u16
    };
    moves.iter().map(index).collect()
}

/// The moves that `indices` stand for and the node after them, unless the domain has no such path.
pub(super) fn decode<D: Domain, H: Heuristic<D>>(
    indices: &[u16],
    start: &Node<D, H>,
    domain: &D,
    heuristic: &H,
) -> Option<Replayed<D, H>> {
    let (mut moves, mut node): Replayed<D, H> = (Vec::new(), start.clone());
    for &index in indices {
        let edge @ (step, ..) = domain.moves(&node.state, node.trail).nth(index.into())?;
        node = node.child(domain, heuristic, edge).0;
        moves.push(step);
    }
    Some((moves, node))
}
