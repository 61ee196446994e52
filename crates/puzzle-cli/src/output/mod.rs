//! Results to standard output, and everything else to standard error.

mod buffer;
mod format;
mod stdout;
pub(crate) mod terminal;

pub(crate) use buffer::Buffer;
pub(crate) use format::{Format, Layout, TextOrJson};
pub(crate) use stdout::{WriteError, is_closed, print, print_data};
