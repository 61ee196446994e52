//! Explicit estimation search.

use puzzle_core::{Cost, Domain, Heuristic};

use crate::toolkit::{Entry, FocalList, Policy, PriorityQueue, Queue, Reopening, SearchGraph};
use crate::toolkit::{TieRule, Ties, Weight};
use crate::{Algorithm, Budget, Claims, Path, Problem, Stop};

/// **Explicit estimation search** (Thayer and Ruml 2011) corrects h and d by the mean errors that
/// they have made in the search so far, which gives f̂ and d̂. It expands the first of these whose f̂
/// is within the weight of the least f:
///
/// 1. the node with the least d̂, among those whose f̂ is within the weight of the least f̂;
/// 2. the node with the least f̂;
///
/// and otherwise the node with the least f. Since f ≤ f̂, with an admissible heuristic and reopening
/// a goal is within the weight of the shortest. A node keeps the f̂ and d̂ with which it was opened.
#[derive(Clone, Copy, Debug)]
pub struct ExplicitEstimation {
    weight: Weight,
    policy: Policy,
}

impl ExplicitEstimation {
    /// Creates the search. `weight` is raised to at least 1 and cut to three decimals. It breaks
    /// ties in d̂ towards low g.
    pub fn new(weight: f64) -> Self {
        Self { weight: Weight::new(weight), policy: Policy::new(Ties::LowG, Reopening::IfCheaper) }
    }

    /// Sets how the search breaks ties and whether it reopens states.
    pub fn with_policy(self, policy: Policy) -> Self {
        Self { policy, ..self }
    }
}

/// The sums of the *single-step errors* (Thayer, Dionne and Ruml 2011) of all expansions so far. If h
/// and d were exact, a node's best child would have the same f, and a d that is less by 1.
///
/// The limits on each error and the steps at the start are those of the program of Ruml's group,
/// <https://github.com/samadhichandrasena/search>.
struct Errors {
    in_h: f64,
    in_d: f64,
    steps: f64,
}

impl Errors {
    /// Ten steps without an error, so that the first few real ones do not decide the means.
    const AT_START: Self = Self { in_h: 0.0, in_d: 0.0, steps: 10.0 };

    /// Adds the step from a node to its best child, which are each given as f and d. No error is
    /// negative, and none in d is above 1, so the mean in d stays below 1 and d̂ is finite.
    fn add(&mut self, (f, d): (Cost, Cost), (child_f, child_d): (Cost, Cost)) {
        self.in_h += child_f.saturating_sub(f) as f64;
        self.in_d += f64::from(child_d >= d);
        self.steps += 1.0;
    }

    /// f̂ and d̂.
    fn corrected(&self, (f, d): (Cost, Cost)) -> (f64, f64) {
        let moves: f64 = d as f64 / (1.0 - self.in_d / self.steps);
        (f as f64 + moves * self.in_h / self.steps, moves)
    }
}

impl Algorithm for ExplicitEstimation {
    fn claims(&self) -> Claims {
        self.policy.reopening_is_needed(Claims::new(self.weight.guarantee()))
    }

    fn search<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        let (mut graph, mut node) =
            SearchGraph::new(problem.domain, heuristic, &problem.start, self.policy);
        let ties: Ties = self.policy.ties;
        let mut by_f = PriorityQueue::with_order(Queue::Bucket, ties.order());
        // These have the bits of f̂ and d̂ as keys, which are in the same order as the numbers, since
        // none is negative.
        let mut by_f_hat = PriorityQueue::with_order(Queue::Bucket, ties.order());
        let mut focal = FocalList::new(ties.order());
        let (mut errors, weight): (Errors, f64) = (Errors::AT_START, self.weight.factor());

        while !problem.is_goal(graph.states().state(node.id)) {
            graph.prove(budget);
            graph.expand(node, budget)?;
            let mut best_child: Option<(Cost, Cost)> = None;
            for &(child @ Entry { g, h, .. }, _) in graph.children() {
                let f_and_d: (Cost, Cost) = (child.f(), graph.moves_to_go(child));
                best_child = Some(best_child.map_or(f_and_d, |best| best.min(f_and_d)));
                let (f_hat, d_hat) = errors.corrected(f_and_d);
                by_f.push(f_and_d, child);
                by_f_hat.push((f_hat.to_bits(), d_hat.to_bits()), child);
                focal.push(child, f_hat.to_bits(), (d_hat.to_bits(), ties.rank(g, h)));
            }
            if let Some(best) = best_child {
                errors.add((node.f(), graph.moves_to_go(node)), best);
            }
            let queues: usize = by_f.bytes() + by_f_hat.bytes() + focal.bytes();
            budget.hold(graph.states().len(), graph.bytes() + queues)?;

            // The test of f keeps the guarantee exact where a cost is too large for a float.
            let least_f: Cost = graph.least_f();
            let is_within_weight = |&(node, f_hat): &(Entry, Cost)| {
                f64::from_bits(f_hat) <= weight * least_f as f64
                    && node.f() <= self.weight.times(least_f)
            };
            let likeliest: Option<(Entry, Cost)> =
                graph.peek(&mut by_f_hat).zip(by_f_hat.least()).filter(is_within_weight);
            let nearest = likeliest.and_then(|(_, f_hat)| {
                focal.first((weight * f64::from_bits(f_hat)).to_bits(), |it| graph.is_live(it))
            });
            let chosen = nearest.filter(is_within_weight).or(likeliest).map(|(node, _)| node);
            node = chosen.or_else(|| graph.pop(&mut by_f)).ok_or(budget.exhausted())?;
        }
        graph.prove(budget);
        Ok(graph.path(node))
    }
}
