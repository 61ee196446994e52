//! Every rank but the first.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};

use mpi::Rank;
use mpi::topology::SimpleCommunicator;
use puzzle_core::{Cancel, GoalPattern};
use puzzle_lab::{identity, lock};
use puzzle_search::{Instance, Solver};

use super::transport::{self, Message, Outbox, Reply, Request};

pub(super) fn run(
    world: &SimpleCommunicator,
    outbox: Outbox,
    outgoing: &Receiver<(Rank, Vec<u8>)>,
    solver: &Solver,
    flags: &str,
) {
    let (queue, queued) = mpsc::channel::<(u64, Request, Cancel)>();
    let (mut queue, queued) = (Some(queue), Mutex::new(queued));
    let open: Mutex<HashMap<u64, Cancel>> = Mutex::default();
    let next = || lock(&queued).recv();
    let work = || {
        while let Ok((number, request, cancel)) = next() {
            let reply = obey(request, &cancel, solver, flags)
                .unwrap_or_else(|error| Reply::Failed(format!("{error:#}")));
            lock(&open).remove(&number);
            transport::send(&outbox, 0, &Message(number, reply));
        }
    };
    std::thread::scope(|scope| {
        let threads = scope.spawn(|| solver.threads().spread(solver.threads().count(), work));
        transport::carry(world, outgoing, |message| {
            match message {
                Some(Message(number, Request::Cancel)) => {
                    lock(&open).get(&number).into_iter().for_each(Cancel::cancel)
                }
                Some(Message(_, Request::Quit)) => {
                    lock(&open).values().for_each(Cancel::cancel);
                    queue = None;
                }
                Some(Message(number, request)) => {
                    let cancel: Cancel = lock(&open).entry(number).or_default().clone();
                    drop(queue.as_ref().map(|queue| queue.send((number, request, cancel))));
                }
                None => {}
            }
            if !threads.is_finished() {
                return ControlFlow::Continue(());
            }
            transport::send(&outbox, 0, &Message(0, Reply::Gone));
            ControlFlow::Break(())
        });
    });
}

fn obey(request: Request, cancel: &Cancel, solver: &Solver, flags: &str) -> anyhow::Result<Reply> {
    Ok(match request {
        Request::Prepare { goal } => {
            let goal = GoalPattern::parse(&goal, None)?;
            let identity: String =
                identity(solver, &Instance::Tiles(goal.example().clone(), goal), flags)?;
            Reply::Ready { identity, threads: solver.threads().count() }
        }
        Request::Search { board, goal, unit } => {
            let instance = Instance::Tiles(board.parse()?, GoalPattern::parse(&goal, None)?);
            Reply::Searched(solver.run_work_unit(&instance, &unit, cancel)?)
        }
        Request::Cancel | Request::Quit => Reply::Searched(None),
    })
}
