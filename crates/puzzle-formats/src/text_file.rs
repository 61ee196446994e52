//! A whole file as text.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::UTF_8;

use crate::ReadError;

/// A file's text, in which every line ends with `\n` alone. It is UTF-8, or UTF-16 with a byte order mark.
/// A file of more than `most` bytes is refused unread.
pub fn read_text(path: &Path, most: u64) -> Result<String, ReadError> {
    let name: String = path.display().to_string();
    let file: File =
        File::open(path).map_err(|error| ReadError(format!("cannot read {name}: {error}")))?;
    match file.metadata().is_ok_and(|it| it.len() > most) {
        true => Err(too_large(&name, most)),
        false => decode_text(&name, file, most),
    }
}

/// Decodes any input as [`read_text`] decodes a file, and refuses more than `most` bytes. Error
/// messages call the input `name`.
pub fn decode_text(name: &str, input: impl Read, most: u64) -> Result<String, ReadError> {
    let mut bytes: Vec<u8> = Vec::new();
    input
        .take(most + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| ReadError(format!("cannot read {name}: {error}")))?;
    if bytes.len() as u64 > most {
        return Err(too_large(name, most));
    }
    let (text, _, is_damaged) = UTF_8.decode(&bytes);
    // Names that differ only in what cannot be decoded would become one.
    if is_damaged || text.contains('\0') {
        let line: usize =
            1 + text.split(['\u{fffd}', '\0']).next().unwrap_or_default().matches('\n').count();
        return Err(ReadError(format!(
            "{name}, line {line}: this is not UTF-8; save the file as CSV UTF-8, or as plain text in UTF-8"
        )));
    }
    Ok(if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into_owned()
    })
}

fn too_large(name: &str, most: u64) -> ReadError {
    ReadError(format!("{name} is larger than the limit of {} MiB", most >> 20))
}
