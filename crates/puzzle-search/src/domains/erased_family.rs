//! Hides a family's types.

use std::any::Any;

use puzzle_core::{Domain, Shuffler, Unit};

use super::any_domain::AnyDomain;
use super::any_state::{AnyState, Word, from_word, to_word};
use super::{Family, Listing, Marks, Network};
use crate::Path;

/// The methods of [`Family`], on states whose type is hidden.
pub(super) trait ErasedFamily: Any + Send + Sync {
    fn domain(&self, start: &AnyState) -> AnyDomain;
    fn read(&self, text: &str) -> Result<AnyState, String>;
    fn show(&self, state: &AnyState) -> String;
    fn goal(&self, start: &AnyState, text: Option<&str>) -> Result<AnyState, String>;
    fn is_test(&self, goal: &AnyState) -> bool;
    fn is_goal(&self, state: &AnyState, goal: &AnyState) -> bool;
    fn has_reverse(&self) -> bool;
    fn name_move(&self, step: Word, to: &AnyState) -> String;
    fn unit(&self) -> Unit;
    fn has_unit_costs(&self) -> bool;
    fn can_reach(&self, start: &AnyState, goal: &AnyState) -> Option<bool>;
    /// The usual algorithm and heuristic.
    fn usual(&self) -> [&'static str; 2];
    fn read_file(&self, text: &str) -> Option<Vec<Listing<[AnyState; 2]>>>;
    fn draw(&self, size: Option<usize>, shuffler: &mut Shuffler) -> Result<[AnyState; 2], String>;
    fn sample(&self, goal: &AnyState) -> Vec<AnyState>;
    fn take_warnings(&self) -> Vec<String>;
    fn begin_search(&self);
    fn memory_in_use(&self) -> u64;
    fn marks(&self) -> Marks;
    fn map(&self) -> Option<Vec<String>>;
    fn network(&self) -> Option<Network>;

    /// The names and the cost of a search's moves, if they are legal and end at the goal.
    fn name_moves(&self, start: &AnyState, goal: &AnyState, moves: &[Word])
    -> Option<Path<String>>;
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

    fn goal(&self, start: &AnyState, text: Option<&str>) -> Result<AnyState, String> {
        Family::goal(self, start.get(), text).map(AnyState::new)
    }

    fn is_test(&self, goal: &AnyState) -> bool {
        Family::is_test(self, goal.get())
    }

    fn is_goal(&self, state: &AnyState, goal: &AnyState) -> bool {
        Family::is_goal(self, state.get(), goal.get())
    }

    fn has_reverse(&self) -> bool {
        Family::has_reverse(self)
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

    fn can_reach(&self, start: &AnyState, goal: &AnyState) -> Option<bool> {
        Family::can_reach(self, start.get(), goal.get())
    }

    fn usual(&self) -> [&'static str; 2] {
        [self.usual_algorithm(), self.usual_heuristic()]
    }

    fn read_file(&self, text: &str) -> Option<Vec<Listing<[AnyState; 2]>>> {
        let erase = |listing: Listing<[F::State; 2]>| listing.map(|ends| ends.map(AnyState::new));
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

    fn begin_search(&self) {
        Family::begin_search(self);
    }

    fn memory_in_use(&self) -> u64 {
        Family::memory_in_use(self)
    }

    fn map(&self) -> Option<Vec<String>> {
        Family::map(self)
    }

    fn marks(&self) -> Marks {
        Family::marks(self)
    }

    fn network(&self) -> Option<Network> {
        Family::network(self)
    }

    fn name_moves(
        &self,
        start: &AnyState,
        goal: &AnyState,
        moves: &[Word],
    ) -> Option<Path<String>> {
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
        Family::is_goal(self, &at, goal.get()).then_some(path)
    }
}
