//! Keeps a command from writing over its input, or one of its outputs over another.

use std::path::Path;

use same_file::Handle;

use crate::LabError;
use crate::error::ensure;
use crate::files::destination;

/// Only a plain file is opened: a named pipe would wait for its other end.
fn handle(path: &Path) -> Option<Handle> {
    Handle::from_path(Some(path).filter(|it| it.is_file())?).ok()
}

/// Refuses any of the `outputs`, each with its flag, that is also one of the `inputs`, standard input,
/// standard output or another output, under whatever name.
pub fn refuse_clashes(inputs: &[(&str, &Path)], outputs: &[(&str, &Path)]) -> Result<(), LabError> {
    let files = inputs.iter().map(|&(flag, path)| (flag, handle(path)));
    let streams =
        [("standard input", Handle::stdin().ok()), ("standard output", Handle::stdout().ok())];
    let in_use: Vec<(&str, Option<Handle>)> = files.chain(streams).collect();
    for (index, &(flag, path)) in outputs.iter().enumerate() {
        let own: Option<Handle> = handle(path);
        let is_same = |other: &Option<Handle>| own.is_some() && *other == own;
        let used = in_use.iter().find(|(_, other)| is_same(other)).map(|it| it.0);
        let written = outputs[..index]
            .iter()
            .find(|(_, other)| destination(other) == destination(path) || is_same(&handle(other)));
        let other: Option<&str> = used.or(written.map(|it| it.0));
        ensure!(
            other.is_none(),
            "{flag} and {} are the same file, {}",
            other.unwrap_or_default(),
            path.display()
        );
    }
    Ok(())
}
