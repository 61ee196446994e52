//! One problem of a family, with all that an algorithm needs for it.

use puzzle_core::{Cost, Domain, Heuristic, Quality, Reversible};

use super::any_domain::AnyDomain;
use super::any_state::{AnyState, Word, to_word};
use super::estimate::Estimate;
use super::{Family, FamilyInstance};
use crate::algorithms::{every_path, remaining_costs};
use crate::parallel::Workers;
use crate::trace::{TracedDomain, TracedHeuristic, Tracer, View};
use crate::traits::EitherWay;
use crate::{Budget, Claims, Path, Problem, Route, State, Stop, Visit};

#[derive(Clone, Copy)]
pub(crate) struct FamilyProblem<'a> {
    pub(crate) instance: &'a FamilyInstance,
    pub(crate) to_goal: &'a Estimate,
    /// A heuristic aimed at the start if the search may go that way, and otherwise `to_goal`.
    pub(crate) to_start: &'a Estimate,
    /// Those of the algorithm, which decide how the domain is shown to it.
    pub(crate) claims: Claims,
    /// Whether the domain's own pruning is switched off.
    pub(crate) prunes_nothing: bool,
    pub(crate) tracer: Option<&'a Tracer<'a>>,
    pub(crate) workers: Workers<'a>,
}

impl FamilyProblem<'_> {
    /// The worse of the two heuristics' promises.
    pub(crate) fn quality(&self) -> Quality {
        self.to_goal.quality().min(self.to_start.quality())
    }

    fn domain(&self, claims: Claims) -> AnyDomain {
        let FamilyInstance { family, start, .. } = self.instance;
        let mut domain: AnyDomain = family.erased().domain(start);
        // A free cycle would hold a depth-first search for ever, and maps and graphs are full of cheap ones.
        domain.prunes_cycles =
            claims.stores_only_path && (domain.least_cost() == 0 || domain.rank(start).is_some());
        domain.ignores_trail = self.prunes_nothing;
        domain.counts_moves = claims.needs_unit_costs;
        domain
    }

    /// The problem in a domain. It asks `is_goal` only if the goal is a test, since comparing is faster.
    fn problem<'p, D: Domain>(
        &self,
        domain: &'p D,
        [start, goal]: [D::State; 2],
        is_goal: &'p (dyn Fn(&D::State) -> bool + Sync),
    ) -> Problem<'p, D> {
        match self.instance.has_goal_test() {
            true => Problem::with_test(domain, start, is_goal),
            false => Problem::new(domain, start, goal),
        }
    }

    /// Searches with the domain and the heuristics behind pointers. Beside those, a trace costs little.
    pub(crate) fn search(
        &self,
        search: &impl EitherWay,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Word>, Stop> {
        let (start, goal, domain) =
            (&self.instance.start, self.instance.goal(), self.domain(self.claims));
        let (reverse, view) = (domain.reversed(), self.tracer.map(|_| self as &dyn View<AnyState>));
        let traced = TracedDomain { domain: &domain, reverse: &reverse, view, is_backward: false };
        let [to_goal, to_start] = &[self.to_goal, self.to_start].map(TracedHeuristic);
        let route = Route::new(&traced, start.clone(), goal.clone(), to_goal, to_start);
        let is_goal = |state: &AnyState| self.instance.is_goal(state);
        let problem = self.problem(&traced, [start, goal].map(AnyState::clone), &is_goal);
        Ok(search.search(&problem, &route, &self.workers, budget)?.moves)
    }

    /// Searches on the family's own types. `None` if they are not `F` and `H`, or if the search needs
    /// something that only the domain behind a pointer does.
    pub(crate) fn search_typed<F: Family, H: Heuristic<F::Domain> + 'static>(
        &self,
        search: &impl EitherWay,
        budget: &mut Budget<'_>,
    ) -> Option<Result<Vec<Word>, Stop>> {
        let FamilyInstance { family, start, goals, .. } = self.instance;
        let [goal] = &goals[..] else { return None };
        let (family, to_goal, to_start): (&F, &H, &H) = (
            family.downcast_ref()?,
            self.to_goal.downcast_ref::<F, H>()?,
            self.to_start.downcast_ref::<F, H>()?,
        );
        let AnyDomain { prunes_cycles, counts_moves, .. } = self.domain(self.claims);
        let has_costs_of_1: bool = family.has_unit_costs() && family.unit().one() == 1;
        if prunes_cycles
            || self.prunes_nothing
            || counts_moves && !has_costs_of_1
            || self.tracer.is_some()
        {
            return None;
        }
        let [start, goal]: [F::State; 2] = [start, goal].map(|end| end.get::<F::State>().clone());
        let domain: F::Domain = family.domain(&start);
        let route = Route::new(&domain, start.clone(), goal.clone(), to_goal, to_start);
        let is_goal = |state: &F::State| family.is_goal(state, &route.goal);
        let problem = self.problem(&domain, [start, goal], &is_goal);
        let found = search.search(&problem, &route, &self.workers, budget);
        Some(found.map(|path| path.moves.into_iter().map(to_word).collect()))
    }

    /// The names and the cost of a search's moves, if they are legal and end at the goal.
    pub(crate) fn replay(&self, moves: &[Word]) -> Option<Path<String>> {
        let FamilyInstance { family, start, goals, .. } = self.instance;
        goals.iter().find_map(|goal| family.erased().name_moves(start, goal, moves))
    }

    /// Up to `most` of the paths that cost `shortest` and pass no state twice.
    pub(crate) fn shortest_paths(
        &self,
        shortest: Cost,
        most: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Vec<Word>>, Stop> {
        let (FamilyInstance { family, start, .. }, goal) = (self.instance, self.instance.goal());
        let mut domain: AnyDomain = family.erased().domain(start);
        // A map has far too many paths within a cost to try them all, so the true costs are found first.
        let is_goal = |state: &AnyState| self.instance.is_goal(state);
        let ends = || [start, goal].map(AnyState::clone);
        let problem = self.problem(&domain, ends(), &is_goal);
        let remaining = remaining_costs(&problem, self.to_goal, shortest, budget)?;
        domain.prunes_cycles = domain.least_cost() == 0;
        every_path(&self.problem(&domain, ends(), &is_goal), &remaining, shortest, most, budget)
    }
}

impl View<AnyState> for FamilyProblem<'_> {
    fn report(
        &self,
        parent: Option<u64>,
        is_backward: bool,
        nodes: &dyn Fn() -> Vec<(AnyState, Cost)>,
    ) -> u64 {
        let estimate: &Estimate = if is_backward { self.to_start } else { self.to_goal };
        // A search that counts moves has 1 for each, which is shown as the cost that users read as 1.
        let scale: Cost =
            if self.claims.needs_unit_costs { self.instance.family.unit().one() } else { 1 };
        let visit = |(at, g): (AnyState, Cost)| {
            let state = State::Text(self.instance.family.show(&at));
            Visit::new(state, g.saturating_mul(scale), estimate.evaluate(&at).0)
        };
        self.tracer.map_or(0, |it| {
            it.report(parent, is_backward, scale, || nodes().into_iter().map(visit).collect())
        })
    }
}
