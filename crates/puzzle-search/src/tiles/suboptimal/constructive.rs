//! Solves a board as people do, a row or a column at a time (after Parberry 1995).
//!
//! Among equally short paths, the blank takes the one that pushes tiles towards their homes.

use puzzle_core::tiles::{Packed, Packed64, Pruning, Slides};
use puzzle_core::{Board, Move, Notation, Tile};
use puzzle_heuristics::LinearConflict;

use super::point::{Area, Point};
use super::work_board::WorkBoard;
use crate::algorithms::IdaStar;
use crate::tiles::TileProblem;
use crate::tiles::board_view::StateView;
use crate::trace::TracedHeuristic;
use crate::{Algorithm, Budget, Problem, Stop};

/// The longest side of the remainder that is left to search.
const REMAINDER: i32 = 3;

/// Takes a line's last tile home from just inside it, with the blank beside that tile, and leaves
/// the rest of the line as it was. `d` is inwards, and `r` is towards the end of the line.
const LAST_TILE: &str = "druuldrdluurd";

/// An outer row or column of the area that is left.
#[derive(Clone, Copy)]
struct Strip {
    first: Point,
    along: Point,
    inwards: Point,
    length: i32,
    rest: Area,
}

/// A solution of a solvable board, in time proportional to its length.
pub(crate) fn construct(
    problem: &TileProblem<'_>,
    budget: &mut Budget<'_>,
) -> Result<Vec<Move>, Stop> {
    let mut moves: Vec<Move> = line_by_line(problem, budget)?;
    if let Some(needed) = problem.pattern.and_then(|it| it.first_match(problem.start, &moves)) {
        moves.truncate(needed);
    }
    Ok(moves)
}

fn line_by_line(
    problem @ TileProblem { start, goal, .. }: &TileProblem<'_>,
    budget: &mut Budget<'_>,
) -> Result<Vec<Move>, Stop> {
    let size = start.size();
    let end = Point::of(size, goal.blank());
    if size.is_line() {
        let Point(rows, columns) = end - Point::of(size, start.blank());
        let step: Move = Point(rows.signum(), columns.signum()).to_move();
        return Ok(vec![step; (rows + columns).unsigned_abs() as usize]);
    }
    // Carrying a tile one step takes at least three moves.
    if 3 * problem.steps_to_go() > Notation::MAX_MOVES {
        return Err(Stop::TooLong);
    }

    let (mut work, mut area) = (WorkBoard::new(start, goal), Area::whole(size));
    let is_wanted =
        |cell: Point| problem.pattern.is_some_and(|it| !it.is_free(goal.tiles()[cell.cell(size)]));
    let mut wanted: Option<usize> = problem.pattern.map(|it| it.placed().count());
    while let Some(line) = next_line(area, end, &work, is_wanted) {
        budget.poll()?;
        budget.hold(0, work.moves.len())?;
        place(line, &mut work);
        area = line.rest;
        if work.moves.len() > Notation::MAX_MOVES {
            return Err(Stop::TooLong);
        }
        wanted = wanted.map(|left| left - line.cells().filter(|&cell| is_wanted(cell)).count());
        if wanted == Some(0) {
            return Ok(work.moves);
        }
    }
    let rest: Vec<Move> = budget.for_subproblem(|budget| search(problem, area, &work, budget))?;
    work.moves.extend(rest);
    Ok(work.moves)
}

/// The line to place next, while the area is too large to search. One that is in place already
/// comes first, and then one with the most cells that a partial goal wants. Otherwise the area is kept square, and shrinks towards the blank's home at `end`.
fn next_line(
    area @ Area { first, last }: Area,
    end: Point,
    work: &WorkBoard,
    is_wanted: impl Fn(Point) -> bool,
) -> Option<Strip> {
    let (Point(rows, columns), down, right) = (area.extent(), Point(1, 0), Point(0, 1));
    let line = |first: Point, along: Point, inwards: Point, rest: Area| Strip {
        first,
        along,
        inwards,
        length: if along.0 == 0 { columns } else { rows },
        rest,
    };
    let sides: [(Strip, i32, i32); 4] = [
        (line(first, right, down, Area { first: first + down, last }), rows, end.0 - first.0),
        (
            line(last, right * -1, down * -1, Area { first, last: last - down }),
            rows,
            last.0 - end.0,
        ),
        (line(first, down, right, Area { first: first + right, last }), columns, end.1 - first.1),
        (
            line(last, down * -1, right * -1, Area { first, last: last - right }),
            columns,
            last.1 - end.1,
        ),
    ];
    let open = sides.into_iter().filter(|&(_, depth, room)| depth > REMAINDER && room > 0);
    let is_placed = |line: Strip| line.cells().all(|cell| work.tile(cell) == Some(cell));
    let wanted = |line: Strip| line.cells().filter(|&cell| is_wanted(cell)).count();
    open.max_by_key(|&(line, depth, room)| (is_placed(line), wanted(line), depth, room))
        .map(|(line, ..)| line)
}

impl Strip {
    fn cells(self) -> impl Iterator<Item = Point> {
        (0..self.length).map(move |index| self.first + self.along * index)
    }
}

fn place(line @ Strip { along, inwards, .. }: Strip, work: &mut WorkBoard) {
    let corner: Point = line.first + along * (line.length - 1);
    for home in line.cells().take_while(|&home| home != corner) {
        work.carry(home, home);
        work.lock(home, true);
    }
    // The corner is now a dead end.
    if work.blank == corner {
        work.step(corner + inwards);
    }
    work.lock(corner, true);
    if work.tile(corner) != Some(corner) {
        work.carry(corner, corner + inwards);
        work.fetch_blank(corner + inwards, [Some(corner + inwards - along), None]);
        for Point(deeper, further) in
            LAST_TILE.chars().filter_map(Move::from_letter).map(Point::from)
        {
            work.step(work.blank + inwards * deeper + along * further);
        }
    }
}

/// A shortest solution within `area`, which holds all the tiles that are not at home.
fn search(
    problem: &TileProblem<'_>,
    area: Area,
    work: &WorkBoard,
    budget: &mut Budget<'_>,
) -> Result<Vec<Move>, Stop> {
    let (size, end) = (area.size(), Point::of(problem.goal.size(), problem.goal.blank()));
    let goal: Board = area.goal(end);
    let home = |cell: usize| work.tile(area.first + Point::of(size, cell)).unwrap_or(end);
    let tiles: Vec<Tile> =
        (0..size.cells()).map(|cell| goal.tiles()[area.cell(home(cell))]).collect();
    let start: Board = Board::new(size, &tiles).expect("each tile once");

    let puzzle: Slides<Packed64> = Slides::new(size, Pruning::Automaton);
    let (from, to, heuristic) =
        (Packed64::pack(&start), Packed64::pack(&goal), LinearConflict::new(&goal));
    let path = match &area.view(problem, &work.moves, &start) {
        None => IdaStar::default().search(&Problem::new(&puzzle, from, to), &heuristic, budget),
        Some(view) => {
            let view = StateView(view, Packed64::tile);
            let traced_domain = view.trace(&puzzle, false);
            IdaStar::default().search(
                &Problem::new(&traced_domain, from, to),
                &TracedHeuristic(&heuristic),
                budget,
            )
        }
    }?;
    Ok(path.moves.iter().map(|slide| slide.step()).collect())
}
