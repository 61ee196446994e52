//! The registry's other domains, and their heuristics.

use std::any::TypeId;
use std::sync::Arc;

use puzzle_core::{Cost, Domain, Heuristic, Quality, Unit, UnknownName, Zero};
use puzzle_heuristics::{Scale, TableError, Tables};

use super::contents::{FamilyEntry, MakeEstimate, Registry};
use crate::domains::{Aim, AnyFamily, AnyState, Estimate, Family};
use crate::spec::{About, Entries, Parameters, Spec, SpecError};
use crate::{Check, SolveError};

impl Registry {
    /// Adds a domain. `open` makes the family from a spec's parameters, or says what is wrong with them
    /// or with the files that they name. The usual algorithms are [specialized](Registry::specialize_in) for it.
    pub fn add_family<F: Family>(
        &mut self,
        about: About,
        open: impl Fn(&Parameters<'_>) -> Result<F, String> + Send + Sync + 'static,
    ) {
        let mut heuristics: Entries<MakeEstimate> = Entries::of("heuristic");
        for about @ About { name, .. } in F::heuristics() {
            heuristics.add(
                about,
                erase(move |family: &F, parameters, aim| family.heuristic(name, parameters, aim)),
            );
        }
        heuristics.add(About::zero(), erase(|_: &F, _, _| Ok(Zero)));
        heuristics.add(About::max(), Arc::new(max));
        heuristics.add(About::scaled(), Arc::new(scaled));
        // They are part of the family's code, which has a revision of its own.
        heuristics.default_to_first_revision();
        let open = move |spec, parameters: &Parameters<'_>| {
            Ok(AnyFamily::new(open(parameters)?, spec, parameters))
        };
        self.families.add(
            about,
            Arc::new(FamilyEntry { family: TypeId::of::<F>(), heuristics, open: Box::new(open) }),
        );
        self.specialize_usual_in::<F, F::Heuristic>();
    }

    /// Adds a heuristic to the domain of the family `F`, which `make` builds for each aim. The usual algorithms are
    /// [specialized](Registry::specialize_in) for it.
    pub fn add_heuristic_to<F: Family, H: Heuristic<F::Domain> + Send + 'static>(
        &mut self,
        about: About,
        make: impl Fn(&F, &Parameters<'_>, &Aim<'_, F::State>) -> Result<H, String>
        + Send
        + Sync
        + 'static,
    ) {
        let make: Arc<MakeEstimate> = erase(make);
        if self.domain().is_some_and(|it| it.downcast_ref::<F>().is_some()) {
            self.estimates.add(about.clone(), make.clone());
        }
        self.added_heuristics.push((TypeId::of::<F>(), about, make));
        self.specialize_usual_in::<F, H>();
    }

    /// Adds a heuristic to the domain of the family `F` that is one function from two states to an
    /// estimate of the cost from the first to the second.
    pub fn add_estimate_to<F: Family>(
        &mut self,
        about: About,
        quality: Quality,
        estimate: impl Fn(&F::State, &F::State) -> Cost + Clone + Send + Sync + 'static,
    ) {
        self.add_heuristic_to(about, move |_: &F, _, aim| {
            let (target, is_backward) = (aim.target.clone(), aim.is_backward);
            Ok(Between { target, is_backward, quality, estimate: estimate.clone() })
        });
    }

    /// Adds a heuristic to the [domain](Registry::in_domain) that it is for, unless that is tiles. It is one
    /// function from the texts of states and of their goal to the states' estimates, in the domain's
    /// [unit](AnyFamily::unit). A backward search gets 0 in its place. See [`Heuristic::is_batched`].
    pub fn add_text_estimate(
        &mut self,
        about: About,
        quality: Quality,
        is_batched: bool,
        estimate: impl Fn(&[String], &String) -> Vec<Cost> + Clone + Send + Sync + 'static,
    ) {
        let make = move |registry: &Registry, _: &Parameters<'_>, aim: &Aim<'_, AnyState>| {
            if aim.is_backward {
                return registry.estimate(&"zero".parse()?, aim);
            }
            let family: &AnyFamily = registry.family()?;
            let (family, goal, estimate) =
                (family.clone(), family.show(aim.target), estimate.clone());
            Ok(Estimate::from_fn((quality, is_batched), family.unit(), move |states| {
                estimate(&states.iter().map(|at| family.show(at)).collect::<Vec<String>>(), &goal)
            }))
        };
        self.estimates.add(about, Arc::new(make));
    }

    /// The domains apart from `tiles`, each with its heuristics.
    pub fn families(&self) -> impl Iterator<Item = (&About, Vec<About>)> {
        let heuristics =
            |entry: &FamilyEntry| self.heuristics_of(entry).descriptions().cloned().collect();
        self.families.iter().map(move |(about, entry)| (about, heuristics(entry)))
    }

    fn heuristics_of(&self, entry: &FamilyEntry) -> Entries<MakeEstimate> {
        let mut heuristics: Entries<MakeEstimate> = entry.heuristics.clone();
        for (_, about, make) in self.added_heuristics.iter().filter(|it| it.0 == entry.family) {
            heuristics.add(about.clone(), make.clone());
        }
        heuristics
    }

    /// Opens the domain that `spec` names, and makes the registry one for that. Heuristics are then those of
    /// that domain, and a [`Solver`](crate::Solver) solves its [problems](crate::Solver::solve_instance).
    pub fn in_domain(self, spec: &Spec) -> Result<Self, SolveError> {
        let Some(about) = self.find_domain(spec.name())? else {
            About::new("tiles", "").read(spec)?;
            return Ok(Self { domain: None, ..self });
        };
        let (parameters, entry) = (about.read(spec)?, &self.families.find(spec)?.1);
        let spec = Spec { name: about.name.to_owned(), ..spec.clone() };
        let family: AnyFamily = (entry.open)(spec, &parameters).map_err(SolveError::Input)?;
        Ok(Self { domain: Some(family), estimates: self.heuristics_of(entry), ..self })
    }

    /// The domain of that name or alias, or `None` for `tiles`.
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

    /// Tests the heuristic of its [domain](Registry::in_domain) that `spec` names. It takes the states nearest
    /// to `goal`, which in a space of up to a million is all of them, and the family's [sample](Family::sample).
    ///
    /// Given a `start`, it takes up to a quarter of a million of the states that can be reached from there. That
    /// needs no moves backward, and the goal may be a [test](Family::is_test).
    pub fn check_in_domain(
        &self,
        spec: &Spec,
        (start, goal): (Option<&str>, &str),
        tables: &Tables,
    ) -> Result<Check, SolveError> {
        self.family()?.check(start, goal, tables, |aim| self.estimate(spec, aim))
    }

    /// Builds the heuristic of its domain that `spec` names.
    pub(crate) fn estimate(
        &self,
        spec: &Spec,
        aim: &Aim<'_, AnyState>,
    ) -> Result<Estimate, SolveError> {
        let spec: &Spec = if spec.is_auto() { &self.family()?.usual()?[1] } else { spec };
        let (about, make) = self.estimates.find(spec)?;
        make(self, &about.read(spec)?, aim)
    }

    fn family(&self) -> Result<&AnyFamily, SolveError> {
        self.domain().ok_or_else(|| SolveError::Unsuited("the registry is for tiles".to_owned()))
    }
}

/// Hides the types of a function that builds one of a family's heuristics.
fn erase<F: Family, H: Heuristic<F::Domain> + Send + 'static>(
    make: impl Fn(&F, &Parameters<'_>, &Aim<'_, F::State>) -> Result<H, String> + Send + Sync + 'static,
) -> Arc<MakeEstimate> {
    Arc::new(move |registry, parameters, aim| {
        let family: &F =
            registry.family()?.downcast_ref().expect("the family that it was added to");
        let aim =
            Aim { target: aim.target.get(), is_backward: aim.is_backward, tables: aim.tables };
        match make(family, parameters, &aim) {
            Ok(heuristic) => Ok(Estimate::new(family, heuristic)),
            Err(_) if aim.tables.is_cancelled() => Err(TableError::Cancelled.into()),
            Err(why) => Err(SolveError::Input(why)),
        }
    })
}

fn max(
    registry: &Registry,
    parameters: &Parameters<'_>,
    aim: &Aim<'_, AnyState>,
) -> Result<Estimate, SolveError> {
    let parts: Result<Vec<Estimate>, _> =
        parameters.parts()?.iter().map(|it| registry.estimate(it, aim)).collect();
    Ok(match <[Estimate; 1]>::try_from(parts?) {
        Ok([only]) => only,
        Err(parts) => Estimate::combined(parts, Scale::new(1.0), registry.unit()),
    })
}

fn scaled(
    registry: &Registry,
    parameters: &Parameters<'_>,
    aim: &Aim<'_, AnyState>,
) -> Result<Estimate, SolveError> {
    let part: Estimate = registry.estimate(&parameters.only_part()?, aim)?;
    Ok(Estimate::combined(vec![part], Scale::new(parameters.real("by")), registry.unit()))
}

/// A function of two states, as a heuristic that is aimed at one of them.
struct Between<S, E> {
    target: S,
    is_backward: bool,
    quality: Quality,
    estimate: E,
}

impl<D: Domain, E: Fn(&D::State, &D::State) -> Cost + Sync> Heuristic<D> for Between<D::State, E> {
    type Memo = ();

    fn quality(&self) -> Quality {
        self.quality
    }

    fn evaluate(&self, at: &D::State) -> (Cost, ()) {
        let [from, to] = if self.is_backward { [&self.target, at] } else { [at, &self.target] };
        ((self.estimate)(from, to), ())
    }
}
