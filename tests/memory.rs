//! Holds every algorithm to its memory limit, in every domain, by counting what it really allocates.
//! The count is for the whole process, so this is a program of its own with a single test.

use std::alloc::{GlobalAlloc, Layout, System};
use std::fmt::Write;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use puzzle_core::{Board, Goal, Shuffler};
use puzzle_search::{Options, Registry, SolveError, Solver, Status, Stop};

const LIMIT: usize = 512 << 10;
/// An array reserves up to twice what it holds, and only what it holds takes memory. A search also has
/// a few tables of a fixed size.
const MOST: usize = 2 * LIMIT + (384 << 10);
/// This ends the searches that store little.
const NODES: u64 = 20_000;

static LIVE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn add(bytes: usize) {
    PEAK.fetch_max(LIVE.fetch_add(bytes, Relaxed) + bytes, Relaxed);
}

#[allow(unsafe_code, reason = "an allocator cannot be written without it")]
// SAFETY: each method passes its arguments on to the system's allocator, and returns what that does.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        add(layout.size());
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        LIVE.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        LIVE.fetch_sub(layout.size(), Relaxed);
        add(size);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.realloc(block, layout, size) }
    }
}

/// What `work` returns, and the most that it had allocated at once.
fn measured<T>(work: impl FnOnce() -> T) -> (T, usize) {
    let before: usize = LIVE.load(Relaxed);
    PEAK.store(before, Relaxed);
    (work(), PEAK.load(Relaxed) - before)
}

/// Every algorithm in the registry, and the settings that store more or store it in another way.
fn algorithms() -> Vec<String> {
    let more = [
        "auto",
        "astar:ties=fifo",
        "astar:queue=binary",
        "astar:queue=pairing",
        "idastar:batch=1024",
        "astar-idastar:frontier=100",
        "dfs:mark=push",
        "batch-astar:batch=100000",
        "beam:width=100000",
        "fast-beam:width=4000",
        "monobeam:width=30",
        "monobeam:width=100000",
    ];
    let registry = Registry::default();
    let names = registry.algorithms().map(|about| about.name.to_string());
    names.chain(more.map(String::from)).collect()
}

/// A square map with scattered walls, and the graph of such a square with a cost of its own on each edge.
fn map_and_edges(side: usize, shuffler: &mut Shuffler) -> [String; 2] {
    let mut map: String = format!("type octile\nheight {side}\nwidth {side}\nmap\n");
    let mut edges = String::from("from,to,cost\n");
    for (y, x) in (0..side).flat_map(|y| (0..side).map(move |x| (y, x))) {
        map.push(if (2..side - 2).contains(&x) && shuffler.below(4) == 0 { '@' } else { '.' });
        map.extend((x + 1 == side).then_some('\n'));
        for (to_y, to_x) in [(y + 1, x), (y, x + 1)] {
            let cost: f64 = 1.0 + shuffler.below(9000) as f64 / 1000.0;
            writeln!(edges, "{x}-{y},{to_x}-{to_y},{cost}").unwrap();
        }
    }
    [map, edges]
}

#[test]
fn every_algorithm_keeps_to_the_memory_limit_in_every_domain() {
    let (folder, mut shuffler) = (tempfile::tempdir().unwrap(), Shuffler::new(50));
    let [map, edges] = ["field.map", "edges.csv"].map(|name| folder.path().join(name));
    std::fs::write(&map, &map_and_edges(400, &mut shuffler)[0]).unwrap();
    std::fs::write(&edges, &map_and_edges(150, &mut shuffler)[1]).unwrap();
    let board: Board = shuffler.solvable(&Goal::default().board("5x5".parse().unwrap()).unwrap());
    let stack: String = (0..16).map(|it| format!("{} ", it * 7 % 16 + 1)).collect();
    let domains = [
        (None, "manhattan", "", None),
        (Some("pancake".to_owned()), "zero", stack.trim(), None),
        (Some(format!("grid:map={}", map.display())), "octile", "0,0", Some("399,399")),
        (Some(format!("graph:edges={}", edges.display())), "zero", "0-0", Some("149-149")),
    ];

    let mut faults = String::new();
    for (domain, heuristic, start, goal) in domains {
        let mut registry = Registry::default();
        puzzle_domains::register(&mut registry);
        if let Some(domain) = &domain {
            registry = registry.in_domain(&domain.parse().unwrap()).unwrap();
        }
        let instance = registry.domain().map(|it| it.instance(start, goal).unwrap());
        // The first time that it is asked this, a map works out its regions and keeps them.
        assert!(instance.as_ref().is_none_or(|it| it.is_solvable() != Some(false)));
        let (name, mut at_the_limit) = (domain.as_deref().unwrap_or("tiles"), 0);
        for algorithm in algorithms() {
            let mut options = Options::default();
            (options.algorithm, options.heuristic) =
                (algorithm.parse().unwrap(), heuristic.parse().unwrap());
            (options.limits.memory, options.limits.nodes) = (Some(LIMIT as u64), Some(NODES));
            options.threads = 2.try_into().ok();
            let solver = match Solver::with_registry(registry.clone(), options) {
                Err(SolveError::Unsuited(_)) if domain.is_some() => continue,
                solver => solver.unwrap(),
            };
            let (is_at_limit, bytes) = measured(|| match &instance {
                Some(it) => {
                    solver.solve_instance(it, |_| {}).unwrap().status
                        == Status::Stopped(Stop::Memory)
                }
                None => solver.solve(&board).unwrap().status == Status::Stopped(Stop::Memory),
            });
            at_the_limit += usize::from(is_at_limit);
            if bytes > MOST {
                writeln!(faults, "{algorithm} in {name}: {} KiB", bytes >> 10).unwrap();
            }
        }
        assert!(at_the_limit >= 20, "only {at_the_limit} searches in {name} reached the limit");
    }
    assert!(faults.is_empty(), "under a limit of {} KiB:\n{faults}", LIMIT >> 10);
}
