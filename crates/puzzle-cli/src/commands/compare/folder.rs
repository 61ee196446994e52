//! The folder of a comparison. Runs are only ever added to it, each as it finishes.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use puzzle_core::{Metric, Notation};
use puzzle_report::Record;
use puzzle_report::internal::{Comparison, Run, Variant};

use super::manifest::{Command, Conditions, FORMAT, Manifest};
use crate::input::Case;
use crate::output::{files, terminal};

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
    /// Opens or makes the folder, and adds to `variants` the others that it has runs of.
    pub(super) fn open(
        path: &Path,
        conditions: &Conditions,
        command: Command,
        variants: &mut Vec<Variant>,
    ) -> anyhow::Result<Self> {
        let refusal = || format!("cannot add to {}, which is left as it is", path.display());
        let is_new: bool = !path.join(MANIFEST).exists();
        if is_new && let Some(name) = [RUNS, REPORT].iter().find(|it| path.join(it).exists()) {
            bail!("{}: it has a {name} but no {MANIFEST}", refusal());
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
        let runs = File::options().read(true).append(true).create(true).open(path.join(RUNS));
        let runs: File = runs.map_err(files::unwritable(&path.join(RUNS)))?;
        if let Err(fs::TryLockError::WouldBlock) = runs.try_lock() {
            bail!("{}: another comparison is at work in it", refusal());
        }
        let mut manifest: Manifest = read_manifest(path).with_context(refusal)?;
        if let Some(difference) = manifest.conditions.difference(conditions) {
            bail!("{}: it was made with {difference}", refusal());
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
    ) -> anyhow::Result<()> {
        let (path, mut bytes) = (self.path.join(RUNS), Vec::new());
        self.runs
            .read_to_end(&mut bytes)
            .with_context(|| format!("cannot read {}", path.display()))?;
        let whole: usize = whole_rows(&bytes);
        let input = |position: usize| {
            let Case { id, task, .. } = cases.get(position.checked_sub(1)?)?;
            let (board, goal) = task.clone().ok()?;
            Some((board, goal, Record::new(id.clone(), metric, Notation::default())))
        };
        let mut read = || -> anyhow::Result<()> {
            let text = encoding_rs::UTF_8.decode(&bytes[..whole]).0;
            let header = text.lines().next().map(|line| format!("{line}\n").into_bytes());
            ensure!(header.is_none_or(|it| it == Run::csv_header()), "its header has been changed");
            for run in Run::read_csv(&text, input).map_err(|fault| anyhow!(fault))? {
                ensure!(comparison.add(run), "it has a variant that {MANIFEST} lacks");
            }
            Ok(())
        };
        read().with_context(|| format!("{} is damaged, and left as it is", path.display()))?;
        if whole < bytes.len() {
            self.runs.set_len(whole as u64).map_err(files::unwritable(&path))?;
        }
        if whole == 0 { self.append(&Run::csv_header()) } else { Ok(()) }
    }

    pub(super) fn save(&mut self, run: &Run) -> anyhow::Result<()> {
        if let Some(command) = self.command.take() {
            if let Some(other) =
                self.manifest.commands.iter().find(|it| it.machine != command.machine)
            {
                terminal::warning(&format!("earlier runs were timed on {}", other.machine));
            }
            self.manifest.commands.push(command);
            write_manifest(&self.path, &self.manifest)?;
        }
        self.append(&run.to_csv())
    }

    fn append(&mut self, line: &[u8]) -> anyhow::Result<()> {
        self.runs.write_all(line).map_err(files::unwritable(&self.path.join(RUNS)))
    }

    /// Writes the report and the plots, and says where the report is.
    pub(super) fn write_report(&self, comparison: &Comparison) -> anyhow::Result<PathBuf> {
        let origin: Vec<(&str, String)> =
            self.manifest.commands.iter().flat_map(Command::facts).collect();
        for (name, content) in comparison.report(&origin) {
            files::write(&self.path.join(name), content.as_bytes())?;
        }
        Ok(self.path.join(REPORT))
    }
}

/// The length of a CSV file without a last row that a kill cut short.
fn whole_rows(bytes: &[u8]) -> usize {
    let (mut is_quoted, mut length): (bool, usize) = (false, 0);
    for (index, &byte) in bytes.iter().enumerate() {
        is_quoted ^= byte == b'"';
        if byte == b'\n' && !is_quoted {
            length = index + 1;
        }
    }
    // Rows after a stray quote are not a torn one. They are kept, for the reader to refuse.
    if bytes[length..].contains(&b'\n') { bytes.len() } else { length }
}

fn read_manifest(folder: &Path) -> anyhow::Result<Manifest> {
    let damaged = || format!("its {MANIFEST} is damaged");
    let bytes: io::Result<Vec<u8>> = fs::read(folder.join(MANIFEST));
    let value: serde_json::Value =
        serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes?).0).with_context(damaged)?;
    let format: u64 = value["format"].as_u64().with_context(damaged)?;
    ensure!(format == FORMAT, "it has format {format}, and this release reads format {FORMAT}");
    serde_json::from_value(value).with_context(damaged)
}

fn write_manifest(folder: &Path, manifest: &Manifest) -> anyhow::Result<()> {
    files::write(
        &folder.join(MANIFEST),
        (serde_json::to_string_pretty(manifest)? + "\n").as_bytes(),
    )
}
