//! A comparison, from what is asked to its results.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use puzzle_core::{Cost, Metric};
use puzzle_formats::{Case, Fields, Known};
use puzzle_report::{Comparison, Given, Markup, Terms, Variant, VariantRun};
use puzzle_search::{Instance, Options, Registry, Solver};

use super::folder::Folder;
use super::manifest::{Command, Conditions};
use super::{Event, runs};
use crate::cases::{kind, tasks};
use crate::error::ensure;
use crate::fingerprint::{Fingerprint, SAMPLED_TASKS};
use crate::variants::{Pair, ReadyVariant, Selection};
use crate::{LabError, spare_memory};

/// All of them are kept in memory.
const MAX_RUNS: usize = 10_000_000;
const TIME_LIMIT: Duration = Duration::from_secs(10);

/// A comparison to run. Start from [`Experiment::new`], and set the fields.
#[non_exhaustive]
pub struct Experiment<'a> {
    /// The variants. If there are none, they are the folder's, or else those that textbooks compare.
    pub variants: Selection<'a>,
    /// The metric, limits, threads and tables of every run. Unless they say otherwise, a run has one
    /// thread, 10 seconds and the [spare memory](spare_memory).
    pub options: Options,
    /// The variant that ratios refer to, or its algorithm alone. By default it is the folder's, or
    /// else the first.
    pub baseline: Option<Pair>,
    /// Where to keep the runs, a report and plots. Runs that it already has are not done again.
    pub folder: Option<PathBuf>,
    /// Variants whose runs in the folder are replaced.
    pub redo: Vec<Pair>,
    /// For the record: the seed that the boards were drawn with.
    pub seed: Option<u64>,
    /// For the record: the arguments of a `puzzle` command that does the same.
    pub arguments: Vec<String>,
}

/// The runs of a comparison, which are fewer than were asked for if it was cancelled.
pub struct Results {
    comparison: Comparison,
    /// The variants that were asked for. The comparison may also have a folder's baseline.
    names: Vec<String>,
    report: Option<Result<PathBuf, LabError>>,
}

impl<'a> Experiment<'a> {
    /// The variants that textbooks compare, or in another domain a few with its usual heuristic.
    fn classic(registry: &Registry) -> &'static [&'static str] {
        match registry.domain() {
            Some(_) => {
                &["dijkstra", "astar", "weighted-astar:weight=2", "greedy", "bidirectional-astar"]
            }
            None => &[
                "bfs",
                "astar/zero",
                "astar/misplaced",
                "astar/manhattan",
                "astar/linear-conflict",
                "weighted-astar:weight=2/manhattan",
                "idastar/manhattan",
                "bidirectional-astar/manhattan",
            ],
        }
    }

    /// A comparison that keeps no folder.
    pub fn new(variants: Selection<'a>, options: Options) -> Self {
        let (baseline, folder, redo, seed, arguments) = Default::default();
        Self { variants, options, baseline, folder, redo, seed, arguments }
    }

    /// The files that it may write.
    pub fn outputs(&self) -> Vec<PathBuf> {
        self.folder.as_deref().map(Folder::files).unwrap_or_default()
    }

    /// Does the runs, one at a time.
    pub fn run<T: Clone + Into<Instance>>(&self, cases: &[Case<T>]) -> Result<Results, LabError> {
        let cases: Vec<Case<Instance>> =
            cases.iter().map(|it| it.clone().map(Into::into)).collect();
        self.run_with(&cases, |_| Ok(()))
    }

    /// Does the runs, and tells `listen` of each warning and each run. Its error ends the runs, and is returned.
    pub fn run_with<E: From<LabError>>(
        &self,
        cases: &[Case<Instance>],
        mut listen: impl FnMut(Event<'_>) -> Result<(), E>,
    ) -> Result<Results, E> {
        let mut warnings: Vec<String> = Vec::new();
        let prepared = self.prepare(cases, |it| warnings.push(it.into()));
        warnings.iter().try_for_each(|warning| listen(Event::Warning(warning)))?;
        let (mut comparison, ready, mut folder) = prepared?;
        let names: Vec<String> = ready.iter().map(|variant| variant.name.clone()).collect();

        listen(Event::Ready)?;
        runs::complete(&mut comparison, cases, ready, folder.as_mut(), listen)?;
        let report = folder.map(|folder| folder.write_report(&comparison));
        comparison.keep_variants(&names);
        Ok(Results { comparison, names, report })
    }

    /// Makes the variants ready, and loads the runs that the folder has. If it fails, nothing is written.
    fn prepare(
        &self,
        cases: &[Case<Instance>],
        mut warn: impl FnMut(&str),
    ) -> Result<(Comparison, Vec<ReadyVariant>, Option<Folder>), LabError> {
        let (mut options, domain) = (self.options.clone(), self.variants.registry().domain());
        options.threads.get_or_insert(NonZeroUsize::MIN);
        options.limits.time.get_or_insert(TIME_LIMIT);
        let conditions = Conditions::new(cases, &options, domain);
        options.limits.memory = options.limits.memory.or_else(spare_memory);
        let open = |path: &PathBuf| {
            let command = Command::new(self.arguments.clone(), self.seed);
            Folder::open(path, conditions.for_folder(domain)?, command)
        };
        let mut folder: Option<Folder> = self.folder.as_ref().map(open).transpose()?;

        let (selection, redo) = self.select(folder.as_ref().map_or(&[], Folder::variants))?;
        let runs: usize = cases.len().saturating_mul(selection.names().len());
        ensure!(runs <= MAX_RUNS, "that makes {runs} runs, and the limit is 10 million");
        // A variant promises the same for all boards of a size, and in another domain for a goal.
        let goal = |task: &Instance| task.goal().to_string();
        let targets: Vec<&Instance> =
            first_of_each(cases, if domain.is_some() { goal } else { kind });
        let ready: Vec<ReadyVariant> = selection.prepare(&options, &targets, &mut warn)?;
        let asked: Vec<Variant> =
            ready.iter().map(|it| Variant::new(it.name.clone(), it.guarantee)).collect();
        folder.iter_mut().for_each(|folder| folder.add_variants(&asked));
        let variants: Vec<Variant> = folder.as_ref().map_or(&asked[..], Folder::variants).to_vec();
        let baseline: usize = self.find_baseline(&asked, &variants, folder.as_ref())?;

        let (solver, kinds) = (&ready[0].solver, first_of_each(cases, kind));
        let (terms, sentence) = (Terms::of(solver), conditions.sentence(&kinds, self.seed));
        let given = cases.iter().map(|case| given(case, terms));
        let mut comparison = Comparison::new(variants.clone(), baseline, given, terms, sentence);
        if let Some(folder) = &mut folder {
            folder.load(cases, solver, &redo, &mut comparison)?;
            let sample: Vec<&Instance> =
                kinds.into_iter().chain(tasks(cases).take(SAMPLED_TASKS)).collect();
            let fingerprint = |solver: &Solver| -> Result<Fingerprint, LabError> {
                Ok(Fingerprint::new(solver, &sample)?.with_choices(solver, &sample))
            };
            // The report shows the folder's other variants too, so they are checked as well.
            for name in variants.iter().map(Variant::name) {
                let has_runs: bool = comparison.runs().any(|run| run.variant == name);
                match ready.iter().find(|it| it.name == name) {
                    Some(variant) => folder.check(name, fingerprint(&variant.solver)?, has_runs)?,
                    None => match self.solver_of(name, &options).and_then(|it| fingerprint(&it)) {
                        Ok(now) => folder.check(name, now, has_runs)?,
                        Err(LabError::Interrupted) => Err(LabError::Interrupted)?,
                        Err(why) => {
                            warn(&format!("the folder's runs of {name} cannot be checked: {why}"))
                        }
                    },
                }
            }
            folder.set_baseline(variants[baseline].name(), self.baseline.is_some());
            folder.begin(&comparison)?;
        }
        Ok((comparison, ready, folder))
    }

    /// The variants to run, given those that the folder has, and the names of the ones to do again.
    fn select(&self, stored: &[Variant]) -> Result<(Selection<'a>, BTreeSet<String>), LabError> {
        let (mut selection, registry) = (self.variants.clone(), self.variants.registry());
        if selection.names().len() == 0 && stored.is_empty() {
            selection = Selection::of(registry, [&[], &[]], &[], Self::classic(registry))?;
        } else if selection.names().len() == 0 {
            // One that this program lacks is reported when its runs are checked.
            let known = stored.iter().filter_map(|variant| variant.name().parse().ok());
            known.for_each(|pair| drop(selection.add_if_sound(pair)));
        }
        let new = selection.names().filter(|it| stored.iter().all(|other| other.name() != *it));
        let names: Vec<String> =
            stored.iter().map(Variant::name).chain(new).map(String::from).collect();
        let mut redo: BTreeSet<String> = BTreeSet::new();
        for pair in &self.redo {
            let name: &String = &names[self.find("the variant to redo", pair, &names)?];
            selection.add(name.parse()?)?;
            redo.insert(name.clone());
        }
        Ok((selection, redo))
    }

    fn solver_of(&self, name: &str, options: &Options) -> Result<Solver, LabError> {
        Ok(name.parse::<Pair>()?.solver(self.variants.registry(), options)?)
    }

    /// The index of the baseline among `all` the variants.
    fn find_baseline(
        &self,
        asked: &[Variant],
        all: &[Variant],
        folder: Option<&Folder>,
    ) -> Result<usize, LabError> {
        let find = |pair: &Pair, variants: &[Variant]| {
            let names: Vec<String> = variants.iter().map(|it| it.name().to_owned()).collect();
            self.find("the baseline", pair, &names)
        };
        let Some(wanted) = &self.baseline else {
            let stored = folder.and_then(|folder| folder.baseline()?.parse::<Pair>().ok());
            return Ok(stored.and_then(|stored| find(&stored, all).ok()).unwrap_or(0));
        };
        // Its algorithm alone may fit one of those that were asked for, and several in the folder.
        find(wanted, all).or_else(|error| {
            let index: usize = find(wanted, asked).ok().ok_or(error)?;
            Ok(all.iter().position(|it| *it == asked[index]).unwrap_or(0))
        })
    }

    /// The index of the variant of that name, or else of the only one with its algorithm. An error
    /// calls it `role`.
    fn find(&self, role: &str, pair: &Pair, names: &[String]) -> Result<usize, LabError> {
        let wanted: String = pair.name(self.variants.registry())?;
        let is_akin = |&index: &usize| names[index].split('/').next() == Some(&wanted);
        let akin: Vec<usize> = (0..names.len()).filter(is_akin).collect();
        match (names.iter().position(|name| *name == wanted), &akin[..]) {
            (Some(index), _) | (None, &[index]) => Ok(index),
            _ => {
                Err(format!("{role} `{wanted}` is not one of the variants: {}", names.join(", ")))?
            }
        }
    }
}

impl Results {
    /// The runs, board by board.
    pub fn runs(&self) -> impl Iterator<Item = &VariantRun> {
        self.comparison.runs().filter(|run| self.names.contains(&run.variant))
    }

    /// The table of the variants, and with `by_depth` one by the length of the solution as well.
    pub fn summary(&self, markup: Markup, by_depth: bool) -> String {
        self.comparison.summary(markup, by_depth)
    }

    /// The report, as one page of HTML that needs no other file.
    pub fn page(&self) -> String {
        self.comparison.report(&[]).pop().map(|(_, page)| page).unwrap_or_default()
    }

    /// The report in the folder, if there is a folder, or why that could not be written.
    pub fn into_report(self) -> Result<Option<PathBuf>, LabError> {
        self.report.transpose()
    }
}

/// The first task with each key. Shorter keys come first, so that sizes are in rising order.
fn first_of_each(cases: &[Case<Instance>], key: impl Fn(&Instance) -> String) -> Vec<&Instance> {
    let keyed = tasks(cases).rev().map(|task| (key(task), task));
    let firsts: BTreeMap<(usize, String), &Instance> =
        keyed.map(|(key, task)| ((key.len(), key), task)).collect();
    firsts.into_values().collect()
}

fn given(case: &Case<Instance>, terms: Terms) -> Given {
    // A file's `optimal` counts single moves.
    let stated = case.known.and_then(Known::range).filter(|_| terms.metric() == Metric::Single);
    let proven = || proven_cost(&case.result, terms).map(|it| (it, it));
    match &case.task {
        Err(_) => Given::Unreadable,
        Ok(task) if task.is_solvable() == Some(false) => Given::Unsolvable,
        Ok(_) => Given::Solvable(stated.or_else(proven)),
    }
}

/// The cost of a result in the input, if that was proven to be the least in this metric.
fn proven_cost(result: &Fields, terms: Terms) -> Option<Cost> {
    let is_proven: bool = result.get("proven_optimal")?.eq_ignore_ascii_case("true");
    let its_metric: Metric =
        result.get("metric").map_or(Some(Metric::Single), |it| it.parse().ok())?;
    let cost: f64 = result.get("cost")?.parse().ok()?;
    (is_proven && its_metric == terms.metric()).then(|| terms.unit().cost(cost))
}
