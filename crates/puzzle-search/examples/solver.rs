//! Solves a few boards with one solver.
//!
//! `cargo run --release --example solver`

use std::time::Duration;

use puzzle_core::{Board, Goal, Notation};
use puzzle_heuristics::Tables;
use puzzle_search::{Options, Solver, Status};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut options = Options::default();
    options.goal = Goal::BlankFirst;
    options.limits.time = Some(Duration::from_secs(2));
    options.tables = Tables::in_folder("target/tables");
    let solver = Solver::new(options)?;

    for text in ["3 1 2/4 0 5/6 7 8", "edf7bc95602148a3", "0 2 1/3 4 5/6 7 8"] {
        let board: Board = text.parse()?;
        let answer = solver.solve(&board)?;
        match (answer.status, &answer.moves) {
            (_, Some(moves)) => println!("{text}: {}", Notation::Blank.write(&board, moves)),
            (Status::Unsolvable(why), _) => println!("{text}: {why}"),
            (status, _) => println!("{text}: {status:?}"),
        }
    }
    Ok(())
}
