//! Maps specs to algorithms and heuristics.

mod about;
mod algorithms;
mod heuristics;
mod parameter;
mod spec;

use std::sync::Arc;

use puzzle_core::{Board, Cost, Metric, Quality, UnknownName};
use puzzle_heuristics::internal::FromFn;
use puzzle_heuristics::internal::pdb::Recipe;
use puzzle_heuristics::{AnyHeuristic, Tables};

pub use about::About;
pub(super) use heuristics::manhattan;
pub use parameter::{Parameter, Parameters};
pub use spec::{Spec, SpecError};

use super::engine::{BothWays, Engine, OneWay};
use super::{Guide, SolveError, auto};
use crate::{Algorithm, Bidirectional, Claims};

type MakeEngine = dyn Fn(&Parameters<'_>) -> Box<dyn Engine> + Send + Sync;
type MakeGuide = dyn Fn(&Parameters<'_>, &Target<'_>) -> Result<Guide, SolveError> + Send + Sync;

/// The algorithms and heuristics that specs can name. The default holds the built-in ones.
///
/// An entry takes the place of an earlier one of the same name.
#[derive(Clone)]
pub struct Registry {
    algorithms: Entries<MakeEngine>,
    heuristics: Entries<MakeGuide>,
}

/// What a heuristic is built for.
#[non_exhaustive]
pub struct Target<'a> {
    /// The board to estimate the distance to: the goal, or the start for a backward search.
    pub board: &'a Board,
    /// What moves cost.
    pub metric: Metric,
    tables: &'a Tables,
    registry: &'a Registry,
}

impl Target<'_> {
    /// Another heuristic of the registry for the same target, to build on. It estimates in the
    /// target's metric, so one that is made of it [says so](About::in_any_metric).
    pub fn heuristic(&self, spec: &Spec) -> Result<AnyHeuristic, SolveError> {
        Ok(self.registry.guide(spec, self.board, self.metric, self.tables)?.heuristic)
    }
}

impl Default for Registry {
    fn default() -> Self {
        let mut registry =
            Registry { algorithms: Entries::of("algorithm"), heuristics: Entries::of("heuristic") };
        algorithms::register(&mut registry);
        heuristics::register(&mut registry);
        registry
    }
}

impl Registry {
    /// Adds an algorithm, which `make` configures from a spec's parameters.
    pub fn add_algorithm<A: Algorithm + Send + Sync + 'static>(
        &mut self,
        about: About,
        make: impl Fn(&Parameters<'_>) -> A + Send + Sync + 'static,
    ) {
        self.add_engine(about, move |parameters| OneWay(make(parameters)));
    }

    /// Adds an algorithm that searches from both ends.
    pub fn add_bidirectional<A: Bidirectional + Send + Sync + 'static>(
        &mut self,
        about: About,
        make: impl Fn(&Parameters<'_>) -> A + Send + Sync + 'static,
    ) {
        self.add_engine(about, move |parameters| BothWays(make(parameters)));
    }

    fn add_engine<E: Engine + 'static>(
        &mut self,
        about: About,
        make: impl Fn(&Parameters<'_>) -> E + Send + Sync + 'static,
    ) {
        self.algorithms.add(about, Arc::new(move |parameters| Box::new(make(parameters))));
    }

    /// Adds a heuristic, which `make` builds for each target.
    pub fn add_heuristic(
        &mut self,
        about: About,
        make: impl Fn(&Parameters<'_>, &Target<'_>) -> Result<Guide, SolveError> + Send + Sync + 'static,
    ) {
        self.heuristics.add(about, Arc::new(make));
    }

    /// Adds a heuristic that is one function from a board and its goal to a number of single moves.
    pub fn add_estimate(
        &mut self,
        about: About,
        quality: Quality,
        estimate: impl Fn(&Board, &Board) -> Cost + Clone + Send + Sync + 'static,
    ) {
        self.add_heuristic(about, move |_, to| {
            Ok(AnyHeuristic::new(FromFn::new(to.board, quality, estimate.clone())).into())
        });
    }

    /// The algorithms, apart from `auto`.
    pub fn algorithms(&self) -> impl Iterator<Item = &About> {
        self.algorithms.entries.iter().map(|(about, _)| about)
    }

    /// The heuristics, apart from `auto`.
    pub fn heuristics(&self) -> impl Iterator<Item = &About> {
        self.heuristics.entries.iter().map(|(about, _)| about)
    }

    /// What the algorithm that `spec` names promises and needs.
    pub fn claims(&self, spec: &Spec) -> Result<Claims, SpecError> {
        Ok(self.engine(spec)?.claims())
    }

    /// Builds the heuristic that `spec` names. `auto` is the one that a named algorithm would get.
    pub fn guide(
        &self,
        spec: &Spec,
        board: &Board,
        metric: Metric,
        tables: &Tables,
    ) -> Result<Guide, SolveError> {
        if spec.is_auto() {
            return self.guide(
                &auto::usual_heuristic(board, metric).parse()?,
                board,
                metric,
                tables,
            );
        }
        let (about, make) = self.heuristics.find(spec)?;
        let guide = make(&about.read(spec)?, &Target { board, metric, tables, registry: self })?;
        let counts_tiles = metric == Metric::Multi && !about.knows_metrics;
        Ok(if counts_tiles { guide.heuristic.per_run(board.size()).into() } else { guide })
    }

    /// The pattern databases that a `pdb` spec asks for.
    #[doc(hidden)]
    pub fn recipe(&self, spec: &Spec) -> Result<Recipe, SolveError> {
        match self.heuristics.find(spec)? {
            (about, _) if about.name == "pdb" => heuristics::recipe(&about.read(spec)?),
            _ => Err(SolveError::Unsuited(format!("`{spec}` has no tables to store; `pdb` has"))),
        }
    }

    pub(super) fn engine(&self, spec: &Spec) -> Result<Box<dyn Engine>, SpecError> {
        let (about, make) = self.algorithms.find(spec)?;
        Ok(make(&about.read(spec)?))
    }

    /// Checks an algorithm's spec or `auto`, and gives it its entry's main name.
    #[doc(hidden)]
    pub fn check_algorithm(&self, spec: &Spec) -> Result<Spec, SpecError> {
        self.algorithms.check(spec, |_| Ok(()))
    }

    /// The same for a heuristic.
    #[doc(hidden)]
    pub fn check_heuristic(&self, spec: &Spec) -> Result<Spec, SpecError> {
        self.heuristics.check(spec, |part| {
            self.heuristics.find(part)?;
            self.check_heuristic(part).map(drop)
        })
    }
}

struct Entries<F: ?Sized> {
    kind: &'static str,
    entries: Vec<(About, Arc<F>)>,
}

impl<F: ?Sized> Clone for Entries<F> {
    fn clone(&self) -> Self {
        Self { kind: self.kind, entries: self.entries.clone() }
    }
}

impl<F: ?Sized> Entries<F> {
    fn of(kind: &'static str) -> Self {
        Self { kind, entries: Vec::new() }
    }

    fn add(&mut self, about: About, make: Arc<F>) {
        self.entries.retain(|(earlier, _)| earlier.name != about.name);
        self.entries.push((about, make));
    }

    fn find(&self, spec: &Spec) -> Result<&(About, Arc<F>), SpecError> {
        let names = self.entries.iter().map(|entry| (entry.0.name, entry));
        let aliases = self.entries.iter().filter_map(|entry| Some((entry.0.alias?, entry)));
        Ok(UnknownName::choose(self.kind, spec.name(), names.chain(aliases))?)
    }

    fn check(
        &self,
        spec: &Spec,
        check_part: impl Fn(&Spec) -> Result<(), SpecError>,
    ) -> Result<Spec, SpecError> {
        let auto = About::new("auto", "");
        let about = if spec.is_auto() { &auto } else { &self.find(spec)?.0 };
        about.read(spec)?.parts()?.iter().try_for_each(check_part)?;
        Ok(Spec { name: about.name.to_owned(), ..spec.clone() })
    }
}
