//! Implicit graphs: state spaces that are given by a function from a state to its successors.
//!
//! [`ImplicitProblem`] is all that most programs need. The [`Rules`] and their [`Implicit`] family are for a
//! front end whose states are not Rust's own, such as the Python module.

mod edges;
mod problem;
mod table;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use puzzle_core::{Cost, Unit, Zero};
use puzzle_search::domains::{Aim, Family};
use puzzle_search::{About, Parameters};

pub use edges::Edges;
pub use problem::ImplicitProblem;
use table::Table;
pub use table::Vertex;

/// What defines an implicit graph. The same state must always get the same answers, in the same order.
pub trait Rules: Send + Sync + 'static {
    /// A position, or a goal that [is a test](Rules::is_test).
    type State: Send + Sync + 'static;

    /// The states that the moves from `at` lead to, each with its move's cost. If it `is_backward`, they are
    /// those with a move to `at`.
    fn neighbours(&self, at: &Self::State, is_backward: bool) -> Vec<(Self::State, Cost)>;

    /// Whether it can give the neighbours backwards.
    fn has_predecessors(&self) -> bool;

    /// Whether a goal is a test, and no position.
    fn is_test(&self, goal: &Self::State) -> bool;

    /// Whether a position passes a test.
    fn passes(&self, state: &Self::State, test: &Self::State) -> bool;

    /// A hash that equal states share.
    fn hash(&self, state: &Self::State) -> u64;

    /// Whether two states are the same.
    fn are_equal(&self, one: &Self::State, other: &Self::State) -> bool;

    /// A text for people. Different states may have the same one.
    fn show(&self, state: &Self::State) -> String;

    /// See [`Family::unit`].
    fn unit(&self) -> Unit {
        Unit::WHOLE
    }

    /// See [`Family::usual_heuristic`].
    fn usual_heuristic(&self) -> &'static str {
        "zero"
    }

    /// See [`Family::begin_search`].
    fn begin_search(&self) {}

    /// See [`Family::memory_in_use`].
    fn memory_in_use(&self) -> u64 {
        0
    }
}

/// The family of an implicit graph. Its clones are the same graph.
///
/// No text can be parsed into a state. So each state that is shown gets a *label*, which is its text with a
/// number after it if another state has that text, and only labels can be read. A move's name is the label of
/// the state that it leads to.
pub struct Implicit<R: Rules>(Arc<Shared<R>>);

struct Shared<R: Rules> {
    rules: R,
    table: Mutex<Table<R::State>>,
    labels: Mutex<HashMap<String, Vertex<R::State>>>,
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<R: Rules> Clone for Implicit<R> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<R: Rules> Implicit<R> {
    /// The graph that some rules define.
    pub fn new(rules: R) -> Self {
        Self(Arc::new(Shared { rules, table: Mutex::default(), labels: Mutex::default() }))
    }

    /// Its rules.
    pub fn rules(&self) -> &R {
        &self.0.rules
    }

    /// The label of a start or a goal, by which a [problem](puzzle_search::domains::AnyFamily::instance) names it.
    pub fn label(&self, state: R::State) -> String {
        let vertex: Vertex<R::State> = lock(&self.0.table).vertex(self.rules(), state);
        self.show(&vertex)
    }
}

impl<R: Rules> Family for Implicit<R> {
    type State = Vertex<R::State>;
    type Domain = Edges<R>;
    type Heuristic = Zero;

    fn domain(&self, _: &Self::State) -> Edges<R> {
        Edges { graph: self.clone(), is_backward: false }
    }

    fn read(&self, label: &str) -> Result<Self::State, String> {
        lock(&self.0.labels)
            .get(label)
            .cloned()
            .ok_or_else(|| format!("no state is called `{label}`"))
    }

    fn show(&self, vertex: &Self::State) -> String {
        let new_label = || {
            let mut label: String = self.rules().show(vertex.state());
            let mut labels = lock(&self.0.labels);
            while label.is_empty() || labels.contains_key(&label) {
                label += &format!(" #{}", labels.len());
            }
            labels.insert(label.clone(), vertex.clone());
            label
        };
        vertex.label().get_or_init(new_label).clone()
    }

    fn heuristics() -> Vec<About> {
        Vec::new()
    }

    fn heuristic(
        &self,
        _: &str,
        _: &Parameters<'_>,
        _: &Aim<'_, Self::State>,
    ) -> Result<Zero, String> {
        Ok(Zero)
    }

    fn is_test(&self, goal: &Self::State) -> bool {
        self.rules().is_test(goal.state())
    }

    fn is_goal(&self, vertex: &Self::State, goal: &Self::State) -> bool {
        vertex == goal || self.is_test(goal) && self.rules().passes(vertex.state(), goal.state())
    }

    fn has_reverse(&self) -> bool {
        self.rules().has_predecessors()
    }

    fn unit(&self) -> Unit {
        self.rules().unit()
    }

    /// Looking ahead could cost far more than the search.
    fn can_reach(&self, _: &Self::State, _: &Self::State) -> Option<bool> {
        None
    }

    fn usual_heuristic(&self) -> &'static str {
        self.rules().usual_heuristic()
    }

    /// No search gains from the moves that an earlier one has listed, so their times can be compared.
    fn begin_search(&self) {
        lock(&self.0.table).forget_edges();
        self.rules().begin_search();
    }

    fn memory_in_use(&self) -> u64 {
        self.rules().memory_in_use()
    }
}
