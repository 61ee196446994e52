//! The folder of a comparison. It is read and checked first, and written only once nothing can refuse the
//! command any more. Each run is then added as it finishes.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use puzzle_core::Notation;
use puzzle_formats::{Case, escape_formula};
use puzzle_report::{Comparison, Record, Variant, VariantRun};
use puzzle_search::{Instance, Solver};

use super::manifest::{Command, Conditions, FORMAT, Manifest};
use crate::LabError;
use crate::error::ensure;
use crate::files::{self, write_file};
use crate::fingerprint::Fingerprint;
use crate::locked_file::LockedFile;

const MANIFEST: &str = "comparison.json";
const RUNS: &str = "runs.csv";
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
    /// Whether the user has chosen a baseline or a variant to do again. That is stored even if no run follows.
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
        command: Command,
    ) -> Result<Self, LabError> {
        let refusal = |why: String| refusal(path, &why);
        let (runs, manifest): (Option<LockedFile>, Manifest) = if path.join(MANIFEST).exists() {
            (Some(lock_runs(path)?), read_manifest(path).map_err(refusal)?)
        } else {
            let has_content = |name: &&str| path.join(name).metadata().is_ok_and(|it| it.len() > 0);
            if let Some(name) = [RUNS, REPORT].into_iter().find(has_content) {
                return Err(refusal(format!("it has a {name} but no {MANIFEST}")));
            }
            (None, Manifest::new(conditions.clone()))
        };
        if let Some(difference) = manifest.conditions.difference(&conditions) {
            return Err(refusal(format!("it was made with {difference}; choose another folder")));
        }
        let (path, command) = (path.to_owned(), Some(command));
        Ok(Self { path, manifest, runs, whole: 0, command, new_rows: None, is_changed: false })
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
        let Manifest { baseline, commands, .. } = &self.manifest;
        baseline.as_deref().or(commands.last().and_then(Command::baseline))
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

    /// Adds the stored runs to `comparison`, apart from those of the variants to `redo`. `solver` is that
    /// of any of its variants.
    pub(super) fn load(
        &mut self,
        cases: &[Case<Instance>],
        solver: &Solver,
        redo: &BTreeSet<String>,
        comparison: &mut Comparison,
    ) -> Result<(), LabError> {
        let (path, mut bytes) = (self.path.join(RUNS), Vec::new());
        let Some(LockedFile { file, .. }) = &mut self.runs else { return Ok(()) };
        file.read_to_end(&mut bytes)
            .map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        let whole: usize = whole_rows(&bytes, cases);
        let input = |position: usize, start: &str, moves: Option<&str>| -> Result<Record, &str> {
            let case = position.checked_sub(1).and_then(|index| cases.get(index));
            let found = case.and_then(|case| Some((&case.id, case.task.as_ref().ok()?)));
            let (id, task) = found.ok_or("it is for no board of the input")?;
            if task.start().to_string() != start {
                return Err("the board is not that of the input");
            }
            let mut record = Record::new(id.clone(), solver, Notation::default());
            record.instance = Some(task.clone());
            let replay = |text: &str| {
                let moves = task.read_moves(text, Notation::default()).ok()?;
                Some((moves.len(), task.replay(&moves, solver.options().metric, |_, _| {}).ok()?))
            };
            let replay = |text: &str| replay(text).ok_or("the moves do not reach the goal");
            (record.length, record.cost) = moves.map(replay).transpose()?.unzip();
            Ok(record)
        };
        let mut read = || -> Result<Option<Vec<u8>>, String> {
            let text = encoding_rs::UTF_8.decode(&bytes[..whole]).0;
            let header = text.lines().next().map(|line| format!("{line}\n").into_bytes());
            let is_old: bool = header == Some(VariantRun::csv_header_of_format_1());
            ensure!(
                is_old || header.is_none_or(|it| it == VariantRun::csv_header()),
                "its header has been changed"
            );
            let mut new_rows: Option<Vec<u8>> =
                (is_old || !redo.is_empty()).then(VariantRun::csv_header);
            for run in VariantRun::read_csv(&text, input)?
                .into_iter()
                .filter(|it| !redo.contains(&it.variant))
            {
                new_rows.iter_mut().for_each(|rows| rows.extend(run.to_csv()));
                ensure!(comparison.add(run), "it has a variant that {MANIFEST} lacks");
            }
            Ok(new_rows)
        };
        self.new_rows = read()
            .map_err(|why| format!("{} is damaged, and left as it is: {why}", path.display()))?;
        self.whole = whole as u64;
        self.is_changed |= !redo.is_empty();
        Ok(())
    }

    /// Refuses a folder in which a plot would replace a file of the user's. Otherwise it makes the
    /// folder ready for runs.
    pub(super) fn begin(&mut self, comparison: &Comparison) -> Result<(), LabError> {
        let (path, manifest) = (&self.path, &mut self.manifest);
        // These formats have no list of plots, so a plot is known by its name and its first bytes.
        if manifest.format <= 2 {
            let is_plot = |name: &String| {
                fs::read(path.join(name)).is_ok_and(|it| it.starts_with(b"<svg width="))
            };
            let names = (0..manifest.variants.len()).flat_map(|it| comparison.plot_files(it));
            manifest.plots =
                names.filter(is_plot).collect::<BTreeSet<String>>().into_iter().collect();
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
        let whole: u64 = self.whole;
        self.write_runs(|runs| runs.file.set_len(whole))?;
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
        // The list of plots is read from a file, so only a name that a plot can have is deleted.
        let possible = (0..self.manifest.variants.len()).flat_map(|it| comparison.plot_files(it));
        let stale =
            possible.filter(|name| self.manifest.plots.contains(name) && !plots.contains(name));
        for path in stale.map(|name| self.path.join(name)).filter(|path| path.is_file()) {
            fs::remove_file(&path).map_err(files::unwritable(&path))?;
        }
        if self.manifest.plots != plots && self.manifest.format == FORMAT {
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

/// Opens or makes a folder's file of runs, and locks it.
fn lock_runs(folder: &Path) -> Result<LockedFile, LabError> {
    let path: PathBuf = folder.join(RUNS);
    let runs: Option<LockedFile> = LockedFile::open(&path).map_err(files::unwritable(&path))?;
    runs.ok_or_else(|| refusal(folder, "another comparison is at work in it"))
}

/// The length of a CSV file without a last row that a kill cut short.
fn whole_rows<T>(bytes: &[u8], cases: &[Case<T>]) -> usize {
    let (mut is_quoted, mut length): (bool, usize) = (false, 0);
    for (index, &byte) in bytes.iter().enumerate() {
        is_quoted ^= byte == b'"';
        if byte == b'\n' && !is_quoted {
            length = index + 1;
        }
    }
    // A torn row has a line break only within its id. Rows after a stray quote are not a torn one:
    // they are kept, for the reader to refuse.
    let rest: &[u8] = &bytes[length..];
    let is_within = |Case { id, .. }: &Case<T>| {
        let cell: Vec<u8> = format!("\"{}\"", escape_formula(id).replace('"', "\"\"")).into_bytes();
        cell.starts_with(rest)
            || rest.strip_prefix(&cell[..]).is_some_and(|it| !it.contains(&b'\n'))
    };
    if !rest.contains(&b'\n') || cases.iter().any(is_within) { length } else { bytes.len() }
}

fn read_manifest(folder: &Path) -> Result<Manifest, String> {
    let damaged = |error: serde_json::Error| format!("its {MANIFEST} is damaged: {error}");
    let bytes: Vec<u8> = fs::read(folder.join(MANIFEST)).map_err(|error| error.to_string())?;
    let value: serde_json::Value =
        serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0).map_err(damaged)?;
    let format: u64 = value["format"].as_u64().ok_or(format!("its {MANIFEST} is damaged"))?;
    ensure!(
        (1..=FORMAT).contains(&format),
        "it has format {format}, and this release reads up to {FORMAT}"
    );
    serde_json::from_value(value).map_err(damaged)
}
