//! Builds tables on every core, and stores them under the folder's lock.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use puzzle_core::machine::Pages;

use super::{TableEvent, Tables};
use crate::TableError;
use crate::pdb::TableSet;
use crate::pdb::build::breadth_first;
use crate::pdb::index::abstraction::Distances;
use crate::pdb::index::layout::Layout;
use crate::pdb::index::table::{Table, read_only};
use crate::pdb::store::file::{self, Content};
use crate::pdb::store::folder::{self, Lock};

impl Tables {
    /// Builds and stores the set's tables that are missing or damaged, whatever their size.
    /// [`TableSet::needs`] says how much disk and memory that takes.
    pub fn build(&self, set: &TableSet) -> Result<(), TableError> {
        for pattern in set.patterns() {
            let (layout, _lock) = (Layout::new(pattern), self.lock()?);
            if matches!(self.read(&layout), Ok(Some(_))) {
                continue;
            }
            let entries = self.compute(&layout)?;
            match self.folder() {
                Some(folder) => file::write(
                    &folder.join(file::name(&pattern)),
                    Content::Tiles(pattern),
                    &entries,
                )?,
                None => drop(
                    self.opened()
                        .insert(pattern, Arc::new(Table::new(layout, read_only(entries)?))),
                ),
            }
        }
        Ok(())
    }

    /// Builds the table of a file with that name, content and length, and stores it if the folder allows.
    pub(super) fn build_on_demand(
        &self,
        (name, content, bytes): (&str, Content, usize),
        build: impl FnOnce() -> Result<Pages, TableError>,
    ) -> Result<Distances, TableError> {
        let lock = self.lock();
        match self.read_file(name, bytes) {
            Ok(Some(stored)) => return Ok(stored),
            Ok(None) => {}
            Err(error) => self.tell(TableEvent::Rebuilding(&error)),
        }
        let entries: Pages = build()?;
        if let Some(folder) = self.folder()
            && let Err(error) =
                lock.and_then(|_held| file::write(&folder.join(name), content, &entries))
        {
            self.tell(TableEvent::NotStored(&error));
        }
        Ok(Distances { entries: read_only(entries)?, source: None })
    }

    /// Locks the folder for writing, if there is a folder.
    fn lock(&self) -> Result<Option<Lock>, TableError> {
        let lock =
            |path: &Path| folder::lock(path, &self.cancel, || self.tell(TableEvent::Waiting));
        self.folder().map(lock).transpose()
    }

    pub(super) fn compute(&self, layout: &Layout) -> Result<Pages, TableError> {
        let (size, tiles) = (layout.pattern.size, layout.pattern.tiles_covered());
        let table: String = format!("a {size} table of {tiles} tiles");
        self.on_every_core(&table, |report| breadth_first::build(layout, report))
    }

    /// Runs the `build` of a table, which it tells where to report its progress.
    pub(super) fn on_every_core(
        &self,
        table: &str,
        build: impl Fn(&(dyn Fn(f64) -> ControlFlow<()> + Sync)) -> Result<Pages, TableError> + Sync,
    ) -> Result<Pages, TableError> {
        let report = |done: f64| {
            self.tell(TableEvent::Building { table, done });
            self.until_cancelled()
        };
        // The threads of the global pool would be missing in a process that was forked. Where there are
        // no threads, as in a browser, there can be no other pool, and the global one uses the caller's.
        let entries = match rayon::ThreadPoolBuilder::new().build() {
            Ok(pool) => pool.install(|| build(&report)),
            Err(_) if cfg!(target_family = "wasm") => build(&report),
            Err(error) => Err(TableError::Memory(std::io::Error::other(error))),
        };
        self.tell(TableEvent::Ended);
        entries
    }
}
