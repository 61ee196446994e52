//! Focal search.

use puzzle_core::{Cost, Domain, Heuristic};

use crate::toolkit::{Entry, FocalList, Policy, Reopening, SearchGraph, TieRule, Ties, Weight};
use crate::{Algorithm, Budget, Claims, Path, Problem, Stop};

/// **Focal search**, or A\*ε (Pearl and Kim 1982), expands the node with the least d among those
/// whose f is within the weight of the least f.
///
/// With an admissible heuristic the least f is a lower bound, so a goal among those nodes is within
/// the weight of the shortest. That needs reopening even if the heuristic is consistent.
#[derive(Clone, Copy, Debug)]
pub struct Focal {
    weight: Weight,
    policy: Policy,
}

impl Focal {
    /// Creates the search. `weight` is raised to at least 1 and cut to three decimals. It breaks
    /// ties towards low g.
    pub fn new(weight: f64) -> Self {
        Self { weight: Weight::new(weight), policy: Policy::new(Ties::LowG, Reopening::IfCheaper) }
    }

    /// Sets how the search breaks ties and whether it reopens states.
    pub fn with_policy(self, policy: Policy) -> Self {
        Self { policy, ..self }
    }
}

impl Algorithm for Focal {
    fn claims(&self) -> Claims {
        self.policy.reopening_is_needed(Claims::new(self.weight.guarantee()))
    }

    fn search<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        let (mut graph, root) =
            SearchGraph::new(problem.domain, heuristic, &problem.start, self.policy);
        let mut focal = FocalList::new(self.policy.ties.order());
        focal.push(root, root.f(), (0, 0));
        loop {
            graph.prove(budget);
            let limit: Cost = self.weight.times(graph.least_f());
            let (node, _) = focal.first(limit, |it| graph.is_live(it)).ok_or(budget.exhausted())?;
            if problem.is_goal(graph.states().state(node.id)) {
                return Ok(graph.path(node));
            }
            graph.look_ahead(|before| focal.upcoming(before), None);
            graph.expand(node, budget)?;
            for &(child @ Entry { g, h, .. }, _) in graph.children() {
                focal.push(
                    child,
                    child.f(),
                    (graph.moves_to_go(child), self.policy.ties.rank(g, h)),
                );
            }
            budget.hold(graph.states().len(), graph.bytes() + focal.bytes())?;
        }
    }
}
