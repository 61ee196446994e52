//! One problem of a family.

use std::fmt;
use std::sync::OnceLock;

use puzzle_core::{Cost, Domain, Shuffler};

use super::any_state::{AnyState, Word};
use super::{AnyFamily, Listing};

/// A start and a goal in some [family](AnyFamily). An [`Instance`](crate::Instance) holds it.
#[derive(Clone)]
pub struct FamilyInstance {
    pub(crate) family: AnyFamily,
    pub(crate) start: AnyState,
    pub(crate) goal: AnyState,
    can_reach: OnceLock<Option<bool>>,
}

impl FamilyInstance {
    fn new(family: &AnyFamily, [start, goal]: [AnyState; 2]) -> Self {
        Self { family: family.clone(), start, goal, can_reach: OnceLock::new() }
    }

    pub(crate) fn read(
        family: &AnyFamily,
        start: &str,
        goal: Option<&str>,
    ) -> Result<Self, String> {
        let start: AnyState = family.erased().read(start)?;
        let goal: AnyState = family.erased().goal(&start, goal)?;
        Ok(Self::new(family, [start, goal]))
    }

    pub(crate) fn read_file(
        family: &AnyFamily,
        text: &str,
    ) -> Option<impl Iterator<Item = Listing<Self>>> {
        let listings = family.erased().read_file(text)?.into_iter();
        Some(listings.map(|listing| listing.map(|ends| Self::new(family, ends))))
    }

    pub(crate) fn draw(
        family: &AnyFamily,
        size: Option<usize>,
        shuffler: &mut Shuffler,
    ) -> Result<Self, String> {
        Ok(Self::new(family, family.erased().draw(size, shuffler)?))
    }

    /// The problem of reaching the same goal from another state.
    pub(crate) fn starting_at(&self, start: AnyState) -> Self {
        Self::new(&self.family, [start, self.goal.clone()])
    }

    pub(crate) fn is_solvable(&self) -> Option<bool> {
        *self.can_reach.get_or_init(|| self.family.erased().can_reach(&self.start, &self.goal))
    }

    /// The problem that is left after the cheapest move of that name, and the cost of that move.
    pub(crate) fn after(&self, name: &str) -> Option<(Self, Cost)> {
        let (family, at) = (self.family.erased(), &self.start);
        let domain = family.domain(at);
        let children =
            domain.all_moves(at).map(|(step, cost)| (step, cost, domain.apply(at, step)));
        let named = children.filter(|(step, _, to)| family.name_move(*step, to) == name);
        named.min_by_key(|&(_, cost, _)| cost).map(|(_, cost, to)| (self.starting_at(to), cost))
    }

    /// The problem that is left after so many random moves, or at a dead end.
    pub(crate) fn walk(&self, steps: usize, shuffler: &mut Shuffler) -> Self {
        let (domain, mut at) = (self.family.erased().domain(&self.start), self.start.clone());
        for _ in 0..steps {
            if let moves @ [_, ..] = &domain.all_moves(&at).collect::<Vec<(Word, Cost)>>()[..] {
                at = domain.apply(&at, moves[shuffler.below(moves.len())].0);
            }
        }
        self.starting_at(at)
    }
}

/// As a line of input: `START -> GOAL`, or the start alone if the goal is the usual one.
impl fmt::Display for FamilyInstance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.family.show(&self.start))?;
        match self.family.erased().goal(&self.start, None).is_ok_and(|usual| usual == self.goal) {
            true => Ok(()),
            false => write!(f, " -> {}", self.family.show(&self.goal)),
        }
    }
}

impl fmt::Debug for FamilyInstance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FamilyInstance({self})")
    }
}
