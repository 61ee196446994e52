//! Reads a file: plain text up to the first CSV header or JSON object, and records from there on.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use puzzle_core::Size;

use super::entry::{Contents, Lines};
use super::error::{ReadError, ensure};
use super::{json, plain, sheet};

const MAX_BYTES: u64 = 1 << 30;
const MAX_LINES: usize = 20_000_000;

const TOO_LARGE: &str = "it is larger than the limit of 1 GiB";

fn unreadable(name: impl std::fmt::Display, cause: impl std::fmt::Display) -> ReadError {
    ReadError(format!("cannot read {name}: {cause}"))
}

pub(super) fn load(path: &Path) -> Result<String, ReadError> {
    let name: String = path.display().to_string();
    let file: File = File::open(path).map_err(|error| unreadable(&name, error))?;
    if file.metadata().is_ok_and(|it| it.len() > MAX_BYTES) {
        return Err(unreadable(name, TOO_LARGE));
    }
    decode(&name, file)
}

/// All the text of a source of up to 1 GiB, which messages call `name`.
pub fn decode(name: &str, source: impl Read) -> Result<String, ReadError> {
    let mut bytes: Vec<u8> = Vec::new();
    match source.take(MAX_BYTES + 1).read_to_end(&mut bytes) {
        Err(error) => Err(unreadable(name, error)),
        Ok(length) if length as u64 > MAX_BYTES => Err(unreadable(name, TOO_LARGE)),
        Ok(_) => Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned()),
    }
}

/// Fails only for a text that is not worth reading at all. A bad board is an entry like any other.
pub(super) fn read(mut text: String, size: Option<Size>) -> Result<Contents, ReadError> {
    ensure(!text.contains('\0'), "it is not text; save it as CSV or plain text, in UTF-8")?;
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    if text.contains("```") {
        let unfenced = |line| if str::starts_with(line, "```") { "" } else { line };
        text = text.lines().map(unfenced).collect::<Vec<&str>>().join("\n");
    }
    let lines: usize = text.bytes().filter(|&byte| byte == b'\n').count();
    ensure(lines <= MAX_LINES, "it has more lines than the limit of 20 million")?;

    let mut contents = Contents::default();
    if let Some(entries) = plain::one_a_line(&text, size) {
        contents.entries = entries;
    } else {
        let mut start: usize = 0;
        for line in text.split_inclusive('\n') {
            if sheet::delimiter(line).is_some() || json::starts(&text[start..]) {
                break;
            }
            start += line.len();
        }
        let (before, records) = text.split_at(start);
        plain::read(before, size, &mut contents);
        let lines = &mut Lines { text: records, offset: 0, line: before.lines().count() + 1 };
        match records.lines().next().and_then(sheet::delimiter) {
            Some(delimiter) if !json::starts(records) => {
                sheet::read(lines, delimiter, size, &mut contents)?;
            }
            _ => json::read(lines, size, &mut contents.entries),
        }
    }
    contents.warnings.extend(plain::unlabelled_goal(&contents.entries));
    ensure(!contents.entries.is_empty(), "there are no boards in it")?;
    Ok(contents)
}
