//! [`Tables`]: the tables that are open, and the folder that stores them.

mod building;
mod opening;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, RwLock, Weak};
use std::{fmt, fs};

use ahash::AHashMap;
use puzzle_core::{Cancel, Size};

use super::file;
use super::folder::{self, StoredTable};
use crate::TableError;
use crate::pdb::TableSet;
use crate::pdb::index::abstraction::Distances;
use crate::pdb::index::layout::Layout;
use crate::pdb::index::move_tables::MoveTables;
use crate::pdb::index::pattern::{Kind, Pattern};
use crate::pdb::index::table::{Source, Table};

/// Progress or a problem in opening or building tables, for a front end to show.
#[derive(Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are described with their variants")]
pub enum TableEvent<'a> {
    /// A table, such as "a 4x4 table of 6 tiles", is being built, and a share from 0 to 1 is done.
    Building { table: &'a str, done: f64 },
    /// The build has ended.
    Ended,
    /// Another process is building in the same folder.
    Waiting,
    /// A small table could not be used, and is built again.
    Rebuilding(&'a TableError),
    /// A small table could not be stored, and is kept in memory.
    NotStored(&'a TableError),
}

type Listener = dyn Fn(TableEvent<'_>) + Send + Sync;

/// Where pattern databases are kept. The default keeps them in memory. Clones share what is open.
///
/// Small tables are built when a search first needs them. The large ones are used if the folder has
/// them, and [`Tables::build`] or `puzzle tables build` puts them there.
#[derive(Clone, Default)]
pub struct Tables {
    folder: Option<PathBuf>,
    check_marks: Option<PathBuf>,
    listener: Option<Arc<Listener>>,
    cancel: Cancel,
    open: Arc<Mutex<AHashMap<Pattern, Arc<Table>>>>,
    /// The tables of other domains that are used again, by their files' names.
    distances: Arc<Mutex<AHashMap<String, Arc<Distances>>>>,
    /// The tables of moves, by the patterns of their sets.
    moves: Arc<Mutex<AHashMap<Vec<Pattern>, Arc<MoveTables>>>>,
    /// The files of the mapped tables that are still in use. Most searches have none, and so take no lock.
    mapped: Arc<OnceLock<RwLock<Vec<Weak<Source>>>>>,
}

impl Tables {
    /// Tables in a folder, which is made when first needed. Several processes may share it.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..Self::default() }
    }

    /// Calls `listener` with each [`TableEvent`], such as the progress of a build.
    pub fn with_listener(self, listener: impl Fn(TableEvent<'_>) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// Names a folder of the user's own, for noting which of another user's tables have been checked.
    /// Without it, such a table is read whole whenever it is opened, if it has ever been copied.
    pub fn with_check_marks(self, folder: Option<PathBuf>) -> Self {
        Self { check_marks: folder, ..self }
    }

    /// Lets `cancel` stop a build.
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// Gives it empty caches of its own for the entries that are worked out during a search. A search
    /// that is timed beside others needs that, or it would gain from their work on the same board.
    pub fn with_own_caches(self) -> Self {
        Self { moves: Arc::default(), ..self }
    }

    /// The folder, if there is one.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Whether there is a file for every table of the set.
    pub fn has(&self, set: &TableSet) -> bool {
        set.patterns().into_iter().all(|each| self.has_file(self.source(set, each)))
    }

    fn has_file(&self, pattern: Pattern) -> bool {
        self.folder().is_some_and(|folder| folder.join(file::name(&pattern)).is_file())
    }

    /// The table to open for one of a set's patterns: that one, unless the folder has only the whole
    /// table of moves that would be derived from it.
    fn source(&self, set: &TableSet, pattern: Pattern) -> Pattern {
        let whole = Pattern { kind: Kind::Moves, ..pattern };
        let is_only_whole: bool =
            set.looks_ahead() && !self.has_file(pattern) && self.has_file(whole);
        if is_only_whole { whole } else { pattern }
    }

    /// Whether every table of the set is stored and opens.
    pub fn has_sound(&self, set: &TableSet) -> bool {
        set.patterns().iter().all(|&each| matches!(self.read(&Layout::new(each)), Ok(Some(_))))
    }

    /// The tables in the folder, by name.
    pub fn list(&self) -> Result<Vec<StoredTable>, TableError> {
        self.folder().map_or(Ok(Vec::new()), folder::list)
    }

    /// Deletes the tables for one size of board or for another domain, and returns what they were.
    pub fn remove(&self, subject: &str) -> Result<Vec<StoredTable>, TableError> {
        let names: [String; 2] = match subject.parse::<Size>() {
            Ok(size) => [size, size.transposed()].map(|it| it.to_string()),
            Err(_) => [subject; 2].map(str::to_owned),
        };
        let mut tables = self.list()?;
        tables.retain(|table| names.contains(&table.subject));
        for StoredTable { path, .. } in &tables {
            fs::remove_file(path).map_err(TableError::while_trying("remove", path))?;
        }
        Ok(tables)
    }

    /// Fails if another program has written to a table that is in use. No result that was computed since
    /// the last call can then be trusted. A `Solver` calls it after each search.
    pub fn check_unchanged(&self) -> Result<(), TableError> {
        let Some(mapped) = self.mapped.get() else { return Ok(()) };
        let mapped = mapped.read().unwrap_or_else(PoisonError::into_inner);
        mapped.iter().filter_map(Weak::upgrade).try_for_each(|source| source.check_unchanged())
    }

    /// Whether its builds have been [cancelled](Tables::with_cancel).
    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    fn opened(&self) -> MutexGuard<'_, AHashMap<Pattern, Arc<Table>>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether a build should go on.
    pub(crate) fn until_cancelled(&self) -> ControlFlow<()> {
        if self.cancel.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn tell(&self, event: TableEvent<'_>) {
        if let Some(listener) = &self.listener {
            listener(event);
        }
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tables").field("folder", &self.folder).finish_non_exhaustive()
    }
}
