//! The runs that folders hold, as one comparison. Nothing is searched, and no input is needed.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use puzzle_formats::Case;
use puzzle_report::{Comparison, Given, Statistic, Status, Terms, VariantRun};

use super::Results;
use super::conditions::Conditions;
use super::experiment::MAX_RUNS;
use super::folder::Folder;
use super::manifest::Manifest;
use super::stored::{MANIFEST, RUNS, Rows, damaged, read_manifest};
use crate::cases::kind;
use crate::error::ensure;
use crate::{LabError, Shard};

/// Folders to report on together, such as those of a comparison's shards. Start from the default, and set the fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// They must have been made with the same boards and limits. Where several have a run, the first one's counts.
    pub folders: Vec<PathBuf>,
    /// A folder that gets all of the runs, a report and plots. It keeps any runs that it has.
    pub out: Option<PathBuf>,
    /// What the summary shows. With none, it has the usual columns.
    pub columns: Vec<Statistic>,
    /// Whether the summary also has a row for each board.
    pub by_board: bool,
}

impl Report {
    /// Reads the folders, and writes [`out`](Report::out) if that is set. If it refuses them, nothing is written.
    pub fn run(&self) -> Result<Results, LabError> {
        let first: &Path =
            self.folders.first().ok_or("there is no folder to report on".to_owned())?;
        let conditions: Conditions = manifest(first)?.conditions;
        // It is locked before it is read, or a run that another command adds in between would be lost.
        let mut out = self
            .out
            .as_ref()
            .map(|path| Folder::open(path, conditions.clone(), None))
            .transpose()?;
        let kept = self.out.iter().filter(|path| path.join(MANIFEST).exists());
        let (mut merged, mut files) = (Manifest::new(conditions), Vec::new());
        for folder in kept.chain(&self.folders) {
            let [this, other] = [folder, first].map(Path::display);
            absorb(&mut merged, manifest(folder)?)
                .map_err(|why| format!("cannot merge {this} with {other}: {why}"))?;
            let bytes: Vec<u8> = fs::read(folder.join(RUNS))
                .map_err(|why| format!("cannot read the {RUNS} of {this}: {why}"))?;
            files.push((
                folder.as_path(),
                Rows::of(&bytes, &[] as &[Case]).map_err(damaged(folder))?.text,
            ));
        }
        let mut comparison: Comparison = comparison(&mut merged, &files)?;
        (comparison.columns, comparison.by_board) = (self.columns.clone(), self.by_board);
        let names: Vec<String> = merged.variants.iter().map(|it| it.name().to_owned()).collect();
        if let Some(folder) = &mut out {
            folder.take_merged(merged, &comparison)?;
        }
        let report = out.map(|folder| folder.write_report(&comparison));
        Ok(Results { comparison, names, shard: Shard::default(), report })
    }
}

fn manifest(folder: &Path) -> Result<Manifest, String> {
    let name = folder.display();
    ensure!(
        folder.join(MANIFEST).is_file(),
        "{name} is not a comparison's folder: it has no {MANIFEST}"
    );
    read_manifest(folder).map_err(|why| format!("cannot read {name}: {why}"))
}

/// Adds another folder's manifest, or says why its runs cannot stand beside the others.
fn absorb(merged: &mut Manifest, other: Manifest) -> Result<(), String> {
    if let Some(difference) = other.conditions.difference(&merged.conditions) {
        return Err(format!("it was made with {difference}"));
    }
    merged.baseline = merged.baseline.take().or(other.baseline().map(String::from));
    merged.sweep = merged.sweep.take().or(other.sweep);
    merged.optimal.extend(other.optimal);
    for (name, fingerprint) in other.fingerprints {
        if let Some(what) = merged
            .fingerprints
            .entry(name.clone())
            .or_insert(fingerprint.clone())
            .change(&fingerprint)
        {
            return Err(format!("their runs of `{name}` differ in {what}"));
        }
    }
    for variant in other.variants {
        merged.variants.extend(
            merged.variants.iter().all(|it| it.name() != variant.name()).then_some(variant),
        );
    }
    for command in other.commands {
        merged.commands.extend((!merged.commands.contains(&command)).then_some(command));
    }
    Ok(())
}

/// The comparison that a manifest and the text of each folder's runs make up. It settles the manifest's baseline.
fn comparison(manifest: &mut Manifest, files: &[(&Path, String)]) -> Result<Comparison, String> {
    let Manifest { conditions, variants, .. } = &*manifest;
    let places: usize = conditions.boards.saturating_mul(variants.len());
    ensure!(
        (1..=MAX_RUNS).contains(&places),
        "a report is on 1 to 10 million runs, and this has room for {places}"
    );
    let terms: Terms = match (&conditions.domain, conditions.metric()) {
        (Some(_), _) => {
            Terms::Other(VariantRun::unit_of(files.iter().map(|(_, text)| text.as_str())))
        }
        (None, metric) => Terms::Tiles(metric.ok_or(format!("{MANIFEST} names no metric"))?),
    };
    let given = |position: usize| {
        Given::Elsewhere(
            manifest.optimal.get(&position).map(|ends| ends.map(|it| terms.unit().cost(it)).into()),
        )
    };
    // Format 1 has the baseline as the user wrote it, which may be its algorithm alone.
    let named = |part: fn(&str) -> Option<&str>| {
        variants.iter().position(|it| part(it.name()) == manifest.baseline())
    };
    let baseline: usize =
        named(|name| Some(name)).or(named(|name| name.split('/').next())).unwrap_or(0);
    let mut comparison = Comparison::new(
        variants.clone(),
        baseline,
        (1..=conditions.boards).map(given),
        terms,
        String::new(),
    );
    for (folder, text) in files {
        for run in VariantRun::read_csv_alone(text, terms).map_err(damaged(folder))? {
            let earlier: Option<&VariantRun> =
                comparison.run(run.position.wrapping_sub(1), &run.variant);
            if earlier.is_none_or(|it| it.record.status == Status::Invalid) && !comparison.add(run)
            {
                return Err(damaged(folder)(format!(
                    "it has a board or a variant that {MANIFEST} lacks"
                )));
            }
        }
    }
    let sizes = comparison.runs().filter_map(|run| run.record.instance.as_ref().map(kind));
    let kinds: BTreeSet<(usize, String)> =
        sizes.chain(conditions.domain.clone()).map(|it| (it.len(), it)).collect();
    let seed: Option<u64> = manifest.commands.iter().find_map(|command| command.seed);
    comparison.conditions = conditions.sentence(kinds.into_iter().map(|it| it.1), seed)
        + &Conditions::sharing(manifest.most_jobs());
    comparison.sweep = manifest.sweep.clone();
    manifest.baseline = Some(manifest.variants[baseline].name().to_owned());
    Ok(comparison)
}
