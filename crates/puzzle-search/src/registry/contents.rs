//! What a registry holds, and the questions that concern all of it.

use std::any::TypeId;
use std::path::PathBuf;
use std::sync::Arc;

use puzzle_core::{Board, GoalPattern, Metric};
use puzzle_heuristics::Tables;

use crate::SolveError;
use crate::domains::{Aim, AnyFamily, AnyState, Estimate};
use crate::spec::{About, Entries, Parameters, Spec, SpecError};
use crate::variant::{AnyAlgorithm, Guide, Specialization};

/// The algorithms, heuristics and domains that specs can name. The default holds the built-in algorithms,
/// and the heuristics for sliding tiles.
///
/// An entry takes the place of an earlier one of the same name.
#[derive(Clone)]
pub struct Registry {
    pub(super) algorithms: Entries<MakeAlgorithm>,
    pub(super) specializations: Vec<Specialization>,
    /// The heuristics for tiles.
    pub(super) heuristics: Entries<MakeGuide>,
    pub(super) families: Entries<FamilyEntry>,
    pub(super) added_heuristics: Vec<AddedHeuristic>,
    /// The domain that it is for, unless that is tiles.
    pub(super) domain: Option<AnyFamily>,
    /// The heuristics of that domain.
    pub(super) estimates: Entries<MakeEstimate>,
}

pub(super) type MakeAlgorithm = dyn Fn(&Parameters<'_>) -> AnyAlgorithm + Send + Sync;

pub(super) type MakeGuide =
    dyn Fn(&Parameters<'_>, &Target<'_>) -> Result<Guide, SolveError> + Send + Sync;

pub(super) type MakeEstimate = dyn Fn(&Registry, &Parameters<'_>, &Aim<'_, AnyState>) -> Result<Estimate, SolveError>
    + Send
    + Sync;

/// What a heuristic for tiles is built for.
#[non_exhaustive]
pub struct Target<'a> {
    /// The board to estimate the distance to: the goal, or the start for a backward search.
    pub board: &'a Board,
    /// That board with its open cells. Only a heuristic that [says so](About::with_open_cells) gets any.
    pub pattern: &'a GoalPattern,
    /// What moves cost.
    pub metric: Metric,
    /// Where pattern databases are kept.
    pub tables: &'a Tables,
    pub(super) registry: &'a Registry,
}

pub(super) type Open = dyn Fn(Spec, &Parameters<'_>) -> Result<AnyFamily, String> + Send + Sync;

pub(super) struct FamilyEntry {
    pub(super) family: TypeId,
    pub(super) heuristics: Entries<MakeEstimate>,
    pub(super) open: Box<Open>,
}

/// A heuristic for the family of that type, which may be registered before it or after it.
pub(super) type AddedHeuristic = (TypeId, About, Arc<MakeEstimate>);

impl Registry {
    /// Checks an algorithm's spec or `auto`, and gives it its entry's main name.
    pub fn canonical_algorithm(&self, spec: &Spec) -> Result<Spec, SpecError> {
        self.algorithms.check(spec)
    }

    /// Checks the spec of a heuristic of its domain or `auto`, and gives it its entry's main name.
    pub fn canonical_heuristic(&self, spec: &Spec) -> Result<Spec, SpecError> {
        match &self.domain {
            Some(_) => self.estimates.check(spec),
            None => self.heuristics.check(spec),
        }
    }

    /// Whether that is `auto`, or the name or the alias of a heuristic of its domain.
    pub fn has_heuristic(&self, name: &str) -> bool {
        let is_called = |about: &About| about.name == name || about.alias == Some(name);
        name == "auto"
            || match &self.domain {
                Some(_) => self.estimates.descriptions().any(is_called),
                None => self.heuristics.descriptions().any(is_called),
            }
    }

    /// The entries that a variant is made of, and its domain unless that is tiles. With each come the files
    /// that it reads, apart from those of the [domain](AnyFamily::files).
    pub fn entries_of(&self, algorithm: &Spec, heuristic: &Spec) -> Vec<(&About, Vec<PathBuf>)> {
        let mut entries = self.algorithms.used_by(algorithm);
        match &self.domain {
            Some(family) => {
                entries.extend(self.estimates.used_by(heuristic));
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
}
