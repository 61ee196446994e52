//! Fits the weights of the `fitted` estimate to the solutions that it finds itself.
//!
//! A narrow beam solves a seeded board. In each of its layers, the weights are then moved so as to
//! favour the state that turned out to lead to the goal, over a rival that they favoured as they
//! were. That is gradient ascent on the likelihood of the winner, under a softmax of the layer.

use std::collections::HashSet;

use puzzle_core::{Board, Domain, Goal, Heuristic, Shuffler, Size};
use puzzle_heuristics::{Fitted, Tabulated};
use rayon::prelude::*;

const FILE: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/puzzle-heuristics/src/fitted/weights.txt");
const STEPS: usize = 5000;
const BOARDS_A_STEP: usize = 4;
const WIDTH: usize = 300;
const LONGEST_SIDE: usize = 9;
/// In moves: the softmax's temperature, and the most that a step changes a typical term.
const TEMPERATURE: f64 = 2.0;
const RATE: f64 = 0.02;

type Space = Tabulated<128>;
type Step = <Space as Domain>::Move;
type State = <Space as Domain>::State;

pub(crate) fn run() -> anyhow::Result<()> {
    let (count, unit) = (Fitted::weights(), Fitted::MOVE as f64);
    // The first term alone is a fair start. It and the slopes count many times, and so move less.
    let mut weights: Vec<f64> = vec![0.0; count];
    weights[0] = unit / 16.0;
    let (mut squares, mut scales): (Vec<f64>, Vec<f64>) = (vec![0.0; count], vec![1.0; count]);
    let rounded =
        |weights: &[f64]| -> Vec<i16> { weights.iter().map(|it| it.round() as i16).collect() };

    let mut failures: usize = 0;
    for step in 0..STEPS {
        let done: f64 = step as f64 / STEPS as f64;
        let longest: usize = LONGEST_SIDE.min(4 + (done * 20.0) as usize);
        let seeds = (step * BOARDS_A_STEP..(step + 1) * BOARDS_A_STEP).into_par_iter();
        let lessons: Vec<Option<Lesson>> =
            seeds.map(|seed| learn(rounded(&weights), longest, seed as u64)).collect();
        failures += lessons.iter().filter(|lesson| lesson.is_none()).count();

        // RMSProp, with a rate that falls to nothing over the second half.
        for term in 0..count {
            let lessons = lessons.iter().flatten();
            scales[term] =
                lessons.clone().map(|it| it.most[term].into()).fold(scales[term], f64::max);
            let slope: f64 = lessons.map(|it| f64::from(it.slopes[term])).sum();
            squares[term] += (slope * slope - squares[term]) / (step + 1).min(100) as f64;
            let rate: f64 = RATE * unit * (2.0 - 2.0 * done).min(1.0) / scales[term];
            weights[term] += rate * slope / (squares[term].sqrt() + 3.0);
        }
        if (step + 1) % (STEPS / 10) == 0 {
            println!(
                "{} boards, of which the beam failed on {failures}",
                (step + 1) * BOARDS_A_STEP
            );
        }
    }
    let words: Vec<String> = rounded(&weights).iter().map(i16::to_string).collect();
    Ok(std::fs::write(
        FILE,
        words.chunks(16).map(|line| line.join(" ") + "\n").collect::<String>(),
    )?)
}

/// What one board teaches about each weight.
struct Lesson {
    slopes: Vec<i32>,
    /// The most times that its term counted for one tile.
    most: Vec<i32>,
}

fn learn(weights: Vec<i16>, longest: usize, seed: u64) -> Option<Lesson> {
    let mut shuffler = Shuffler::new(seed);
    let rows: usize = 4 + shuffler.below(longest - 3);
    let columns: usize = if shuffler.below(4) == 0 { 2 + shuffler.below(rows - 1) } else { rows };
    let size = Size::new(rows, columns).ok()?;
    // A search from the goal back to the start has the blank's home anywhere.
    let goal: Board = match shuffler.below(2) {
        0 => Goal::BlankLast.board(size).ok()?,
        _ => shuffler.arrangement(size),
    };
    let mut lesson = Lesson { slopes: vec![0; weights.len()], most: vec![0; weights.len()] };
    let fitted = Fitted::with_weights(&goal, weights);
    let space = Space::new(&fitted);
    let (start, deepest) = (shuffler.solvable(&goal), 2 * rows * size.cells());
    let (start, goal): (State, State) = (space.pack(&start), space.pack(&goal));
    let layers: Vec<Layer> = beam(&space, [start, goal], deepest, &mut shuffler)?;

    let (mut place, mut path): (usize, Vec<Step>) = (0, Vec::new());
    for layer in layers.iter().rev() {
        path.push(layer.links[place].1);
        place = layer.links[place].0;
    }
    let mut winner: State = start;
    for (layer, &step) in layers.iter().zip(path.iter().rev()) {
        winner = space.apply(&winner, step);
        for (state, sign) in [(&winner, -1), (&layer.rival, 1)] {
            fitted.terms(&state.tiles, |term, times| {
                lesson.slopes[term] += sign * times;
                lesson.most[term] = lesson.most[term].max(times);
            });
        }
    }
    Some(lesson)
}

struct Node {
    state: State,
    sum: u32,
    trail: [u8; 2],
}

/// What is kept of a layer.
struct Layer {
    /// For each node, its parent's place and the move from there.
    links: Vec<(usize, Step)>,
    rival: State,
}

/// The layers of a beam after the start. The last is the goal alone.
fn beam(
    space: &Space,
    [start, goal]: [State; 2],
    deepest: usize,
    shuffler: &mut Shuffler,
) -> Option<Vec<Layer>> {
    let root = Node { state: start, sum: space.evaluate(&start).1, trail: space.trail(&start) };
    let hasher = ahash::RandomState::with_seeds(1, 2, 3, 4);
    let (mut layers, mut seen) = (Vec::new(), HashSet::with_hasher(hasher.clone()));
    let (mut parents, mut nodes): (Vec<Node>, Vec<Node>) = (vec![root], Vec::new());
    for _ in 0..deepest {
        let mut children = Vec::new();
        for (parent, node) in parents.iter().enumerate() {
            for (step, _, trail) in space.moves(&node.state, node.trail) {
                children.push((space.update(&node.sum, step, &node.state).1, parent, step, trail));
            }
        }
        children.sort_by_key(|&(sum, ..)| sum);
        let mut links: Vec<(usize, Step)> = Vec::new();
        for (sum, parent, step, trail) in children {
            let state: State = space.apply(&parents[parent].state, step);
            if state == goal {
                layers.push(Layer { links: vec![(parent, step)], rival: goal });
                return Some(layers);
            } else if nodes.len() == WIDTH {
                break;
            } else if seen.insert(hasher.hash_one(state)) {
                nodes.push(Node { state, sum, trail });
                links.push((parent, step));
            }
        }
        layers.push(Layer { links, rival: rival(&nodes, shuffler)?.state });
        std::mem::swap(&mut parents, &mut nodes);
        nodes.clear();
    }
    None
}

/// A draw from the softmax of a layer that has its best first.
fn rival<'a>(layer: &'a [Node], shuffler: &mut Shuffler) -> Option<&'a Node> {
    let odds = |node: &Node| {
        (-f64::from(node.sum - layer[0].sum) / (TEMPERATURE * Fitted::MOVE as f64)).exp()
    };
    let mut left: f64 =
        layer.iter().map(odds).sum::<f64>() * shuffler.below(1 << 20) as f64 / f64::from(1 << 20);
    let drawn = layer.iter().find(|node| {
        left -= odds(node);
        left < 0.0
    });
    drawn.or(layer.first())
}
