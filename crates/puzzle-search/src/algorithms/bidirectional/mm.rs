//! MM, the search that meets in the middle.

use puzzle_core::{Cost, Heuristic, Reversible};

use super::search::{Rules, meet};
use crate::{Bidirectional, Budget, Claims, Guarantee, Path, Route, Stop};

/// **MM** (Holte, Felner, Sharon and Sturtevant 2016) expands, on either side, the node with the
/// least max(f, 2g), so neither side goes past the middle. One of the two nodes that wait on a
/// cheaper path is no further than halfway, so the least priority is a lower bound. It finds a
/// shortest path with any admissible heuristic.
#[derive(Clone, Copy, Debug, Default)]
pub struct MeetInTheMiddle;

impl Rules<1> for MeetInTheMiddle {
    #[inline(always)]
    fn priority(g: Cost, [h]: [Cost; 1]) -> Cost {
        g.saturating_add(h).max(2 * g)
    }

    fn lower_bound([forward, backward]: [Cost; 2]) -> Cost {
        forward.min(backward)
    }

    fn goes_backward([forward, backward]: [Cost; 2], _waiting: [usize; 2]) -> bool {
        backward < forward
    }
}

impl Bidirectional for MeetInTheMiddle {
    fn claims(&self) -> Claims {
        Claims::new(Guarantee::Shortest)
    }

    fn search<D: Reversible, H: Heuristic<D>>(
        &self,
        route: &Route<'_, D, H>,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        meet::<Self, D, H, 1>(route, budget)
    }
}
