//! The files in a folder of tables, which several processes may share.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::PathBuf;

use puzzle_core::Size;

use super::file::{self, Check};
use super::{TableError, TableEvent, Tables};

/// A table's file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StoredTable {
    /// Where it is.
    pub path: PathBuf,
    /// The board that it is for. It serves the transposed shape as well.
    pub size: Size,
    /// The file's length.
    pub bytes: u64,
}

impl StoredTable {
    /// Reads every byte and tests the checksum. It changes nothing.
    pub fn verify(&self) -> Result<(), TableError> {
        file::open(&self.path, Check::Always).map(drop)
    }
}

impl Tables {
    /// The tables in the folder, by name.
    #[doc(hidden)]
    pub fn list(&self) -> Result<Vec<StoredTable>, TableError> {
        let describe = |path: PathBuf| -> Option<StoredTable> {
            let name = path.file_name()?.to_str()?.strip_suffix(file::SUFFIX)?;
            let size = name.split_once('-')?.0.parse().ok()?;
            Some(StoredTable { size, bytes: path.metadata().ok()?.len(), path })
        };
        Ok(self.paths()?.into_iter().filter_map(describe).collect())
    }

    /// Deletes the tables for one size of board, and returns what they were.
    #[doc(hidden)]
    pub fn remove(&self, size: Size) -> Result<Vec<StoredTable>, TableError> {
        let mut tables = self.list()?;
        tables.retain(|table| table.size == size || table.size == size.transposed());
        for StoredTable { path, .. } in &tables {
            fs::remove_file(path).map_err(TableError::while_trying("remove", path))?;
        }
        Ok(tables)
    }

    /// Waits for the sole right to write to the folder, and clears what a killed writer left.
    pub(super) fn lock(&self) -> Result<Option<File>, TableError> {
        let Some(folder) = self.folder() else { return Ok(None) };
        let unwritable = TableError::while_trying("write to", folder);
        fs::create_dir_all(folder).map_err(&unwritable)?;
        let lock = File::create(folder.join(".lock")).map_err(&unwritable)?;
        // Polling, where blocking would be deaf to a cancellation.
        for attempt in 0_u64.. {
            match lock.try_lock() {
                Ok(()) => break,
                Err(fs::TryLockError::Error(cause)) => return Err(unwritable(cause)),
                Err(_) if self.cancel.is_cancelled() => return Err(TableError::Cancelled),
                Err(_) if attempt == 50 => self.tell(TableEvent::Waiting),
                Err(_) => std::thread::sleep(std::time::Duration::from_millis(20)),
            }
        }
        for path in self.paths()? {
            if path
                .file_name()
                .is_some_and(|name| name.to_string_lossy().starts_with(file::PARTIAL))
            {
                fs::remove_file(&path).map_err(&unwritable)?;
            }
        }
        Ok(Some(lock))
    }

    fn paths(&self) -> Result<Vec<PathBuf>, TableError> {
        let Some(folder) = self.folder() else { return Ok(Vec::new()) };
        let unreadable = TableError::while_trying("read", folder);
        let mut paths: Vec<PathBuf> = match fs::read_dir(folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            entries => entries.map_err(unreadable)?.flatten().map(|entry| entry.path()).collect(),
        };
        paths.sort();
        Ok(paths)
    }
}
