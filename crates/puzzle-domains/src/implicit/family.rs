//! An implicit graph as a family.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use puzzle_core::{Unit, Zero};
use puzzle_search::domains::{Aim, Family};
use puzzle_search::{About, Parameters};

use super::edges::{Edges, Graph, lock};
use super::{Rules, Vertex};

/// The family of an implicit graph. Its clones are the same graph.
///
/// No text can be parsed into a state. So each state that is shown gets a *label*, which is its text with a
/// number after it if another state has that text, and only labels can be read. A move's name is the label of
/// the state that it leads to.
pub struct Implicit<R: Rules> {
    graph: Arc<Graph<R>>,
    labels: Arc<Mutex<Labels<R::State>>>,
}

struct Labels<S> {
    of_vertex: HashMap<Vertex<S>, String>,
    vertices: HashMap<String, Vertex<S>>,
}

impl<R: Rules> Clone for Implicit<R> {
    fn clone(&self) -> Self {
        Self { graph: self.graph.clone(), labels: self.labels.clone() }
    }
}

impl<R: Rules> Implicit<R> {
    /// The graph that some rules define.
    pub fn new(rules: R) -> Self {
        let labels = Labels { of_vertex: HashMap::new(), vertices: HashMap::new() };
        Self {
            graph: Arc::new(Graph { rules, table: Mutex::default() }),
            labels: Arc::new(labels.into()),
        }
    }

    /// Its rules.
    pub fn rules(&self) -> &R {
        &self.graph.rules
    }

    /// The label of a start or a goal, by which a [problem](puzzle_search::domains::AnyFamily::instance) names it.
    pub fn label(&self, state: R::State) -> String {
        let vertex: Vertex<R::State> = lock(&self.graph.table).vertex(self.rules(), state);
        self.show(&vertex)
    }
}

impl<R: Rules> Family for Implicit<R> {
    type State = Vertex<R::State>;
    type Domain = Edges<R>;
    type Heuristic = Zero;

    fn domain(&self, _: &Self::State) -> Edges<R> {
        Edges { graph: self.graph.clone(), is_backward: false }
    }

    fn read(&self, label: &str) -> Result<Self::State, String> {
        lock(&self.labels)
            .vertices
            .get(label)
            .cloned()
            .ok_or_else(|| format!("no state is called `{label}`"))
    }

    fn show(&self, vertex: &Self::State) -> String {
        let mut labels = lock(&self.labels);
        if let Some(label) = labels.of_vertex.get(vertex) {
            return label.clone();
        }
        let mut label: String = self.rules().show(vertex.state());
        while label.is_empty() || labels.vertices.contains_key(&label) {
            label += &format!(" #{}", labels.vertices.len());
        }
        labels.vertices.insert(label.clone(), vertex.clone());
        labels.of_vertex.insert(vertex.clone(), label.clone());
        label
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
        lock(&self.graph.table).forget_edges();
        self.rules().begin_search();
    }

    fn memory_in_use(&self) -> u64 {
        self.rules().memory_in_use()
    }
}
