//! Every rank but the first.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};

use mpi::Rank;
use mpi::topology::SimpleCommunicator;
use puzzle_core::{Board, Cancel};
use puzzle_search::Solver;

use super::post::{self, Letter, Order, Outbox, Reply};
use crate::long_run::identity;
use crate::sync::lock;

pub(super) fn run(
    world: &SimpleCommunicator,
    outbox: Outbox,
    outgoing: &Receiver<(Rank, Vec<u8>)>,
    solver: &Solver,
    flags: &str,
) {
    let (queue, queued) = mpsc::channel::<(u64, Order, Cancel)>();
    let (mut queue, queued) = (Some(queue), Mutex::new(queued));
    let open: Mutex<HashMap<u64, Cancel>> = Mutex::default();
    let next = || lock(&queued).recv();
    let work = || {
        while let Ok((number, order, cancel)) = next() {
            let reply = obey(order, &cancel, solver, flags)
                .unwrap_or_else(|error| Reply::Failed(format!("{error:#}")));
            lock(&open).remove(&number);
            post::send(&outbox, 0, &Letter(number, reply));
        }
    };
    std::thread::scope(|scope| {
        let threads = scope.spawn(|| solver.spread(solver.threads(), work));
        post::carry(world, outgoing, |letter| {
            match letter {
                Some(Letter(number, Order::CallOff)) => {
                    lock(&open).get(&number).into_iter().for_each(Cancel::cancel)
                }
                Some(Letter(_, Order::Quit)) => {
                    lock(&open).values().for_each(Cancel::cancel);
                    queue = None;
                }
                Some(Letter(number, order)) => {
                    let cancel: Cancel = lock(&open).entry(number).or_default().clone();
                    drop(queue.as_ref().map(|queue| queue.send((number, order, cancel))));
                }
                None => {}
            }
            if !threads.is_finished() {
                return ControlFlow::Continue(());
            }
            post::send(&outbox, 0, &Letter(0, Reply::Gone));
            ControlFlow::Break(())
        });
    });
}

fn obey(order: Order, cancel: &Cancel, solver: &Solver, flags: &str) -> anyhow::Result<Reply> {
    Ok(match order {
        Order::Prepare { goal } => Reply::Ready {
            identity: identity(solver, &goal.parse()?, flags)?,
            threads: solver.threads(),
        },
        Order::Search { board, goal, errand } => {
            let (board, goal): (Board, Board) = (board.parse()?, goal.parse()?);
            Reply::Searched(solver.run_work_unit(&board, &goal, &errand, cancel)?)
        }
        Order::CallOff | Order::Quit => Reply::Searched(None),
    })
}
