//! What a variant's results rest on, beside its flags and its problems. A stored result is given again
//! only while all of that is the same.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fs;
use std::path::Path;

use puzzle_core::Shuffler;
use puzzle_search::domains::AnyFamily;
use puzzle_search::{Instance, SolveError, Solver};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::LabError;
use crate::cases::kind;
use crate::error::ensure;

/// A heuristic is known by its estimates for this many states, which lie near at most so many problems.
const SAMPLED_STATES: usize = 256;
pub(crate) const SAMPLED_TASKS: usize = 8;

/// Each thing that the results rest on, by the name that a message gives it, with its version or hash.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fingerprint(BTreeMap<String, String>);

impl Fingerprint {
    /// The fingerprint of a solver's variant, on the first few of the `tasks` that it can search.
    pub(crate) fn new(solver: &Solver, tasks: &[&Instance]) -> Result<Self, LabError> {
        let (mut this, mut estimates) = (Self::default(), Xxh3::new());
        let tasks =
            tasks.iter().filter(|task| task.is_solvable() != Some(false)).take(SAMPLED_TASKS);
        let states: usize = SAMPLED_STATES / tasks.clone().count().max(1);
        for task in tasks {
            let setup = match solver.setup(task) {
                Err(SolveError::Unsuited(_)) => continue,
                setup => setup?,
            };
            for (about, files) in solver.registry().entries_of(&setup.algorithm, &setup.heuristic) {
                let revision = about.revision.map(|it| format!("revision {it}"));
                this.add_once(format!("the code of `{}`", about.name), || {
                    revision.map_or_else(program, Ok)
                })?;
                for path in files {
                    this.add_once(format!("the file {}", path.display()), || file_hash(&path))?;
                }
            }
            // What `auto` stands for is built in, and may grow stronger as tables are built.
            if !solver.options().heuristic.is_auto() {
                estimates.update(setup.quality.name().as_bytes());
                let (ends, mut shuffler) = ([(*task).clone(), task.at_goal()], Shuffler::new(0));
                for index in 0..states {
                    let near: Instance = ends[index % 2].walk(index / 2, &mut shuffler);
                    estimates.update(&solver.estimate(&near)?.to_le_bytes());
                }
                let name = format!("what `{}` estimates or promises", setup.heuristic);
                this.0.insert(name, format!("{:016x}", estimates.digest()));
            }
        }
        // The estimates of a heuristic that was interrupted mean nothing.
        if solver.options().cancel.is_cancelled() { Err(LabError::Interrupted) } else { Ok(this) }
    }

    /// Adds a thing that it lacks. Working out a `version` may read a whole file.
    fn add_once(
        &mut self,
        name: String,
        version: impl FnOnce() -> Result<String, LabError>,
    ) -> Result<(), LabError> {
        if let Entry::Vacant(entry) = self.0.entry(name) {
            entry.insert(version()?);
        }
        Ok(())
    }

    /// Adds the heuristics that `auto` chooses, for results whose counts are compared.
    pub(crate) fn with_choices(mut self, solver: &Solver, tasks: &[&Instance]) -> Self {
        for task in
            tasks.iter().take(SAMPLED_TASKS).filter(|_| solver.options().heuristic.is_auto())
        {
            if let Ok(setup) = solver.setup(task) {
                let name = format!("the heuristic that `auto` chooses for {}", kind(task));
                self.0.insert(name, setup.heuristic.to_string());
            }
        }
        self
    }

    /// The name of something that both rest on, and that has changed.
    pub(crate) fn change(&self, now: &Self) -> Option<&str> {
        let has_changed = |(name, then): &(&String, &String)| {
            now.0.get(*name).is_some_and(|value| value != *then)
        };
        self.0.iter().find(has_changed).map(|(name, _)| name.as_str())
    }
}

/// A domain's spec, with a hash of each of its files in place of the path.
pub(crate) fn domain_identity(family: &AnyFamily) -> Result<String, LabError> {
    family.files().iter().try_fold(family.spec().to_string(), |spec, (key, path)| {
        let (given, hash) = (family.spec().value(key).unwrap_or_default(), file_hash(path)?);
        Ok(spec.replacen(
            &format!("{key}={given}"),
            &format!("{key}=(a file with the hash {hash})"),
            1,
        ))
    })
}

/// The version of code that states no revision: the hash of the whole program.
fn program() -> Result<String, LabError> {
    let path = std::env::current_exe().map_err(|why| format!("cannot find this program: {why}"))?;
    Ok(format!("program {}", file_hash(&path)?))
}

/// The hash of a file that a spec names.
fn file_hash(path: &Path) -> Result<String, LabError> {
    ensure!(
        path.is_file(),
        "{} is not a plain file, so a later run could not tell whether it has changed",
        path.display()
    );
    let content = fs::read(path).map_err(|why| format!("cannot read {}: {why}", path.display()))?;
    Ok(format!("{:016x}", xxh3_64(&content)))
}
