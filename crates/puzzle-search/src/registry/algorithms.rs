//! The registry's algorithms.

use std::sync::Arc;

use puzzle_core::Move;
use puzzle_core::tiles::Pruning;
use puzzle_heuristics::TileHeuristic;

use super::contents::{MakeAlgorithm, Registry};
use crate::spec::{About, Parameter, Parameters, Spec, SpecError};
use crate::tiles::{TileAlgorithm, TileProblem};
use crate::traits::OneWay;
use crate::variant::{AnyAlgorithm, End, Specialization};
use crate::{Algorithm, Bidirectional, Budget, Claims, Guarantee, Stop};

impl Registry {
    /// Adds an algorithm, which `make` configures from a spec's parameters.
    ///
    /// Its [claims](Algorithm::claims) may earn it two more parameters for boards. One that bounds its
    /// solutions and is [depth first](Claims::depth_first) gets `prune`. One that searches
    /// [in subtrees](Claims::in_subtrees) gets `from`.
    pub fn add_algorithm<A: Algorithm + Send + Sync + 'static>(
        &mut self,
        about: About,
        make: impl Fn(&Parameters<'_>) -> A + Send + Sync + 'static,
    ) {
        self.add_with_parameters(
            about,
            Box::new(move |parameters| AnyAlgorithm::one_way(make(parameters))),
        );
    }

    /// Adds an algorithm that searches from both ends.
    pub fn add_bidirectional<A: Bidirectional + Send + Sync + 'static>(
        &mut self,
        about: About,
        make: impl Fn(&Parameters<'_>) -> A + Send + Sync + 'static,
    ) {
        self.algorithms
            .add(about, Arc::new(move |parameters| AnyAlgorithm::both_ways(make(parameters))));
    }

    /// Adds an algorithm that is written for sliding tiles alone.
    pub fn add_tile_algorithm<A: TileAlgorithm + Send + Sync + 'static>(
        &mut self,
        about: About,
        make: impl Fn(&Parameters<'_>) -> A + Send + Sync + 'static,
    ) {
        self.algorithms
            .add(about, Arc::new(move |parameters| AnyAlgorithm::for_tiles(make(parameters))));
    }

    /// Compiles the algorithm `A` for the heuristic `H`, which it otherwise calls through a pointer. The
    /// copy serves boards of up to 25 cells in the single metric. It pays for a search that takes only a few
    /// nanoseconds a node, as a depth-first one does.
    pub fn specialize<A: Algorithm + 'static, H: TileHeuristic>(&mut self) {
        self.specializations.push(Specialization::on_slides::<A, H>());
    }

    /// Lets `search` take the place of the algorithm `A` with the heuristic `H`, or with any heuristic if
    /// `H` is `AnyHeuristic`. It must make the same search, and returns `None` for a problem that it is not
    /// [written for](TileProblem::suits).
    pub fn specialize_with<A: Algorithm + 'static, H: 'static>(
        &mut self,
        search: impl Fn(&A, &H, &TileProblem<'_>, &mut Budget<'_>) -> Option<Result<Vec<Move>, Stop>>
        + Send
        + Sync
        + 'static,
    ) {
        self.specializations.push(Specialization::custom(
            move |OneWay(algorithm), heuristic, problem, budget| {
                search(algorithm, heuristic, problem, budget)
            },
        ));
    }

    /// The algorithms, apart from `auto`.
    pub fn algorithms(&self) -> impl Iterator<Item = &About> {
        self.algorithms.descriptions()
    }

    /// What the algorithm that `spec` names promises and needs.
    pub fn claims(&self, spec: &Spec) -> Result<Claims, SpecError> {
        Ok(self.algorithm(spec)?.claims)
    }

    pub(crate) fn algorithm(&self, spec: &Spec) -> Result<AnyAlgorithm, SpecError> {
        let (about, make) = self.algorithms.find(spec)?;
        Ok(make(&about.read(spec)?).with_specializations(&self.specializations))
    }

    /// Adds an algorithm with the parameters that its claims earn, unless it has some of the same names.
    fn add_with_parameters(&mut self, mut about: About, make: Box<MakeAlgorithm>) {
        let usual = about.bare().and_then(|spec| Some(make(&about.read(&spec).ok()?).claims));
        let claims: Claims = usual.unwrap_or(Claims::new(Guarantee::Solution));
        let mut offer = |is_earned: bool, parameter: Parameter| -> bool {
            let is_offered: bool =
                is_earned && about.parameters.iter().all(|own| own.key != parameter.key);
            about
                .parameters
                .extend(is_offered.then_some(Parameter { is_for_tiles: true, ..parameter }));
            is_offered
        };
        let has_prune: bool = offer(
            claims.stores_only_path && claims.guarantee != Guarantee::Solution,
            Parameter::choice(
                "prune",
                &["parent", "automaton"],
                "skip the move back, or all redundant ones",
            ),
        );
        let has_from: bool = offer(
            claims.has_subtrees,
            Parameter::choice("from", &["start", "goal", "cheaper"], "the end to search from"),
        );
        let make = move |parameters: &Parameters<'_>| {
            let mut algorithm: AnyAlgorithm = make(parameters);
            if has_prune && parameters.choice("prune") == "automaton" {
                algorithm.pruning = Pruning::Automaton;
            }
            algorithm.from = match has_from.then(|| parameters.choice("from")) {
                Some("goal") => End::Goal,
                Some("cheaper") => End::Cheaper,
                _ => End::Start,
            };
            algorithm
        };
        self.algorithms.add(about, Arc::new(make));
    }
}
