//! A choice of pattern databases, as a user asks for it.

use std::fmt;

use puzzle_core::{Board, Metric, Tile};

use super::{partition, shapes};
use crate::Exact;
use crate::pdb::index::classes;
use crate::pdb::index::symmetry::Orientation;
use crate::pdb::{MAX_CELLS, MAX_TILES, MAX_VIEWS};

/// How the tiles are split into groups.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Groups {
    /// The small set: groups of up to six.
    #[default]
    Small,
    /// Groups of these sizes, which add up to the number of tiles. In the heavy metric they may add up to
    /// less, and the lightest tiles are left out.
    Sizes(Vec<usize>),
    /// Groups of exactly these tiles. A tile in no group counts for nothing.
    Tiles(Vec<Vec<Tile>>),
}

/// A choice of pattern databases, for any goal. Start from [`Recipe::new`], and set the fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// How the tiles are split into groups.
    pub groups: Groups,
    /// The most partitions to take the largest estimate of. A set has up to six [views](crate::pdb::TableSet::views).
    pub partitions: usize,
    /// Whether to look the board up mirrored as well, where the goal's blank allows it.
    pub mirror: bool,
    /// Whether the tables know the blank's region. Without, they are weaker, several times larger
    /// and not consistent.
    pub zero_aware: bool,
    /// Whether the tables are those of a [`Lookahead`](crate::pdb::Lookahead). They are zero-aware.
    pub lookahead: bool,
    /// The most tables of a library, up to 16, or 0 if the recipe is not for a library. For 5x5 and
    /// [`Groups::Small`] they are a tuned set, and otherwise those of the first partitions.
    pub library: usize,
    /// What moves cost. In the multi metric, the groups are the classes of tiles that are taken to be alike.
    pub metric: Metric,
}

impl Recipe {
    /// One partition into those groups, mirrored and zero-aware.
    pub fn new(groups: Groups) -> Self {
        let metric: Metric = Metric::Single;
        Self {
            groups,
            partitions: 1,
            mirror: true,
            zero_aware: true,
            lookahead: false,
            library: 0,
            metric,
        }
    }

    /// The name of the heuristic that uses these tables.
    pub fn name(&self) -> &'static str {
        match self.metric {
            Metric::Multi => "multi-pdb",
            Metric::Heavy => "heavy-pdb",
            _ => "pdb",
        }
    }

    /// A library of `tables` tables, for groups of up to six tiles.
    pub fn of_library(tables: usize) -> Self {
        Self { library: tables, lookahead: true, ..Self::new(Groups::Small) }
    }

    /// The recipes worth building for a goal and a metric, strongest first and the small set last.
    pub fn standard(goal: &Board, metric: Metric) -> Vec<Self> {
        let (size, small) = (goal.size(), Self { metric, ..Self::new(Groups::Small) });
        let stronger: Vec<Self> = match size.cells() {
            cells if size.is_line() || cells <= Exact::MAX_CELLS => return vec![],
            cells if metric == Metric::Multi && cells > classes::MAX_CELLS => return vec![],
            cells @ ..=MAX_CELLS if metric != Metric::Single => {
                let [least, most] = partition::standard_sizes(metric, cells);
                let large =
                    (most != least).then_some(Self { groups: Groups::Sizes(most), ..small });
                large.into_iter().collect()
            }
            ..=16 => {
                let sizes = partition::sizes(size, MAX_TILES).into_iter().rev();
                vec![Self::new(Groups::Sizes(sizes.collect()))]
            }
            17..=MAX_CELLS => {
                let counts = (1..=MAX_VIEWS / Orientation::of(goal).turns.len()).rev();
                let drawn =
                    counts.map(|partitions| Self { partitions, lookahead: true, ..small.clone() });
                let libraries = [shapes::MAX_TABLES, 12].map(Self::of_library);
                libraries.into_iter().filter(|_| shapes::are_drawn_for(size)).chain(drawn).collect()
            }
            _ => return vec![],
        };
        stronger.into_iter().chain([small]).collect()
    }
}

/// It prints as the spec of the heuristic that asks for it.
impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn joined(items: impl IntoIterator<Item: ToString>, separator: &str) -> String {
            items.into_iter().map(|item| item.to_string()).collect::<Vec<String>>().join(separator)
        }
        let groups: Option<String> = match &self.groups {
            Groups::Small => None,
            Groups::Sizes(sizes) => Some(format!("partition={}", joined(sizes, "-"))),
            Groups::Tiles(groups) => {
                Some(format!("groups={}", joined(groups.iter().map(|it| joined(it, ".")), "-")))
            }
        };
        let parameters: [Option<String>; 6] = [
            (self.library > 0).then(|| format!("library={}", self.library)),
            groups,
            (self.partitions > 1).then(|| format!("best-of={}", self.partitions)),
            (self.lookahead && self.library == 0).then(|| "lookahead=true".to_owned()),
            (!self.mirror).then(|| "mirror=false".to_owned()),
            (!self.zero_aware).then(|| "zero-aware=false".to_owned()),
        ];
        let spec: String = format!("{}:{}", self.name(), joined(parameters.iter().flatten(), ","));
        f.write_str(spec.trim_end_matches(':'))
    }
}
