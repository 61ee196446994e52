//! What a checkpoint is for, and whether a run may take it up.

use std::collections::HashSet;

use puzzle_formats::Cases;
use puzzle_search::{Instance, Options, SolveError, Solver, Spec, SpecError};

use super::format::{Begun, Purpose};
use crate::LabError;
use crate::cases::{Checksum, first_of_each_goal, kind};
use crate::error::ensure;
use crate::fingerprint::{Fingerprint, SAMPLED_TASKS, domain_identity};

impl Purpose {
    /// The purpose of a run, and whether its searches can be cut into subtrees. It goes through the cases
    /// once, and fails if the solver can search none of them.
    pub(super) fn new(
        cases: Cases<Instance>,
        solver: &Solver,
        given: &Options,
    ) -> Result<(Self, bool), LabError> {
        let (mut checksum, mut firsts) = (Checksum::default(), Vec::<Instance>::new());
        let cases = cases.inspect(|case| {
            checksum.add(case);
            firsts.extend(case.task.iter().take(SAMPLED_TASKS - firsts.len()).cloned());
        });
        let (mut sample, mut kinds) = (Vec::<Instance>::new(), HashSet::<String>::new());
        let (mut has_subtrees, mut refusal): (Option<bool>, Option<SolveError>) = (None, None);
        for instance in first_of_each_goal(cases) {
            // A setup may build tables, so past the sample one goal stands for all of its size.
            let is_sampled: bool = sample.len() < SAMPLED_TASKS;
            if kinds.insert(kind(&instance)) || is_sampled || has_subtrees.is_none() {
                match solver.setup(&instance) {
                    Ok(setup) => *has_subtrees.get_or_insert(true) &= setup.has_subtrees,
                    Err(error) => refusal = refusal.or(Some(error)),
                }
            }
            sample.extend(is_sampled.then_some(instance));
        }
        refusal.filter(|_| has_subtrees.is_none()).map_or(Ok(()), Err)?;
        let (boards, search) = (checksum.finish(), search_text(solver, given)?);
        let fingerprint = Fingerprint::new(solver, &Vec::from_iter(sample.iter().chain(&firsts)))?;
        Ok((Self { boards, search, fingerprint }, has_subtrees != Some(false)))
    }

    /// Fails unless a run with the purpose `now` would compute what was saved for this one.
    pub(super) fn check(&self, now: &Self) -> Result<(), String> {
        let (Self { search, .. }, own) = (self, &now.search);
        ensure!(
            self.boards == now.boards,
            "it was made for other boards, another goal or another shard"
        );
        ensure!(search == own, "it was made for `{search}`, and this is `{own}`");
        match self.fingerprint.change(&now.fingerprint) {
            Some(what) => Err(format!("{what} has changed since `{search}` made it")),
            None => Ok(()),
        }
    }
}

/// Whether a search gives its best solution so far at a limit, so that the limits shape its answers.
pub(super) fn answers_at_limits(solver: &Solver) -> Result<bool, SpecError> {
    let Options { optimal, all_solutions, .. } = solver.options();
    Ok(is_anytime(solver)? && !optimal && !all_solutions)
}

fn is_anytime(solver: &Solver) -> Result<bool, SpecError> {
    let algorithm: &Spec = &solver.options().algorithm;
    Ok(algorithm.is_auto() || solver.registry().claims(algorithm)?.is_anytime)
}

/// The flags that shape a search's answers, with the limits that the user has `given`.
fn search_text(solver: &Solver, given: &Options) -> Result<String, LabError> {
    let Options { algorithm, heuristic, metric, move_order, .. } = solver.options();
    let mut text: String = format!("-a {algorithm} -H {heuristic} --metric {}", metric.name());
    if let Some(family) = solver.registry().domain() {
        text = format!("--domain {} -a {algorithm} -H {heuristic}", domain_identity(family)?);
    }
    if !move_order.is_default() {
        text += &format!(" --move-order {move_order}");
    }
    if given.textbook {
        text += " --textbook";
    }
    if given.optimal && is_anytime(solver)? {
        text += " --optimal";
    }
    if given.all_solutions {
        text += " --all-solutions";
    }
    // A limit that only stops a search may be raised for the next run.
    if answers_at_limits(solver)? {
        let limits = given.limits;
        text.extend(limits.memory.map(|most| format!(" --memory-limit {most}")));
        text.extend(limits.depth.map(|most| format!(" --depth-limit {most}")));
        text.extend(limits.time.map(|most| format!(" --time-limit {}", most.as_secs_f64())));
        text.extend(limits.nodes.map(|most| format!(" --node-limit {most}")));
    }
    Ok(text)
}

/// Whether the solver can go on with a saved proof. What `auto` runs may differ from one run to the
/// next, but only the pruning and the end that it starts from decide what a saved path means.
pub(super) fn can_resume(
    solver: &Solver,
    instance: &Instance,
    begun: &Begun,
) -> Result<bool, SolveError> {
    let (then, now): (Spec, Spec) =
        (begun.algorithm.parse()?, solver.setup(instance)?.algorithm.clone());
    Ok(then.value("prune") == now.value("prune") && solver.resumes(instance, &begun.proof)?)
}
