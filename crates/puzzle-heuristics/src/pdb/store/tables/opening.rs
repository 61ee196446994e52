//! Gives a search its tables: those that are open, or else stored, or else small enough to build.

use std::sync::{Arc, PoisonError, RwLock};

use puzzle_core::machine::Pages;
use xxhash_rust::xxh3::xxh3_128;

use super::Tables;
use crate::TableError;
use crate::pdb::TableSet;
use crate::pdb::build::dijkstra;
use crate::pdb::index::abstraction::{Abstraction, Distances};
use crate::pdb::index::layout::Layout;
use crate::pdb::index::move_tables::MoveTables;
use crate::pdb::index::pattern::Pattern;
use crate::pdb::index::table::{Source, Table, read_only, zeroed};
use crate::pdb::store::file::{self, Check, Content};

/// A table up to this size takes seconds at most, so it is built or mended without being asked for.
const SMALL_BYTES: usize = 32 << 20;

/// A table up to this size is checked whole and copied whenever it is opened. A larger one is mapped.
const TINY_BYTES: usize = 2 << 20;

impl Tables {
    /// The table for a pattern. Threads that want one take turns, so it is built only once.
    pub(crate) fn open(&self, pattern: Pattern) -> Result<Arc<Table>, TableError> {
        let mut open = self.opened();
        if let Some(table) = open.get(&pattern).filter(|it| is_unchanged(it.source.as_deref())) {
            return Ok(table.clone());
        }
        let layout = Layout::new(pattern);
        let table = match self.read(&layout) {
            Ok(Some(table)) => table,
            _ if layout.bytes() <= SMALL_BYTES => {
                let file = (&*file::name(&pattern), Content::Tiles(pattern), layout.bytes());
                let Distances { entries, source } =
                    self.build_on_demand(file, || self.compute(&layout))?;
                Arc::new(Table { layout, entries, source })
            }
            Ok(None) => {
                Err(TableError::NotBuilt { size: pattern.size, tiles: pattern.tiles_covered() })?
            }
            Err(error) => Err(error)?,
        };
        open.insert(pattern, table.clone());
        Ok(table)
    }

    /// The table of an abstraction. Unless it is stored, it is built on every core, and stored if it
    /// [is reused](Abstraction::is_reused).
    pub fn distances(&self, abstraction: &impl Abstraction) -> Result<Arc<Distances>, TableError> {
        let (domain, bytes) = (abstraction.name(), abstraction.states());
        let content =
            Content::Abstract(xxh3_128(format!("{bytes} {}", abstraction.identity()).as_bytes()));
        let (name, table) =
            (content.file_name(domain), format!("a {domain} table of {} MiB", bytes >> 20));
        let build = || self.on_every_core(&table, |report| dijkstra::build(abstraction, report));
        if !abstraction.is_reused() {
            return Ok(Arc::new(Distances { entries: read_only(build()?)?, source: None }));
        }
        let mut open = self.distances.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(distances) = open.get(&name).filter(|it| is_unchanged(it.source.as_deref())) {
            return Ok(distances.clone());
        }
        let distances: Arc<Distances> = Arc::new(match self.read_file(&name, bytes) {
            Ok(Some(stored)) => stored,
            _ => self.build_on_demand((&name, content, bytes), build)?,
        });
        open.insert(name, distances.clone());
        Ok(distances)
    }

    /// The tables of moves of a set that looks ahead. Sets with the same tables share them, and so
    /// the entries that were worked out so far.
    pub(crate) fn open_moves(&self, set: &TableSet) -> Result<Arc<MoveTables>, TableError> {
        let patterns: Vec<Pattern> = set.patterns();
        let sources = patterns.iter().map(|&each| self.open(self.source(set, each)));
        let sources: Vec<Arc<Table>> = sources.collect::<Result<_, _>>()?;
        let mut open = self.moves.lock().unwrap_or_else(PoisonError::into_inner);
        // Entries that came from a file that has changed since are dropped.
        let is_current = |it: &&Arc<MoveTables>| {
            it.sources.iter().zip(&sources).all(|(old, new)| Arc::ptr_eq(old, new))
        };
        let known: Option<Arc<MoveTables>> = open.get(&patterns).filter(is_current).cloned();
        let tables: Arc<MoveTables> = known.unwrap_or_else(|| Arc::new(MoveTables::new(sources)));
        open.insert(patterns, Arc::clone(&tables));
        Ok(tables)
    }

    /// The stored table of some tiles, or `None` if there is no such file.
    pub(super) fn read(&self, layout: &Layout) -> Result<Option<Arc<Table>>, TableError> {
        let table = |Distances { entries, source }| {
            Arc::new(Table { layout: layout.clone(), entries, source })
        };
        Ok(self.read_file(&file::name(&layout.pattern), layout.bytes())?.map(table))
    }

    /// The entries of the file of that name, which must have so many bytes, or `None` if there is no such file.
    pub(super) fn read_file(
        &self,
        name: &str,
        bytes: usize,
    ) -> Result<Option<Distances>, TableError> {
        let path = self.folder().map(|folder| folder.join(name));
        let Some(path) = path.filter(|path| path.exists()) else { return Ok(None) };
        let is_tiny: bool = bytes <= TINY_BYTES;
        let check =
            if is_tiny { Check::Always } else { Check::IfTouched(self.check_marks.as_deref()) };
        let (entries, source) = file::open(&path, check)?;
        if entries.len() != bytes {
            return Err(TableError::Damaged { path, fault: "it has the wrong length" });
        } else if is_tiny {
            let mut copy: Pages = zeroed(entries.len())?;
            copy.copy_from_slice(&entries);
            source.check_unchanged()?;
            return Ok(Some(Distances { entries: read_only(copy)?, source: None }));
        }
        let source: Arc<Source> = Arc::new(source);
        let mut mapped = self
            .mapped
            .get_or_init(RwLock::default)
            .write()
            .unwrap_or_else(PoisonError::into_inner);
        mapped.retain(|it| it.strong_count() > 0);
        mapped.push(Arc::downgrade(&source));
        Ok(Some(Distances { entries, source: Some(source) }))
    }
}

/// Whether the file behind a table, if it has one, is as it was when it was opened.
fn is_unchanged(source: Option<&Source>) -> bool {
    source.is_none_or(|it| it.check_unchanged().is_ok())
}
