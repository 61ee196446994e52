//! One problem's result, with the fields that every output format draws on.

mod serialize;
mod step;

use puzzle_core::{Cost, Notation, Unit};
use puzzle_search::{Answer, Counters, Details, Instance, Moves, Solutions, SolveError, Solver};
use puzzle_search::{State, Stop};

use crate::review::Review;
use crate::solvability::argument;
use crate::terms::Terms;
pub use step::Step;

/// How a problem's run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Status {
    /// There is a solution.
    Solved,
    /// There can be none.
    Unsolvable,
    /// A limit stopped the search.
    Limit,
    /// The user stopped the search.
    Interrupted,
    /// The input is not a problem that the variant can search.
    #[default]
    Invalid,
}

impl Status {
    /// The word for it in every format.
    pub fn name(self) -> &'static str {
        ["solved", "unsolvable", "limit", "interrupted", "invalid"][self as usize]
    }
}

/// One problem's result. `docs/solving.md` describes the fields. Costs are in its [unit](Record::unit).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the manual is the one description of the fields")]
pub struct Record {
    pub id: String,
    /// The problem, unless the input had a fault in its place.
    pub instance: Option<Instance>,
    /// In its place, the start and any goal of a stored run that was read without its problem.
    pub(crate) stored_ends: Option<(State, Option<State>)>,
    pub status: Status,
    pub reason: Option<String>,
    pub moves: Option<String>,
    pub length: Option<usize>,
    pub cost: Option<Cost>,
    pub terms: Terms,
    pub notation: Notation,
    pub proven_optimal: bool,
    pub lower_bound: Option<Cost>,
    pub algorithm: Option<String>,
    pub heuristic: Option<String>,
    pub threads: usize,
    pub start_estimate: Option<Cost>,
    pub expanded: u64,
    pub generated: u64,
    pub peak_nodes: u64,
    pub seconds: f64,
    pub solutions: Option<Vec<String>>,
    pub solutions_complete: Option<bool>,
    pub steps: Option<Vec<Step>>,
    /// What was found of a solution that was given to be shortened.
    pub review: Option<Box<Review>>,
    /// The fields that [`Record::to_json`] writes after all of these.
    pub details: Details,
    /// The solution that `moves` spells. A comparison's runs drop it.
    pub(crate) path: Option<Moves>,
}

impl Record {
    /// A record for a solver's result. Until it has one, it counts as invalid.
    pub fn new(id: String, solver: &Solver, notation: Notation) -> Self {
        Self { id, terms: Terms::of(solver), notation, ..Self::default() }
    }

    /// The cost that users read as 1.
    pub fn unit(&self) -> Unit {
        self.terms.unit()
    }

    /// The start, if there is a problem.
    pub(crate) fn start(&self) -> Option<State> {
        self.instance.as_ref().map(Instance::start).or_else(|| Some(self.stored_ends.clone()?.0))
    }

    /// The goal, if there is a problem. A board that was refused has none.
    pub(crate) fn goal(&self) -> Option<State> {
        let is_shown = |it: &&Instance| self.status != Status::Invalid || it.family().is_some();
        self.instance
            .as_ref()
            .filter(is_shown)
            .map(Instance::goal)
            .or_else(|| self.stored_ends.clone()?.1)
    }

    /// The names of its metric and its notation, which only tiles have.
    pub(crate) fn conventions(&self) -> [Option<&'static str>; 2] {
        match self.terms {
            Terms::Tiles(metric) => [Some(metric.name()), Some(self.notation.name())],
            Terms::Other(_) => [None; 2],
        }
    }

    /// The record of input that could not be searched.
    pub fn invalid(self, instance: Option<Instance>, reason: String) -> Self {
        Self { instance, status: Status::Invalid, reason: Some(reason), ..self }
    }

    /// The record of an answer.
    pub fn answered(self, instance: Instance, answer: Answer<Moves>) -> Self {
        let (status, reason) = match (answer.status, &instance) {
            (puzzle_search::Status::Unsolvable(_), Instance::Tiles(board, goal)) => {
                (Status::Unsolvable, Some(argument(board, goal)))
            }
            (puzzle_search::Status::Unsolvable(why), _) => {
                (Status::Unsolvable, Some(why.to_string()))
            }
            (puzzle_search::Status::Stopped(stop), _) => {
                let status =
                    if stop == Stop::Cancelled { Status::Interrupted } else { Status::Limit };
                (status, Some(stop.to_string()))
            }
            _ => (Status::Solved, answer.cut_short.map(|stop| stop.to_string())),
        };
        let spell = |moves: &Moves| instance.write_moves(moves, self.notation);
        let spell_all = |solutions: &Solutions<Moves>| -> Vec<String> {
            let mut texts: Vec<String> = solutions.listed.iter().map(spell).collect();
            texts.sort_unstable();
            texts
        };
        let Counters { threads, expanded, generated, peak_nodes, .. } = answer.counters;
        Self {
            status,
            reason,
            solutions: answer.solutions.as_ref().map(spell_all),
            solutions_complete: answer.solutions.as_ref().map(|solutions| solutions.is_complete),
            moves: answer.moves.as_ref().map(spell),
            length: answer.moves.as_ref().map(Moves::len),
            cost: answer.cost,
            proven_optimal: answer.is_proven_optimal(),
            lower_bound: answer.lower_bound,
            algorithm: answer.algorithm,
            heuristic: answer.heuristic,
            start_estimate: answer.start_estimate,
            threads,
            expanded,
            generated,
            peak_nodes,
            seconds: answer.time.as_secs_f64(),
            details: answer.details,
            path: answer.moves,
            instance: Some(instance),
            ..self
        }
    }

    /// In another domain than tiles, the texts of the solution's states, from the start on.
    pub fn states(&self) -> Option<Vec<String>> {
        let instance: &Instance = self.instance.as_ref().filter(|it| it.family().is_some())?;
        let mut states: Vec<String> = vec![instance.start().to_string()];
        let visit = |rest: &Instance, _| states.push(rest.start().to_string());
        instance.replay(self.path.as_ref()?, self.terms.metric(), visit).ok().map(|_| states)
    }

    /// Fills in the [`steps`](Record::steps) of the solution, if there is one, with the solver's estimates.
    pub fn add_steps(&mut self, solver: &Solver) -> Result<(), SolveError> {
        if let (Some(instance), Some(moves)) = (&self.instance, &self.path) {
            self.steps = Some(step::along(instance, moves, solver, self.notation)?);
        }
        Ok(())
    }
}
