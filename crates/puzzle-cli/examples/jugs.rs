//! Water jugs, as a start and three closures: measure 2 litres with a jug of 4 and a jug of 3.
//!
//! `cargo run --release --example jugs`

use std::error::Error;

use puzzle_core::{Cost, Quality};
use puzzle_domains::implicit::ImplicitProblem;
use puzzle_formats::Case;
use puzzle_lab::compare::{Experiment, Markup, Selection};
use puzzle_search::{Options, Registry};

/// The litres in the two jugs after each move, with its cost: fill one, empty one, or pour one into the other.
fn pour(&(a, b): &(u8, u8)) -> [((u8, u8), Cost); 6] {
    let (down, up) = (a.min(3 - b), b.min(4 - a));
    [(4, b), (a, 3), (0, b), (a, 0), (a - down, b + down), (a + up, b - up)].map(|jugs| (jugs, 1))
}

fn main() -> Result<(), Box<dyn Error>> {
    let jugs = ImplicitProblem::new((0, 0), pour, |&(a, _)| a == 2)
        .with_heuristic(Quality::Consistent, |&(a, _)| Cost::from(a != 2));
    let answer = jugs.solve(Options::default())?;
    println!("{:?}\n", answer.moves.ok_or("there is no solution")?);

    let (registry, problem) = jugs.open(Registry::default());
    let mut variants = Selection::new(&registry);
    for algorithm in ["bfs", "astar", "idastar"] {
        variants.add(algorithm.parse()?)?;
    }
    let cases = [Case::of("jugs".to_owned(), Ok(problem))];
    let results = Experiment::new(variants, Options::default()).run(&cases)?;
    anstream::println!("{}", results.summary(Markup::Text, false));
    Ok(())
}
