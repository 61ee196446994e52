//! What the workbench needs to know about a kind of problem.

use std::ops::RangeInclusive;

use bytemuck::Pod;
use puzzle_core::{Cost, Domain, Heuristic, Reversible, Shuffler, Unit};
use puzzle_heuristics::Tables;

use super::Flood;
use crate::{About, Parameters};

/// The most states that [`Family::can_reach`] visits, unless it is overridden.
const FLOOD: usize = 1 << 16;

/// A kind of problem, such as pancakes or mazes: how its states are written, and which heuristics it
/// has. Once [registered](crate::Registry::add_family), it gets every command and every algorithm
/// that is sound for it. `examples/maze.rs` in `puzzle-cli` is a whole one.
///
/// The first five methods are needed. The others add what only some families have.
pub trait Family: Send + Sync + 'static {
    /// A position.
    type State: Clone + Eq + std::hash::Hash + Send + Sync + 'static;
    /// The state space. Its move and its trail are plain data of up to eight bytes, such as a number or `()`.
    type Domain: Reversible<State = Self::State, Move: Pod, Trail: Pod> + Send + 'static;
    /// Any of its heuristics.
    type Heuristic: Heuristic<Self::Domain> + Send + 'static;

    /// The state space that a state lies in. It is asked for each problem, so it should be cheap.
    fn domain(&self, start: &Self::State) -> Self::Domain;

    /// The state that a text names, or why it names none.
    fn read(&self, text: &str) -> Result<Self::State, String>;

    /// The text that [reads](Family::read) as a state.
    fn show(&self, state: &Self::State) -> String;

    /// The names and parameters of its heuristics. `zero`, `max` and `scaled` are added to them.
    fn heuristics() -> Vec<About>;

    /// Builds the one of those that has that name.
    fn heuristic(
        &self,
        name: &str,
        parameters: &Parameters<'_>,
        aim: &Aim<'_, Self::State>,
    ) -> Result<Self::Heuristic, String>;

    /// The goal of a problem, given its text if it has any. By default it must have one.
    fn goal(&self, _start: &Self::State, text: Option<&str>) -> Result<Self::State, String> {
        self.read(text.ok_or("there is no goal; give one with --goal, or write START -> GOAL")?)
    }

    /// Whether a goal is not one state, but stands for all that [pass a test](Family::is_goal). No search
    /// can start from such a goal.
    fn is_test(&self, _goal: &Self::State) -> bool {
        false
    }

    /// Whether a search for `goal` may end at `state`. Override it only for a goal that [is a test](Family::is_test).
    fn is_goal(&self, state: &Self::State, goal: &Self::State) -> bool {
        state == goal
    }

    /// Whether its domain's [reverse](Reversible::reversed) has the moves that lead to a state. If not,
    /// searches from both ends are refused.
    fn has_reverse(&self) -> bool {
        true
    }

    /// What a solution calls a move. Those from one state need different names. By default it is the
    /// state that the move leads to.
    fn name_move(&self, _step: <Self::Domain as Domain>::Move, to: &Self::State) -> String {
        self.show(to)
    }

    /// The cost that users read as 1. By default, 1.
    fn unit(&self) -> Unit {
        Unit::WHOLE
    }

    /// Whether every move costs what users read as 1, so that the fewest moves are the cheapest.
    fn has_unit_costs(&self) -> bool {
        false
    }

    /// Whether any path leads from `start` to `goal`, if that can be told before a search. By
    /// default it looks through the 65,536 states nearest to the start.
    ///
    /// Where it cannot tell, the solver looks through more of them beside a search that stores only its
    /// path, and after one that gave up.
    fn can_reach(&self, start: &Self::State, goal: &Self::State) -> Option<bool> {
        let is_goal = |state: &Self::State| self.is_goal(state, goal);
        let mut flood = Flood::new(self.domain(start), start, is_goal);
        while flood.reaches_goal().is_none() && flood.len() <= FLOOD {
            flood.advance(is_goal);
        }
        flood.reaches_goal()
    }

    /// The spec that `-a auto` stands for. By default, `astar`.
    fn usual_algorithm(&self) -> &'static str {
        "astar"
    }

    /// The spec that `-H auto` stands for. By default, the first of its heuristics that needs no parameter.
    fn usual_heuristic(&self) -> &'static str {
        Self::heuristics().iter().find(|it| it.bare().is_some()).map_or("zero", |it| it.name)
    }

    /// The problems of a file in a format of the family's own. `None` if the text is not in it.
    fn read_file(&self, _text: &str) -> Option<Vec<Listing<[Self::State; 2]>>> {
        None
    }

    /// A random start, and a goal that it can reach. `size` is what the user gave, if anything.
    fn draw(
        &self,
        _size: Option<usize>,
        _shuffler: &mut Shuffler,
    ) -> Result<[Self::State; 2], String> {
        Err("this domain cannot draw random problems".to_owned())
    }

    /// States on which to test a heuristic, beside those nearest to the goal.
    fn sample(&self, _goal: &Self::State) -> Vec<Self::State> {
        Vec::new()
    }

    /// The doubts about its files that have come up since it was last asked, for the user to see. It is
    /// asked once it has been opened, and again after its heuristics have been built.
    fn take_warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// Is called before each search's time starts, so that a family can forget what the last one left.
    fn begin_search(&self) {}

    /// The bytes that the running search takes in all, for a family that measures this because its states
    /// differ in size. It is asked whenever the limits are checked, about every 250 µs.
    fn memory_in_use(&self) -> u64 {
        0
    }

    /// The problem that its file marks, such as a maze's way in and way out. It is solved if the user gives none.
    fn marks(&self) -> Marks {
        Marks::default()
    }

    /// To draw: the rows of a map, with `#` for a wall and `~` for water. States must then show as `X,Y`.
    fn map(&self) -> Option<Vec<String>> {
        None
    }

    /// To draw: the whole state space, if it is small enough for that.
    fn network(&self) -> Option<Network> {
        None
    }
}

/// What stands between several goals, of which any will do.
pub const OR: &str = " | ";

/// The texts of the states that a family's file marks.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// The start.
    pub start: Option<String>,
    /// The goal, or several with [`OR`] between them.
    pub goal: Option<String>,
}

/// A state space as a graph to draw.
#[derive(Clone, Debug)]
pub struct Network {
    /// Each state's text.
    pub names: Vec<String>,
    /// Each state's x and y, where y grows upwards. If there are none, the page finds places.
    pub places: Vec<[f64; 2]>,
    /// Each move, as the indices of its two states and its cost.
    pub edges: Vec<(usize, usize, Cost)>,
}

/// What a family's heuristic is built for.
#[non_exhaustive]
pub struct Aim<'a, S> {
    /// The goal, or for a backward search the start.
    pub target: &'a S,
    /// Whether it is to estimate the cost *from* the target to a state.
    pub is_backward: bool,
    /// Where pattern databases are kept.
    pub tables: &'a Tables,
}

/// One problem of a file in a family's own format. A family gives it as a start and a goal.
#[non_exhaustive]
pub struct Listing<P> {
    /// The number of its line, counted from 1.
    pub line: usize,
    /// The problem, or why the line has none.
    pub problem: Result<P, String>,
    /// What the file says that a cheapest solution costs. It is a range, since files round.
    pub cost: Option<RangeInclusive<Cost>>,
    /// Whether the file says that there is no solution.
    pub is_unsolvable: bool,
}

impl<P> Listing<P> {
    /// A problem whose cost is not given.
    pub fn new(line: usize, problem: Result<P, String>) -> Self {
        Self { line, problem, cost: None, is_unsolvable: false }
    }

    pub(crate) fn map<Q>(self, convert: impl FnOnce(P) -> Q) -> Listing<Q> {
        let Self { line, problem, cost, is_unsolvable } = self;
        Listing { line, problem: problem.map(convert), cost, is_unsolvable }
    }
}
