//! The words and the unit in which results are told.

use puzzle_core::{Cost, Metric, Unit};

use puzzle_search::Solver;

use crate::numbers::count;

/// The words and the unit in which results are told: those of tiles in a metric, or of another domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terms {
    /// Boards, whose costs are in that metric.
    Tiles(Metric),
    /// Problems, whose costs are in that unit.
    Other(Unit),
}

impl Default for Terms {
    fn default() -> Self {
        Terms::Tiles(Metric::default())
    }
}

impl Terms {
    /// Those of a solver's results.
    pub fn of(solver: &Solver) -> Self {
        solver
            .registry()
            .domain()
            .map_or(Terms::Tiles(solver.options().metric), |it| Terms::Other(it.unit()))
    }

    /// What a move costs on a board. Another domain has the default, since it prices its own moves.
    pub fn metric(self) -> Metric {
        if let Terms::Tiles(metric) = self { metric } else { Metric::default() }
    }

    /// What one task is called.
    pub fn noun(self) -> &'static str {
        if let Terms::Tiles(_) = self { "board" } else { "problem" }
    }

    /// What a solution's cost is called.
    pub(crate) fn measure(self) -> &'static str {
        if self == Terms::Tiles(Metric::Single) { "length" } else { "cost" }
    }

    /// The unit of costs.
    pub fn unit(self) -> Unit {
        if let Terms::Other(unit) = self { unit } else { Unit::WHOLE }
    }

    /// A cost for people to read.
    pub(crate) fn cost(self, cost: Cost) -> String {
        let exact: String = self.unit().show(cost).to_string();
        if self.unit().is_infinite(cost) {
            return exact;
        }
        let decimals: &str = exact.find('.').map_or("", |point| &exact[point..]);
        count(cost / self.unit().one()) + decimals
    }
}
