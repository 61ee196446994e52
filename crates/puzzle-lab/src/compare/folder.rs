//! The folder of a comparison. Runs are only ever added to it, each as it finishes.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use puzzle_core::{Metric, Notation};
use puzzle_formats::Case;
use puzzle_formats::internal::defuse;
use puzzle_report::internal::{Comparison, Variant};
use puzzle_report::{Record, VariantRun};

use super::manifest::{Command, Conditions, FORMAT, Manifest};
use crate::LabError;
use crate::error::ensure;
use crate::files::{self, write_file};

const MANIFEST: &str = "comparison.json";
const RUNS: &str = "runs.csv";
const REPORT: &str = "report.html";

pub(super) struct Folder {
    path: PathBuf,
    manifest: Manifest,
    /// Locked for as long as the folder is open.
    runs: File,
    /// This command, until it has added a run.
    command: Option<Command>,
}

impl Folder {
    /// The files that a comparison may write in a folder: its own three, and any plots.
    pub(super) fn files(path: &Path) -> Vec<PathBuf> {
        let stored = fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
        let plots = stored.filter(|it| it.extension().is_some_and(|it| it == "svg"));
        plots.chain([MANIFEST, RUNS, REPORT].map(|name| path.join(name))).collect()
    }

    /// Opens or makes the folder, and adds to `variants` the others that it has runs of.
    pub(super) fn open(
        path: &Path,
        conditions: &Conditions,
        command: Command,
        variants: &mut Vec<Variant>,
    ) -> Result<Self, LabError> {
        let refusal = |why: String| -> LabError {
            format!("cannot add to {}, which is left as it is: {why}", path.display()).into()
        };
        let is_new: bool = !path.join(MANIFEST).exists();
        if is_new && let Some(name) = [RUNS, REPORT].iter().find(|it| path.join(it).exists()) {
            return Err(refusal(format!("it has a {name} but no {MANIFEST}")));
        }
        let fresh = Manifest {
            format: FORMAT,
            conditions: conditions.clone(),
            variants: Vec::new(),
            commands: Vec::new(),
        };
        fs::create_dir_all(path).map_err(files::unwritable(path))?;
        if is_new {
            write_manifest(path, &fresh)?;
        }
        // Not opened to append, since Windows could then not cut off a torn row.
        let runs = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path.join(RUNS));
        let runs: File = runs.map_err(files::unwritable(&path.join(RUNS)))?;
        if let Err(fs::TryLockError::WouldBlock) = runs.try_lock() {
            return Err(refusal("another comparison is at work in it".to_owned()));
        }
        let mut manifest: Manifest = read_manifest(path).map_err(refusal)?;
        if let Some(difference) = manifest.conditions.difference(conditions) {
            return Err(refusal(format!("it was made with {difference}")));
        }
        manifest.variants.retain(|stored| variants.iter().all(|it| it.name() != stored.name()));
        variants.append(&mut manifest.variants);
        manifest.variants = variants.clone();
        Ok(Self { path: path.to_owned(), manifest, runs, command: Some(command) })
    }

    /// Adds the stored runs to `comparison`.
    pub(super) fn load(
        &mut self,
        cases: &[Case],
        metric: Metric,
        comparison: &mut Comparison,
    ) -> Result<(), LabError> {
        let (path, mut bytes) = (self.path.join(RUNS), Vec::new());
        self.runs
            .read_to_end(&mut bytes)
            .map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        let whole: usize = whole_rows(&bytes, cases);
        let input = |position: usize| {
            let Case { id, task, .. } = cases.get(position.checked_sub(1)?)?;
            let (board, goal) = task.clone().ok()?;
            Some((board, goal, Record::new(id.clone(), metric, Notation::default())))
        };
        let mut read = || -> Result<(), String> {
            let text = encoding_rs::UTF_8.decode(&bytes[..whole]).0;
            let header = text.lines().next().map(|line| format!("{line}\n").into_bytes());
            ensure!(
                header.is_none_or(|it| it == VariantRun::csv_header()),
                "its header has been changed"
            );
            for run in VariantRun::read_csv(&text, input)? {
                ensure!(comparison.add(run), "it has a variant that {MANIFEST} lacks");
            }
            Ok(())
        };
        read().map_err(|why| format!("{} is damaged, and left as it is: {why}", path.display()))?;
        if whole < bytes.len() {
            self.runs.set_len(whole as u64).map_err(files::unwritable(&path))?;
        }
        if whole == 0 { self.append(&VariantRun::csv_header()) } else { Ok(()) }
    }

    /// Until this command has saved a run: another machine that earlier runs were timed on, if any.
    pub(super) fn other_machine(&self) -> Option<&str> {
        let own: &str = &self.command.as_ref()?.machine;
        self.manifest.commands.iter().map(|it| it.machine.as_str()).find(|&other| other != own)
    }

    pub(super) fn save(&mut self, run: &VariantRun) -> Result<(), LabError> {
        if let Some(command) = self.command.take() {
            self.manifest.commands.push(command);
            write_manifest(&self.path, &self.manifest)?;
        }
        self.append(&run.to_csv())
    }

    fn append(&mut self, line: &[u8]) -> Result<(), LabError> {
        let written = self.runs.seek(SeekFrom::End(0)).and_then(|_| self.runs.write_all(line));
        written.map_err(files::unwritable(&self.path.join(RUNS)))
    }

    /// Writes the report and the plots, and says where the report is.
    pub(super) fn write_report(&self, comparison: &Comparison) -> Result<PathBuf, LabError> {
        let origin: Vec<(&str, String)> =
            self.manifest.commands.iter().flat_map(Command::facts).collect();
        for (name, content) in comparison.report(&origin) {
            write_file(&self.path.join(name), content.as_bytes())?;
        }
        Ok(self.path.join(REPORT))
    }
}

/// The length of a CSV file without a last row that a kill cut short.
fn whole_rows(bytes: &[u8], cases: &[Case]) -> usize {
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
    let is_within = |Case { id, .. }: &Case| {
        let cell: Vec<u8> = format!("\"{}\"", defuse(id).replace('"', "\"\"")).into_bytes();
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
    ensure!(format == FORMAT, "it has format {format}, and this release reads format {FORMAT}");
    serde_json::from_value(value).map_err(damaged)
}

fn write_manifest(folder: &Path, manifest: &Manifest) -> Result<(), LabError> {
    write_file(
        &folder.join(MANIFEST),
        (serde_json::to_string_pretty(manifest).expect("plain data") + "\n").as_bytes(),
    )
}
