//! Rank 0.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use mpi::Rank;
use mpi::topology::SimpleCommunicator;
use mpi::traits::Communicator;
use puzzle_lab::{LabError, Ranks, identity, lock};
use puzzle_search::parallel::{Cluster, WorkResult, WorkUnit};
use puzzle_search::{Instance, Solver};

use super::transport::{self, Message, Outbox, Reply, Request};
use crate::exit::Exit;
use crate::output::terminal;

/// How often a thread that waits for a reply asks whether it is still wanted.
const PATIENCE: Duration = Duration::from_millis(50);

struct Leader {
    size: Rank,
    /// The flags that the ranks must have in common.
    flags: String,
    outbox: Outbox,
    requests: AtomicU64,
    /// Where the reply to each open request goes.
    waiting: Mutex<HashMap<u64, Sender<Reply>>>,
    /// The rank of each of the other ranks' threads.
    threads: OnceLock<Vec<Rank>>,
}

pub(super) fn run(
    world: &SimpleCommunicator,
    outbox: Outbox,
    outgoing: &Receiver<(Rank, Vec<u8>)>,
    flags: &str,
    lead: impl FnOnce(Option<&dyn Ranks>) -> anyhow::Result<Exit> + Send,
) -> anyhow::Result<Exit> {
    let (requests, waiting, threads) = Default::default();
    let leader =
        Leader { size: world.size(), flags: flags.to_owned(), outbox, requests, waiting, threads };
    std::thread::scope(|scope| {
        let search = scope.spawn(|| lead(Some(&leader)));
        let (mut present, mut has_dismissed): (Rank, bool) = (leader.size - 1, false);
        transport::carry(world, outgoing, |message| {
            match message {
                Some(Message(_, Reply::Gone)) => present -= 1,
                Some(Message(number, reply)) => {
                    drop(lock(&leader.waiting).remove(&number).map(|it| it.send(reply)))
                }
                None => {}
            }
            if search.is_finished() && !std::mem::replace(&mut has_dismissed, true) {
                (1..leader.size).for_each(|rank| {
                    transport::send(&leader.outbox, rank, &Message(0, Request::Quit))
                });
            }
            if present == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        search.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

impl Leader {
    fn request(&self, rank: Rank, request: Request) -> (u64, Receiver<Reply>) {
        let (number, (sender, reply)) = (self.requests.fetch_add(1, Relaxed), mpsc::channel());
        lock(&self.waiting).insert(number, sender);
        transport::send(&self.outbox, rank, &Message(number, request));
        (number, reply)
    }
}

impl Ranks for Leader {
    fn prepare(&self, solver: &Solver, instance: &Instance) -> Result<(), LabError> {
        let own: String = identity(solver, instance, &self.flags)?;
        let ask = |rank: Rank| {
            (rank, self.request(rank, Request::Prepare { goal: instance.goal().to_string() }).1)
        };
        let mut all: Vec<Rank> = Vec::new();
        for (rank, reply) in (1..self.size).map(ask).collect::<Vec<_>>() {
            match reply.recv() {
                Ok(Reply::Ready { identity, threads }) if identity == own => {
                    all.extend(std::iter::repeat_n(rank, threads));
                }
                Ok(Reply::Ready { identity, .. }) => Err(format!(
                    "the ranks' tables, flags or versions differ: rank 0 runs {own}, and rank {rank} runs {identity}"
                ))?,
                Ok(Reply::Failed(why)) => Err(format!("on rank {rank}, {why}"))?,
                _ => Err(format!("rank {rank} runs another version"))?,
            }
        }
        self.threads.get_or_init(|| all);
        Ok(())
    }

    fn at_work_on<'a>(&'a self, instance: &'a Instance) -> Box<dyn Cluster + 'a> {
        Box::new(AtWork(self, instance))
    }
}

/// The other ranks at work on a problem.
struct AtWork<'a>(&'a Leader, &'a Instance);

impl Cluster for AtWork<'_> {
    fn threads(&self) -> usize {
        self.0.threads.get().map_or(0, Vec::len)
    }

    fn send(
        &self,
        thread: usize,
        unit: WorkUnit,
        is_wanted: &dyn Fn() -> bool,
    ) -> Option<WorkResult> {
        let Self(leader, instance) = self;
        let rank: Rank = leader.threads.get()?[thread];
        let [board, goal] = [instance.start(), instance.goal()].map(|end| end.to_string());
        let (number, reply) = leader.request(rank, Request::Search { board, goal, unit });
        while is_wanted() {
            match reply.recv_timeout(PATIENCE) {
                Ok(Reply::Searched(result)) => return result,
                Ok(Reply::Failed(why)) => {
                    terminal::error(&format!("on rank {rank}, {why}"));
                    break;
                }
                _ => {}
            }
        }
        transport::send(&leader.outbox, rank, &Message(number, Request::Cancel));
        None
    }
}
