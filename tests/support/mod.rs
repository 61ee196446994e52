//! What the tests share.

pub(crate) mod binary;
pub(crate) mod browser;
pub(crate) mod oracle;
