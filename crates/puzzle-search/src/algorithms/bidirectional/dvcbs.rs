//! Dynamic vertex cover bidirectional search.

use std::collections::BTreeMap;

use puzzle_core::{Cost, Heuristic, Reversible};

use super::pairs::Pairs;
use super::sides::{BACKWARD, FORWARD};
use crate::toolkit::Policy;
use crate::{Bidirectional, Budget, Claims, Guarantee, Path, Route, Stop};

/// **DVCBS** (Shperberg, Felner, Sturtevant, Shimony and Hayoun 2019) looks at the same pairs as
/// [NBS](super::Nbs), but does not expand both nodes of one.
///
/// The open nodes of a side that have the same g form a *cluster*. Two clusters are joined if their
/// nodes make pairs within the lower bound, and one of the two must then be expanded. So it finds the
/// vertex covers with the fewest nodes, expands a cluster that is in one, and looks again. It finds a
/// shortest path with any admissible heuristic.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dvcbs {
    uses_epsilon: bool,
    policy: Policy,
}

impl Dvcbs {
    /// Sets whether a pair's lower bound adds ε, the cost of the cheapest move, to its two g values.
    pub fn with_epsilon(self, uses_epsilon: bool) -> Self {
        Self { uses_epsilon, ..self }
    }

    /// Sets how the search breaks ties and whether it reopens states.
    pub fn with_policy(self, policy: Policy) -> Self {
        Self { policy, ..self }
    }
}

/// The side whose first cluster is in a least vertex cover, or the smaller if both are, with that
/// cluster's g and size. Clusters are joined if their g add up to no more than `limit`.
fn choose(
    [forward, backward]: &[BTreeMap<Cost, usize>; 2],
    limit: Cost,
) -> Option<(usize, Cost, usize)> {
    let ((&forward_g, &forward_size), (&backward_g, &backward_size)) =
        (forward.first_key_value()?, backward.first_key_value()?);
    // A cover has the first few forward clusters, and the backward ones that are joined to the next.
    // It starts with no forward cluster, and gains one at a time.
    let mut joined = backward.range(..=limit - forward_g).rev().peekable();
    let mut size: usize = joined.clone().map(|(_, size)| size).sum();
    let (mut least_with_backward, mut least_with_forward) = (usize::MAX, usize::MAX);
    for (&g, &cluster) in forward.range(..=limit - backward_g) {
        while let Some((_, dropped)) = joined.next_if(|&(&other, _)| g + other > limit) {
            size -= dropped;
        }
        least_with_backward = least_with_backward.min(size);
        least_with_forward = least_with_forward.min(if g > forward_g { size } else { usize::MAX });
        size += cluster;
    }
    least_with_forward = least_with_forward.min(size - joined.map(|(_, size)| size).sum::<usize>());
    Some(match (least_with_forward, forward_size) < (least_with_backward, backward_size) {
        true => (FORWARD, forward_g, forward_size),
        false => (BACKWARD, backward_g, backward_size),
    })
}

impl Bidirectional for Dvcbs {
    fn claims(&self) -> Claims {
        self.policy.reopening_is_needed(Claims::new(Guarantee::Shortest))
    }

    fn search<D: Reversible, H: Heuristic<D>>(
        &self,
        route: &Route<'_, D, H>,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        let reversed: D = route.domain.reversed();
        let mut pairs =
            Pairs::new(route, &reversed, self.uses_epsilon, (self.policy, self.claims()), budget);
        pairs.clusters = Some(Default::default());
        // Only whole clusters have sizes worth comparing.
        while pairs.advance(usize::MAX, budget)
            && let Some(clusters) = &pairs.clusters
            && let Some((side, g, size)) = choose(clusters, pairs.bound - pairs.epsilon)
        {
            for _ in 0..size {
                if pairs.is_solved() || pairs.first_ready(side).is_none_or(|node| node.g != g) {
                    break;
                }
                if let stop @ Err(_) = pairs.expand(side, budget) {
                    return pairs.finish(stop, budget);
                }
            }
        }
        pairs.finish(Ok(()), budget)
    }
}
