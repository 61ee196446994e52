//! A family that has been opened with its parameters, behind a pointer.

use std::any::Any;
use std::path::PathBuf;
use std::sync::Arc;

use puzzle_core::{Cost, Heuristic, Unit};
use puzzle_heuristics::Tables;

use super::any_state::{AnyState, Word};
use super::erased_family::ErasedFamily;
use super::estimate::Estimate;
use super::{Aim, FLOODED, Family, Marks, Network};
use crate::check::{Check, Tester};
use crate::{Parameters, SolveError, Spec, SpecError, State};

/// `check` tests this many of the states nearest to the goal, or fewer where each has many moves.
const NEAR: usize = 8_000_000;

/// A [`Family`] with its parameters, such as the grid of one map. It is cheap to clone.
#[derive(Clone)]
pub struct AnyFamily(Arc<Opened>);

struct Opened {
    family: Box<dyn ErasedFamily>,
    spec: Spec,
    files: Vec<(&'static str, PathBuf)>,
}

impl AnyFamily {
    pub(crate) fn new(family: impl Family, spec: Spec, parameters: &Parameters<'_>) -> Self {
        Self(Arc::new(Opened { family: Box::new(family), spec, files: parameters.paths() }))
    }

    /// The spec that it was opened with.
    pub fn spec(&self) -> &Spec {
        &self.0.spec
    }

    /// The files that it was read from, each with its key in the spec.
    pub fn files(&self) -> &[(&'static str, PathBuf)] {
        &self.0.files
    }

    /// The cost that users read as 1.
    pub fn unit(&self) -> Unit {
        self.erased().unit()
    }

    /// Its [warnings](Family::take_warnings) since it was last asked.
    pub fn take_warnings(&self) -> Vec<String> {
        self.erased().take_warnings()
    }

    /// Its [map](Family::map), if it has one.
    pub fn map(&self) -> Option<Vec<String>> {
        self.erased().map()
    }

    /// Its [network](Family::network), if it has one.
    pub fn network(&self) -> Option<Network> {
        self.erased().network()
    }

    /// What its file [marks](Family::marks).
    pub fn marks(&self) -> Marks {
        self.erased().marks()
    }

    /// Tests the heuristic that `build` makes for `goal`: on the states that a `start` can reach, or else
    /// on those nearest to the goal.
    pub(crate) fn check(
        &self,
        start: Option<&str>,
        goal: &str,
        tables: &Tables,
        build: impl FnOnce(&Aim<'_, AnyState>) -> Result<Estimate, SolveError>,
    ) -> Result<Check, SolveError> {
        let read = |text: &str| self.erased().read(text).map_err(SolveError::Unsuited);
        let (start, goal): (Option<AnyState>, AnyState) =
            (start.map(read).transpose()?, read(goal)?);
        let heuristic: Estimate = build(&Aim { target: &goal, is_backward: false, tables })?;
        let domain = self.erased().domain(&goal);
        let updates = |state: &AnyState, step: Word, child: &AnyState| -> [Cost; 2] {
            [heuristic.evaluate(state).0, heuristic.estimate_by_update(state, step, child)]
        };
        let show = |state: &AnyState| State::Text(self.show(state));
        let mut tester = Tester::new(&domain, &heuristic, &updates, &show);
        let sums = if let Some(start) = start {
            let is_goal = |state: &AnyState| self.erased().is_goal(state, &goal);
            let why: &str = "no goal was found from that start, so no distance is known";
            tester.around(start, is_goal, FLOODED).ok_or(SolveError::Unsuited(why.to_owned()))?
        } else {
            let refusal = |why| SolveError::Unsuited(format!("{why}, so the test needs a start"));
            self.check_backward(&goal).map_err(refusal)?;
            let moves: usize = domain.all_moves(&goal).count();
            let is_listed: bool = puzzle_core::Domain::rank(&domain, &goal).is_some();
            let most: usize = if is_listed { NEAR / 8 } else { NEAR / (moves * moves / 8).max(8) };
            tester.outwards(goal.clone(), most)
        };
        Ok(tester.finish(&sums, &self.erased().sample(&goal)))
    }

    /// Fails if no search can start from that goal.
    pub(crate) fn check_backward(&self, goal: &AnyState) -> Result<(), &'static str> {
        match (self.erased().is_test(goal), self.erased().has_reverse()) {
            (true, _) => Err("the goal is a test and not one state"),
            (_, false) => Err("the domain has no predecessors"),
            _ => Ok(()),
        }
    }

    pub(crate) fn begin_search(&self) {
        self.erased().begin_search();
    }

    pub(crate) fn memory_in_use(&self) -> u64 {
        self.erased().memory_in_use()
    }

    /// The specs that `auto` stands for: the algorithm, and the heuristic.
    pub(crate) fn usual(&self) -> Result<[Spec; 2], SpecError> {
        let [algorithm, heuristic] = self.erased().usual();
        Ok([algorithm.parse()?, heuristic.parse()?])
    }

    pub(crate) fn has_unit_costs(&self) -> bool {
        self.erased().has_unit_costs()
    }

    pub(crate) fn show(&self, state: &AnyState) -> String {
        self.erased().show(state)
    }

    /// The family itself, if it has that type.
    pub(crate) fn downcast_ref<F: Family>(&self) -> Option<&F> {
        (self.erased() as &dyn Any).downcast_ref()
    }

    pub(super) fn erased(&self) -> &dyn ErasedFamily {
        &*self.0.family
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
