//! Results that go to files.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use crate::LabError;

/// For `map_err`: an error that names the path, and ends the run as a failed write.
pub(crate) fn unwritable(path: &Path) -> impl Fn(io::Error) -> LabError {
    move |cause| LabError::Write { path: path.to_owned(), cause }
}

/// Replaces a file whole or not at all.
pub fn write_file(path: &Path, content: &[u8]) -> Result<(), LabError> {
    let replace = || -> io::Result<()> {
        let folder: &Path = path.parent().unwrap_or(path);
        let mut partial =
            tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        partial.write_all(content)?;
        partial.as_file().sync_all()?;
        Ok(partial.persist(path).map(drop)?)
    };
    replace().map_err(unwritable(path))
}
