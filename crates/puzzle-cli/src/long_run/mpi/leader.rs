//! Rank 0.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use anyhow::{bail, ensure};
use mpi::Rank;
use mpi::topology::SimpleCommunicator;
use mpi::traits::Communicator;
use puzzle_core::Board;
use puzzle_search::internal::{WorkResult, WorkUnit};

use super::post::{self, Letter, Order, Outbox, Reply};
use crate::exit::Exit;
use crate::long_run::Ranks;
use crate::output::terminal;
use crate::sync::lock;

/// How often a thread that waits for a reply asks whether it is still wanted.
const PATIENCE: Duration = Duration::from_millis(50);

struct Leader {
    size: Rank,
    outbox: Outbox,
    orders: AtomicU64,
    /// Where the reply to each open order goes.
    waiting: Mutex<HashMap<u64, Sender<Reply>>>,
    /// The rank of each thread abroad.
    threads: OnceLock<Vec<Rank>>,
}

pub(super) fn run(
    world: &SimpleCommunicator,
    outbox: Outbox,
    outgoing: &Receiver<(Rank, Vec<u8>)>,
    lead: impl FnOnce(Option<&dyn Ranks>) -> anyhow::Result<Exit> + Send,
) -> anyhow::Result<Exit> {
    let (orders, waiting, threads) = Default::default();
    let leader = Leader { size: world.size(), outbox, orders, waiting, threads };
    std::thread::scope(|scope| {
        let search = scope.spawn(|| lead(Some(&leader)));
        let (mut present, mut has_dismissed): (Rank, bool) = (leader.size - 1, false);
        post::carry(world, outgoing, |letter| {
            match letter {
                Some(Letter(_, Reply::Gone)) => present -= 1,
                Some(Letter(number, reply)) => {
                    drop(lock(&leader.waiting).remove(&number).map(|it| it.send(reply)))
                }
                None => {}
            }
            if search.is_finished() && !std::mem::replace(&mut has_dismissed, true) {
                (1..leader.size)
                    .for_each(|rank| post::send(&leader.outbox, rank, &Letter(0, Order::Quit)));
            }
            if present == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        search.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

impl Leader {
    fn order(&self, rank: Rank, order: Order) -> (u64, Receiver<Reply>) {
        let (number, (sender, reply)) = (self.orders.fetch_add(1, Relaxed), mpsc::channel());
        lock(&self.waiting).insert(number, sender);
        post::send(&self.outbox, rank, &Letter(number, order));
        (number, reply)
    }
}

impl Ranks for Leader {
    fn prepare(&self, goal: &Board, own: &str) -> anyhow::Result<()> {
        let ask =
            |rank: Rank| (rank, self.order(rank, Order::Prepare { goal: goal.to_string() }).1);
        let mut all: Vec<Rank> = Vec::new();
        for (rank, reply) in (1..self.size).map(ask).collect::<Vec<_>>() {
            match reply.recv()? {
                Reply::Ready { identity, threads } => {
                    ensure!(
                        identity == own,
                        "the ranks' tables, flags or versions differ: rank 0 runs {own}, and rank {rank} runs {identity}"
                    );
                    all.extend(std::iter::repeat_n(rank, threads));
                }
                Reply::Failed(why) => bail!("on rank {rank}, {why}"),
                _ => bail!("rank {rank} runs another version"),
            }
        }
        self.threads.get_or_init(|| all);
        Ok(())
    }

    fn threads(&self) -> usize {
        self.threads.get().map_or(0, Vec::len)
    }

    fn send(
        &self,
        task: [&Board; 2],
        thread: usize,
        errand: WorkUnit,
        is_wanted: &dyn Fn() -> bool,
    ) -> Option<WorkResult> {
        let (rank, [board, goal]) = (self.threads.get()?[thread], task.map(Board::to_string));
        let (number, reply) = self.order(rank, Order::Search { board, goal, errand });
        while is_wanted() {
            match reply.recv_timeout(PATIENCE) {
                Ok(Reply::Searched(findings)) => return findings,
                Ok(Reply::Failed(why)) => {
                    terminal::error(&format!("on rank {rank}, {why}"));
                    break;
                }
                _ => {}
            }
        }
        post::send(&self.outbox, rank, &Letter(number, Order::CallOff));
        None
    }
}
