//! Graphs whose nodes have names, from a list of edges, an adjacency matrix or a DIMACS file.

mod ambiguity;
mod dimacs;
mod direction;
mod edge_file;
mod edge_list;
mod edges;
mod matrix;
mod places;
mod rows;
mod table;

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use ahash::AHashMap;
use puzzle_core::{Cost, Reversible, Shuffler, Unit};
use puzzle_search::domains::{Aim, Family, Network};
use puzzle_search::{About, Parameter, Parameters};

use edge_file::EdgeFile;
pub use edges::{Edges, Hop, Node};
use rows::Names;
use table::Overestimate;
pub use table::Table;

/// The most nodes that a page draws, if it must find places for them and if they have their own.
const MOST_DRAWN: [usize; 2] = [150, 20_000];
/// The most moves that it draws.
const MOST_DRAWN_MOVES: usize = 100_000;

/// The family of the domain `graph`: paths between the named nodes of one graph.
///
/// [`Family::read`] finds a node by its name, and [`Family::show`] gives the name. Costs are whole numbers,
/// which [`Family::unit`] converts to and from those of the file.
pub struct Graph {
    names: Names,
    edges: Edges,
    /// The moves that have names of their own.
    actions: AHashMap<Hop, String>,
    /// Each node's coordinates, or none at all.
    places: Vec<[f64; 2]>,
    unit: Unit,
    has_unit_costs: bool,
    warnings: Mutex<Warnings>,
}

/// A table is read again for each goal, and each warning about it is given only once.
#[derive(Default)]
struct Warnings {
    waiting: Vec<String>,
    /// The tables that have been read.
    read: BTreeSet<String>,
    /// The heuristics that have been found to overestimate.
    inadmissible: BTreeSet<String>,
}

impl Graph {
    /// The entry of the domain `graph`.
    pub(crate) fn about() -> About {
        let layouts: &[&str] = &["auto", "edges", "matrix", "dimacs"];
        About::new("graph", "go from one named node to another")
            .with(Parameter::path(
                "edges",
                "rows of from,to,cost, an adjacency matrix or a DIMACS file",
            ))
            .with(Parameter::choice(
                "directed",
                &["auto", "true", "false"],
                "whether an edge leads one way; in rows, it does not",
            ))
            .with(Parameter::choice("layout", layouts, "the form of a file that could have two"))
            .with(Parameter::optional_path(
                "nodes",
                "rows of node,x,y, for `euclidean` and for drawing",
            ))
    }

    pub(crate) fn open(parameters: &Parameters<'_>) -> Result<Self, String> {
        let EdgeFile { names, edges, is_directed, actions, places, unit, warnings } =
            EdgeFile::read(parameters)?;
        let has_unit_costs: bool = edges.iter().all(|&(_, _, cost)| cost == unit.one());
        Ok(Self {
            edges: Edges::new(names.len(), &edges, is_directed),
            names,
            actions,
            places,
            unit,
            has_unit_costs,
            warnings: Mutex::new(Warnings { waiting: warnings, ..Warnings::default() }),
        })
    }

    /// The estimates of the heuristic of that name, and what messages call it.
    fn estimates(
        &self,
        name: &str,
        parameters: &Parameters<'_>,
        target: Node,
    ) -> Result<(Vec<Cost>, String), String> {
        if name == "euclidean" && self.places.is_empty() {
            return Err("`euclidean` needs the nodes' coordinates; give the domain nodes=PATH, with rows of node,x,y".to_owned());
        } else if name == "euclidean" {
            return Ok((
                table::straight_lines(&self.places, target, self.unit),
                "`euclidean`".to_owned(),
            ));
        }
        let file: String = parameters.path("file").display().to_string();
        let (estimates, doubts) = table::read(parameters.path("file"), &self.names, self.unit)?;
        let mut warnings = self.warnings();
        if warnings.read.insert(file.clone()) {
            warnings.waiting.extend(doubts);
        }
        Ok((estimates, file))
    }

    fn warnings(&self) -> MutexGuard<'_, Warnings> {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Family for Graph {
    type State = Node;
    type Domain = Edges;
    type Heuristic = Table;

    fn domain(&self, _: &Node) -> Edges {
        self.edges.clone()
    }

    fn read(&self, text: &str) -> Result<Node, String> {
        self.names.find(text.trim())
    }

    fn show(&self, &node: &Node) -> String {
        self.names.of(node).to_owned()
    }

    fn heuristics() -> Vec<About> {
        let about =
            About::new("table", "an estimate for each node; its quality is found by checking it");
        vec![
            about.with(Parameter::path("file", "rows of node,h")),
            About::new(
                "euclidean",
                "the straight line between the nodes' coordinates; checked likewise",
            ),
        ]
    }

    fn heuristic(
        &self,
        name: &str,
        parameters: &Parameters<'_>,
        aim: &Aim<'_, Node>,
    ) -> Result<Table, String> {
        // A file estimates the way to the goal, and says nothing of the way from the start.
        if aim.is_backward && name == "table" {
            return Ok(Table::zero());
        }
        let (estimates, called) = self.estimates(name, parameters, *aim.target)?;
        let edges: Edges = if aim.is_backward { self.edges.reversed() } else { self.edges.clone() };
        let (table, overestimate) = Table::checked(estimates, &edges, *aim.target);
        let mut warnings = self.warnings();
        if let Some(Overestimate { node, estimate, distance }) = overestimate
            && warnings.inadmissible.insert(called.clone())
        {
            let [estimate, distance] = [estimate, distance].map(|it| self.unit.show(it));
            let (node, goal) = (self.names.of(node), self.names.of(*aim.target));
            warnings.waiting.push(format!(
                "{called} overestimates, so a search with it may miss the cheapest path: `{node}` is estimated at {estimate}, but its distance to `{goal}` is {distance}"
            ));
        }
        Ok(table)
    }

    fn usual_heuristic(&self) -> &'static str {
        "zero"
    }

    fn name_move(&self, hop: Hop, to: &Node) -> String {
        self.actions.get(&hop).cloned().unwrap_or_else(|| self.show(to))
    }

    fn network(&self) -> Option<Network> {
        let nodes = Some(self.names.len())
            .filter(|&it| it <= MOST_DRAWN[usize::from(!self.places.is_empty())])?;
        let moves = |from: usize| {
            self.edges
                .successors(from as Node)
                .iter()
                .map(move |&(to, cost)| (from, to as usize, cost))
        };
        let edges: Vec<(usize, usize, Cost)> = (0..nodes).flat_map(moves).collect();
        let names: Vec<String> = self.names.all().map(String::from).collect();
        (edges.len() <= MOST_DRAWN_MOVES).then(|| Network {
            names,
            places: self.places.clone(),
            edges,
        })
    }

    fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut self.warnings().waiting)
    }

    fn unit(&self) -> Unit {
        self.unit
    }

    fn has_unit_costs(&self) -> bool {
        self.has_unit_costs
    }

    fn can_reach(&self, &start: &Node, &goal: &Node) -> Option<bool> {
        Some(self.edges.reachable(start).any(|node| node == goal))
    }

    fn draw(&self, size: Option<usize>, shuffler: &mut Shuffler) -> Result<[Node; 2], String> {
        if size.is_some() {
            return Err("a graph has the size of its file".to_owned());
        }
        let start = shuffler.below(self.names.len()) as Node;
        let goals: Vec<Node> = self.edges.reachable(start).collect();
        Ok([start, goals[shuffler.below(goals.len())]])
    }

    fn sample(&self, _: &Node) -> Vec<Node> {
        (0..self.names.len() as Node).collect()
    }
}
