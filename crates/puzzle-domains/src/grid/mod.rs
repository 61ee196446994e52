//! Mazes, and grid maps in the formats of the Moving AI benchmarks (Sturtevant 2012).

mod distance;
mod map_file;
mod maze;
mod regions;
mod scenario;
mod steps;

use std::sync::OnceLock;

use puzzle_core::{Shuffler, Unit};
use puzzle_search::domains::{Aim, Family, Listing, Marks, OR};
use puzzle_search::{About, Parameter, Parameters};

pub use distance::Distance;
use map_file::{MAX_CELLS, Map, Terrain};
use regions::Regions;
pub use steps::{Cell, DIAGONAL, DIRECTIONS, STRAIGHT, Steps};

/// The family of the domain `grid`: paths between the cells of one map.
pub struct Grid {
    map: Map,
    /// The names of the map's file, as given and behind any link. A pipe has none.
    names: Vec<String>,
    steps: Steps,
    regions: OnceLock<Regions>,
}

impl Grid {
    /// The entry of the domain `grid`.
    pub(crate) fn about() -> About {
        About::new("grid", "go from one cell X,Y of a maze or a map to another")
            .with(Parameter::path("map", "a maze as text, or a map in the Moving AI format"))
            .with(Parameter::choice(
                "moves",
                &["auto", "8", "4"],
                "the neighbours of a cell; a maze has 4",
            ))
            .with(Parameter::switch("cut-corners", false, "a diagonal step may pass beside a wall"))
            .with(Parameter::text("walls", "CHARS", "the symbols that are walls, such as 1"))
    }

    pub(crate) fn open(parameters: &Parameters<'_>) -> Result<Self, String> {
        let (path, walls) = (parameters.path("map"), parameters.text("walls"));
        let text: String =
            puzzle_formats::read_text(path, 4 * MAX_CELLS as u64).map_err(|it| it.to_string())?;
        let map = if Map::has_header(&text) {
            Map::parse(&text, walls)
        } else {
            maze::parse(&text, walls)
        };
        let map: Map =
            map.map_err(|(line, why)| format!("{}, line {line}: {why}", path.display()))?;
        let cuts_corners: bool = parameters.is_set("cut-corners");
        let has_diagonals: bool = match parameters.choice("moves") {
            "auto" => map.has_header || cuts_corners,
            "4" if cuts_corners => {
                return Err(
                    "only a diagonal step can cut a corner, so leave out moves=4".to_owned()
                );
            }
            moves => moves == "8",
        };
        let paths = [Some(path.to_owned()), path.canonicalize().ok()]
            .into_iter()
            .flatten()
            .filter(|it| it.is_file());
        let names: Vec<String> =
            paths.filter_map(|it| Some(it.file_name()?.display().to_string())).collect();
        Ok(Self {
            steps: Steps::new(&map, has_diagonals, cuts_corners),
            map,
            names,
            regions: OnceLock::new(),
        })
    }

    /// The number of columns in the map.
    pub fn width(&self) -> usize {
        self.map.width
    }

    /// The number of rows in the map.
    pub fn height(&self) -> usize {
        self.map.height
    }

    /// Whether a cell is on the map and is not a wall.
    pub fn is_open(&self, Cell { x, y }: Cell) -> bool {
        self.map.at(x.into(), y.into()).is_some_and(|terrain| terrain != Terrain::Wall)
    }

    /// The cell in column `x` and row `y`, if it is open.
    fn cell(&self, x: &str, y: &str) -> Result<Cell, String> {
        let Map { width, height, .. } = self.map;
        let (Ok(column), Ok(row)) = (x.parse::<usize>(), y.parse::<usize>()) else {
            return Err(format!(
                "`{x},{y}` is not a cell; write its column and its row from 0, as X,Y"
            ));
        };
        match self.map.at(column, row) {
            None => {
                Err(format!("{x},{y} is outside the map, which is {width} wide and {height} high"))
            }
            Some(Terrain::Wall) => Err(format!("{x},{y} is inside a wall")),
            Some(_) => Ok(Cell { x: column as u16, y: row as u16 }),
        }
    }

    fn regions(&self) -> &Regions {
        self.regions.get_or_init(|| Regions::new(&self.map, self.steps.cuts_corners))
    }
}

impl Family for Grid {
    type State = Cell;
    type Domain = Steps;
    type Heuristic = Distance;

    fn domain(&self, _: &Cell) -> Steps {
        self.steps.clone()
    }

    fn read(&self, text: &str) -> Result<Cell, String> {
        let words = text.split(|it: char| it.is_whitespace() || ",()[]".contains(it));
        match words.filter(|word| !word.is_empty()).collect::<Vec<&str>>()[..] {
            [x, y] => self.cell(x, y),
            _ => {
                Err(format!("`{text}` is not a cell; write its column and its row from 0, as X,Y"))
            }
        }
    }

    fn show(&self, Cell { x, y }: &Cell) -> String {
        format!("{x},{y}")
    }

    fn heuristics() -> Vec<About> {
        vec![
            About::new("octile", "the cost with diagonal steps, if there were no walls"),
            About::new(
                "manhattan",
                "the columns plus the rows; not admissible with diagonal steps",
            ),
        ]
    }

    fn heuristic(
        &self,
        name: &str,
        _: &Parameters<'_>,
        aim: &Aim<'_, Cell>,
    ) -> Result<Distance, String> {
        let make = if name == "octile" { Distance::octile } else { Distance::manhattan };
        Ok(make(&self.steps, *aim.target))
    }

    fn name_move(&self, direction: u8, _: &Cell) -> String {
        DIRECTIONS[usize::from(direction)].0.to_owned()
    }

    fn unit(&self) -> Unit {
        Unit::new(STRAIGHT)
    }

    fn has_unit_costs(&self) -> bool {
        !self.steps.has_diagonals
    }

    fn can_reach(&self, start: &Cell, goal: &Cell) -> Option<bool> {
        Some(self.regions().of(*start) == self.regions().of(*goal))
    }

    fn usual_heuristic(&self) -> &'static str {
        if self.steps.has_diagonals { "octile" } else { "manhattan" }
    }

    fn read_file(&self, text: &str) -> Option<Vec<Listing<[Cell; 2]>>> {
        // A scenario's lengths are for eight neighbours, with no corner cut.
        let unit: Option<Unit> =
            (self.steps.has_diagonals && !self.steps.cuts_corners).then(|| self.unit());
        scenario::read(text, (&self.map, &self.names), unit, |x, y| self.cell(x, y))
    }

    fn draw(&self, size: Option<usize>, shuffler: &mut Shuffler) -> Result<[Cell; 2], String> {
        if size.is_some() {
            return Err("a grid has the size of its map".to_owned());
        }
        self.regions().draw(shuffler).ok_or("the map has no open cell".to_owned())
    }

    fn marks(&self) -> Marks {
        let Map { width, start, goals, .. } = &self.map;
        let show = |index: &usize| format!("{},{}", index % width, index / width);
        let goal: String = goals.iter().map(show).collect::<Vec<String>>().join(OR);
        Marks { start: start.as_ref().map(show), goal: Some(goal).filter(|it| !it.is_empty()) }
    }

    fn map(&self) -> Option<Vec<String>> {
        let mark = |&terrain: &Terrain| match terrain {
            Terrain::Wall => '#',
            Terrain::Water => '~',
            Terrain::Ground => '.',
        };
        Some(
            self.map
                .cells
                .chunks(self.map.width)
                .map(|row| row.iter().map(mark).collect())
                .collect(),
        )
    }
}
