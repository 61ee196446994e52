//! A domain without tiles: a maze, where a digit is the cost of entering its cell.
//!
//! `cargo run --example maze`

use puzzle_core::{Cost, Domain, Heuristic, Quality, Reversible};
use puzzle_search::algorithms::{AStar, BidirectionalBestFirst, IdaStar};
use puzzle_search::{Algorithm, Bidirectional, Limits, Problem, Route, Stop};

const MAP: [&[u8]; 7] = [
    b"#########",
    b"#1119111#",
    b"#1#1#1#1#",
    b"#1#111#5#",
    b"#1###1#1#",
    b"#1191111#",
    b"#########",
];

/// A row and a column.
type Cell = (usize, usize);

struct Maze {
    /// Going backwards, a step costs what entering the cell that it leaves would.
    is_reversed: bool,
}

impl Domain for Maze {
    type State = Cell;
    /// The cell to enter.
    type Move = Cell;
    /// The cell before, so as not to step straight back.
    type Trail = Option<Cell>;

    fn trail(&self, _: &Cell) -> Option<Cell> {
        None
    }

    fn moves(
        &self,
        &at: &Cell,
        before: Self::Trail,
    ) -> impl Iterator<Item = (Cell, Cost, Self::Trail)> {
        let (row, column) = at;
        let around = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)];
        let is_open = move |&to: &Cell| MAP[to.0][to.1] != b'#' && Some(to) != before;
        around.into_iter().filter(is_open).map(move |to| {
            let (row, column) = if self.is_reversed { at } else { to };
            (to, Cost::from(MAP[row][column] - b'0'), Some(at))
        })
    }

    fn apply(&self, _: &Cell, to: Cell) -> Cell {
        to
    }
}

impl Reversible for Maze {
    fn reversed(&self) -> Self {
        Maze { is_reversed: !self.is_reversed }
    }
}

/// The steps to a cell if there were no walls. No step costs less than 1.
struct Towards(Cell);

impl Heuristic<Maze> for Towards {
    type Memo = ();

    fn quality(&self) -> Quality {
        Quality::Consistent
    }

    fn evaluate(&self, at: &Cell) -> (Cost, ()) {
        ((at.0.abs_diff(self.0.0) + at.1.abs_diff(self.0.1)) as Cost, ())
    }
}

fn main() -> Result<(), Stop> {
    let (domain, start, goal) = (&Maze { is_reversed: false }, (1, 1), (5, 7));
    let (to_goal, to_start, limits) = (&Towards(goal), &Towards(start), Limits::default());
    let problem = Problem::new(domain, start, goal);
    let route = Route::new(domain, start, goal, to_goal, to_start);
    for (name, outcome) in [
        ("A*", AStar::default().solve(&problem, to_goal, limits)),
        ("IDA*", IdaStar.solve(&problem, to_goal, limits)),
        ("bidirectional A*", BidirectionalBestFirst::astar().solve(&route, limits)),
    ] {
        println!("{name}: cost {}, {} expanded", outcome.path?.cost, outcome.counters.expanded);
    }
    Ok(())
}
