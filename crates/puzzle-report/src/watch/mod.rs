//! Watching a search or a solution: expansions as text and JSON, and the page that plays them.

mod assets;
mod expansion;
mod map;
mod page;
mod recording;

pub use assets::{SCRIPT, STYLE};
pub use expansion::{expansion_json, expansion_text};
pub use page::Page;
pub use recording::{OpenNodes, Recording};
