//! What a comparison tells its caller as it goes.

use puzzle_report::VariantRun;

/// What a comparison tells its caller as it goes.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The variants are ready, and the folder is open if there is one.
    Ready,
    /// A run begins.
    #[non_exhaustive]
    Running {
        /// The index of the case.
        board: usize,
        /// The variant's name.
        variant: &'a str,
    },
    /// A run is done, or was found in the folder.
    Finished(&'a VariantRun),
    /// A case is not a board, for this reason.
    Invalid(&'a str),
    /// A result cannot be true beside another, or beside what the input expects.
    Contradiction(&'a str),
    /// Something that may make the comparison mean less, such as a variant that is left out.
    Warning(&'a str),
}
