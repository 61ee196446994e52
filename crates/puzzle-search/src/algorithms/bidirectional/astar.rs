//! Bidirectional A*.

use puzzle_core::{Cost, Heuristic, Reversible};

use super::search::{Rules, meet};
use crate::{Bidirectional, Budget, Claims, Guarantee, Path, Route, Stop};

/// **Bidirectional A\*** (Pohl 1971) runs A* from each end, always on the side with the smaller
/// frontier. A cheaper path would have a node waiting on *each* side with f no greater than its
/// cost, so the larger of the two least f values is a lower bound. It finds a shortest path with
/// any admissible heuristic.
#[derive(Clone, Copy, Debug, Default)]
pub struct BidirectionalAStar;

impl Rules<1> for BidirectionalAStar {
    #[inline(always)]
    fn priority(g: Cost, [h]: [Cost; 1]) -> Cost {
        g.saturating_add(h)
    }

    fn lower_bound([forward, backward]: [Cost; 2]) -> Cost {
        forward.max(backward)
    }
}

impl Bidirectional for BidirectionalAStar {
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
