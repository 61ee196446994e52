//! Times grid maps and pancakes beside the `pathfinding` crate, which is used as a careful user would.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, ensure};
use pathfinding::prelude::{astar, idastar};
use puzzle_core::{Cost, Shuffler};
use puzzle_search::{Options, Registry, Solver, State};
use smallvec::SmallVec;

const SIDE: usize = 512;
const PANCAKES: usize = 40;
/// The peer's costs of a straight and a diagonal step.
const STRAIGHT: Cost = 1_000_000_000;
const DIAGONAL: Cost = 1_414_213_562;

/// Gives the cost of the problem whose start and goal are those numbers.
type Peer<'a> = &'a dyn Fn(&[usize], &[usize]) -> Option<f64>;

pub(crate) fn run() -> anyhow::Result<()> {
    println!("| problems | search | `puzzle` | `pathfinding` | ratio |\n|---|---|--:|--:|--:|");
    let folder = tempfile::tempdir()?;
    for percent in [10, 25, 35] {
        let (mut shuffler, path) = (Shuffler::new(0), folder.path().join("random.map"));
        let is_open: Vec<bool> = (0..SIDE * SIDE).map(|_| shuffler.below(100) >= percent).collect();
        let row = |row: &[bool]| {
            row.iter().map(|&it| if it { '.' } else { '@' }).chain(['\n']).collect::<String>()
        };
        let rows: String = is_open.chunks(SIDE).map(row).collect();
        std::fs::write(&path, format!("type octile\nheight {SIDE}\nwidth {SIDE}\nmap\n{rows}"))?;
        let name = format!("300 on a 512x512 map, {percent} % walls");
        let peer: Peer<'_> = &|start, goal| on_grid(&is_open, start, goal);
        race(&name, &format!("grid:map=({})", path.display()), "astar", (300, None), peer)?;
    }
    race("30 stacks of 40 pancakes", "pancake", "idastar", (30, Some(PANCAKES)), &|start, _| {
        on_pancakes(start)
    })
}

/// Prints the two times for so many random problems of a size. The costs must agree.
fn race(
    name: &str,
    domain: &str,
    algorithm: &str,
    (count, size): (usize, Option<usize>),
    peer: Peer<'_>,
) -> anyhow::Result<()> {
    let (mut registry, mut options) = (Registry::default(), Options::default());
    puzzle_domains::register(&mut registry);
    (options.algorithm, options.threads) = (algorithm.parse()?, Some(NonZeroUsize::MIN));
    let solver = Solver::with_registry(registry.in_domain(&domain.parse()?)?, options)?;
    let (family, mut shuffler) =
        (solver.registry().domain().context("a domain")?, Shuffler::new(0));
    let [mut ours, mut theirs] = [Duration::ZERO; 2];
    for _ in 0..count {
        let instance = family.draw(size, &mut shuffler).map_err(|why| anyhow!(why))?;
        let numbers = |end: State| {
            end.to_string().split([' ', ',']).flat_map(str::parse).collect::<Vec<usize>>()
        };
        let ([start, goal], started) =
            ([instance.start(), instance.goal()].map(numbers), Instant::now());
        let own: f64 = family
            .unit()
            .value(solver.solve_instance(&instance, |_| {})?.cost.context("a solution")?);
        let between = Instant::now();
        let other: Option<f64> = peer(&start, &goal);
        (ours, theirs) = (ours + (between - started), theirs + between.elapsed());
        ensure!(
            other.is_some_and(|it| (it - own).abs() < 1e-5),
            "{instance}: {own} here, {other:?} for the peer"
        );
    }
    let [ours, theirs]: [f64; 2] = [ours, theirs].map(|time| time.as_secs_f64());
    println!("| {name} | `{algorithm}` | {ours:.3} s | {theirs:.2} s | {:.1}x |", theirs / ours);
    Ok(())
}

fn on_grid(is_open: &[bool], start: &[usize], goal: &[usize]) -> Option<f64> {
    let [start, goal]: [(i16, i16); 2] = [start, goal].map(|cell| (cell[0] as i16, cell[1] as i16));
    let open = |x: i16, y: i16| {
        (x as usize) < SIDE && (y as usize) < SIDE && is_open[y as usize * SIDE + x as usize]
    };
    let children = |&(x, y): &(i16, i16)| {
        let mut children: SmallVec<[((i16, i16), Cost); 8]> = SmallVec::new();
        for (right, down) in [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, 1), (1, -1), (-1, 1)]
        {
            let is_straight: bool = right == 0 || down == 0;
            if open(x + right, y + down) && (is_straight || open(x + right, y) && open(x, y + down))
            {
                children
                    .push(((x + right, y + down), if is_straight { STRAIGHT } else { DIAGONAL }));
            }
        }
        children
    };
    let octile = |&(x, y): &(i16, i16)| {
        let (columns, rows): (Cost, Cost) = (x.abs_diff(goal.0).into(), y.abs_diff(goal.1).into());
        columns.min(rows) * DIAGONAL + columns.abs_diff(rows) * STRAIGHT
    };
    astar(&start, children, octile, |&at| at == goal).map(|(_, cost)| cost as f64 / STRAIGHT as f64)
}

/// A stack on its plate, with its gaps kept up to date.
type Stack = ([u8; PANCAKES + 1], u8);

fn on_pancakes(start: &[usize]) -> Option<f64> {
    let gap = |upper: u8, lower: u8| u8::from(upper.abs_diff(lower) > 1);
    let stack: [u8; PANCAKES + 1] =
        std::array::from_fn(|at| *start.get(at).unwrap_or(&(PANCAKES + 1)) as u8);
    let start: Stack = (stack, stack.windows(2).map(|pair| gap(pair[0], pair[1])).sum());
    let children = |&(stack, gaps): &Stack| {
        (2..=PANCAKES).map(move |count| {
            let (mut child, below) = (stack, stack[count]);
            child[..count].reverse();
            ((child, gaps + gap(stack[0], below) - gap(stack[count - 1], below)), 1)
        })
    };
    idastar(&start, children, |&(_, gaps)| gaps, |&(_, gaps)| gaps == 0)
        .map(|(_, cost)| cost.into())
}
