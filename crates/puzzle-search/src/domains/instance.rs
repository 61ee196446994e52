//! One problem of a family.

use std::fmt;
use std::sync::{Arc, OnceLock};

use puzzle_core::{Cost, Domain, Reversible, Shuffler};

use super::any_state::{AnyState, Word};
use super::{AnyDomain, AnyFamily, Flood, Listing, OR};

/// A start and a goal in some [family](AnyFamily). An [`Instance`](crate::Instance) holds it.
#[derive(Clone)]
pub struct FamilyInstance {
    pub(crate) family: AnyFamily,
    pub(crate) start: AnyState,
    /// Any of them will do. There is at least one.
    pub(crate) goals: Arc<[AnyState]>,
    can_reach: OnceLock<Option<bool>>,
}

impl FamilyInstance {
    fn new(family: &AnyFamily, [start, goal]: [AnyState; 2]) -> Self {
        Self { family: family.clone(), start, goals: [goal].into(), can_reach: OnceLock::new() }
    }

    pub(crate) fn read(
        family: &AnyFamily,
        start: &str,
        goal: Option<&str>,
    ) -> Result<Self, String> {
        let start: AnyState = family.erased().read(start)?;
        let marked: Option<String> = goal.is_none().then(|| family.erased().marks().goal).flatten();
        let (text, read) = (goal.or(marked.as_deref()), |text| family.erased().goal(&start, text));
        // A state may itself have that mark in it.
        let goals: Arc<[AnyState]> = match (read(text), text) {
            (Err(_), Some(text)) if text.contains(OR) => {
                text.split(OR).map(|it| read(Some(it))).collect::<Result<_, _>>()?
            }
            (goal, _) => [goal?].into(),
        };
        Ok(Self { family: family.clone(), start, goals, can_reach: OnceLock::new() })
    }

    /// The first of its goals.
    pub(crate) fn goal(&self) -> &AnyState {
        &self.goals[0]
    }

    /// The text that reads as its goals.
    pub(crate) fn goal_text(&self) -> String {
        self.goals.iter().map(|goal| self.family.show(goal)).collect::<Vec<String>>().join(OR)
    }

    /// Whether a search may end at several states.
    pub(crate) fn has_goal_test(&self) -> bool {
        self.goals.len() > 1 || self.family.erased().is_test(self.goal())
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
        Self {
            family: self.family.clone(),
            start,
            goals: self.goals.clone(),
            can_reach: OnceLock::new(),
        }
    }

    pub(crate) fn is_solvable(&self) -> Option<bool> {
        let each = self.goals.iter().map(|goal| self.family.erased().can_reach(&self.start, goal));
        let either = |one: Option<bool>, other: Option<bool>| match (one, other) {
            (Some(true), _) | (_, Some(true)) => Some(true),
            _ => one.and(other),
        };
        *self.can_reach.get_or_init(|| each.fold(Some(false), either))
    }

    /// Whether a search may end at that state.
    pub(crate) fn is_goal(&self, state: &AnyState) -> bool {
        self.goals.iter().any(|goal| self.family.erased().is_goal(state, goal))
    }

    /// A flood that has met only the start.
    pub(crate) fn flood(&self) -> Flood<AnyDomain> {
        Flood::new(self.family.erased().domain(&self.start), &self.start, |it| self.is_goal(it))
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

    /// The problem that starts so many random moves before the goal, or at a state that no move leads to.
    /// No step undoes the one before, unless it has to.
    pub(crate) fn scrambled(&self, steps: usize, shuffler: &mut Shuffler) -> Result<Self, String> {
        let (family, mut at) = (self.family.erased(), self.goal().clone());
        if self.has_goal_test() {
            return Err("a walk starts at the goal, which must be one state and not a test".into());
        }
        let (forward, mut before): (AnyDomain, Option<AnyState>) = (family.domain(&at), None);
        let backward: AnyDomain = forward.reversed();
        let children = |domain: &AnyDomain, at: &AnyState| -> Vec<AnyState> {
            domain.all_moves(at).map(|(step, _)| domain.apply(at, step)).collect()
        };
        for _ in 0..steps {
            // With no reverse, the states that are known to lead here are the children with a move back.
            let mut parents =
                children(if family.has_reverse() { &backward } else { &forward }, &at);
            parents.retain(|it| family.has_reverse() || children(&forward, it).contains(&at));
            parents.retain(|it| *it != at);
            if parents.iter().any(|it| Some(it) != before.as_ref()) {
                parents.retain(|it| Some(it) != before.as_ref());
            } else if parents.is_empty() {
                break;
            }
            let next: AnyState = parents.swap_remove(shuffler.below(parents.len()));
            before = Some(std::mem::replace(&mut at, next));
        }
        Ok(self.starting_at(at))
    }
}

/// As a line of input: `START -> GOAL`, or the start alone if the goal is the usual one.
impl fmt::Display for FamilyInstance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.family.show(&self.start))?;
        match self.family.erased().goal(&self.start, None).is_ok_and(|usual| *self.goals == [usual])
        {
            true => Ok(()),
            false => write!(f, " -> {}", self.goal_text()),
        }
    }
}

impl fmt::Debug for FamilyInstance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FamilyInstance({self})")
    }
}
