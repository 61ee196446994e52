//! The whole product under test: the binary from outside, and the libraries against a plain oracle.

mod support;

mod algorithms;
mod anysize;
mod architecture;
mod compare;
mod conformance;
mod domain_commands;
mod domain_runs;
mod domains;
mod ends;
mod examples;
mod experiments;
mod generate;
mod graph_files;
mod graphs;
mod heuristics;
mod hint;
mod implicit;
mod inputs;
mod kernel;
mod library;
mod limits;
mod lists;
mod long_runs;
#[cfg(unix)]
mod manual;
mod mazes;
mod metrics;
#[cfg(all(feature = "mpi", unix))]
mod mpi;
mod open_lists;
#[cfg(unix)]
mod outputs;
mod own_states;
mod pages;
mod partial_goals;
mod problem_files;
mod proofs;
mod puzzles;
mod report;
mod shorten;
mod solutions;
mod solve;
mod stored_results;
mod tables;
mod toolkit;
mod trace;
mod truth;
mod verify;
