//! The native half of the Python module `puzzle_search`. The other half, in `python/`, turns Python's
//! values into text and bytes on the way in, and JSON into results on the way out.

#![cfg(feature = "python")]

mod arrays;
mod at_once;
mod call;
mod checks;
mod command;
mod compare;
mod costs;
mod domain;
mod function;
mod heuristics;
mod input;
mod keywords;
mod problems;
mod solve;
mod states;
mod trace;
mod wording;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        arrays::{descents, estimates, size, successors},
        checks::{check_heuristic, verify},
        command::command,
        compare::{compare, report},
        costs::CostsTooLarge,
        domain::Space,
        function::stop_calling,
        problems::{generate, read},
        solve::{blank_moves, distances, solve},
        trace::trace,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
