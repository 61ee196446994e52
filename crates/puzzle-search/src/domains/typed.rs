//! Erases a family's types. This is all the code that is compiled anew for each family.

use std::any::Any;
use std::sync::Arc;

use puzzle_core::{Cost, Domain, Heuristic, Quality, Shuffler, Unit};

use super::algorithm::Tuned;
use super::any_domain::AnyDomain;
use super::any_state::{AnyState, Word, from_word, to_word};
use super::estimate::ErasedHeuristic;
use super::{Aim, Family, Listing};
use crate::parallel::Workers;
use crate::{Algorithm, Budget, Parameters, Path, Problem, Stop};

/// The methods of [`Family`], on states behind pointers.
pub(super) trait ErasedFamily: Send + Sync {
    fn domain(&self, start: &AnyState) -> AnyDomain;
    fn read(&self, text: &str) -> Result<AnyState, String>;
    fn show(&self, state: &AnyState) -> String;
    fn heuristic(
        &self,
        name: &str,
        parameters: &Parameters<'_>,
        aim: Aim<'_, AnyState>,
    ) -> Result<Arc<dyn ErasedHeuristic>, String>;
    fn goal(&self, start: &AnyState, text: Option<&str>) -> Result<AnyState, String>;
    fn name_move(&self, step: Word, to: &AnyState) -> String;
    fn unit(&self) -> Unit;
    fn has_unit_costs(&self) -> bool;
    fn can_reach(&self, ends: &[AnyState; 2]) -> Option<bool>;
    /// The usual algorithm and heuristic.
    fn usual(&self) -> [&'static str; 2];
    fn read_file(&self, text: &str) -> Option<Vec<Listing<AnyState>>>;
    fn draw(&self, size: Option<usize>, shuffler: &mut Shuffler) -> Result<[AnyState; 2], String>;
    fn sample(&self, goal: &AnyState) -> Vec<AnyState>;
    fn take_warnings(&self) -> Vec<String>;
    fn map(&self) -> Option<Vec<String>>;

    /// The names and the cost of a search's moves, if they are legal and end at the goal.
    fn name_moves(&self, ends: &[AnyState; 2], moves: &[Word]) -> Option<Path<String>>;

    /// Searches on the family's own types, with one of its own heuristics.
    fn run(
        &self,
        variant: (Tuned, &dyn ErasedHeuristic),
        ends: &[AnyState; 2],
        workers: &Workers<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Path<Word>, Stop>;
}

struct OwnHeuristic<F: Family> {
    heuristic: F::Heuristic,
    unit: Unit,
}

impl<F: Family> ErasedHeuristic for OwnHeuristic<F> {
    fn quality(&self) -> Quality {
        self.heuristic.quality()
    }

    fn estimate(&self, at: &AnyState) -> Cost {
        self.heuristic.evaluate(at.get()).0
    }

    fn estimate_all(&self, states: &[&AnyState]) -> Vec<Cost> {
        self.heuristic.estimate_all(&states.iter().map(|at| at.get()).collect::<Vec<&F::State>>())
    }

    fn moves_to_go(&self, at: &AnyState) -> Cost {
        let by_cost = || self.estimate(at).div_ceil(self.unit.one());
        self.heuristic.moves_to_go(at.get()).unwrap_or_else(by_cost)
    }

    fn update(&self, parent: &AnyState, step: Word, child: &AnyState) -> Cost {
        let (memo, step) = (self.heuristic.evaluate(parent.get()).1, from_word(step));
        let updated: Cost = self.heuristic.update(&memo, step, child.get()).0;
        // Of the two ways to get it, give one that is wrong if either is.
        self.heuristic
            .foresee(&memo, step)
            .filter(|&it| it != self.estimate(child))
            .unwrap_or(updated)
    }
}

impl<F: Family> ErasedFamily for F {
    fn domain(&self, start: &AnyState) -> AnyDomain {
        AnyDomain::new(Family::domain(self, start.get()))
    }

    fn read(&self, text: &str) -> Result<AnyState, String> {
        Family::read(self, text).map(AnyState::new)
    }

    fn show(&self, state: &AnyState) -> String {
        Family::show(self, state.get())
    }

    fn heuristic(
        &self,
        name: &str,
        parameters: &Parameters<'_>,
        aim: Aim<'_, AnyState>,
    ) -> Result<Arc<dyn ErasedHeuristic>, String> {
        let aim = Aim { target: aim.target.get(), is_backward: aim.is_backward };
        let heuristic: F::Heuristic = Family::heuristic(self, name, parameters, &aim)?;
        Ok(Arc::new(OwnHeuristic::<F> { heuristic, unit: Family::unit(self) }))
    }

    fn goal(&self, start: &AnyState, text: Option<&str>) -> Result<AnyState, String> {
        Family::goal(self, start.get(), text).map(AnyState::new)
    }

    fn name_move(&self, step: Word, to: &AnyState) -> String {
        Family::name_move(self, from_word(step), to.get())
    }

    fn unit(&self) -> Unit {
        Family::unit(self)
    }

    fn has_unit_costs(&self) -> bool {
        Family::has_unit_costs(self)
    }

    fn can_reach(&self, [start, goal]: &[AnyState; 2]) -> Option<bool> {
        Family::can_reach(self, start.get(), goal.get())
    }

    fn usual(&self) -> [&'static str; 2] {
        [self.usual_algorithm(), self.usual_heuristic()]
    }

    fn read_file(&self, text: &str) -> Option<Vec<Listing<AnyState>>> {
        let erase = |Listing { line, ends, cost, is_unsolvable }: Listing<F::State>| Listing {
            line,
            is_unsolvable,
            ends: ends.map(|ends| ends.map(AnyState::new)),
            cost,
        };
        Some(Family::read_file(self, text)?.into_iter().map(erase).collect())
    }

    fn draw(&self, size: Option<usize>, shuffler: &mut Shuffler) -> Result<[AnyState; 2], String> {
        Ok(Family::draw(self, size, shuffler)?.map(AnyState::new))
    }

    fn sample(&self, goal: &AnyState) -> Vec<AnyState> {
        Family::sample(self, goal.get()).into_iter().map(AnyState::new).collect()
    }

    fn take_warnings(&self) -> Vec<String> {
        Family::take_warnings(self)
    }

    fn map(&self) -> Option<Vec<String>> {
        Family::map(self)
    }

    fn name_moves(&self, [start, goal]: &[AnyState; 2], moves: &[Word]) -> Option<Path<String>> {
        let (mut at, mut path): (F::State, Path<String>) =
            (start.get::<F::State>().clone(), Path::empty());
        let domain: F::Domain = Family::domain(self, &at);
        for &word in moves {
            let (step, cost, _) =
                domain.moves(&at, domain.trail(&at)).find(|it| to_word(it.0) == word)?;
            at = domain.apply(&at, step);
            path.moves.push(Family::name_move(self, step, &at));
            path.cost += cost;
        }
        (at == *goal.get()).then_some(path)
    }

    fn run(
        &self,
        (algorithm, own): (Tuned, &dyn ErasedHeuristic),
        ends: &[AnyState; 2],
        workers: &Workers<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Path<Word>, Stop> {
        let OwnHeuristic::<F> { heuristic, .. } =
            (own as &dyn Any).downcast_ref().expect("its own");
        let [start, goal]: [F::State; 2] = ends.each_ref().map(|end| end.get::<F::State>().clone());
        let domain: F::Domain = Family::domain(self, &start);
        let problem = Problem::new(&domain, start, goal);
        let Path { moves, cost } = match algorithm {
            Tuned::AStar(astar) => astar.search(&problem, heuristic, budget)?,
            Tuned::IdaStar(idastar) => idastar.search_with(&problem, heuristic, workers, budget)?,
        };
        Ok(Path { moves: moves.into_iter().map(to_word).collect(), cost })
    }
}
