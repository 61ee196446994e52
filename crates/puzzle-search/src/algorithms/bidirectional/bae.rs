//! BAE*, bidirectional A* with the heuristic's errors added.

use puzzle_core::{Cost, Heuristic, Reversible};

use super::search::{Rules, meet};
use crate::{Bidirectional, Budget, Claims, Guarantee, Path, Route, Stop};

/// **BAE\*** (Sadhukhan 2013) adds to f the error that the *other* side's heuristic is known to
/// make at the node: g less its estimate of the way back. Along a path, a consistent heuristic's
/// errors only grow, which makes the mean of the two least priorities a lower bound. It finds a
/// shortest path with a consistent heuristic.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bae;

impl Rules<2> for Bae {
    #[inline(always)]
    fn priority(g: Cost, [ahead, back]: [Cost; 2]) -> Cost {
        g.saturating_add(ahead).saturating_add(g.saturating_sub(back))
    }

    fn lower_bound([forward, backward]: [Cost; 2]) -> Cost {
        forward.saturating_add(backward).div_ceil(2)
    }
}

impl Bidirectional for Bae {
    fn claims(&self) -> Claims {
        Claims::new(Guarantee::Shortest).with_consistency()
    }

    fn search<D: Reversible, H: Heuristic<D>>(
        &self,
        route: &Route<'_, D, H>,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        meet::<Self, D, H, 2>(route, budget)
    }
}
