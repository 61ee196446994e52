//! The messages between ranks, and the one thread of each that calls MPI.

use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, Sender};
use std::time::Duration;

use mpi::Rank;
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, Destination, MatchedReceiveVec, Source};
use puzzle_search::parallel::{WorkResult, WorkUnit};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::output::terminal;

/// MPI waits for a message by spinning, which would take a core from the search. So this looks for
/// one only so often.
const POLL_EVERY: Duration = Duration::from_millis(2);

/// `Prepare` and its replies keep their form in every release, so that any two can tell that they differ.
#[derive(Serialize, Deserialize)]
pub(super) enum Request {
    Prepare {
        goal: String,
    },
    Search {
        board: String,
        goal: String,
        unit: WorkUnit,
    },
    /// Drop the request of the same number.
    Cancel,
    Quit,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Reply {
    Ready {
        identity: String,
        threads: usize,
    },
    Failed(String),
    Searched(Option<WorkResult>),
    /// A rank's last message.
    Gone,
}

/// A message, with the number of the request that it is or answers.
#[derive(Serialize, Deserialize)]
pub(super) struct Message<T>(pub(super) u64, pub(super) T);

/// Messages on their way out, each with its rank.
pub(super) type Outbox = Sender<(Rank, Vec<u8>)>;

pub(super) fn send(outbox: &Outbox, rank: Rank, message: &Message<impl Serialize>) {
    // Once the transport has closed, no one waits for the message.
    let _ = outbox.send((rank, serde_json::to_vec(message).expect("writing to memory")));
}

/// Carries messages both ways, until `deliver` breaks off. It is also called with none, when idle.
pub(super) fn carry<T: DeserializeOwned>(
    world: &SimpleCommunicator,
    outgoing: &Receiver<(Rank, Vec<u8>)>,
    mut deliver: impl FnMut(Option<Message<T>>) -> ControlFlow<()>,
) {
    let post =
        |(rank, bytes): (Rank, Vec<u8>)| world.process_at_rank(rank).buffered_send(&bytes[..]);
    loop {
        let message = world.any_process().immediate_matched_probe().map(|probed| {
            let (bytes, status): (Vec<u8>, _) = probed.matched_receive_vec();
            serde_json::from_slice(&bytes).unwrap_or_else(|_| {
                terminal::error(&format!("rank {} runs another version", status.source_rank()));
                world.abort(2)
            })
        });
        let was_idle: bool = message.is_none();
        let flow: ControlFlow<()> = deliver(message);
        outgoing.try_iter().for_each(post);
        if flow.is_break() {
            return;
        } else if was_idle {
            outgoing.recv_timeout(POLL_EVERY).into_iter().for_each(post);
        }
    }
}
