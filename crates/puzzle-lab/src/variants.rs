//! Several variants at once: their names, and a solver for each.

use std::path::PathBuf;
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use puzzle_core::{Notation, Unit};
use puzzle_report::{Record, Recording};
use puzzle_search::parallel::ProofSupport;
use puzzle_search::{About, Expansion, Guarantee, Instance, Observers, Options, Registry};
use puzzle_search::{SolveError, Solver, Spec, SpecError};

use crate::error::ensure;
use crate::sweep::Sweep;
use crate::{LabError, lock};

/// An algorithm and a heuristic, written `ALGORITHM/HEURISTIC`. Left out, the heuristic is `auto`.
#[derive(Clone, Debug, PartialEq)]
pub struct Pair(Spec, Spec);

impl FromStr for Pair {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let (algorithm, heuristic) = text.split_once('/').unwrap_or((text, "auto"));
        Ok(Self(algorithm.parse()?, heuristic.parse()?))
    }
}

impl Pair {
    /// The one spelling of the pair. An algorithm that asks no heuristic has none in it.
    pub fn name(&self, registry: &Registry) -> Result<String, SpecError> {
        let algorithm: Spec = registry.canonical_algorithm(&self.0)?;
        let heuristic: Spec = registry.canonical_heuristic(&self.1)?;
        let is_blind: bool = !algorithm.is_auto() && registry.claims(&algorithm)?.is_blind;
        Ok(match is_blind || heuristic.is_auto() {
            true => algorithm.to_string(),
            false => format!("{algorithm}/{heuristic}"),
        })
    }

    /// The pair with each of a sweep's values, if its algorithm has the parameter, or else its heuristic.
    fn swept(&self, sweep: &Sweep, registry: &Registry) -> Option<Vec<Self>> {
        let (Self(algorithm, heuristic), key, auto) = (self, sweep.key(), Spec::default());
        // The first entry is that of the spec itself, and the others are those of its parts.
        let has_key = |spec: &Spec, entries: Vec<(&About, Vec<PathBuf>)>| {
            let own = entries.first().filter(|_| !spec.is_auto());
            own.is_some_and(|(about, _)| about.parameters.iter().any(|it| it.key == key))
        };
        let each = |spec: &Spec| -> Vec<Spec> {
            sweep.values().map(|value| spec.with_value(key, Some(value))).collect()
        };
        if has_key(algorithm, registry.entries_of(algorithm, &auto)) {
            Some(each(algorithm).into_iter().map(|it| Self(it, heuristic.clone())).collect())
        } else if has_key(heuristic, registry.entries_of(&auto, heuristic)) {
            Some(each(heuristic).into_iter().map(|it| Self(algorithm.clone(), it)).collect())
        } else {
            None
        }
    }

    /// A solver for this pair, with the other `options`.
    pub(crate) fn solver(
        self,
        registry: &Registry,
        options: &Options,
    ) -> Result<Solver, SolveError> {
        let mut options: Options = options.clone();
        Pair(options.algorithm, options.heuristic) = self;
        options.tables = options.tables.with_own_caches();
        Solver::with_registry(registry.clone(), options)
    }
}

/// The variants to run, each once, in the order in which they were added.
#[derive(Clone)]
pub struct Selection<'a> {
    registry: &'a Registry,
    choices: Vec<Choice>,
}

#[derive(Clone)]
struct Choice {
    name: String,
    pair: Pair,
    /// It is an error for it to be unsound.
    is_required: bool,
}

/// A variant that is ready to run.
#[derive(Debug)]
#[non_exhaustive]
pub struct ReadyVariant {
    /// Its [name](Pair::name).
    pub name: String,
    /// Its solver, with the tables open.
    pub solver: Solver,
    /// What its solutions will be.
    pub guarantee: Guarantee,
    /// What making it ready took.
    pub setup: Duration,
    /// In a domain other than tiles: its search is not compiled for the domain.
    pub(crate) is_generic: bool,
}

impl ReadyVariant {
    /// Solves a problem, and hands each expansion to `listen` along with `state`, for as long as that returns
    /// `true`. It gives the record, which has that `id`, and the state.
    pub fn trace<S: Send>(
        &self,
        (id, task): (&str, &Instance),
        state: S,
        listen: impl Fn(&mut S, &Expansion, Unit) -> bool + Sync,
    ) -> Result<(Record, S), LabError> {
        let (solver, state) = (&self.solver, Mutex::new(state));
        let listener =
            |expansion: &Expansion| listen(&mut lock(&state), expansion, solver.registry().unit());
        let observers = Observers { expansions: Some(&listener), ..Observers::default() };
        let answer = solver.solve_with(task, observers, ProofSupport::default())?;
        let record = Record::new(id.to_owned(), solver, Notation::default());
        let state: S = state.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok((record.answered(task.clone(), answer), state))
    }

    /// Solves a problem, and keeps as many of its expansions as a page holds, both as they are and as a recording.
    pub fn trace_whole(
        &self,
        problem: (&str, &Instance),
    ) -> Result<(Record, Vec<Expansion>, Recording), LabError> {
        let empty: (Vec<Expansion>, Recording) = Default::default();
        let (record, (expansions, recording)) =
            self.trace(problem, empty, |(all, recording), expansion, unit| {
                all.push(expansion.clone());
                recording.add(expansion, unit)
            })?;
        Ok((record, expansions, recording))
    }
}

impl<'a> Selection<'a> {
    /// No variants yet, out of those in `registry`.
    pub fn new(registry: &'a Registry) -> Self {
        Self { registry, choices: Vec::new() }
    }

    /// The algorithms crossed with the heuristics, and then the pairs. If all three
    /// lists are empty, it has those of the `usual` variants that are sound.
    pub fn of(
        registry: &'a Registry,
        [algorithms, heuristics]: [&[Spec]; 2],
        pairs: &[Pair],
        usual: &[&str],
    ) -> Result<Self, SpecError> {
        let mut selection = Self::new(registry);
        selection.cross(algorithms, heuristics)?;
        pairs.iter().try_for_each(|pair| selection.add(pair.clone()))?;
        if selection.choices.is_empty() {
            usual.iter().try_for_each(|text| selection.add_if_sound(text.parse()?).map(drop))?;
        }
        Ok(selection)
    }

    /// Adds each algorithm with each heuristic that is sound for it. With only one of the two lists,
    /// the algorithm is `astar` or the heuristic `auto`.
    fn cross(&mut self, algorithms: &[Spec], heuristics: &[Spec]) -> Result<(), SpecError> {
        if algorithms.is_empty() && heuristics.is_empty() {
            return Ok(());
        }
        let or = |specs: &[Spec], default: &str| match specs {
            [] => default.parse().map(|spec: Spec| vec![spec]),
            _ => Ok(specs.to_vec()),
        };
        for algorithm in or(algorithms, "astar")? {
            for heuristic in or(heuristics, "auto")? {
                self.add_if_sound(Pair(algorithm.clone(), heuristic))?;
            }
        }
        Ok(())
    }

    /// Adds a variant. If that is not sound for the problems, running it is an error.
    pub fn add(&mut self, pair: Pair) -> Result<(), SpecError> {
        self.add_if_sound(pair).map(|index| self.choices[index].is_required = true)
    }

    /// Adds a variant that is left out if it is not sound, and returns its index.
    pub(crate) fn add_if_sound(&mut self, pair: Pair) -> Result<usize, SpecError> {
        let name: String = pair.name(self.registry)?;
        Ok(self.choices.iter().position(|earlier| earlier.name == name).unwrap_or_else(|| {
            self.choices.push(Choice { name, pair, is_required: false });
            self.choices.len() - 1
        }))
    }

    /// The selection in which each variant that has the sweep's parameter is replaced by one for each value.
    pub(crate) fn swept(&self, sweep: &Sweep) -> Result<Self, LabError> {
        let (key, mut swept, mut is_used) = (sweep.key(), Self::new(self.registry), false);
        ensure!(!self.choices.is_empty(), "--sweep needs the variants to be named");
        for Choice { name, pair, is_required } in &self.choices {
            let pairs: Option<Vec<Pair>> = pair.swept(sweep, self.registry);
            ensure!(
                pairs.is_none() || pair.0.value(key).or(pair.1.value(key)).is_none(),
                "`{name}` sets `{key}`, and so does --sweep; leave out one of the two"
            );
            is_used |= pairs.is_some();
            for pair in pairs.unwrap_or_else(|| vec![pair.clone()]) {
                let index: usize = swept.add_if_sound(pair)?;
                swept.choices[index].is_required |= is_required;
            }
        }
        ensure!(is_used, "none of the variants has a parameter `{key}` to sweep");
        Ok(swept)
    }

    /// The names of the variants.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.choices.iter().map(|choice| choice.name.as_str())
    }

    /// The files that their domain and their heuristics read.
    pub fn files(&self) -> Vec<PathBuf> {
        let pairs = self.choices.iter().map(|choice| &choice.pair);
        pairs
            .flat_map(|Pair(algorithm, heuristic)| self.registry.files(algorithm, heuristic))
            .collect()
    }

    pub(crate) fn registry(&self) -> &'a Registry {
        self.registry
    }

    /// Makes ready the variants that are sound for the options and for at least one of the tasks.
    /// `warn` is told of each that is left out. It fails if that is all of them.
    pub fn prepare(
        &self,
        options: &Options,
        tasks: &[&Instance],
        mut warn: impl FnMut(&str),
    ) -> Result<Vec<ReadyVariant>, LabError> {
        let mut variants: Vec<ReadyVariant> = Vec::new();
        for Choice { name, pair, is_required } in self.choices.iter().cloned() {
            let started = Instant::now();
            let prepare = |solver: Solver| -> Result<(Guarantee, Solver), SolveError> {
                let each = tasks.iter().map(|task| solver.prepare(task).map(|it| it.guarantee));
                // A heuristic may be admissible for one goal and not for another.
                let weakest = each.reduce(|one, other| match (one, other) {
                    (Ok(one), Ok(other)) if one != other => Ok(Guarantee::Solution),
                    (one, other) => one.or(other),
                });
                Ok((weakest.unwrap_or(Ok(Guarantee::Solution))?, solver))
            };
            match pair.solver(self.registry, options).and_then(prepare) {
                Ok((guarantee, solver)) => {
                    let setup: Duration = started.elapsed();
                    let is_generic: bool = is_generic(&solver, tasks);
                    variants.push(ReadyVariant { name, solver, guarantee, setup, is_generic });
                }
                Err(SolveError::Unsuited(why)) if !is_required => {
                    warn(&format!("leaving out {name}: {why}"))
                }
                Err(cause) => return Err(LabError::Variant { name, cause }),
            }
        }
        ensure!(!variants.is_empty(), "none of the variants can run");
        Ok(variants)
    }
}

/// Whether a solver calls a domain other than tiles through pointers. A search that starts at the goal tells.
fn is_generic(solver: &Solver, tasks: &[&Instance]) -> bool {
    let task = tasks.first().filter(|task| task.family().is_some());
    let answer = task.and_then(|task| solver.solve_instance(&task.at_goal(), |_| {}).ok());
    answer.is_some_and(|answer| !answer.counters.was_specialized)
}
