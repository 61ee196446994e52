//! A family's states may be of any size, and may own memory. Searches keep small ones in place.

use std::sync::Arc;

use puzzle_core::{Cost, Domain, Reversible, Zero};
use puzzle_search::domains::{Aim, Family};
use puzzle_search::{About, Options, Parameters, Registry, Solver};

/// The numbers below 50 in a ring, in which a move adds or subtracts 1 or 7. Each state holds a count
/// of references, and `N` copies of its number.
#[derive(Clone)]
struct Ring<const N: usize>(Arc<()>);

type State<const N: usize> = (Arc<()>, [u128; N]);

impl<const N: usize> Domain for Ring<N> {
    type State = State<N>;
    type Move = u8;
    type Trail = ();

    fn trail(&self, _: &State<N>) {}

    fn moves(&self, _: &State<N>, (): ()) -> impl Iterator<Item = (u8, Cost, ())> {
        [1, 49, 7, 43].into_iter().map(|step| (step, 2, ()))
    }

    fn apply(&self, (token, numbers): &State<N>, step: u8) -> State<N> {
        (token.clone(), numbers.map(|it| (it + u128::from(step)) % 50))
    }
}

impl<const N: usize> Reversible for Ring<N> {
    fn reversed(&self) -> Self {
        self.clone()
    }
}

impl<const N: usize> Family for Ring<N> {
    type State = State<N>;
    type Domain = Self;
    type Heuristic = Zero;

    fn domain(&self, _: &State<N>) -> Self {
        self.clone()
    }

    fn read(&self, text: &str) -> Result<State<N>, String> {
        Ok((self.0.clone(), [text.parse().unwrap(); N]))
    }

    fn show(&self, (_, numbers): &State<N>) -> String {
        numbers[0].to_string()
    }

    fn heuristics() -> Vec<About> {
        Vec::new()
    }

    fn heuristic(&self, _: &str, _: &Parameters, _: &Aim<State<N>>) -> Result<Zero, String> {
        Ok(Zero)
    }
}

fn each_search_finds_the_way_and_drops_its_states<const N: usize>() {
    let token = Arc::new(());
    let (mut registry, ring) = (Registry::default(), Ring::<N>(token.clone()));
    registry.add_family(About::new("ring", ""), move |_| Ok(ring.clone()));
    let registry = registry.in_domain(&"ring".parse().unwrap()).unwrap();
    let instance = registry.domain().unwrap().instance("0", Some("23")).unwrap();
    let before = Arc::strong_count(&token);
    // The last two keep each state's path, since a move of this domain may be free for all that they know.
    for algorithm in ["dijkstra", "bfs", "nbs", "hdastar", "arastar", "beam", "idastar", "rbfs"] {
        let mut options = Options::default();
        (options.algorithm, options.threads) = (algorithm.parse().unwrap(), 2.try_into().ok());
        let solver = Solver::with_registry(registry.clone(), options).unwrap();
        // 7 + 7 + 7 + 1 + 1, or 1 - 7 - 7 - 7 - 7.
        assert_eq!(solver.solve_instance(&instance, |_| {}).unwrap().cost, Some(10), "{algorithm}");
        drop(solver);
        assert_eq!(Arc::strong_count(&token), before, "{algorithm}");
    }
}

#[test]
fn small_states() {
    each_search_finds_the_way_and_drops_its_states::<2>();
}

#[test]
fn large_states() {
    each_search_finds_the_way_and_drops_its_states::<3>();
}
