//! Results that go to files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::LabError;

/// For `map_err`: an error that names the path, and ends the run as a failed write.
pub(crate) fn unwritable(path: &Path) -> impl Fn(io::Error) -> LabError {
    move |cause| LabError::Write { path: path.to_owned(), cause }
}

/// The file that writing to `path` would write, past any symbolic links. It need not exist yet.
pub(crate) fn destination(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let follow = |path: &PathBuf| Some(path.parent()?.join(path.read_link().ok()?));
    let first: PathBuf = Path::new(".").join(path);
    let last: PathBuf =
        std::iter::successors(Some(first), follow).take(MOST_LINKS).last().unwrap_or_default();
    let real = || Some(last.parent()?.canonicalize().ok()?.join(last.file_name()?));
    real().unwrap_or(last)
}

/// A new file beside `path`, to take its name once it is whole.
pub(crate) fn replacement(path: &Path, mode: Option<fs::Permissions>) -> io::Result<NamedTempFile> {
    let folder: &Path = path.parent().unwrap_or(path);
    let partial = tempfile::Builder::new().make_in(folder, |it| File::create_new(it))?;
    mode.map_or(Ok(()), |mode| partial.as_file().set_permissions(mode))?;
    Ok(partial)
}

/// Replaces a file's content whole or not at all. The file keeps its mode, and any symbolic links to
/// it. A pipe or a device is simply written to.
pub fn write_file(path: &Path, content: &[u8]) -> Result<(), LabError> {
    let replace = || -> io::Result<()> {
        let old: Option<File> = match File::options().write(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            opened => Some(opened?),
        };
        let mut mode: Option<fs::Permissions> = None;
        if let Some(mut old) = old {
            if !old.metadata()?.is_file() {
                return old.write_all(content);
            }
            mode = Some(old.metadata()?.permissions());
        }
        let path: PathBuf = destination(path);
        let mut partial: NamedTempFile = replacement(&path, mode)?;
        partial.write_all(content)?;
        partial.as_file().sync_all()?;
        Ok(partial.persist(&path).map(drop)?)
    };
    replace().map_err(unwritable(path))
}
