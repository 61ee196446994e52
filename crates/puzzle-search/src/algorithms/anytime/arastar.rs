//! Anytime repairing A*.

use puzzle_core::{Domain, Heuristic};

use super::search::{self, Search};
use crate::toolkit::{Entry, Policy, Priority, RekeyedList, Weight, WeightedSum};
use crate::{Algorithm, Budget, Claims, Path, Problem, Stop};

/// **ARA\*** (Likhachev, Gordon and Thrun 2003) runs weighted A\* in rounds with a falling weight,
/// each on the lists that the last one left. A round ends when no open node has g + weight × h below
/// the best solution.
///
/// No round expands a state twice. One that is reached more cheaply after its expansion is
/// *inconsistent*, and waits for the next round.
#[derive(Clone, Copy, Debug)]
pub struct AraStar {
    weight: f64,
    step: f64,
    policy: Policy,
}

impl AraStar {
    /// The search whose first round has that weight, and each later one `step` less, down to 1.
    /// Weights are cut to three decimals, so a step is at least 0.001.
    pub fn new(weight: f64, step: f64) -> Self {
        Self {
            weight: Weight::new(weight).factor(),
            step: step.max(0.001),
            policy: Policy::default(),
        }
    }

    /// Sets how the search breaks ties and whether it reopens states.
    pub fn with_policy(self, policy: Policy) -> Self {
        Self { policy, ..self }
    }

    fn priority(&self, round: u32) -> WeightedSum {
        Weight::new(self.weight - self.step * f64::from(round)).sum()
    }
}

impl Algorithm for AraStar {
    fn claims(&self) -> Claims {
        search::claims(self.policy)
    }

    fn search<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        Search::run((problem, heuristic, self.policy), budget, |search, root, budget| {
            let mut open = RekeyedList::new(self.priority(0), self.policy.ties);
            let (mut inconsistent, mut round): (Vec<Entry>, u32) = (vec![root], 0);
            // For each state that has been expanded, the last round in which it was.
            let mut rounds: Vec<u32> = Vec::new();
            while search.graph.has_work() {
                budget.poll()?;
                let priority: WeightedSum = self.priority(round);
                open.rekey(priority);
                inconsistent.drain(..).for_each(|node| open.push(node));
                while search.graph.has_work()
                    && open.least().is_some_and(|least| least < priority.of(search.best.cost(), 0))
                {
                    let Some(node) = open.pop().filter(|&it| search.graph.is_live(it)) else {
                        continue;
                    };
                    search.graph.look_ahead(|before| open.upcoming(before), None);
                    let lists: usize = size_of_val(&inconsistent[..]) + size_of_val(&rounds[..]);
                    search.expand(node, open.bytes() + lists, budget)?;
                    rounds.resize(search.graph.states().len(), 0);
                    rounds[node.id.index()] = round;
                    for &(child, _) in search.graph.children() {
                        match search.graph.is_reopened(child) && rounds[child.id.index()] == round {
                            true => inconsistent.push(child),
                            false => open.push(child),
                        }
                    }
                }
                round += 1;
            }
            Ok(())
        })
    }
}
