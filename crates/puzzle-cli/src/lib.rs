//! The `puzzle` command line, for any [`Registry`] of algorithms and heuristics.
//!
//! This program is the `puzzle` command with one more heuristic, which every command then knows:
//!
//! ```
//! use puzzle_core::{Board, Cost, Quality};
//! use puzzle_search::{About, Registry};
//!
//! let mut registry = Registry::default();
//! let about = About::new("unsolved", "1, unless the board is the goal");
//! registry.add_estimate(about, Quality::Consistent, |board: &Board, goal: &Board| {
//!     Cost::from(board != goal)
//! });
//! // A real `main` returns `puzzle_cli::run(registry)`.
//! let arguments = ["puzzle", "solve", "123056478", "-a", "astar", "-H", "unsolved"];
//! assert_eq!(puzzle_cli::run_with(registry, arguments), std::process::ExitCode::SUCCESS);
//! ```

mod commands;
mod domain;
mod exit;
mod flags;
mod input;
#[cfg(feature = "mpi")]
mod mpi;
mod output;
mod summary;
mod system;
mod variants;

use std::ffi::OsString;
use std::process::ExitCode;

use puzzle_search::Registry;

use exit::Exit;

/// Runs the command that the process's arguments name. The domains of `puzzle-domains` are added to
/// the registry.
pub fn run(registry: Registry) -> ExitCode {
    run_with(registry, std::env::args_os())
}

/// Runs the command that `arguments` name, of which the first is the program's name.
///
/// It is meant as a program's last act: it takes over Ctrl-C, and ends the process itself after
/// Ctrl-C at a terminal, `--help` or a mistake in the arguments.
pub fn run_with(
    mut registry: Registry,
    arguments: impl IntoIterator<Item: Into<OsString>>,
) -> ExitCode {
    let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    system::on_lost_table();
    puzzle_domains::register(&mut registry);
    let exit: Exit =
        commands::run(registry, &arguments).unwrap_or_else(|error| Exit::report(&error));
    if exit == Exit::Interrupted {
        system::pass_on_interrupt();
    }
    exit.code().into()
}

/// The commands and flags with their help, from which a manual page or shell completions can be made.
pub fn describe() -> clap::Command {
    let mut registry = Registry::default();
    puzzle_domains::register(&mut registry);
    commands::describe(&registry)
}
