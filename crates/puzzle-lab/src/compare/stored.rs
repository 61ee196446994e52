//! Reads the two files in which a folder keeps a comparison.

use std::fs;
use std::path::Path;

use puzzle_formats::{Case, escape_formula};
use puzzle_report::VariantRun;

use super::manifest::{FORMAT, Manifest};
use crate::error::ensure;

pub(super) const MANIFEST: &str = "comparison.json";
pub(super) const RUNS: &str = "runs.csv";

/// The whole rows of a file of runs.
pub(super) struct Rows {
    pub(super) text: String,
    /// How many of the file's bytes they take.
    pub(super) bytes: u64,
    /// Whether they have the columns of format 1.
    pub(super) are_old: bool,
}

impl Rows {
    /// `cases` are the boards of the runs, if those are at hand.
    pub(super) fn of<T>(bytes: &[u8], cases: &[Case<T>]) -> Result<Self, String> {
        let whole: usize = whole_rows(bytes, cases);
        let text: String = encoding_rs::UTF_8.decode(&bytes[..whole]).0.into_owned();
        let header = text.lines().next().map(|line| format!("{line}\n").into_bytes());
        let are_old: bool = header == Some(VariantRun::csv_header_of_format_1());
        ensure!(
            are_old || header.is_none_or(|it| it == VariantRun::csv_header()),
            "its header has been changed"
        );
        Ok(Self { text, bytes: whole as u64, are_old })
    }
}

/// The message for a fault in a folder's file of runs.
pub(super) fn damaged(folder: &Path) -> impl Fn(String) -> String {
    move |why| format!("{} is damaged, and left as it is: {why}", folder.join(RUNS).display())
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

pub(super) fn read_manifest(folder: &Path) -> Result<Manifest, String> {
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
