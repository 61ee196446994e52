//! A whole problem from a start and a few closures.

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

use ahash::RandomState;
use puzzle_core::{Cost, Heuristic, Quality};
use puzzle_search::domains::Family;
use puzzle_search::{About, Answer, Instance, Moves, Options, Registry, SolveError, Solver};

use super::{Edges, Implicit, Neighbours, Rules, Vertex};

const HASHER: RandomState = RandomState::with_seeds(13, 14, 15, 16);
/// The names of the domain and of its heuristic.
const DOMAIN: &str = "implicit";
const HEURISTIC: &str = "own";

type Function<S, T> = Arc<dyn Fn(&S) -> T + Send + Sync>;
type Lister<S> = Function<S, Vec<(S, Cost)>>;

/// A problem that is a start and a few closures. Any algorithm can solve it.
///
/// ```
/// use puzzle_core::Quality;
/// use puzzle_domains::implicit::ImplicitProblem;
/// use puzzle_search::Options;
///
/// // From 1 to a number that ends in 99, where doubling costs 3 and adding one costs 1.
/// let problem = ImplicitProblem::new(1_u64, |&n| [(2 * n, 3), (n + 1, 1)], |&n| n % 100 == 99)
///     .with_heuristic(Quality::Consistent, |&n| u64::from(n % 100 != 99));
/// let mut options = Options::default();
/// options.algorithm = "idastar".parse()?;
/// let answer = problem.solve(options)?;
/// assert_eq!(answer.moves, Some(vec![1, 2, 3, 6, 12, 24, 48, 49, 98, 99]));
/// assert!(answer.is_proven_optimal());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct ImplicitProblem<S> {
    start: S,
    goal: Goal<S>,
    successors: Lister<S>,
    heuristic: Option<Estimate<S>>,
}

#[derive(Clone)]
enum Goal<S> {
    Test(Function<S, bool>),
    /// With the predecessors of any state.
    State(S, Lister<S>),
}

#[derive(Clone)]
struct Estimate<S>(Quality, Function<S, Cost>);

fn listed<S, I: IntoIterator<Item = (S, Cost)>>(
    neighbours: impl Fn(&S) -> I + Send + Sync + 'static,
) -> Lister<S> {
    Arc::new(move |state| neighbours(state).into_iter().collect())
}

impl<S: Clone + Eq + Hash + Debug + Send + Sync + 'static> ImplicitProblem<S> {
    /// From `start` to any state that `is_goal`. Each of a state's `successors` comes with its move's cost.
    pub fn new<I: IntoIterator<Item = (S, Cost)>>(
        start: S,
        successors: impl Fn(&S) -> I + Send + Sync + 'static,
        is_goal: impl Fn(&S) -> bool + Send + Sync + 'static,
    ) -> Self {
        let goal = Goal::Test(Arc::new(is_goal));
        Self { start, goal, successors: listed(successors), heuristic: None }
    }

    /// From `start` to one `goal`, for searches from both ends too. A state's `predecessors` are all those
    /// that have it as a successor, at the same cost.
    pub fn between<I: IntoIterator<Item = (S, Cost)>, J: IntoIterator<Item = (S, Cost)>>(
        start: S,
        goal: S,
        successors: impl Fn(&S) -> I + Send + Sync + 'static,
        predecessors: impl Fn(&S) -> J + Send + Sync + 'static,
    ) -> Self {
        let goal = Goal::State(goal, listed(predecessors));
        Self { start, goal, successors: listed(successors), heuristic: None }
    }

    /// Gives it an estimate of the cost from a state to the goal. Specs call that `own`, and `auto` stands
    /// for it. The backward half of a search from both ends has the estimate 0.
    pub fn with_heuristic(
        self,
        quality: Quality,
        estimate: impl Fn(&S) -> Cost + Send + Sync + 'static,
    ) -> Self {
        Self { heuristic: Some(Estimate(quality, Arc::new(estimate))), ..self }
    }

    /// Solves it with a built-in algorithm. A solution is its states, from the start on.
    pub fn solve(&self, options: Options) -> Result<Answer<Vec<S>>, SolveError> {
        let (graph, registry, instance) = self.open_graph(Registry::default());
        let answer = Solver::with_registry(registry, options)?.solve_instance(&instance, |_| {})?;
        let state = |label: &String| graph.read(label).ok()?.state().clone();
        Ok(answer.map(|moves| {
            let labels: Vec<String> = if let Moves::Named(it) = moves { it } else { Vec::new() };
            [self.start.clone()].into_iter().chain(labels.iter().filter_map(state)).collect()
        }))
    }

    /// Makes a `registry` one for this problem's domain, and gives it with the problem. Those two are what a
    /// comparison, a trace and a heuristic's test take.
    pub fn open(&self, registry: Registry) -> (Registry, Instance) {
        let (_, registry, instance) = self.open_graph(registry);
        (registry, instance)
    }

    fn open_graph(&self, mut registry: Registry) -> (Implicit<Closures<S>>, Registry, Instance) {
        let graph = Implicit::new(Closures(self.clone()));
        let family: Implicit<Closures<S>> = graph.clone();
        registry.add_family(About::new(DOMAIN, "given by closures"), move |_| Ok(family.clone()));
        if let Some(estimate) = self.heuristic.clone() {
            let zero = Estimate(Quality::Consistent, Arc::new(|_: &S| 0));
            let about = About::new(HEURISTIC, "the problem's own");
            registry.add_heuristic_to(about, move |_: &Implicit<Closures<S>>, _, aim| {
                Ok(if aim.is_backward { zero.clone() } else { estimate.clone() })
            });
        }
        let goal: Option<S> =
            if let Goal::State(it, _) = &self.goal { Some(it.clone()) } else { None };
        let [start, goal] = [Some(self.start.clone()), goal].map(|state| graph.label(state));
        let registry: Registry =
            registry.in_domain(&DOMAIN.parse().expect("a name")).expect("it was added");
        let instance = registry.domain().and_then(|it| it.instance(&start, Some(&goal)).ok());
        (graph, registry, instance.expect("its states have labels"))
    }
}

/// A problem's rules. The state `None` is its goal test.
struct Closures<S>(ImplicitProblem<S>);

impl<S: Eq + Hash + Debug + Send + Sync + 'static> Rules for Closures<S> {
    type State = Option<S>;

    fn neighbours(&self, at: &Option<S>, is_backward: bool, list: &mut Neighbours<Option<S>>) {
        let neighbours: &Lister<S> = match &self.0.goal {
            Goal::State(_, predecessors) if is_backward => predecessors,
            _ => &self.0.successors,
        };
        list.extend(at.iter().flat_map(&**neighbours).map(|(state, cost)| (Some(state), cost)));
    }

    fn has_predecessors(&self) -> bool {
        matches!(self.0.goal, Goal::State(..))
    }

    fn is_test(&self, goal: &Option<S>) -> bool {
        goal.is_none()
    }

    fn passes(&self, state: &Option<S>, _: &Option<S>) -> bool {
        matches!((&self.0.goal, state), (Goal::Test(is_goal), Some(state)) if is_goal(state))
    }

    fn hash(&self, state: &Option<S>) -> u64 {
        HASHER.hash_one(state)
    }

    fn are_equal(&self, one: &Option<S>, other: &Option<S>) -> bool {
        one == other
    }

    fn show(&self, state: &Option<S>) -> String {
        state.as_ref().map_or("any goal".to_owned(), |state| format!("{state:?}"))
    }

    fn usual_heuristic(&self) -> &'static str {
        if self.0.heuristic.is_some() { HEURISTIC } else { "zero" }
    }
}

impl<S: Eq + Hash + Debug + Send + Sync + 'static> Heuristic<Edges<Closures<S>>> for Estimate<S> {
    type Memo = ();

    fn quality(&self) -> Quality {
        self.0
    }

    fn evaluate(&self, at: &Vertex<Option<S>>) -> (Cost, ()) {
        (at.state().as_ref().map_or(0, &*self.1), ())
    }
}
