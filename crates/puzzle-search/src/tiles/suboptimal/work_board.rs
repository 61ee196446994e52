//! A board on which one tile at a time is taken where it is wanted, past others that must stay.

use puzzle_core::{Board, Move};

use super::point::Point;

/// The cells around a tile, clockwise.
const RING: [Point; 8] = [
    Point(-1, 0),
    Point(-1, 1),
    Point(0, 1),
    Point(1, 1),
    Point(1, 0),
    Point(1, -1),
    Point(0, -1),
    Point(-1, -1),
];

/// Tiles go by the names of their homes. The arrays have a border of locked cells.
///
/// Wherever the blank has a choice of equally short ways, it takes the one that pushes the tiles it
/// meets towards their homes.
pub(super) struct WorkBoard {
    width: i32,
    homes: Vec<Point>,
    places: Vec<Point>,
    is_locked: Vec<bool>,
    pub(super) blank: Point,
    pub(super) moves: Vec<Move>,
}

/// A way for the blank along the ring around a tile.
#[derive(Clone, Copy)]
struct Arc {
    start: usize,
    /// 1 for clockwise, and 7 for the other way.
    turn: usize,
    steps: usize,
}

impl Arc {
    fn cells(self, centre: Point) -> impl Iterator<Item = Point> {
        (1..self.steps + 1).map(move |step| centre + RING[(self.start + step * self.turn) % 8])
    }
}

impl WorkBoard {
    pub(super) fn new(start: &Board, goal: &Board) -> Self {
        let (size, goal_places) = (start.size(), goal.places());
        let padded: usize = (size.rows() + 2) * (size.columns() + 2);
        let mut work = Self {
            width: size.columns() as i32 + 2,
            homes: vec![Point::default(); padded],
            places: vec![Point::default(); padded],
            is_locked: vec![true; padded],
            blank: Point::of(size, start.blank()),
            moves: Vec::new(),
        };
        for (cell, &tile) in start.tiles().iter().enumerate() {
            let at = Point::of(size, cell);
            work.put(Point::of(size, goal_places[usize::from(tile)]), at);
            work.lock(at, false);
        }
        work
    }

    #[inline]
    fn index(&self, Point(row, column): Point) -> usize {
        ((row + 1) * self.width + column + 1) as usize
    }

    #[inline]
    fn put(&mut self, tile: Point, at: Point) {
        let (cell, home) = (self.index(at), self.index(tile));
        (self.homes[cell], self.places[home]) = (tile, at);
    }

    /// The tile in a cell, unless the blank is there.
    #[inline]
    pub(super) fn tile(&self, at: Point) -> Option<Point> {
        (at != self.blank).then(|| self.homes[self.index(at)])
    }

    pub(super) fn lock(&mut self, at: Point, is_locked: bool) {
        let cell: usize = self.index(at);
        self.is_locked[cell] = is_locked;
    }

    /// Moves the blank to a neighbouring cell.
    #[inline]
    pub(super) fn step(&mut self, to: Point) {
        self.moves.push((to - self.blank).to_move());
        self.put(self.homes[self.index(to)], self.blank);
        self.blank = to;
    }

    /// Takes a tile to `target`. That is 3 moves a step while it can zigzag, and then 5.
    pub(super) fn carry(&mut self, tile: Point, target: Point) {
        let mut at: Point = self.places[self.index(tile)];
        while at != target {
            let ahead: [Option<Point>; 2] = self.nearer(at, target);
            self.fetch_blank(at, ahead);
            let next: Point = self.blank;
            self.step(at);
            at = next;
        }
    }

    /// Takes the blank to one of `aims`, which are beside the tile at `centre`, and leaves that be.
    /// Locked cells must not cut the ring around it in two.
    pub(super) fn fetch_blank(&mut self, centre: Point, aims: [Option<Point>; 2]) {
        let on_ring = |cell: Point| RING.iter().position(|&offset| offset == cell - centre);
        let start: usize = loop {
            if let Some(start) =
                (self.blank.distance(centre) <= 2).then(|| on_ring(self.blank)).flatten()
            {
                break start;
            }
            let aim: Point = aims[0].or(aims[1]).expect("a free cell to aim for");
            let ways = self.nearer(self.blank, aim).into_iter().flatten();
            self.step(ways.max_by_key(|&to| self.gain(to, self.blank)).expect("a free way"));
        };

        let mut best: Option<(Arc, i32)> = None;
        for end in aims.into_iter().flatten().filter_map(on_ring) {
            for (turn, steps) in [(1, (8 + end - start) % 8), (7, (8 + start - end) % 8)] {
                let arc = Arc { start, turn, steps };
                if best.is_none_or(|(other, _)| steps <= other.steps)
                    && let Some(gain) = self.gain_along(arc.cells(centre))
                    && best.is_none_or(|(other, most)| steps < other.steps || gain > most)
                {
                    best = Some((arc, gain));
                }
            }
        }
        for cell in best.expect("a free way round").0.cells(centre) {
            self.step(cell);
        }
    }

    /// The free neighbours of `at` that are nearer to `target`.
    #[inline]
    fn nearer(&self, at: Point, target: Point) -> [Option<Point>; 2] {
        let Point(rows, columns) = target - at;
        [at + Point(rows.signum(), 0), at + Point(0, columns.signum())]
            .map(|next| (next != at && !self.is_locked[self.index(next)]).then_some(next))
    }

    /// 1 if sliding the tile at `from` takes it nearer to its home, else -1.
    #[inline]
    fn gain(&self, from: Point, to: Point) -> i32 {
        let home: Point = self.homes[self.index(from)];
        from.distance(home) - to.distance(home)
    }

    /// The gain of all the tiles on a way for the blank, unless it is barred.
    #[inline]
    fn gain_along(&self, way: impl Iterator<Item = Point>) -> Option<i32> {
        let (mut blank, mut gain): (Point, i32) = (self.blank, 0);
        for cell in way {
            if self.is_locked[self.index(cell)] {
                return None;
            }
            (blank, gain) = (cell, gain + self.gain(cell, blank));
        }
        Some(gain)
    }
}
