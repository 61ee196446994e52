//! A comparison, from what is asked to its results.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use puzzle_formats::Case;
use puzzle_report::{Comparison, Given, Statistic, Status, Terms, Variant, VariantRun};
use puzzle_search::{Instance, Options, Solver, Stop};

use super::conditions::Conditions;
use super::folder::Folder;
use super::given::given;
use super::manifest::Command;
use super::runs::Work;
use super::{Event, Results, Sweep};
use crate::cases::{kind, tasks};
use crate::error::ensure;
use crate::fingerprint::{Fingerprint, SAMPLED_TASKS};
use crate::variants::{Pair, ReadyVariant, Selection};
use crate::{LabError, Shard, spare_memory};

/// All of them are kept in memory.
pub(super) const MAX_RUNS: usize = 10_000_000;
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
    pub out: Option<PathBuf>,
    /// Variants whose runs in the folder are replaced.
    pub redo: Vec<Pair>,
    /// Each variant that has this parameter runs once for each of its values.
    pub sweep: Option<Sweep>,
    /// How many runs go on at once, each on a thread of its own.
    pub jobs: NonZeroUsize,
    /// The part of the boards to run. [`Report`](super::Report) joins the folders of several parts.
    pub shard: Shard,
    /// What the summary shows. With none, it has the usual columns.
    pub columns: Vec<Statistic>,
    /// Whether the summary also has a row for each board.
    pub by_board: bool,
    /// For the record: the seed that the boards were drawn with.
    pub seed: Option<u64>,
    /// For the record: the arguments of a `puzzle` command that does the same.
    pub arguments: Vec<String>,
}

impl<'a> Experiment<'a> {
    /// A comparison that keeps no folder.
    pub fn new(variants: Selection<'a>, options: Options) -> Self {
        let (baseline, out, redo, seed, arguments) = Default::default();
        let ((sweep, shard, columns, by_board), jobs) = (Default::default(), NonZeroUsize::MIN);
        Self {
            variants,
            options,
            baseline,
            out,
            redo,
            sweep,
            jobs,
            shard,
            columns,
            by_board,
            seed,
            arguments,
        }
    }

    /// The files that it may write.
    pub fn outputs(&self) -> Vec<PathBuf> {
        self.out.as_deref().map(Folder::files).unwrap_or_default()
    }

    /// Does the runs.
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
        let mut work: Work = prepared?;

        listen(Event::Ready)?;
        work.complete(cases, self.jobs, &self.options.cancel, listen)?;
        let Work { mut comparison, asked: names, shard, folder, .. } = work;
        comparison.conditions +=
            &Conditions::sharing(folder.as_ref().map_or(self.jobs.get(), Folder::most_jobs));
        let report = folder.map(|folder| folder.write_report(&comparison));
        comparison.keep_variants(&names);
        // A folder's sweep is for its own variants, and not for any that this command names.
        comparison.sweep.take_if(|_| self.sweep.is_none() && self.variants.names().len() > 0);
        Ok(Results { comparison, names, shard, report })
    }

    /// The options of every run, and what a folder records of them.
    fn conditions(&self, cases: &[Case<Instance>]) -> Result<(Options, Conditions), LabError> {
        let mut options: Options = self.options.clone();
        let threads: NonZeroUsize = *options.threads.get_or_insert(NonZeroUsize::MIN);
        ensure!(
            self.jobs.min(threads) == NonZeroUsize::MIN,
            "with --jobs each run has one thread, so leave out --threads"
        );
        options.limits.time.get_or_insert(TIME_LIMIT);
        let conditions = Conditions::new(cases, &options, self.variants.registry().domain());
        options.limits.memory =
            options.limits.memory.or_else(|| Some(spare_memory()? / self.jobs.get() as u64));
        Ok((options, conditions))
    }

    /// Makes the variants ready, and loads the runs that the folder has. If it fails, nothing is written.
    fn prepare(
        &self,
        cases: &[Case<Instance>],
        mut warn: impl FnMut(&str),
    ) -> Result<Work, LabError> {
        let ((options, conditions), domain) =
            (self.conditions(cases)?, self.variants.registry().domain());
        let open = |path: &PathBuf| {
            let command = Command::new(self.arguments.clone(), self.seed, self.jobs.get());
            Folder::open(path, conditions.for_folder(domain)?, Some(command))
        };
        let mut folder: Option<Folder> = self.out.as_ref().map(open).transpose()?;

        let (mut selection, redo) = self.select(folder.as_ref().map_or(&[], Folder::variants))?;
        let runs: usize = cases.len().saturating_mul(selection.names().len());
        ensure!(runs <= MAX_RUNS, "that makes {runs} runs, and the limit is 10 million");
        let mut asked: Vec<String> = selection.names().map(String::from).collect();
        // Higher limits hold for the whole folder.
        folder
            .iter()
            .filter(|it| !it.raised().is_empty())
            .for_each(|it| selection.add_known(it.variants()));
        // A variant promises the same for all boards of a size, and in another domain for a goal.
        let goal = |task: &Instance| task.goal().to_string();
        let targets: Vec<&Instance> =
            first_of_each(cases, if domain.is_some() { goal } else { kind });
        let ready: Vec<ReadyVariant> = selection.prepare(&options, &targets, &mut warn)?;
        asked.retain(|name| ready.iter().any(|it| it.name == *name));
        ensure!(!asked.is_empty(), "none of the variants can run");
        let describe =
            |it: &ReadyVariant| Variant::new(it.name.clone(), it.guarantee).generic(it.is_generic);
        let own: Vec<Variant> = ready.iter().map(describe).collect();
        folder.iter_mut().for_each(|folder| folder.add_variants(&own));
        let variants: Vec<Variant> = folder.as_ref().map_or(&own[..], Folder::variants).to_vec();
        let baseline: usize =
            self.find_baseline(&own[..asked.len()], &variants, folder.as_ref())?;

        let (terms, kinds) = (Terms::of(&ready[0].solver), first_of_each(cases, kind));
        let givens: Vec<Given> = cases.iter().map(|case| given(case, terms)).collect();
        let in_shard = givens.iter().enumerate().map(|(board, &given)| match given {
            _ if self.shard.has(board) => given,
            Given::Solvable(cost) => Given::Elsewhere(cost),
            _ => Given::Elsewhere(None),
        });
        let sentence: String = conditions.sentence(kinds.iter().map(|it| kind(it)), self.seed);
        let mut comparison = Comparison::new(variants.clone(), baseline, in_shard, terms, sentence);
        (comparison.columns, comparison.by_board) = (self.columns.clone(), self.by_board);
        comparison.sweep = self.sweep.as_ref().map(|sweep| sweep.key().to_owned());
        let mut again: BTreeSet<(usize, String)> = BTreeSet::new();
        if let Some(folder) = &mut folder {
            let raised: Vec<Stop> = folder.raised().to_vec();
            // What was refused is tried again, since the cause may have gone.
            let is_obsolete = |run: &VariantRun| match run.record.status {
                Status::Invalid => asked.contains(&run.variant),
                _ => redo.contains(&run.variant) || could_go_further(run, &raised),
            };
            again = folder.load(cases, &ready[0].solver, is_obsolete, &mut comparison)?;
            if let Some((_, name)) =
                again.iter().find(|(_, name)| ready.iter().all(|it| it.name != *name))
            {
                return Err(folder.refusal(&format!(
                    "higher limits need new runs of `{name}`, which cannot run here"
                )));
            }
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
            folder.set_optimal(&givens, terms.unit());
            comparison.sweep = folder.set_sweep(comparison.sweep.take());
            folder.begin(&comparison)?;
        }
        Ok(Work { comparison, ready, asked, shard: self.shard, again, folder })
    }

    fn solver_of(&self, name: &str, options: &Options) -> Result<Solver, LabError> {
        Ok(name.parse::<Pair>()?.solver(self.variants.registry(), options)?)
    }
}

/// The first task with each key. Shorter keys come first, so that sizes are in rising order.
fn first_of_each(cases: &[Case<Instance>], key: impl Fn(&Instance) -> String) -> Vec<&Instance> {
    let keyed = tasks(cases).rev().map(|task| (key(task), task));
    let firsts: BTreeMap<(usize, String), &Instance> =
        keyed.map(|(key, task)| ((key.len(), key), task)).collect();
    firsts.into_values().collect()
}

/// Whether a run might end otherwise, now that some limits are higher.
fn could_go_further(VariantRun { record, variant, .. }: &VariantRun, raised: &[Stop]) -> bool {
    // These two plan by their limits, and may settle for an unproven solution before they reach one.
    let is_adaptive: bool = matches!(variant.split([':', '/']).next(), Some("auto" | "anytime"));
    let has_settled: bool =
        is_adaptive && record.status == Status::Solved && !record.proven_optimal;
    raised.iter().any(|stop| has_settled || record.reason == Some(stop.to_string()))
}
