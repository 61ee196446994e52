//! Chooses the patterns of a permutation puzzle, and describes each as an abstraction.

use puzzle_heuristics::pdb::Abstraction;
use smallvec::{SmallVec, smallvec};

use super::moves::{Permutation, inverse};
use super::ranking::{MOST_PLACES, Orbits, Ranking, members};

/// The most entries of a table that is chosen for the user, and the most moves that its build tries.
const USUAL_ENTRIES: usize = 1 << 24;
const USUAL_WORK: usize = 150_000_000;
/// The most entries of such a table if it serves only one problem.
const PASSING_ENTRIES: usize = 1 << 17;
/// The most tables that are chosen.
const USUAL_TABLES: usize = 3;
/// The most entries of a table that the user names.
const MOST_ENTRIES: usize = 1 << 31;

/// What a [`PatternDatabase`](super::PatternDatabase) needs to know of a puzzle.
#[non_exhaustive]
pub struct Puzzle<'a> {
    /// The start of its tables' names.
    pub name: &'a str,
    /// Its moves.
    pub moves: &'a [Permutation],
    /// If a move costs the number of the piece in some place, then that place for each move. Otherwise each costs 1.
    pub priced_places: Option<Vec<u8>>,
    /// Places that patterns should leave out, since the pieces in the others settle what lies there.
    pub redundant_places: Vec<usize>,
    /// Whether it is a ring that always begins with the same token, and whose moves are the same all round.
    pub is_ring: bool,
}

impl<'a> Puzzle<'a> {
    /// The puzzle with those moves, which each cost 1.
    pub fn new(name: &'a str, moves: &'a [Permutation]) -> Self {
        Self { name, moves, priced_places: None, redundant_places: Vec::new(), is_ring: false }
    }
}

/// The pieces of one kind in one orbit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Item {
    pub(super) orbit: usize,
    /// Where they lie in the target.
    homes: u64,
    pub(super) piece: u8,
}

/// A move, as the search from the target makes it.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    /// Where it takes the piece from each place.
    to: Permutation,
    /// The place whose piece is its cost, before it is made.
    priced_place: Option<u8>,
}

/// A puzzle with a target.
pub(super) struct Layout<'a> {
    puzzle: &'a Puzzle<'a>,
    target: &'a [u8],
    pub(super) orbits: Orbits,
    steps: Vec<Step>,
    /// Whether many problems will have the same tables.
    is_reused: bool,
    /// The state in whose places named pieces are looked for.
    naming: &'a [u8],
}

impl<'a> Layout<'a> {
    pub(super) fn new(
        puzzle: &'a Puzzle<'a>,
        target: &'a [u8],
        is_backward: bool,
        usual_goal: &'a [u8],
    ) -> Result<Self, String> {
        let orbits = Orbits::new(target.len(), puzzle.moves);
        if orbits.places.iter().any(|it| it.len() > MOST_PLACES) {
            return Err(format!("`pdb` serves pieces that can reach up to {MOST_PLACES} places"));
        }
        // Distances to the target come from undoing moves, and those from it from making them.
        let step = |(index, from): (usize, &Permutation)| {
            let (to, priced) = (inverse(from), puzzle.priced_places.as_ref().map(|it| it[index]));
            match is_backward {
                true => Step { to, priced_place: priced },
                false => {
                    Step { to: from.clone(), priced_place: priced.map(|it| to[usize::from(it)]) }
                }
            }
        };
        let mut steps: Vec<Step> = puzzle.moves.iter().enumerate().map(step).collect();
        steps.sort_unstable();
        steps.dedup();
        // If all pieces differ and none has a price, a table depends only on its places in the target.
        let are_distinct: bool =
            (1..target.len()).all(|place| !target[..place].contains(&target[place]));
        let is_general: bool = are_distinct && puzzle.priced_places.is_none();
        let naming: &[u8] = if is_general && is_backward { usual_goal } else { target };
        Ok(Self {
            puzzle,
            target,
            orbits,
            steps,
            is_reused: is_general || target == usual_goal,
            naming,
        })
    }

    /// The item that lies in a place of the target.
    fn item_at(&self, place: usize) -> Item {
        let (orbit, piece) = (self.orbits.of_place[place].0, self.target[place]);
        let places = self.orbits.places[orbit].iter().rev();
        let homes =
            places.fold(0, |set, &it| set << 1 | u64::from(self.target[usize::from(it)] == piece));
        Item { orbit, homes, piece }
    }

    /// The items in some places, each once, apart from those that fill an orbit and so never move.
    fn items_at(&self, places: impl Iterator<Item = usize>) -> Vec<Item> {
        let mut items: Vec<Item> = Vec::new();
        for item in places.map(|place| self.item_at(place)) {
            let can_move = item.homes.count_ones() as usize != self.orbits.places[item.orbit].len();
            items.extend((can_move && !items.contains(&item)).then_some(item));
        }
        items
    }

    fn ranking(&self, sorted: &[Item]) -> Ranking {
        Ranking::new(
            &self.orbits,
            sorted.iter().map(|it| (it.orbit, it.homes.count_ones() as usize)),
        )
    }

    /// The patterns of those pieces. A search from the start takes the pieces that lie where they do in the usual
    /// goal, if that lets all problems share a table.
    pub(super) fn named(&self, patterns: &[Vec<u8>]) -> Vec<Vec<Item>> {
        let pattern = |pieces: &Vec<u8>| {
            let places = (0..self.naming.len()).filter(|&it| pieces.contains(&self.naming[it]));
            let mut items: Vec<Item> = self.items_at(places);
            items.sort_unstable();
            items
        };
        patterns.iter().map(pattern).collect()
    }

    /// Patterns that build within seconds, and together have as many pieces as they can. Each begins where the one
    /// before it ends. A ring needs only the first.
    pub(super) fn choose(&self, is_ring: bool) -> Vec<Vec<Item>> {
        let is_needed = |&place: &usize| {
            !self.puzzle.redundant_places.contains(&place)
                || self.item_at(place).homes.count_ones() > 1
        };
        let mut items: Vec<Item> = self.items_at((0..self.target.len()).filter(is_needed));
        let usual: usize = USUAL_ENTRIES.min(USUAL_WORK / self.steps.len().max(1));
        let most: usize = if self.is_reused { usual } else { PASSING_ENTRIES };
        items.retain(|item| self.ranking(&[*item]).ranks <= most);
        let (mut patterns, mut covered): (Vec<Vec<Item>>, usize) = (Vec::new(), 0);
        while covered < items.len() && patterns.len() < if is_ring { 1 } else { USUAL_TABLES } {
            // The last pattern is filled up with the items before it.
            let (before, after) = items.split_at(covered);
            let mut pattern: Vec<Item> = Vec::new();
            for &item in after.iter().chain(before.iter().rev()) {
                let mut larger: Vec<Item> = [&pattern[..], &[item]].concat();
                larger.sort_unstable();
                if self.ranking(&larger).ranks > most {
                    break;
                }
                pattern = larger;
            }
            covered += pattern.len();
            patterns.push(pattern);
        }
        patterns
    }

    /// The abstraction that knows only where some items lie.
    pub(super) fn pattern(&'a self, items: &'a [Item]) -> Result<Pattern<'a>, String> {
        let ranking: Ranking = self.ranking(items);
        if ranking.ranks > MOST_ENTRIES {
            return Err("a pattern's table may take up to 2 GiB; name fewer pieces".to_owned());
        }
        // For each move and item, the bit that each bit of its orbit goes to.
        let carried = |step: &Step, item: &Item| -> [u64; MOST_PLACES] {
            let places: &[u8] = &self.orbits.places[item.orbit];
            let bit =
                |place: &u8| 1 << self.orbits.of_place[usize::from(step.to[usize::from(*place)])].1;
            std::array::from_fn(|index| places.get(index).map_or(0, bit))
        };
        let carried = self
            .steps
            .iter()
            .map(|step| items.iter().map(|it| carried(step, it)).collect())
            .collect();
        let is_other = |place: &usize| !items.contains(&self.item_at(*place));
        let others = (0..self.target.len()).filter(is_other).map(|place| self.target[place]);
        Ok(Pattern {
            layout: self,
            items,
            ranking,
            carried,
            least_other: others.min().unwrap_or(1),
        })
    }
}

/// Some items of a puzzle, as an abstraction.
pub(super) struct Pattern<'a> {
    layout: &'a Layout<'a>,
    items: &'a [Item],
    pub(super) ranking: Ranking,
    carried: Vec<Vec<[u64; MOST_PLACES]>>,
    /// The least price of the pieces that it does not know.
    least_other: u8,
}

impl Pattern<'_> {
    /// The least that the piece in a place can cost, given where the items lie.
    fn price(&self, place: u8, sets: &[u64]) -> u8 {
        let (orbit, bit) = self.layout.orbits.of_place[usize::from(place)];
        let lies_there = |(item, set): &(&Item, &u64)| item.orbit == orbit && *set >> bit & 1 == 1;
        self.items
            .iter()
            .zip(sets)
            .find(lies_there)
            .map_or(self.least_other, |(item, _)| item.piece)
    }
}

impl Abstraction for Pattern<'_> {
    fn name(&self) -> &str {
        self.layout.puzzle.name
    }

    fn identity(&self) -> String {
        let steps: Vec<_> = self.layout.steps.iter().map(|it| (&it.to, it.priced_place)).collect();
        let homes: Vec<(usize, u64)> = self.items.iter().map(|it| (it.orbit, it.homes)).collect();
        let prices = self.items.iter().map(|it| it.piece).chain([self.least_other]);
        let prices: Vec<u8> =
            prices.filter(|_| self.layout.puzzle.priced_places.is_some()).collect();
        serde_json::json!({"ranking": 1, "steps": steps, "homes": homes, "prices": prices})
            .to_string()
    }

    fn states(&self) -> usize {
        self.ranking.ranks
    }

    fn goal(&self) -> usize {
        self.ranking.rank(|index| self.items[index].homes)
    }

    #[inline(always)]
    fn visit_parents(&self, state: usize, mut visit: impl FnMut(usize, u8)) {
        let mut sets: SmallVec<[u64; 16]> = smallvec![0; self.items.len()];
        let sets: &mut [u64] = &mut sets;
        self.ranking.unrank(state, sets);
        for (step, carried) in self.layout.steps.iter().zip(&self.carried) {
            let parent: usize = self.ranking.rank(
                #[inline(always)]
                |index| {
                    members(sets[index]).fold(0, |set, bit| set | carried[index][bit % MOST_PLACES])
                },
            );
            visit(parent, step.priced_place.map_or(1, |place| self.price(place, sets)));
        }
    }

    fn is_reused(&self) -> bool {
        self.layout.is_reused
    }
}
