//! Maps specs to algorithms, heuristics and domains.

use std::path::PathBuf;
use std::sync::Arc;

use puzzle_core::{Board, Cost, GoalPattern, Metric, Quality, Unit, UnknownName};
use puzzle_heuristics::internal::FromFn;
use puzzle_heuristics::{AnyHeuristic, Tables};

use super::engine::{BothWays, Engine, OneWay};
use super::{Guide, defaults};
use crate::SolveError;
use crate::domains::{AnyFamily, Family};
use crate::registry::{About, Entries, Parameters, Spec, SpecError};
use crate::{Algorithm, Bidirectional, Claims};

type MakeEngine = dyn Fn(&Parameters<'_>) -> Box<dyn Engine> + Send + Sync;
type MakeGuide = dyn Fn(&Parameters<'_>, &Target<'_>) -> Result<Guide, SolveError> + Send + Sync;

type OpenFamily = dyn Fn(Spec, &Parameters<'_>) -> Result<AnyFamily, String> + Send + Sync;

/// A family's heuristics, and the function that opens it.
struct FamilyEntry(Vec<About>, Box<OpenFamily>);

/// The algorithms, heuristics and domains that specs can name. The default holds the built-in algorithms,
/// and the heuristics for sliding tiles.
///
/// An entry takes the place of an earlier one of the same name.
#[derive(Clone)]
pub struct Registry {
    pub(super) algorithms: Entries<MakeEngine>,
    pub(super) heuristics: Entries<MakeGuide>,
    families: Entries<FamilyEntry>,
    /// The domain that heuristics are for, unless that is tiles.
    domain: Option<AnyFamily>,
}

/// What a heuristic is built for.
#[non_exhaustive]
pub struct Target<'a> {
    /// The board to estimate the distance to: the goal, or the start for a backward search.
    pub board: &'a Board,
    /// The same with its open cells. Only a heuristic that [says so](About::with_open_cells) gets any.
    pub pattern: &'a GoalPattern,
    /// What moves cost.
    pub metric: Metric,
    /// Where pattern databases are kept.
    pub tables: &'a Tables,
    registry: &'a Registry,
}

impl Target<'_> {
    /// Another heuristic of the registry for the same target, to build on. It estimates in the
    /// target's metric, so one that is made of it [says so](About::in_any_metric).
    pub fn heuristic(&self, spec: &Spec) -> Result<AnyHeuristic, SolveError> {
        Ok(self.registry.guide_for(spec, self.pattern, self.metric, self.tables)?.heuristic)
    }
}

impl Registry {
    pub(super) fn empty() -> Self {
        Registry {
            algorithms: Entries::of("algorithm"),
            heuristics: Entries::of("heuristic"),
            families: Entries::of("domain"),
            domain: None,
        }
    }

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

    pub(super) fn add_engine<E: Engine + 'static>(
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

    /// Adds a heuristic to the [domain](Registry::in_domain) that it is for, unless that is tiles. It is one
    /// function from the texts of states and of their goal to the states' estimates, in the domain's
    /// [unit](AnyFamily::unit). A backward search gets 0 in its place.
    #[doc(hidden)]
    pub fn add_text_estimate(
        &mut self,
        about: About,
        quality: Quality,
        estimate: impl Fn(&[String], &String) -> Vec<Cost> + Send + Sync + 'static,
    ) {
        self.domain =
            self.domain.as_ref().map(|it| it.with_estimate(about, (quality, Arc::new(estimate))));
    }

    /// Whether a heuristic of its domain has that name.
    #[doc(hidden)]
    pub fn has_heuristic(&self, name: &str) -> bool {
        let spec = Spec { name: name.to_owned(), values: Vec::new() };
        let in_tiles = || self.heuristics.find(&spec).is_ok();
        spec.is_auto()
            || self.domain.as_ref().map_or_else(in_tiles, |it| it.heuristics().find(&spec).is_ok())
    }

    /// Adds a domain. `open` makes the family from a spec's parameters, or says what is wrong with them
    /// or with the files that they name.
    pub fn add_family<F: Family>(
        &mut self,
        about: About,
        open: impl Fn(&Parameters<'_>) -> Result<F, String> + Send + Sync + 'static,
    ) {
        let open = move |spec, parameters: &Parameters<'_>| {
            Ok(AnyFamily::new(open(parameters)?, spec, parameters))
        };
        self.families
            .add(about, Arc::new(FamilyEntry(AnyFamily::heuristics_of::<F>(), Box::new(open))));
    }

    /// The domains apart from `tiles`, each with its heuristics.
    pub fn families(&self) -> impl Iterator<Item = (&About, &[About])> {
        self.families.iter().map(|(about, entry)| (about, &entry.0[..]))
    }

    /// The same registry for the domain that `spec` names, which it opens. Heuristics are then those of
    /// that domain, and a [`Solver`](super::Solver) solves its [problems](super::Solver::solve_instance).
    pub fn in_domain(self, spec: &Spec) -> Result<Self, SolveError> {
        let Some(about) = self.find_domain(spec.name())? else {
            About::new("tiles", "").read(spec)?;
            return Ok(Self { domain: None, ..self });
        };
        let (parameters, entry) = (about.read(spec)?, &self.families.find(spec)?.1);
        let spec = Spec { name: about.name.to_owned(), ..spec.clone() };
        Ok(Self { domain: Some(entry.1(spec, &parameters).map_err(SolveError::Input)?), ..self })
    }

    /// The domain of that name or alias, or `None` for `tiles`.
    #[doc(hidden)]
    pub fn find_domain(&self, name: &str) -> Result<Option<&About>, SpecError> {
        let names = self
            .families
            .descriptions()
            .flat_map(|it| [Some(it.name), it.alias].map(|name| Some((name?, Some(it)))));
        Ok(UnknownName::choose(
            "domain",
            name,
            [("tiles", None)].into_iter().chain(names.flatten()),
        )?)
    }

    /// The domain that it is [for](Registry::in_domain), unless that is tiles.
    pub fn domain(&self) -> Option<&AnyFamily> {
        self.domain.as_ref()
    }

    /// The cost that users of its domain read as 1.
    pub fn unit(&self) -> Unit {
        self.domain.as_ref().map_or(Unit::WHOLE, AnyFamily::unit)
    }

    /// The entries that a variant is made of, and its domain unless that is tiles. With each come the files
    /// that it reads, apart from those of the [domain](AnyFamily::files).
    pub fn entries_of(&self, algorithm: &Spec, heuristic: &Spec) -> Vec<(&About, Vec<PathBuf>)> {
        let mut entries = self.algorithms.used_by(algorithm);
        match &self.domain {
            Some(family) => {
                entries.extend(family.heuristics().used_by(heuristic));
                entries.extend(self.families.find(family.spec()).map(|it| (&it.0, Vec::new())));
            }
            None => entries.extend(self.heuristics.used_by(heuristic)),
        }
        entries
    }

    /// The files that a variant and its domain read.
    pub fn files(&self, algorithm: &Spec, heuristic: &Spec) -> Vec<PathBuf> {
        let own = self.domain.iter().flat_map(AnyFamily::files).map(|(_, path)| path.clone());
        own.chain(self.entries_of(algorithm, heuristic).into_iter().flat_map(|it| it.1)).collect()
    }

    /// Whether the algorithm that `spec` names can search other domains than tiles.
    #[doc(hidden)]
    pub fn serves_any_domain(&self, spec: &Spec) -> Result<bool, SpecError> {
        Ok(self.engine(spec)?.for_any_domain().is_some())
    }

    /// The algorithms, apart from `auto`.
    pub fn algorithms(&self) -> impl Iterator<Item = &About> {
        self.algorithms.descriptions()
    }

    /// The heuristics for tiles, apart from `auto`.
    pub fn heuristics(&self) -> impl Iterator<Item = &About> {
        self.heuristics.descriptions()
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
        self.guide_for(spec, &board.into(), metric, tables)
    }

    /// The same for a goal that may have open cells.
    pub fn guide_for(
        &self,
        spec: &Spec,
        pattern: &GoalPattern,
        metric: Metric,
        tables: &Tables,
    ) -> Result<Guide, SolveError> {
        if spec.is_auto() {
            let usual: Spec = defaults::usual_heuristic(pattern, metric).parse()?;
            return self.guide_for(&usual, pattern, metric, tables);
        }
        let ((about, make), board) = (self.heuristics.find(spec)?, pattern.example());
        if pattern.whole().is_none() && !about.knows_open_cells {
            return Err(SolveError::Unsuited(format!(
                "`{}` needs a whole goal; `manhattan`, `linear-conflict` and `partial-pdb` take open cells",
                about.name
            )));
        }
        let target = Target { board, pattern, metric, tables, registry: self };
        let guide = make(&about.read(spec)?, &target)?;
        let counts_tiles = metric == Metric::Multi && !about.knows_metrics;
        Ok(if counts_tiles { guide.heuristic.per_run(board.size()).into() } else { guide })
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
        match &self.domain {
            Some(family) => family.heuristics().check_nested(spec),
            None => self.heuristics.check_nested(spec),
        }
    }
}
