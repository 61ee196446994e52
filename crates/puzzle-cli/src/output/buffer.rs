//! Gathers small pieces of output, since a write for each would cost more than solving a small board.

use super::{Format, Layout, WriteError, print, print_data};

/// By default it holds data, which has no styles.
#[derive(Default)]
pub(crate) struct Buffer {
    bytes: Vec<u8>,
    has_styles: bool,
}

impl Buffer {
    pub(crate) fn for_layout(layout: &Layout) -> Self {
        Self { bytes: Vec::new(), has_styles: layout.format == Format::Text }
    }

    /// Takes text, and prints it once there is enough, or at [`Buffer::flush`].
    pub(crate) fn put(&mut self, text: impl AsRef<[u8]>) -> Result<(), WriteError> {
        self.bytes.extend(text.as_ref());
        if self.bytes.len() >= 1 << 16 { self.flush() } else { Ok(()) }
    }

    pub(crate) fn flush(&mut self) -> Result<(), WriteError> {
        let written = match self.bytes[..] {
            [] => Ok(()),
            _ if self.has_styles => print(&self.bytes),
            _ => print_data(&self.bytes),
        };
        self.bytes.clear();
        written
    }
}
