//! An algorithm with its type hidden.

use std::any::Any;

use puzzle_core::tiles::Pruning;
use puzzle_core::{Cost, Move};

use super::copies::{Copies, ForTiles};
use super::{Guide, Specialization};
use crate::domains::{FamilyProblem, Word};
use crate::tiles::{TileAlgorithm, TileProblem};
use crate::toolkit::Precedence;
use crate::traits::{BothWays, OneWay};
use crate::{Algorithm, Bidirectional, Budget, Claims, Stop};

/// The end of a board's problem that a search starts from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    Start,
    Goal,
    /// The one that takes fewer nodes. It is the start if the heuristic may overestimate, or cannot be
    /// aimed at the start.
    Cheaper,
}

/// Any algorithm, as a spec has configured it.
pub(crate) struct AnyAlgorithm {
    copies: Box<dyn Copies>,
    specializations: Vec<Specialization>,
    pub(crate) claims: Claims,
    pub(crate) pruning: Pruning,
    pub(crate) from: End,
}

impl AnyAlgorithm {
    fn new(claims: Claims, copies: Box<dyn Copies>) -> Self {
        Self {
            copies,
            specializations: Vec::new(),
            claims,
            pruning: Pruning::Parent,
            from: End::Start,
        }
    }

    pub(crate) fn one_way(algorithm: impl Algorithm + Send + Sync + 'static) -> Self {
        Self::new(algorithm.claims(), Box::new(OneWay(algorithm)))
    }

    pub(crate) fn both_ways(algorithm: impl Bidirectional + Send + Sync + 'static) -> Self {
        Self::new(
            Claims { is_bidirectional: true, ..algorithm.claims() },
            Box::new(BothWays(algorithm)),
        )
    }

    pub(crate) fn for_tiles(algorithm: impl TileAlgorithm + Send + Sync + 'static) -> Self {
        Self::new(
            Claims { is_for_tiles: true, ..algorithm.claims() },
            Box::new(ForTiles(algorithm)),
        )
    }

    /// Takes those of `all` the specializations that are for this algorithm. The newest is tried first.
    pub(crate) fn with_specializations(mut self, all: &[Specialization]) -> Self {
        self.specializations =
            all.iter().rev().filter(|it| it.is_for(self.as_any())).cloned().collect();
        self
    }

    fn as_any(&self) -> &dyn Any {
        &*self.copies
    }

    pub(crate) fn precedence(&self, g: Cost, h: Cost) -> Precedence {
        self.copies.precedence(g, h)
    }

    /// Whether it searches from the goal, or may.
    pub(crate) fn may_go_backward(&self) -> bool {
        self.claims.is_bidirectional || self.from != End::Start
    }

    /// Whether it can search other domains than tiles.
    pub(crate) fn serves_any_domain(&self) -> bool {
        !self.claims.is_for_tiles && self.pruning == Pruning::Parent && self.from == End::Start
    }

    /// Searches a board from its start. `guide` is the one whose heuristic aims at the goal.
    pub(crate) fn search_tiles(
        &self,
        problem: &TileProblem<'_>,
        guide: &Guide,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Move>, Stop> {
        let mut all = self.specializations.iter().chain(&guide.specialization);
        match all.find_map(|it| it.search_tiles(self.as_any(), problem, budget)) {
            Some(end) => budget.ended_specialized(end),
            None => self.copies.search_tiles(problem, budget),
        }
    }

    /// Searches a problem of another domain.
    pub(crate) fn search_family(
        &self,
        problem: &FamilyProblem<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Word>, Stop> {
        match self
            .specializations
            .iter()
            .find_map(|it| it.search_family(self.as_any(), problem, budget))
        {
            Some(end) => budget.ended_specialized(end),
            None => self.copies.search_family(problem, budget),
        }
    }
}
