//! Opens the tables that are stored, and builds those that are missing.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock, Weak};
use std::{fmt, fs};

use ahash::AHashMap;
use puzzle_core::machine::{Pages, ReadOnlyPages};
use puzzle_core::{Cancel, Size};
use xxhash_rust::xxh3::xxh3_128;

use super::file::{self, Check, Content};
use super::folder::{self, Lock, StoredTable};
use crate::TableError;
use crate::pdb::TableSet;
use crate::pdb::build::{breadth_first, dijkstra};
use crate::pdb::index::abstraction::{Abstraction, Distances};
use crate::pdb::index::layout::Layout;
use crate::pdb::index::move_tables::MoveTables;
use crate::pdb::index::pattern::{Kind, Pattern};
use crate::pdb::index::table::{Source, Table, zeroed};

/// A table up to this size takes seconds at most, so it is built or mended without being asked for.
const SMALL_BYTES: usize = 32 << 20;

/// A table up to this size is checked whole and copied whenever it is opened. A larger one is mapped.
const TINY_BYTES: usize = 2 << 20;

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

    /// The same tables, but with empty caches of the entries that are worked out during a search. A search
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

    /// Locks the folder for writing, if there is a folder.
    fn lock(&self) -> Result<Option<Lock>, TableError> {
        let lock =
            |path: &Path| folder::lock(path, &self.cancel, || self.tell(TableEvent::Waiting));
        self.folder().map(lock).transpose()
    }

    /// The table for a pattern. Threads that want one take turns, so it is built only once.
    pub(crate) fn open(&self, pattern: Pattern) -> Result<Arc<Table>, TableError> {
        let mut open = self.opened();
        let is_sound =
            |table: &&Arc<Table>| table.source.iter().all(|it| it.check_unchanged().is_ok());
        if let Some(table) = open.get(&pattern).filter(is_sound) {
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
        let is_sound =
            |it: &&Arc<Distances>| it.source.iter().all(|it| it.check_unchanged().is_ok());
        if let Some(distances) = open.get(&name).filter(is_sound) {
            return Ok(distances.clone());
        }
        let distances: Arc<Distances> = Arc::new(match self.read_file(&name, bytes) {
            Ok(Some(stored)) => stored,
            _ => self.build_on_demand((&name, content, bytes), build)?,
        });
        open.insert(name, distances.clone());
        Ok(distances)
    }

    /// Whether its builds have been [cancelled](Tables::with_cancel).
    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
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

    fn opened(&self) -> std::sync::MutexGuard<'_, AHashMap<Pattern, Arc<Table>>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Builds the table of a file with that name, content and length, and stores it if the folder allows.
    fn build_on_demand(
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

    /// The stored table of some tiles, or `None` if there is no such file.
    fn read(&self, layout: &Layout) -> Result<Option<Arc<Table>>, TableError> {
        let table = |Distances { entries, source }| {
            Arc::new(Table { layout: layout.clone(), entries, source })
        };
        Ok(self.read_file(&file::name(&layout.pattern), layout.bytes())?.map(table))
    }

    /// The entries of the file of that name, which must have so many bytes, or `None` if there is no such file.
    fn read_file(&self, name: &str, bytes: usize) -> Result<Option<Distances>, TableError> {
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

    fn compute(&self, layout: &Layout) -> Result<Pages, TableError> {
        let (size, tiles) = (layout.pattern.size, layout.pattern.tiles_covered());
        let table: String = format!("a {size} table of {tiles} tiles");
        self.on_every_core(&table, |report| breadth_first::build(layout, report))
    }

    /// Runs the `build` of a table, which it tells where to report its progress.
    fn on_every_core(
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

fn read_only(entries: Pages) -> Result<ReadOnlyPages, TableError> {
    entries.make_read_only().map_err(TableError::Memory)
}
