//! A checkpoint's file. A save adds lines at the end, and then puts their new length and checksum in the
//! header. So it costs only what is new, and a save that a kill has cut short does not count.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;

use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::error::ensure;
use crate::locked_file::LockedFile;

const MAGIC: &str = "puzzle checkpoint ";
const VERSION: u32 = 3;
/// The last line of versions 1 and 2 is a checksum of this length.
const OLD_CHECKSUM: usize = 17;

pub(super) struct Journal {
    locked: LockedFile,
    /// Where the saved lines are in the file.
    lines: Range<u64>,
    /// The checksum of those lines. `None` if the file is empty or of an earlier version.
    checksum: Option<Xxh3>,
}

/// The first two lines, which always have the same length.
fn header(length: u64, checksum: u64) -> String {
    format!("{MAGIC}{VERSION}\n{length:016x} {checksum:016x}\n")
}

fn write_header(mut file: &File, length: u64, checksum: &Xxh3) -> io::Result<()> {
    file.rewind()?;
    file.write_all(header(length, checksum.digest()).as_bytes())
}

/// Where a file's saved lines are, and their checksum if the file has today's version.
fn find_lines(content: &[u8]) -> Result<(Range<usize>, Option<Xxh3>), String> {
    const DAMAGED: &str = "it is damaged: its checksum is wrong";
    let first: &[u8] = content.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let version = first.strip_prefix(MAGIC.as_bytes()).ok_or("it is not a checkpoint")?;
    match String::from_utf8_lossy(version).parse::<u32>().map_err(|_| DAMAGED)? {
        1 | 2 => {
            let (before, last) = content.split_at(content.len().saturating_sub(OLD_CHECKSUM));
            ensure!(last == format!("{:016x}\n", xxh3_64(before)).as_bytes(), "{DAMAGED}");
            Ok((first.len() + 1..before.len(), None))
        }
        VERSION => {
            let (own, rest) = content.split_at_checked(header(0, 0).len()).ok_or(DAMAGED)?;
            let digits = String::from_utf8_lossy(&own[first.len() + 1..][..16]);
            let length = usize::from_str_radix(&digits, 16).map_err(|_| DAMAGED)?;
            let mut checksum = Xxh3::new();
            checksum.update(rest.get(..length).ok_or("it is damaged: it is cut short")?);
            ensure!(own == header(length as u64, checksum.digest()).as_bytes(), "{DAMAGED}");
            Ok((own.len()..own.len() + length, Some(checksum)))
        }
        other => {
            Err(format!("its format is version {other}, and this release reads up to {VERSION}"))
        }
    }
}

impl Journal {
    /// The journal in a file, and its saved lines. An empty file has none.
    pub(super) fn read(mut locked: LockedFile) -> Result<(Self, Vec<u8>), String> {
        let mut content: Vec<u8> = Vec::new();
        locked.file.read_to_end(&mut content).map_err(|error| error.to_string())?;
        let (lines, checksum) =
            if content.is_empty() { (0..0, None) } else { find_lines(&content)? };
        content.truncate(lines.end);
        content.drain(..lines.start);
        Ok((Self { locked, lines: lines.start as u64..lines.end as u64, checksum }, content))
    }

    /// The bytes of the saved lines.
    pub(super) fn len(&self) -> u64 {
        self.lines.end - self.lines.start
    }

    /// Whether lines can be added without a [rewrite](Self::rewrite).
    pub(super) fn can_append(&self) -> bool {
        self.checksum.is_some()
    }

    /// Adds lines.
    pub(super) fn append(&mut self, lines: &[u8]) -> io::Result<()> {
        let (mut file, mut checksum) =
            (&self.locked.file, self.checksum.clone().unwrap_or_default());
        file.set_len(self.lines.end)?;
        file.seek(SeekFrom::End(0))?;
        file.write_all(lines)?;
        // The header must not reach the disk before the lines that it counts.
        file.sync_data()?;
        checksum.update(lines);
        write_header(file, self.len() + lines.len() as u64, &checksum)?;
        (self.lines.end, self.checksum) = (self.lines.end + lines.len() as u64, Some(checksum));
        file.sync_data()
    }

    /// Replaces the file by one with the `first` lines, the saved ones that begin with `kept`, and the `last`.
    pub(super) fn rewrite(&mut self, first: &[u8], kept: &str, last: &[u8]) -> io::Result<()> {
        let (saved, start): (Range<u64>, u64) = (self.lines.clone(), header(0, 0).len() as u64);
        let (length, checksum): (u64, Xxh3) = self.locked.replace(|mut old, mut new| {
            old.seek(SeekFrom::Start(saved.start))?;
            new.seek(SeekFrom::Start(start))?;
            let (mut out, mut length, mut checksum) = (BufWriter::new(new), 0, Xxh3::new());
            let mut put = |lines: &[u8]| {
                length += lines.len() as u64;
                checksum.update(lines);
                out.write_all(lines)
            };
            put(first)?;
            for line in BufReader::new(old.take(saved.end - saved.start)).split(b'\n') {
                let line: Vec<u8> = line?;
                if line.starts_with(kept.as_bytes()) {
                    put(&line).and_then(|()| put(b"\n"))?;
                }
            }
            put(last)?;
            out.flush()?;
            write_header(new, length, &checksum).map(|()| (length, checksum))
        })?;
        (self.lines, self.checksum) = (start..start + length, Some(checksum));
        Ok(())
    }
}
