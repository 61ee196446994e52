//! Shares a proof among the ranks of an MPI job. Rank 0 runs the search, and sends work units to the rest.

mod leader;
mod transport;
mod worker;

use std::sync::mpsc;

use anyhow::{Context, ensure};
use mpi::Threading;
use mpi::traits::Communicator;
use puzzle_lab::Ranks;
use puzzle_search::Solver;

use crate::exit::Exit;

/// Whether an MPI launcher started this process. Starting MPI without one takes long, for nothing.
pub(crate) fn is_launched() -> bool {
    ["OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "PMIX_RANK"]
        .iter()
        .any(|name| std::env::var_os(name).is_some())
}

/// Runs `lead` on rank 0, and work units with `solver` on the others until that ends.
pub(crate) fn run(
    solver: &Solver,
    flags: &str,
    lead: impl FnOnce(Option<&dyn Ranks>) -> anyhow::Result<Exit> + Send,
) -> anyhow::Result<Exit> {
    let (mut universe, threading) =
        mpi::initialize_with_threading(Threading::Funneled).context("MPI was started twice")?;
    ensure!(threading >= Threading::Funneled, "this MPI library does not allow threads");
    let world = universe.world();
    if world.size() == 1 {
        return lead(None);
    }
    // Sends are buffered, so that two ranks that send at once cannot wait for each other.
    let peers: usize = if world.rank() == 0 { world.size() as usize } else { 1 };
    universe.set_buffer_size((peers << 25).min(1 << 30));
    let (outbox, outgoing) = mpsc::channel();
    if world.rank() == 0 {
        leader::run(&world, outbox, &outgoing, flags, lead)
    } else {
        worker::run(&world, outbox, &outgoing, solver, flags);
        Ok(Exit::Success)
    }
}
