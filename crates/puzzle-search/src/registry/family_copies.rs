//! Compiles algorithms for the types of a family.

use puzzle_core::{Heuristic, Zero};

use super::Registry;
use crate::algorithms::*;
use crate::domains::Family;
use crate::traits::{BothWays, OneWay};
use crate::variant::Specialization;
use crate::{Algorithm, Bidirectional};

impl Registry {
    /// Compiles the algorithm `A` for the family `F` and its heuristic `H`, which it otherwise calls through
    /// pointers. That gains most where a state is only a few bytes. Every family and heuristic has it
    /// for the usual algorithms: A*, weighted A*, greedy search and IDA*.
    pub fn specialize_in<A: Algorithm + 'static, F: Family, H: Heuristic<F::Domain> + 'static>(
        &mut self,
    ) {
        self.specializations.push(Specialization::in_family::<OneWay<A>, F, H>());
    }

    /// [Specializes](Registry::specialize_in) an algorithm that searches from both ends.
    pub fn specialize_bidirectional_in<A, F, H>(&mut self)
    where
        A: Bidirectional + 'static,
        F: Family,
        H: Heuristic<F::Domain> + 'static,
    {
        self.specializations.push(Specialization::in_family::<BothWays<A>, F, H>());
    }

    /// [Specializes](Registry::specialize_in) the built-in best-first searches on one thread, so that their times can
    /// be compared with A*'s in a domain of small states. It adds some seconds to the build.
    pub fn specialize_best_first_in<F: Family, H: Heuristic<F::Domain> + 'static>(&mut self) {
        self.specialize_in::<Dijkstra, F, Zero>();
        self.specialize_in::<ConvexSearch, F, H>();
        self.specialize_in::<Focal, F, H>();
        self.specialize_in::<ExplicitEstimation, F, H>();
        self.specialize_in::<DynamicPotential, F, H>();
        self.specialize_in::<BatchAStar, F, H>();
        self.specialize_in::<AnytimeWeightedAStar, F, H>();
        self.specialize_in::<AraStar, F, H>();
        self.specialize_in::<Rectangle, F, H>();
        self.specialize_bidirectional_in::<BidirectionalAStar, F, H>();
        self.specialize_bidirectional_in::<MeetInTheMiddle, F, H>();
        self.specialize_bidirectional_in::<Bae, F, H>();
        self.specialize_bidirectional_in::<Nbs, F, H>();
        self.specialize_bidirectional_in::<Dvcbs, F, H>();
    }

    /// A*, weighted A* and greedy search are one loop with different weights, which is compiled only once.
    pub(super) fn specialize_usual_in<F: Family, H: Heuristic<F::Domain> + 'static>(&mut self) {
        self.specialize_in::<AStar, F, H>();
        self.specialize_in::<WeightedAStar, F, H>();
        self.specialize_in::<Greedy, F, H>();
        self.specialize_in::<IdaStar, F, H>();
    }
}
