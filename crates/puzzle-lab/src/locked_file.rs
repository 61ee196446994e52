//! A file that one process at a time may write.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::files::{destination, replacement};

/// An open file with its lock. On a file system without locks, it is only open.
pub(crate) struct LockedFile {
    path: PathBuf,
    pub(crate) file: File,
}

impl LockedFile {
    /// Opens or makes the file. `None` if another writer has it.
    pub(crate) fn open(path: &Path) -> io::Result<Option<Self>> {
        // Not opened to append, since its writer also cuts off what a kill has left unfinished.
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Ok(None);
        }
        // The other writer may have replaced the file since it was opened here.
        let is_current: bool = Handle::from_file(file.try_clone()?)? == Handle::from_path(path)?;
        Ok(is_current.then(|| Self { path: destination(path), file }))
    }

    /// Replaces the content, whole or not at all, without ever giving up the lock. `write` is given the
    /// old file and the new one.
    pub(crate) fn replace<T>(
        &mut self,
        write: impl FnOnce(&File, &File) -> io::Result<T>,
    ) -> io::Result<T> {
        let new = replacement(&self.path, Some(self.file.metadata()?.permissions()))?;
        let _ = new.as_file().try_lock();
        let written: T = write(&self.file, new.as_file())?;
        new.as_file().sync_all()?;
        self.file = new.persist(&self.path)?;
        Ok(written)
    }
}

impl Drop for LockedFile {
    /// Closing the file would leave it locked by any process that was forked meanwhile.
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}
