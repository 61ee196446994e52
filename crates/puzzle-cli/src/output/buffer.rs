//! Gathers small pieces of output, since a write for each would cost more than solving a small board.

use super::{WriteError, print};

#[derive(Default)]
pub(crate) struct Buffer(Vec<u8>);

impl Buffer {
    /// Takes text, and prints it once there is enough, or at [`Buffer::flush`].
    pub(crate) fn put(&mut self, text: impl AsRef<[u8]>) -> Result<(), WriteError> {
        self.0.extend(text.as_ref());
        if self.0.len() >= 1 << 16 { self.flush() } else { Ok(()) }
    }

    pub(crate) fn flush(&mut self) -> Result<(), WriteError> {
        let written = if self.0.is_empty() { Ok(()) } else { print(&self.0) };
        self.0.clear();
        written
    }
}
