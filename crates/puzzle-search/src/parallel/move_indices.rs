//! A path in a form that can be saved or sent, whatever the domain's type of move.

use puzzle_core::Domain;

use crate::toolkit::Path;

/// A path from the start. Each step is an index into the moves that the domain then lists.
pub type MoveIndices = Vec<u32>;

/// The indices of `moves`, played from `at` with that `trail`.
pub(super) fn encode<D: Domain>(
    moves: &[D::Move],
    domain: &D,
    (mut at, mut trail): (D::State, D::Trail),
) -> MoveIndices {
    let index = |&step: &D::Move| -> u32 {
        // Moves cannot be compared, so this takes the cheapest that leads to the same state.
        let child: D::State = domain.apply(&at, step);
        let alike =
            (0..).zip(domain.moves(&at, trail)).filter(|(_, it)| domain.apply(&at, it.0) == child);
        let (index, (.., after)) =
            alike.min_by_key(|(_, it)| it.1).expect("a move that the domain listed");
        (at, trail) = (child, after);
        index
    };
    moves.iter().map(index).collect()
}

/// The path from `start` that `indices` stand for, unless the domain has no such path.
pub(super) fn decode<D: Domain>(
    indices: &[u32],
    domain: &D,
    start: &D::State,
) -> Option<Path<D::Move>> {
    let (mut path, mut at, mut trail) = (Path::empty(), start.clone(), domain.trail(start));
    for &index in indices {
        let (step, cost, after) = domain.moves(&at, trail).nth(index as usize)?;
        path.moves.push(step);
        (path.cost, at, trail) = (path.cost + cost, domain.apply(&at, step), after);
    }
    Some(path)
}
