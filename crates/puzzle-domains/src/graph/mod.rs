//! Graphs whose nodes have names, from a CSV file of edges.

mod ambiguity;
mod direction;
mod edge_file;
mod edges;
mod rows;
mod table;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use puzzle_core::{Shuffler, Unit};
use puzzle_search::domains::{Aim, Family};
use puzzle_search::{About, Parameter, Parameters};

use edge_file::EdgeFile;
pub use edges::{Edges, Node};
use rows::Names;
use table::Overestimate;
pub use table::Table;

/// The family of the domain `graph`: paths between the named nodes of one graph.
///
/// [`Family::read`] finds a node by its name, and [`Family::show`] gives the name. Costs are whole numbers,
/// which [`Family::unit`] converts to and from those of the file.
pub struct Graph {
    names: Names,
    edges: Edges,
    unit: Unit,
    has_unit_costs: bool,
    warnings: Mutex<Warnings>,
}

/// A table is read again for each goal, and each warning about it is given only once.
#[derive(Default)]
struct Warnings {
    waiting: Vec<String>,
    /// The tables that have been read.
    read: BTreeSet<PathBuf>,
    /// The tables that have been found to overestimate.
    inadmissible: BTreeSet<PathBuf>,
}

impl Graph {
    /// Reads a CSV file of edges. `is_directed` applies to the edges whose rows give no direction.
    pub fn open(path: &Path, is_directed: bool) -> Result<Self, String> {
        let EdgeFile { names, edges, is_directed, unit, warnings } =
            EdgeFile::read(path, is_directed)?;
        let has_unit_costs: bool = edges.iter().all(|&(_, _, cost)| cost == unit.one());
        Ok(Self {
            edges: Edges::new(names.len(), &edges, is_directed),
            names,
            unit,
            has_unit_costs,
            warnings: Mutex::new(Warnings { waiting: warnings, ..Warnings::default() }),
        })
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
        vec![about.with(Parameter::path("file", "a CSV file of node,h"))]
    }

    fn heuristic(
        &self,
        _: &str,
        parameters: &Parameters<'_>,
        aim: &Aim<'_, Node>,
    ) -> Result<Table, String> {
        // The file estimates the way to the goal, and says nothing of the way from the start.
        if aim.is_backward {
            return Ok(Table::zero());
        }
        let path: &Path = parameters.path("file");
        let (estimates, file_warnings) = table::read(path, &self.names, self.unit)?;
        let (table, overestimate) = Table::checked(estimates, &self.edges, *aim.target);
        let mut warnings = self.warnings();
        if warnings.read.insert(path.to_owned()) {
            warnings.waiting.extend(file_warnings);
        }
        if let Some(Overestimate { node, estimate, distance }) = overestimate
            && warnings.inadmissible.insert(path.to_owned())
        {
            let [estimate, distance] = [estimate, distance].map(|it| self.unit.show(it));
            let (file, node, goal) =
                (path.display(), self.names.of(node), self.names.of(*aim.target));
            warnings.waiting.push(format!(
                "{file} overestimates, so a search with it may miss the cheapest path: `{node}` is estimated at {estimate}, but its distance to `{goal}` is {distance}"
            ));
        }
        Ok(table)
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
