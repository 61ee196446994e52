//! Pancakes, grid maps and graphs. Each is a [`Family`](puzzle_search::domains::Family) that uses only
//! public items, so one of your own can do all that these do. `docs/domains.md` describes their input.
//!
//! ```
//! use puzzle_search::{Options, Registry, Solver};
//!
//! let mut registry = Registry::default();
//! puzzle_domains::register(&mut registry);
//! let registry = registry.in_domain(&"pancake".parse()?)?;
//! let stack = registry.domain().unwrap().instance("3 1 2", None)?;
//! let answer = Solver::with_registry(registry, Options::default())?.solve_instance(&stack, |_| {})?;
//! assert_eq!(answer.cost, Some(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A problem of your own can be a start and a few closures: see [`implicit::ImplicitProblem`].
//!
//! To add a heuristic to one of them, name its family in [`Registry::add_estimate_to`] or
//! [`Registry::add_heuristic_to`]. `examples/pancake_heuristic.rs` in `puzzle-cli` does so.
//!
//! | family | state space | state | move | built-in heuristic |
//! |---|---|---|---|---|
//! | [`Pancakes`] | [`pancake::Flips`] | [`pancake::Stack`] | [`pancake::Flip`] | [`pancake::Gap`] |
//! | [`Grid`] | [`grid::Steps`] | [`grid::Cell`] | an index into [`grid::DIRECTIONS`] | [`grid::Distance`] |
//! | [`Graph`] | [`graph::Edges`] | [`graph::Node`] | the node to go to | [`graph::Table`] |

pub mod graph;
pub mod grid;
pub mod implicit;
pub mod pancake;

use puzzle_search::{About, Parameter, Registry};

use graph::Graph;
use grid::Grid;
use pancake::Pancakes;

/// Adds the domains `pancake`, `grid` and `graph`, apart from any whose name is taken.
pub fn register(registry: &mut Registry) {
    let taken: Vec<&str> = registry.families().map(|(about, _)| about.name).collect();
    if !taken.contains(&"pancake") {
        let about = About::new("pancake", "sort a stack such as `3 1 2` by flipping its top")
            .alias("pancakes");
        registry.add_family(about.with_revision(1), |_| Ok(Pancakes));
    }
    if !taken.contains(&"grid") {
        let about = About::new("grid", "go from one cell X,Y of a map to another")
            .with(Parameter::path("map", "a map in the Moving AI format"))
            .with(Parameter::choice("moves", &["8", "4"], "the neighbours of a cell"));
        registry.add_family(about.with_revision(1), |it| {
            Grid::open(it.path("map"), it.choice("moves") == "8")
        });
        registry.specialize_best_first_in::<Grid, grid::Distance>();
    }
    if !taken.contains(&"graph") {
        let about = About::new("graph", "go from one named node to another")
            .with(Parameter::path("edges", "a CSV file of from,to,cost"))
            .with(Parameter::switch("directed", false, "whether an edge leads one way only"));
        registry.add_family(about.with_revision(1), |it| {
            Graph::open(it.path("edges"), it.is_set("directed"))
        });
    }
}
