//! Dynamic potential search.

use puzzle_core::{Cost, Domain, Heuristic};

use crate::toolkit::{Entry, Policy, Priority, RekeyedList, SearchGraph, Weight};
use crate::{Algorithm, Budget, Claims, Path, Problem, Stop};

/// **Dynamic potential search** (Gilon, Felner and Stern 2016) expands the node that is likeliest to
/// lead to a solution within the limit B, which is the weight times the least f. That is the one
/// with the greatest *potential*, (B − g) / h. Whenever the least f rises, the order changes.
///
/// The node with the least f has a potential of at least 1, so every node that is expanded has
/// f ≤ B. With an admissible heuristic and reopening, a goal is within the weight of the shortest.
#[derive(Clone, Copy, Debug)]
pub struct DynamicPotential {
    weight: Weight,
    policy: Policy,
}

impl DynamicPotential {
    /// Creates the search. `weight` is raised to at least 1 and cut to three decimals.
    pub fn new(weight: f64) -> Self {
        Self { weight: Weight::new(weight), policy: Policy::default() }
    }

    /// Sets how the search breaks ties and whether it reopens states.
    pub fn with_policy(self, policy: Policy) -> Self {
        Self { policy, ..self }
    }
}

/// One over the potential, so that the least goes first.
#[derive(Clone, Copy)]
struct InversePotential {
    weight: Weight,
    least_f: Cost,
}

impl Priority for InversePotential {
    fn of(&self, g: Cost, h: Cost) -> Cost {
        let room: f64 = self.weight.factor() * self.least_f as f64 - g as f64;
        match h {
            _ if g.saturating_add(h) > self.weight.times(self.least_f) => Cost::MAX,
            0 => 0,
            // The bits of a positive float are in the same order as its values.
            _ => (h as f64 / room).to_bits(),
        }
    }
}

impl Algorithm for DynamicPotential {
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
        let mut priority = InversePotential { weight: self.weight, least_f: root.f() };
        let mut open = RekeyedList::new(priority, self.policy.ties);
        open.push(root);
        loop {
            graph.prove(budget);
            if graph.least_f() > priority.least_f {
                priority.least_f = graph.least_f();
                open.rekey(priority);
            }
            let node: Option<Entry> =
                std::iter::from_fn(|| open.pop()).find(|&it| graph.is_live(it));
            let node: Entry = node.ok_or(budget.exhausted())?;
            if problem.is_goal(graph.states().state(node.id)) {
                return Ok(graph.path(node));
            }
            graph.look_ahead(|before| open.upcoming(before), None);
            graph.expand(node, budget)?;
            graph.children().iter().for_each(|&(child, _)| open.push(child));
            budget.hold(graph.states().len(), graph.bytes() + open.bytes())?;
        }
    }
}
