//! A table on disk: its entries, then a trailer.
//!
//! # The format, version 1
//!
//! A file is named for its content, as in `4x4-blank0-1.2.3.v1.pdb`: the size, the blank's home, and
//! the homes of the group's tiles. Cells are numbered row by row, with the board turned so that it is
//! no wider than tall and the blank's home comes as early as it can. `-plain` marks a table that is not
//! zero-aware, and `-heavy-` precedes the tiles' weights. `-moves` marks a whole table of moves, which
//! is never written, and is read only if the zero-aware one is missing. A table for the multi metric
//! has `multi-` and each cell's group in place of the homes.
//!
//! The entries come first: a row for each order of the tiles, padded to 64 bits. A zero-aware row has a
//! bit for each set of cells and region, and a plain row a byte for each set of cells. `layout.rs` and
//! `permutation.rs` define the numbering. A table of moves has 3 bytes for each placement and 1 at the
//! end, as `moves.rs` defines. A heavy row has a byte for each set of cells and region, and a multi
//! table a byte for each board, as `classes.rs` numbers them.
//!
//! Another domain's table is named for the domain and for a 128-bit hash of what it covers, as in
//! `hanoi-HASH.v1.pdb`. It has a byte for each abstract state. In the trailer below, its words 2 and 3
//! are 0, words 4 and 5 are the hash, and word 6 is 5.
//!
//! The trailer is ten little-endian 64-bit words:
//!
//! | word | |
//! |---|---|
//! | 0, 1 | `puzzlpdb`, and the version |
//! | 2, 3, 4 | rows, columns, and the blank's home |
//! | 5 | the homes, a bit a cell |
//! | 6 | in the lowest byte, 0 if plain, 1 if zero-aware, 2 for a table of moves, 3 if heavy and 4 if multi. Above it, 5 bits for each tile's weight, or 2 for each cell's group |
//! | 7 | the length of the entries in bytes |
//! | 8 | the modification time that the file was given, in seconds |
//! | 9 | XXH3 of the entries, seeded with XXH3 of words 0 to 8 |
#![allow(unsafe_code)]

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use memmap2::MmapOptions;
use puzzle_core::Size;
use puzzle_core::machine::{ReadOnlyPages, in_huge_pages};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::TableError;
use crate::pdb::index::pattern::{Kind, Pattern};
use crate::pdb::index::table::Source;

const MAGIC: u64 = u64::from_le_bytes(*b"puzzlpdb");
const VERSION: u64 = 1;
/// The end of every table's file name. A later format gets files of its own.
pub(crate) const SUFFIX: &str = ".v1.pdb";
/// The start of the name of a file that is still being written.
pub(crate) const PARTIAL: &str = ".partial-";

/// The kind of a table of an [`Abstraction`](crate::pdb::Abstraction). Those of tiles come before it.
const ABSTRACT_KIND: u64 = 5;

/// What a table holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Content {
    Tiles(Pattern),
    /// With the hash of an abstraction's identity.
    Abstract(u128),
}

impl Content {
    /// The five words of a trailer that say so.
    fn encode(self) -> [u64; 5] {
        match self {
            Content::Tiles(Pattern { size, blank, homes, kind, labels }) => {
                let [rows, columns, blank] =
                    [size.rows(), size.columns(), blank].map(|it| it as u64);
                [rows, columns, blank, homes.into(), labels << 8 | kind as u64]
            }
            Content::Abstract(hash) => [0, 0, hash as u64, (hash >> 64) as u64, ABSTRACT_KIND],
        }
    }

    fn decode([rows, columns, blank, homes, kind]: [u64; 5]) -> Option<Self> {
        if kind == ABSTRACT_KIND {
            return Some(Content::Abstract(u128::from(homes) << 64 | u128::from(blank)));
        }
        let size = Size::new(rows as usize, columns as usize).ok()?;
        let (blank, homes) = (blank as usize, homes as u32);
        let (kind, labels): (Kind, u64) = (*Kind::ALL.get(kind as usize % 256)?, kind >> 8);
        Some(Content::Tiles(Pattern { size, blank, homes, kind, labels }))
    }

    /// The name of its file. An abstraction's begins with that of its `domain`.
    pub(crate) fn file_name(self, domain: &str) -> String {
        match self {
            Content::Tiles(pattern) => pattern.name() + SUFFIX,
            Content::Abstract(hash) => format!("{domain}-{hash:032x}{SUFFIX}"),
        }
    }
}

/// The last bytes of a file, as little-endian words.
struct Trailer {
    content: Content,
    length: u64,
    /// The modification time that the file was given, in seconds. It lies in the past, so any later
    /// write changes it.
    stamp: u64,
    checksum: u64,
}

impl Trailer {
    const WORDS: usize = 10;
    const BYTES: usize = 8 * Self::WORDS;

    fn encode(&self) -> Vec<u8> {
        let Trailer { content, length, stamp, checksum } = *self;
        let words = [&[MAGIC, VERSION][..], &content.encode(), &[length, stamp, checksum]].concat();
        words.into_iter().flat_map(u64::to_le_bytes).collect()
    }

    fn decode(words: [[u8; 8]; Self::WORDS]) -> Option<Self> {
        let [MAGIC, VERSION, content @ .., length, stamp, checksum] = words.map(u64::from_le_bytes)
        else {
            return None;
        };
        let trailer = Self { content: Content::decode(content)?, length, stamp, checksum };
        (trailer.encode() == words.concat()).then_some(trailer)
    }

    /// The checksum of the entries and of the rest of the trailer.
    fn checksum_with(&self, entries: &[u8]) -> u64 {
        xxh3_64_with_seed(entries, xxh3_64(&self.encode()[..Self::BYTES - 8]))
    }

    fn modified(&self) -> Option<SystemTime> {
        UNIX_EPOCH.checked_add(Duration::from_secs(self.stamp))
    }
}

/// The name of the file of a pattern of tiles.
pub(crate) fn name(pattern: &Pattern) -> String {
    Content::Tiles(*pattern).file_name("")
}

/// What a table is for, by the name of its file: a size of board, or another domain.
pub(crate) fn subject(path: &Path) -> Option<&str> {
    let name: &str = path.file_name()?.to_str()?.strip_suffix(SUFFIX)?;
    let (first, _) = name.split_once('-').filter(|_| !name.starts_with(PARTIAL))?;
    if first.parse::<Size>().is_ok() { Some(first) } else { Some(name.rsplit_once('-')?.0) }
}

/// When to read every byte of a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Check<'a> {
    Always,
    /// Only if its modification time has changed. If it then proves sound, the time is set back.
    /// A user who may not do that leaves a mark in a folder of their own instead, if there is one.
    IfTouched(Option<&'a Path>),
}

/// Maps the entries of the table at `path`, once they have passed their checks.
pub(crate) fn open(path: &Path, check: Check<'_>) -> Result<(ReadOnlyPages, Source), TableError> {
    let (file, trailer, entries) = map(path)?;
    if !path.ends_with(trailer.content.file_name(subject(path).unwrap_or_default())) {
        return Err(damaged(path, "it holds another table than its name says"));
    }
    let modified = file.metadata().and_then(|metadata| metadata.modified()).ok();
    let (bytes, times) = (trailer.length + Trailer::BYTES as u64, [modified, trailer.modified()]);
    let source = Source { path: path.to_owned(), file, bytes, times };
    let (Check::IfTouched(marks), Some(modified)) = (check, modified) else {
        return verify(path, &trailer, &entries).map(|()| (entries, source));
    };
    // A mark is an empty file, named after the table as it was when it proved sound.
    let state: String = format!("{:?} {modified:?} {}", path.canonicalize().ok(), trailer.checksum);
    let mark: Option<PathBuf> =
        marks.map(|it| it.join(format!("{:016x}", xxh3_64(state.as_bytes()))));
    if Some(modified) != trailer.modified() && !mark.as_deref().is_some_and(Path::exists) {
        verify(path, &trailer, &entries)?;
        let is_set_back: bool =
            trailer.modified().is_some_and(|time| source.file.set_modified(time).is_ok());
        if let Some((marks, mark)) = marks.zip(mark).filter(|_| !is_set_back) {
            // Failing only means checking again next time.
            let _ = fs::create_dir_all(marks).and_then(|()| fs::write(mark, ""));
        }
    }
    Ok((entries, source))
}

fn damaged(path: &Path, fault: &'static str) -> TableError {
    TableError::Damaged { path: path.to_owned(), fault }
}

fn verify(path: &Path, trailer: &Trailer, entries: &[u8]) -> Result<(), TableError> {
    let is_sound = trailer.checksum_with(entries) == trailer.checksum;
    if is_sound { Ok(()) } else { Err(damaged(path, "its checksum does not match")) }
}

fn map(path: &Path) -> Result<(File, Trailer, ReadOnlyPages), TableError> {
    let unreadable = TableError::while_trying("read", path);
    let mut file = File::open(path).map_err(&unreadable)?;
    let total: u64 = file.metadata().map_err(&unreadable)?.len();
    let cut_short = || damaged(path, "it is cut short, or is not a table");
    let length: u64 = total.checked_sub(Trailer::BYTES as u64).ok_or_else(cut_short)?;
    let mut words: [[u8; 8]; Trailer::WORDS] = Default::default();
    file.seek(SeekFrom::Start(length)).map_err(&unreadable)?;
    file.read_exact(words.as_flattened_mut()).map_err(&unreadable)?;
    let trailer = Trailer::decode(words).filter(|it| it.length == length).ok_or_else(cut_short)?;

    // SAFETY: the mapping is read-only and lies within the file. Tables are replaced by renaming
    // and never changed in place, so it stays as it is. Were another program to write to the file,
    // entries would change, but every read that rests on one is checked, and `Source` finds the change.
    let entries = unsafe { MmapOptions::new().len(length as usize).map(&file) };
    Ok((file, trailer, entries.and_then(in_huge_pages).map_err(&unreadable)?))
}

/// Writes a table to `path` whole or not at all, and reads it back before it takes its name.
pub(crate) fn write(path: &Path, content: Content, entries: &[u8]) -> Result<(), TableError> {
    let folder: &Path = path.parent().expect("a file in the folder of tables");
    let unwritable = TableError::while_trying("write", path);
    let now: u64 = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    // An even number, since some file systems keep time in steps of two seconds.
    let stamp: u64 = now.saturating_sub(4) & !1;
    let mut trailer = Trailer { content, length: entries.len() as u64, stamp, checksum: 0 };
    trailer.checksum = trailer.checksum_with(entries);

    let create = |path: &Path| File::create_new(path);
    let partial = tempfile::Builder::new().prefix(PARTIAL).suffix(SUFFIX).make_in(folder, create);
    let partial = partial.map_err(&unwritable)?;
    let fill = |mut file: &File| -> io::Result<()> {
        file.write_all(entries)?;
        file.write_all(&trailer.encode())?;
        trailer.modified().map_or(Ok(()), |time| file.set_modified(time))?;
        // So that `cp` does not write over a table that is in use. Windows never lets it.
        #[cfg(unix)]
        {
            let mut permissions: fs::Permissions = file.metadata()?.permissions();
            permissions.set_readonly(true);
            // Some file systems have no modes.
            let _ = file.set_permissions(permissions);
        }
        file.sync_all()
    };
    fill(partial.as_file()).map_err(&unwritable)?;
    let (_, trailer, written) = map(partial.path())?;
    verify(path, &trailer, &written)?;
    drop(written);
    fs::rename(partial.path(), path).map_err(&unwritable)
}
