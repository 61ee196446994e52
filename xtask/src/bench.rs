//! Times the solver beside a peer, and its variants beside each other. They take turns, so noise
//! strikes all alike.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use clap::ValueEnum;
use puzzle_core::{Board, Cost, Goal, Shuffler, Size};
use puzzle_heuristics::Tables;
use puzzle_heuristics::pdb::{Groups, Recipe, TableSet};
use puzzle_search::{Instance, Options, Solver};

use crate::peer::Peer;

/// An easy 4x4 board takes textbook IDA* at most this many expansions, so that the peer ends too.
const EASY: u64 = 10_000_000;

type PeerSearch = fn(&Peer, &Board) -> Option<u64>;

/// One table of figures.
#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Part {
    /// Beside the `pathfinding` crate
    Peer,
    /// Beside `pathfinding` on grid maps and pancakes
    Domains,
    /// What each technique gives on 4x4
    #[value(name = "4x4")]
    Fifteen,
    /// What each technique gives on 5x5, from the published method on
    #[value(name = "5x5")]
    TwentyFour,
}

pub(crate) fn run(parts: &[Part]) -> anyhow::Result<()> {
    for part in if parts.is_empty() { Part::value_variants() } else { parts } {
        match part {
            Part::Peer => beside_peer()?,
            Part::Domains => crate::domains::run()?,
            Part::Fifteen => techniques_on_4x4()?,
            Part::TwentyFour => techniques_on_5x5()?,
        }
        println!();
    }
    Ok(())
}

fn beside_peer() -> anyhow::Result<()> {
    let tables = Tables::default();
    let small: Vec<Board> = random(3)?.take(10_000).collect();
    let mut limited = options("idastar", "manhattan", &tables)?;
    limited.limits.nodes = Some(EASY);
    let limited = Solver::new(limited)?;
    let is_easy = |board: &Board| limited.solve(board).is_ok_and(|answer| answer.cost.is_some());
    let easy: Vec<Board> = random(4)?.filter(is_easy).take(10).collect();

    println!("| boards | search | `puzzle` | `pathfinding` | ratio |\n|---|---|--:|--:|--:|");
    let rows: [(&str, &[Board], &str, &str, PeerSearch); 5] = [
        ("10,000 random 3x3", &small, "astar", "manhattan", Peer::astar),
        ("10,000 random 3x3", &small, "auto", "auto", Peer::astar),
        ("10 easy 4x4", &easy, "astar", "manhattan", Peer::astar),
        ("10 easy 4x4", &easy, "idastar", "manhattan", Peer::idastar),
        ("10 easy 4x4", &easy, "auto", "auto", Peer::idastar),
    ];
    for (name, boards, algorithm, heuristic, peer) in rows {
        let solver = Solver::new(options(algorithm, heuristic, &tables)?)?;
        let [ours, theirs] = race(&solver, peer, boards)?.map(|time| time.as_secs_f64());
        let search: String = variant(algorithm, heuristic);
        println!("| {name} | {search} | {ours:.3} s | {theirs:.2} s | {:.1}x |", theirs / ours);
    }
    Ok(())
}

fn techniques_on_4x4() -> anyhow::Result<()> {
    let (tables, started) = (Tables::default(), Instant::now());
    let goal = Goal::BlankFirst.board(Size::new(4, 4)?)?;
    tables.build(&TableSet::new(&goal, &Recipe::new(Groups::Sizes(vec![7, 8])))?)?;
    println!("The 7-8 tables were built in {:.1} s.\n", started.elapsed().as_secs_f64());
    let hard: Vec<Board> = random(4)?.take(1000).collect();
    let (large, tuned) = ("pdb:partition=7-8", "idastar:prune=automaton,batch=16");
    let steps = [
        ("idastar", "pdb"),
        ("idastar", large),
        ("idastar:prune=automaton", large),
        (tuned, large),
        ("auto", large),
    ];
    effort("1,000 random 4x4", &hard, &steps, &tables)
}

/// The published method takes hours on a random board, so these are random walks from the goal.
fn techniques_on_5x5() -> anyhow::Result<()> {
    let (tables, goal) = (Tables::default(), Goal::BlankFirst.board(Size::new(5, 5)?)?);
    let mut published = Recipe::new(Groups::Small);
    published.zero_aware = false;
    for recipe in [&published, &Recipe::of_library(16)] {
        tables.build(&TableSet::new(&goal, recipe)?)?;
    }
    let mut shuffler = Shuffler::new(0);
    let boards: Vec<Board> = (0..10).map(|_| shuffler.walk(&goal, 150)).collect();
    let (hybrid, of_moves) = ("astar-idastar:prune=automaton", "pdb:best-of=3,lookahead=true");
    let steps = [
        ("idastar", "pdb:zero-aware=false"),
        ("idastar", "pdb"),
        ("idastar:prune=automaton", "pdb"),
        (hybrid, "pdb"),
        (hybrid, of_moves),
        ("astar-idastar:prune=automaton,batch=16", of_moves),
        ("astar-idastar:prune=automaton,batch=16", "pdb:library=16"),
        ("astar-idastar:prune=automaton,batch=16,from=cheaper", "pdb:library=16"),
    ];
    effort("10 walks of 150 moves on 5x5", &boards, &steps, &tables)
}

fn random(side: usize) -> anyhow::Result<impl Iterator<Item = Board>> {
    let (goal, mut shuffler) = (Goal::BlankFirst.board(Size::new(side, side)?)?, Shuffler::new(0));
    Ok(std::iter::repeat_with(move || shuffler.solvable(&goal)))
}

fn options(algorithm: &str, heuristic: &str, tables: &Tables) -> anyhow::Result<Options> {
    let mut options = Options::default();
    options.goal = Goal::BlankFirst;
    options.algorithm = algorithm.parse()?;
    options.heuristic = heuristic.parse()?;
    options.threads = Some(NonZeroUsize::MIN);
    options.tables = tables.clone().with_own_caches();
    Ok(options)
}

fn variant(algorithm: &str, heuristic: &str) -> String {
    match heuristic {
        "auto" => format!("`{algorithm}`"),
        _ => format!("`{algorithm}`, `{heuristic}`"),
    }
}

/// The solver's time and the peer's. They must agree on every length.
fn race(solver: &Solver, search: PeerSearch, boards: &[Board]) -> anyhow::Result<[Duration; 2]> {
    let first: &Board = boards.first().context("no boards")?;
    let (peer, mut times) = (Peer::new(first.size()), [Duration::ZERO; 2]);
    solver
        .prepare(&Instance::Tiles(first.clone(), Goal::BlankFirst.board(first.size())?.into()))?;
    for board in boards {
        let started = Instant::now();
        let ours = solver.solve(board)?.cost;
        let between = Instant::now();
        let theirs = search(&peer, board);
        times = [times[0] + (between - started), times[1] + between.elapsed()];
        ensure!(ours == theirs, "{board}: {ours:?} moves here, {theirs:?} for the peer");
    }
    Ok(times)
}

/// Prints the nodes and time that each variant takes. They must agree on every length.
fn effort(
    name: &str,
    boards: &[Board],
    variants: &[(&str, &str)],
    tables: &Tables,
) -> anyhow::Result<()> {
    let mut totals: Vec<(Solver, u64, Duration)> = Vec::new();
    for (algorithm, heuristic) in variants {
        totals.push((Solver::new(options(algorithm, heuristic, tables)?)?, 0, Duration::ZERO));
    }
    // A turn is many boards, or one variant would leave the next a cache full of what it needs.
    for turn in boards.chunks(boards.len().div_ceil(10)) {
        let mut lengths: Vec<Option<Cost>> = vec![None; turn.len()];
        for (solver, generated, time) in &mut totals {
            for (board, length) in turn.iter().zip(&mut lengths) {
                let answer = solver.solve(board)?;
                let cost: Cost = answer.cost.context("no solution")?;
                ensure!(cost == *length.get_or_insert(cost), "the variants disagree on {board}");
                *generated += answer.counters.generated;
                *time += answer.time;
            }
        }
    }
    println!("| {name} | generated a board | time a node | time a board | speed-up |");
    println!("|---|--:|--:|--:|--:|");
    let first: Duration = totals.first().context("no variants")?.2;
    for ((algorithm, heuristic), (_, generated, time)) in variants.iter().zip(totals) {
        println!(
            "| {} | {} | {:.0} ns | {:.2} ms | {:.1}x |",
            variant(algorithm, heuristic),
            generated / boards.len() as u64,
            time.as_secs_f64() * 1e9 / generated as f64,
            time.as_secs_f64() * 1e3 / boards.len() as f64,
            first.div_duration_f64(time)
        );
    }
    Ok(())
}
