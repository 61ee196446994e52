//! XDP and XUP: best-first search on a parabola in g and h.

use puzzle_core::{Cost, Domain, Heuristic, Quality};

use crate::toolkit::{BestFirst, Policy, Precedence, Priority, Reopening, Ties, Weight};
use crate::{Algorithm, Budget, Claims, Path, Problem, Stop};

/// **XDP** and **XUP** (Chen and Sturtevant 2019) allow the same excess as weighted A\*, but spend
/// it unevenly. XDP, the convex downward parabola, keeps near to a shortest path at the start and
/// strays near the goal. XUP, the convex upward parabola, does the opposite.
///
/// Each priority is at most g + h, and at a goal it is g over the weight. So with an admissible
/// heuristic the solution is within the weight of the shortest. With a consistent one that holds
/// without reopening, though for XDP only where moves can be undone. By default it reopens only
/// where it must.
#[derive(Clone, Copy, Debug)]
pub struct ConvexSearch {
    parabola: Parabola,
    policy: Policy,
}

#[derive(Clone, Copy, Debug)]
struct Parabola {
    weight: Weight,
    is_upward: bool,
}

impl ConvexSearch {
    /// Creates XDP. `weight` is raised to at least 1 and cut to three decimals.
    pub fn xdp(weight: f64) -> Self {
        Self::new(Parabola { weight: Weight::new(weight), is_upward: false })
    }

    /// Creates XUP. `weight` is raised to at least 1 and cut to three decimals.
    pub fn xup(weight: f64) -> Self {
        Self::new(Parabola { weight: Weight::new(weight), is_upward: true })
    }

    fn new(parabola: Parabola) -> Self {
        Self { parabola, policy: Policy::new(Ties::LowH, Reopening::IfNeeded) }
    }

    /// Sets how the search breaks ties and whether it reopens states.
    pub fn with_policy(self, policy: Policy) -> Self {
        Self { policy, ..self }
    }
}

impl Priority for Parabola {
    /// The bits of a positive float are in the same order as its values.
    #[inline(always)]
    fn of(&self, g: Cost, h: Cost) -> Cost {
        let (w, g, h): (f64, f64, f64) = (self.weight.factor(), g as f64, h as f64);
        let doubled: f64 = match self.is_upward {
            true => g + h + ((g + h).powi(2) + 4.0 * w * (w - 1.0) * h * h).sqrt(),
            false => g + (2.0 * w - 1.0) * h + ((g - h).powi(2) + 4.0 * w * g * h).sqrt(),
        };
        (doubled / (2.0 * w)).to_bits()
    }

    fn least_f(&self, priority: Cost) -> Cost {
        // A hair less, in case it was rounded up.
        (f64::from_bits(priority) * (1.0 - 1e-14)).ceil() as Cost
    }

    fn is_monotone(&self) -> bool {
        self.weight == Weight::ONE
    }
}

impl Algorithm for ConvexSearch {
    fn claims(&self) -> Claims {
        self.policy.consistency_suffices(Claims::new(self.parabola.weight.guarantee()))
    }

    fn precedence(&self, g: Cost, h: Cost) -> Precedence {
        let is_sure_to_reopen: bool = self.policy.reopening == Reopening::IfCheaper;
        let reopening: Reopening =
            if is_sure_to_reopen { Reopening::IfCheaper } else { Reopening::Never };
        BestFirst::new(self.parabola)
            .with_ties(self.policy.ties)
            .with_reopening(reopening)
            .precedence(g, h)
    }

    fn search<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        let suits_domain: bool = self.parabola.is_upward || problem.domain.is_undirected();
        let reopening: Reopening = match self.policy.reopening {
            _ if !suits_domain => Reopening::IfCheaper,
            Reopening::IfNeeded if heuristic.quality() == Quality::Consistent => Reopening::Never,
            chosen => chosen,
        };
        let search = BestFirst::new(self.parabola).with_ties(self.policy.ties);
        search.with_reopening(reopening).run(problem, heuristic, budget)
    }
}
