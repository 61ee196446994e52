//! Keeps tables: the file format, the folder that processes share, and [`Tables`](super::Tables),
//! which opens a stored table or has a missing one built.

pub(super) mod file;
pub(super) mod folder;
pub(super) mod tables;
