//! The two shapes that a search algorithm can have.

use puzzle_core::{Cost, Domain, Heuristic, Quality, Reversible};

use crate::parallel::Workers;
use crate::toolkit::{
    Budget, Claims, Counters, Details, Guarantee, Limits, Path, Precedence, Problem, Route, Stop,
};

/// A search from the start.
pub trait Algorithm {
    /// What it promises and needs. By default: some solution.
    fn claims(&self) -> Claims {
        Claims::new(Guarantee::Solution)
    }

    /// Searches, and reports its work and what it proves to `budget`.
    fn search<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop>;

    /// For a trace: where a node with this g and h stands among those that wait.
    fn precedence(&self, _g: Cost, _h: Cost) -> Precedence {
        if self.claims().stores_only_path { Precedence::Path } else { Precedence::Unknown }
    }

    /// Searches with threads that it may use. A [`Solver`](crate::Solver) calls this one.
    /// By default, it leaves them idle.
    fn search_with<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        _workers: &Workers<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        self.search(problem, heuristic, budget)
    }

    /// Searches on one thread within `limits`.
    fn solve<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        limits: Limits,
    ) -> Outcome<D::Move> {
        let mut budget = Budget::new(limits);
        let path = self.search(problem, heuristic, &mut budget);
        Outcome::new(path, &budget, self.claims(), heuristic.quality())
    }
}

/// A search from both ends.
pub trait Bidirectional {
    /// What it promises and needs. By default: some solution.
    fn claims(&self) -> Claims {
        Claims::new(Guarantee::Solution)
    }

    /// Searches, and reports its work and what it proves to `budget`.
    fn search<D: Reversible, H: Heuristic<D>>(
        &self,
        route: &Route<'_, D, H>,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop>;

    /// Searches on one thread within `limits`.
    fn solve<D: Reversible, H: Heuristic<D>>(
        &self,
        route: &Route<'_, D, H>,
        limits: Limits,
    ) -> Outcome<D::Move> {
        let mut budget = Budget::new(limits);
        let path = self.search(route, &mut budget);
        let quality = route.to_goal.quality().min(route.to_start.quality());
        Outcome::new(path, &budget, self.claims(), quality)
    }
}

/// How a search ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome<M> {
    /// The solution, or why there is none.
    pub path: Result<Path<M>, Stop>,
    /// No solution costs less.
    pub lower_bound: Cost,
    /// The work done.
    pub counters: Counters,
    /// The counts that only some algorithms have.
    pub details: Details,
    /// What stopped a search that then returned its best solution so far.
    pub cut_short: Option<Stop>,
}

impl<M> Outcome<M> {
    /// An algorithm proves bounds on the assumption that its heuristic is good enough. If it is not, the
    /// bound is dropped here.
    fn new(
        path: Result<Path<M>, Stop>,
        budget: &Budget<'_>,
        claims: Claims,
        quality: Quality,
    ) -> Self {
        let lower_bound: Cost = if claims.hold_with(quality) { budget.bound() } else { 0 };
        let is_proof =
            |cost: &Cost| claims.guarantee == Guarantee::Shortest && *cost == lower_bound;
        let details = budget.details(path.as_ref().ok().map(|path| path.cost).filter(is_proof));
        Self {
            path,
            lower_bound,
            counters: budget.counters(),
            details,
            cut_short: budget.cut_short(),
        }
    }
}

/// A search of either shape, so that each domain needs only one way to call both.
pub(crate) trait EitherWay {
    fn precedence(&self, _g: Cost, _h: Cost) -> Precedence {
        Precedence::Unknown
    }

    /// Only a search from both ends needs the `route`, whose goal is always one state.
    fn search<D: Reversible, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        route: &Route<'_, D, H>,
        workers: &Workers<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop>;
}

pub(crate) struct OneWay<A>(pub(crate) A);

pub(crate) struct BothWays<A>(pub(crate) A);

impl<A: Algorithm> EitherWay for OneWay<A> {
    fn precedence(&self, g: Cost, h: Cost) -> Precedence {
        self.0.precedence(g, h)
    }

    fn search<D: Reversible, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        route: &Route<'_, D, H>,
        workers: &Workers<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        self.0.search_with(problem, route.to_goal, workers, budget)
    }
}

impl<A: Bidirectional> EitherWay for BothWays<A> {
    fn search<D: Reversible, H: Heuristic<D>>(
        &self,
        _: &Problem<'_, D>,
        route: &Route<'_, D, H>,
        _: &Workers<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        self.0.search(route, budget)
    }
}
