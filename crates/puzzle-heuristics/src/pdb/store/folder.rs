//! The files in a folder of tables, which several processes may share.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use puzzle_core::Cancel;

use super::file::{self, Check};
use crate::TableError;

/// A table's file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StoredTable {
    /// The path of the file.
    pub path: PathBuf,
    /// What it is for: a size of board such as `4x4`, which serves the transposed shape as well, or another domain.
    pub subject: String,
    /// The file's length.
    pub bytes: u64,
}

impl StoredTable {
    /// Reads every byte and tests the checksum. It changes nothing.
    pub fn verify(&self) -> Result<(), TableError> {
        file::open(&self.path, Check::Always).map(drop)
    }
}

/// The tables in a folder, by name.
pub(crate) fn list(folder: &Path) -> Result<Vec<StoredTable>, TableError> {
    let describe = |path: PathBuf| -> Option<StoredTable> {
        let subject: String = file::subject(&path)?.to_owned();
        Some(StoredTable { subject, bytes: path.metadata().ok()?.len(), path })
    };
    Ok(paths(folder)?.into_iter().filter_map(describe).collect())
}

/// An exclusive lock on a folder of tables, which is released when it is dropped.
pub(crate) struct Lock(File);

impl Drop for Lock {
    /// Closing the file would leave it locked by any process that was forked meanwhile.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

/// Waits for the sole right to write to a folder, and clears what a killed writer left. It calls
/// `on_wait` once if that takes over a second.
///
/// On a file system without locks it returns at once. Two processes may then build the same table,
/// which does no harm, since each writes a file of its own and renames it.
pub(crate) fn lock(folder: &Path, cancel: &Cancel, on_wait: impl Fn()) -> Result<Lock, TableError> {
    let unwritable = TableError::while_trying("write to", folder);
    fs::create_dir_all(folder).map_err(&unwritable)?;
    let lock = Lock(open_lock(&folder.join(".lock")).map_err(&unwritable)?);
    // A blocking call would not notice a cancellation, so this polls.
    for attempt in 0_u64.. {
        match lock.0.try_lock() {
            Ok(()) => break,
            Err(fs::TryLockError::Error(_)) => return Ok(lock),
            Err(_) if cancel.is_cancelled() => return Err(TableError::Cancelled),
            Err(_) if attempt == 50 => on_wait(),
            Err(_) => std::thread::sleep(std::time::Duration::from_millis(20)),
        }
    }
    for path in paths(folder)? {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with(file::PARTIAL) && name.ends_with(file::SUFFIX) {
            // Another user's may have to stay.
            let _ = fs::remove_file(&path);
        }
    }
    Ok(lock)
}

/// Opens the lock file, which any user of the folder may have made.
fn open_lock(path: &Path) -> io::Result<File> {
    let lock: File = File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)
        .or_else(|error| File::open(path).map_err(|_| error))?;
    // Over NFS, locking takes the right to write. Only the owner can give that, so others fail here.
    #[cfg(unix)]
    let _ = lock.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    Ok(lock)
}

fn paths(folder: &Path) -> Result<Vec<PathBuf>, TableError> {
    let unreadable = TableError::while_trying("read", folder);
    let mut paths: Vec<PathBuf> = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        entries => entries.map_err(unreadable)?.flatten().map(|entry| entry.path()).collect(),
    };
    paths.sort();
    Ok(paths)
}
