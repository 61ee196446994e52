//! A family that has been opened with its parameters, behind a pointer.

use std::path::PathBuf;
use std::sync::Arc;

use puzzle_core::{Cost, Unit};
use puzzle_heuristics::internal::Scale;

use super::any_state::{AnyState, Word};
use super::estimate::Estimate;
use super::on_text::{OnText, TextEstimate};
use super::typed::ErasedFamily;
use super::{Aim, Family};
use crate::check::{Check, Tester};
use crate::registry::Entries;
use crate::{About, Parameters, SolveError, Spec, SpecError};

/// `check` tests this many of the states nearest to the goal, or fewer where each has many moves.
const NEAR: usize = 8_000_000;

/// A [`Family`] with its parameters, such as the grid of one map. It is cheap to clone.
#[derive(Clone)]
pub struct AnyFamily(Arc<Opened>);

#[derive(Clone)]
struct Opened {
    family: Arc<dyn ErasedFamily>,
    spec: Spec,
    files: Vec<(&'static str, PathBuf)>,
    /// Those that were added from outside the family have their functions here.
    heuristics: Entries<Option<TextEstimate>>,
}

impl AnyFamily {
    pub(crate) fn new<F: Family>(family: F, spec: Spec, parameters: &Parameters<'_>) -> Self {
        let mut heuristics: Entries<Option<TextEstimate>> = Entries::of("heuristic");
        for about in Self::heuristics_of::<F>() {
            heuristics.add(about, Arc::new(None));
        }
        // They are part of the family's code, which has a revision of its own.
        heuristics.default_to_first_revision();
        Self(Arc::new(Opened {
            family: Arc::new(family),
            spec,
            files: parameters.paths(),
            heuristics,
        }))
    }

    /// The same family with one more heuristic.
    pub(crate) fn with_estimate(&self, about: About, estimate: TextEstimate) -> Self {
        let mut opened: Opened = Opened::clone(&self.0);
        opened.heuristics.add(about, Arc::new(Some(estimate)));
        Self(Arc::new(opened))
    }

    /// A family's own heuristics, and those that every family has.
    pub(crate) fn heuristics_of<F: Family>() -> Vec<About> {
        F::heuristics().into_iter().chain([About::zero(), About::max(), About::scaled()]).collect()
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

    /// Tests the heuristic that `spec` names on the states nearest to `goal`, which in a space of up to a
    /// million is all of them, and on the family's [sample](Family::sample).
    pub fn check(&self, spec: &Spec, goal: &str) -> Result<Check<String>, SolveError> {
        let goal: AnyState = self.erased().read(goal).map_err(SolveError::Unsuited)?;
        let (heuristic, domain) = (self.estimate(spec, &goal, false)?, self.erased().domain(&goal));
        let updates = |state: &AnyState, step: Word, child: &AnyState| -> [Cost; 2] {
            let updated: Cost = heuristic.combine(&|own| own.update(state, step, child));
            [heuristic.combine(&|own| own.estimate(state)), updated]
        };
        let show = |state: &AnyState| self.erased().show(state);
        let mut tester = Tester::new(&domain, &heuristic, &updates, &show);
        let moves: usize = domain.all_moves(&goal).count();
        let is_listed: bool = puzzle_core::Domain::rank(&domain, &goal).is_some();
        let most: usize = if is_listed { NEAR / 8 } else { NEAR / (moves * moves / 8).max(8) };
        let sums = tester.outwards(goal.clone(), most);
        Ok(tester.finish(&sums, &self.erased().sample(&goal)))
    }

    pub(crate) fn heuristics(&self) -> &Entries<Option<TextEstimate>> {
        &self.0.heuristics
    }

    pub(crate) fn usual_algorithm(&self) -> Result<Spec, SpecError> {
        self.erased().usual()[0].parse()
    }

    pub(super) fn usual_heuristic(&self) -> Result<Spec, SpecError> {
        self.erased().usual()[1].parse()
    }

    pub(super) fn erased(&self) -> &dyn ErasedFamily {
        &*self.0.family
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0.family, &other.0.family)
    }

    /// Builds the heuristic that `spec` names.
    pub(super) fn estimate(
        &self,
        spec: &Spec,
        target: &AnyState,
        is_backward: bool,
    ) -> Result<Estimate, SolveError> {
        if spec.is_auto() {
            return self.estimate(&self.usual_heuristic()?, target, is_backward);
        }
        let (about, function) = self.heuristics().find(spec)?;
        let parameters: Parameters<'_> = about.read(spec)?;
        if let Some(function) = &**function {
            let (function, family, goal) =
                (function.clone(), self.0.family.clone(), self.erased().show(target));
            let on_text = OnText { function, family, goal };
            return Ok(if is_backward {
                Estimate::Zero
            } else {
                Estimate::OnText(Arc::new(on_text))
            });
        }
        let build = |part: &Spec| self.estimate(part, target, is_backward);
        let mut parts: Vec<Estimate> =
            parameters.parts()?.iter().map(build).collect::<Result<_, _>>()?;
        Ok(match about.name {
            "zero" => Estimate::Zero,
            "max" => Estimate::Max(parts),
            "scaled" if parts.len() == 1 => Estimate::Scaled(
                parts.remove(0).into(),
                Scale::new(parameters.real("by")),
                self.unit(),
            ),
            "scaled" => Err(SolveError::Unsuited(About::SCALED_TAKES_ONE.to_owned()))?,
            name => {
                let own = self.erased().heuristic(name, &parameters, Aim { target, is_backward });
                Estimate::Own(own.map_err(SolveError::Input)?)
            }
        })
    }
}
