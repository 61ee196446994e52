//! The folder of a comparison. It is read and checked first, and written only once nothing can refuse the
//! command any more. Each run is then added as it finishes.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use puzzle_core::{Notation, Unit};
use puzzle_formats::Case;
use puzzle_report::{Comparison, Given, Record, Variant, VariantRun};
use puzzle_search::{Instance, Solver, Stop};

use super::conditions::Conditions;
use super::manifest::{Command, FORMAT, Manifest};
use super::stored::{MANIFEST, RUNS, Rows, damaged, read_manifest};
use crate::LabError;
use crate::error::ensure;
use crate::files::{self, write_file};
use crate::fingerprint::Fingerprint;
use crate::locked_file::LockedFile;

const REPORT: &str = "report.html";

pub(super) struct Folder {
    path: PathBuf,
    manifest: Manifest,
    /// `None` until the folder holds a comparison.
    runs: Option<LockedFile>,
    /// The bytes of its whole rows.
    whole: u64,
    /// This command, until it has added a run.
    command: Option<Command>,
    /// What the file of runs is to become, if it has the columns of format 1 or runs that are done again.
    new_rows: Option<Vec<u8>>,
    /// What stopped searches under the limits that this command raises.
    raised: Vec<Stop>,
    /// Whether the user has changed a setting, or runs are replaced. That is stored even if no run follows.
    is_changed: bool,
}

impl Folder {
    /// The files that a comparison may write in a folder: its own three, and any plots.
    pub(super) fn files(path: &Path) -> Vec<PathBuf> {
        let stored = fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
        let plots = stored.filter(|it| it.extension().is_some_and(|it| it == "svg"));
        plots.chain([MANIFEST, RUNS, REPORT].map(|name| path.join(name))).collect()
    }

    /// Reads the folder's manifest, if it has one, and locks it. It creates nothing.
    pub(super) fn open(
        path: &Path,
        conditions: Conditions,
        command: Option<Command>,
    ) -> Result<Self, LabError> {
        let refusal = |why: String| refusal(path, &why);
        let (runs, mut manifest): (Option<LockedFile>, Manifest) = if path.join(MANIFEST).exists() {
            (Some(lock_runs(path)?), read_manifest(path).map_err(refusal)?)
        } else {
            let has_content = |name: &&str| path.join(name).metadata().is_ok_and(|it| it.len() > 0);
            if let Some(name) = [RUNS, REPORT].into_iter().find(has_content) {
                return Err(refusal(format!("it has a {name} but no {MANIFEST}")));
            }
            (None, Manifest::new(conditions.clone()))
        };
        let raised: Vec<Stop> = manifest.conditions.raise(&conditions);
        if let Some(difference) = manifest.conditions.difference(&conditions) {
            return Err(refusal(format!("it was made with {difference}; choose another folder")));
        }
        let (path, is_changed) = (path.to_owned(), !raised.is_empty());
        Ok(Self { path, manifest, runs, whole: 0, command, new_rows: None, raised, is_changed })
    }

    pub(super) fn refusal(&self, why: &str) -> LabError {
        refusal(&self.path, why)
    }

    pub(super) fn raised(&self) -> &[Stop] {
        &self.raised
    }

    pub(super) fn most_jobs(&self) -> usize {
        self.manifest.most_jobs()
    }

    /// Takes the parameter that this command sweeps, if any, and gives the one that the report is about.
    pub(super) fn set_sweep(&mut self, key: Option<String>) -> Option<String> {
        self.manifest.sweep = key.or(self.manifest.sweep.take());
        self.manifest.sweep.clone()
    }

    /// Takes the least costs that the input gives, for reports that are made without the input.
    pub(super) fn set_optimal(&mut self, givens: &[Given], unit: Unit) {
        let stated = (1..).zip(givens).filter_map(|(position, given)| match *given {
            Given::Solvable(Some(ends)) => {
                Some((position, <[_; 2]>::from(ends).map(|it| unit.value(it))))
            }
            _ => None,
        });
        self.manifest.optimal = stated.collect();
    }

    /// Adds those of `variants` that it lacks.
    pub(super) fn add_variants(&mut self, variants: &[Variant]) {
        for variant in variants {
            match self.manifest.variants.iter_mut().find(|it| it.name() == variant.name()) {
                Some(stored) => *stored = variant.clone(),
                None => self.manifest.variants.push(variant.clone()),
            }
        }
    }

    /// Those that it has runs of, and then the new ones.
    pub(super) fn variants(&self) -> &[Variant] {
        &self.manifest.variants
    }

    /// The baseline that it was last given, as a name or as a user wrote it.
    pub(super) fn baseline(&self) -> Option<&str> {
        self.manifest.baseline()
    }

    /// Takes the name of the baseline, which the user may have chosen.
    pub(super) fn set_baseline(&mut self, name: &str, is_chosen: bool) {
        let old: Option<String> = self.manifest.baseline.replace(name.to_owned());
        self.is_changed |= is_chosen && old.is_none_or(|old| old != name);
    }

    /// Takes a variant's fingerprint. If the folder `has_runs` that rest on anything else, it is refused.
    pub(super) fn check(
        &mut self,
        name: &str,
        now: Fingerprint,
        has_runs: bool,
    ) -> Result<(), LabError> {
        let stored = self.manifest.fingerprints.get(name).filter(|_| has_runs);
        if let Some(what) = stored.and_then(|it| it.change(&now)) {
            let why = format!(
                "{what} has changed since the runs of `{name}`; `--redo {name}` replaces them"
            );
            return Err(refusal(&self.path, &why));
        }
        self.manifest.fingerprints.insert(name.to_owned(), now);
        Ok(())
    }

    /// Adds the stored runs to `comparison`, apart from the obsolete ones. For each of those it gives the index of
    /// the board and the variant's name. `solver` is that of any of the variants.
    pub(super) fn load(
        &mut self,
        cases: &[Case<Instance>],
        solver: &Solver,
        is_obsolete: impl Fn(&VariantRun) -> bool,
        comparison: &mut Comparison,
    ) -> Result<BTreeSet<(usize, String)>, LabError> {
        let (mut bytes, mut obsolete) = (Vec::new(), BTreeSet::new());
        let Some(LockedFile { file, .. }) = &mut self.runs else { return Ok(obsolete) };
        file.read_to_end(&mut bytes)
            .map_err(|error| format!("cannot read {}: {error}", self.path.join(RUNS).display()))?;
        let input = |position: usize, start: &str, moves: Option<&str>| -> Result<Record, &str> {
            let case = position.checked_sub(1).and_then(|index| cases.get(index));
            let found = case.and_then(|case| Some((&case.id, case.task.as_ref().ok()?)));
            let (id, task) = found.ok_or("it is for no board of the input")?;
            if task.start().to_string() != start {
                return Err("the board is not that of the input");
            }
            let record = Record::new(id.clone(), solver, Notation::default());
            record.with_replay(task.clone(), moves, solver.options().metric)
        };
        let rows = Rows::of(&bytes, cases).map_err(damaged(&self.path))?;
        for run in VariantRun::read_csv(&rows.text, input).map_err(damaged(&self.path))? {
            if is_obsolete(&run) {
                obsolete.insert((run.position - 1, run.variant));
            } else if !comparison.add(run) {
                Err(damaged(&self.path)(format!("it has a variant that {MANIFEST} lacks")))?;
            }
        }
        self.whole = rows.bytes;
        self.is_changed |= !obsolete.is_empty();
        self.new_rows = (rows.are_old || !obsolete.is_empty()).then(|| csv(comparison));
        Ok(obsolete)
    }

    /// Makes it hold the merging of some folders, of which it is one if it held a comparison.
    pub(super) fn take_merged(
        &mut self,
        merged: Manifest,
        comparison: &Comparison,
    ) -> Result<(), LabError> {
        let (format, plots) = (self.manifest.format, std::mem::take(&mut self.manifest.plots));
        self.manifest = Manifest { format, plots, ..merged };
        (self.new_rows, self.is_changed) = (Some(csv(comparison)), true);
        self.begin(comparison)
    }

    /// Refuses a folder in which a plot would replace a file of the user's. Otherwise it makes the
    /// folder ready for runs.
    pub(super) fn begin(&mut self, comparison: &Comparison) -> Result<(), LabError> {
        let (path, manifest) = (&self.path, &mut self.manifest);
        // These formats have no list of plots, so a plot is known by its name and its first bytes.
        if manifest.format <= 2 {
            let names = (0..manifest.variants.len()).flat_map(|it| comparison.plot_files(it));
            manifest.plots = names
                .filter(|name| is_plot(&path.join(name)))
                .collect::<BTreeSet<String>>()
                .into_iter()
                .collect();
        }
        let is_foreign = |name: &&String| {
            !manifest.plots.contains(name) && path.join(name).symlink_metadata().is_ok()
        };
        if let Some(name) = comparison.plot_files(comparison.baseline()).iter().find(is_foreign) {
            return Err(refusal(
                path,
                &format!("a plot would replace its {name}, which this comparison did not write"),
            ));
        }

        if self.runs.is_none() {
            fs::create_dir_all(path).map_err(files::unwritable(path))?;
            self.runs = Some(lock_runs(path)?);
            ensure!(
                !path.join(MANIFEST).exists(),
                "another comparison has begun in {}",
                path.display()
            );
            self.is_changed = true;
        }
        // A file that is about to be replaced stays whole until then.
        if !(self.is_changed && self.new_rows.is_some()) {
            let whole: u64 = self.whole;
            self.write_runs(|runs| runs.file.set_len(whole))?;
        }
        if self.is_changed {
            self.store()?;
        }
        if self.write_runs(|runs| runs.file.metadata())?.len() == 0 {
            self.append(&VariantRun::csv_header())?;
        }
        Ok(())
    }

    /// Until this command has saved a run: another machine that earlier runs were timed on, if any.
    pub(super) fn other_machine(&self) -> Option<&str> {
        let own: &str = &self.command.as_ref()?.machine;
        self.manifest.commands.iter().map(|it| it.machine.as_str()).find(|&other| other != own)
    }

    pub(super) fn save(&mut self, run: &VariantRun) -> Result<(), LabError> {
        if let Some(command) = self.command.take() {
            self.manifest.commands.push(command);
            self.store()?;
        }
        self.append(&run.to_csv())
    }

    /// Writes the manifest in today's format. The runs go first, so that no fingerprint is ever stored
    /// beside the runs that it replaces.
    fn store(&mut self) -> Result<(), LabError> {
        if let Some(rows) = self.new_rows.take() {
            self.write_runs(|runs| runs.replace(|_, mut new| new.write_all(&rows)))?;
        }
        self.manifest.format = FORMAT;
        let text: String = serde_json::to_string_pretty(&self.manifest).expect("plain data") + "\n";
        write_file(&self.path.join(MANIFEST), text.as_bytes())
    }

    fn append(&mut self, line: &[u8]) -> Result<(), LabError> {
        self.write_runs(|LockedFile { file, .. }| {
            file.seek(SeekFrom::End(0)).and_then(|_| file.write_all(line))
        })
    }

    fn write_runs<T>(
        &mut self,
        write: impl FnOnce(&mut LockedFile) -> io::Result<T>,
    ) -> Result<T, LabError> {
        let runs: &mut LockedFile = self.runs.as_mut().expect("the folder has begun");
        write(runs).map_err(files::unwritable(&self.path.join(RUNS)))
    }

    /// Writes the report and the plots, removes its earlier plots that it no longer has, and says where
    /// the report is.
    pub(super) fn write_report(mut self, comparison: &Comparison) -> Result<PathBuf, LabError> {
        let origin: Vec<(&str, String)> =
            self.manifest.commands.iter().flat_map(Command::facts).collect();
        let written: Vec<(String, String)> = comparison.report(&origin);
        let plots: Vec<String> =
            written.iter().map(|it| it.0.clone()).filter(|it| it != REPORT).collect();
        // The list of plots is read from a file, so only what is in this folder and looks like a plot is deleted.
        let is_plain = |name: &str| {
            name.ends_with(".svg") && Path::new(name).file_name().is_some_and(|it| it == name)
        };
        let stale =
            self.manifest.plots.iter().filter(|name| is_plain(name) && !plots.contains(name));
        for path in stale.map(|name| self.path.join(name)).filter(|path| is_plot(path)) {
            fs::remove_file(&path).map_err(files::unwritable(&path))?;
        }
        if self.manifest.format == FORMAT {
            self.manifest.plots = plots;
            self.store()?;
        }
        for (name, content) in &written {
            write_file(&self.path.join(name), content.as_bytes())?;
        }
        Ok(self.path.join(REPORT))
    }
}

fn refusal(folder: &Path, why: &str) -> LabError {
    format!("cannot add to {}, which is left as it is: {why}", folder.display()).into()
}

/// A file of all the runs.
fn csv(comparison: &Comparison) -> Vec<u8> {
    VariantRun::csv_header()
        .into_iter()
        .chain(comparison.runs().flat_map(VariantRun::to_csv))
        .collect()
}

/// Opens or makes a folder's file of runs, and locks it.
fn lock_runs(folder: &Path) -> Result<LockedFile, LabError> {
    let path: PathBuf = folder.join(RUNS);
    let runs: Option<LockedFile> = LockedFile::open(&path).map_err(files::unwritable(&path))?;
    runs.ok_or_else(|| refusal(folder, "another comparison is at work in it"))
}

fn is_plot(path: &Path) -> bool {
    path.is_file() && fs::read(path).is_ok_and(|content| content.starts_with(b"<svg width="))
}
