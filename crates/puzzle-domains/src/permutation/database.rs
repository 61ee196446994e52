//! Pattern databases for any puzzle whose moves permute its pieces.

use std::sync::Arc;

use puzzle_core::machine::with_wide_vectors;
use puzzle_core::{Cost, Domain, Heuristic, Quality};
use puzzle_heuristics::pdb::Distances;
use puzzle_search::domains::Aim;
use puzzle_search::{About, Parameter};

use super::patterns::{Item, Layout, Pattern, Puzzle};
use super::ranking::{MOST_PLACES, Ranking};

/// The most items that the patterns have together, and so the most pieces of one pattern.
const MOST_ITEMS: usize = 63;
/// A ring is looked up from at most so many of its tokens. More would save fewer nodes than they cost in time.
const MOST_VIEWS: usize = 16;

struct Lookup {
    /// The index of each of its items, or on a ring each token's place in the target.
    items: Vec<u8>,
    ranking: Ranking,
    distances: Arc<Distances>,
}

/// A **pattern database** (Culberson and Schaeffer 1998) holds the true cost of bringing a few of the pieces home, when
/// the others cannot be told apart. This heuristic is the largest entry of one or more, and is consistent.
///
/// It serves any domain whose state is a piece for each place: describe its moves as a [`Puzzle`].
pub struct PatternDatabase {
    lookups: Vec<Lookup>,
    /// For each place, its bit in its orbit, and the item of each piece that may lie there.
    places: Vec<(u64, [u8; 256])>,
    /// For a ring whose one table is looked up from several tokens, each token's place in the target.
    ring: Option<[u8; 256]>,
}

impl PatternDatabase {
    /// The entry of the heuristic `pdb`, with the parameter `pieces`.
    pub fn about() -> About {
        let summary: &str = "the pieces of each pattern [default: what builds within seconds]";
        About::new("pdb", "pattern databases: the true cost for a few of the pieces")
            .with(Parameter::lists("pieces", "2.3.4", summary))
    }

    /// Opens or builds the tables for an aim: those of the `patterns`, which are lists of pieces, or else some that
    /// build within seconds. `usual_goal` is the goal of most problems.
    pub fn new<S: AsRef<[u8]>>(
        puzzle: &Puzzle<'_>,
        patterns: Option<Vec<Vec<u8>>>,
        aim: &Aim<'_, S>,
        usual_goal: &[u8],
    ) -> Result<Self, String> {
        let layout = Layout::new(puzzle, aim.target.as_ref(), aim.is_backward, usual_goal)?;
        let is_ring: bool = puzzle.is_ring && patterns.is_none();
        let chosen: Vec<Vec<Item>> =
            patterns.map_or_else(|| layout.choose(is_ring), |it| layout.named(&it));
        let mut items: Vec<Item> = chosen.concat();
        items.sort_unstable();
        items.dedup();
        if items.len() > MOST_ITEMS {
            return Err(format!("the patterns may have up to {MOST_ITEMS} pieces in all"));
        }
        let index = |item: &Item| items.binary_search(item).expect("an item of a pattern") as u8;
        let mut homes: [u8; 256] = [0; 256];
        (0..=u8::MAX)
            .zip(aim.target.as_ref())
            .for_each(|(place, &piece)| homes[usize::from(piece)] = place);
        let home = |item: &Item| homes[usize::from(item.piece)];
        let lookup = |items: &Vec<Item>| -> Result<Lookup, String> {
            let pattern: Pattern<'_> = layout.pattern(items)?;
            let distances = aim.tables.distances(&pattern).map_err(|why| why.to_string())?;
            Ok(Lookup {
                items: items.iter().map(|it| if is_ring { home(it) } else { index(it) }).collect(),
                ranking: pattern.ranking,
                distances,
            })
        };
        let place = |&(orbit, bit): &(usize, usize)| {
            let mut of_piece: [u8; 256] = [MOST_ITEMS as u8; 256];
            for item in items.iter().filter(|it| it.orbit == orbit) {
                of_piece[usize::from(item.piece)] = index(item);
            }
            (1 << bit, of_piece)
        };
        Ok(Self {
            lookups: chosen.iter().map(lookup).collect::<Result<_, _>>()?,
            places: layout.orbits.of_place.iter().map(place).collect(),
            ring: is_ring.then_some(homes),
        })
    }

    /// It is compiled once, for all domains.
    #[inline(never)]
    fn look_up(&self, pieces: &[u8]) -> Cost {
        with_wide_vectors(
            #[inline(always)]
            || match &self.ring {
                Some(homes) => self.estimate_ring(pieces, homes),
                None => self.estimate(pieces),
            },
        )
    }

    #[inline(always)]
    fn estimate(&self, pieces: &[u8]) -> Cost {
        // The last set collects the pieces that are in no pattern.
        let mut sets: [u64; MOST_ITEMS + 1] = [0; _];
        for (&piece, (bit, item_of)) in pieces.iter().zip(&self.places) {
            sets[usize::from(item_of[usize::from(piece)]) % sets.len()] |= bit;
        }
        let mut largest: Cost = 0;
        for Lookup { items, ranking, distances } in &self.lookups {
            let rank: usize = ranking.rank(
                #[inline(always)]
                |index| sets[usize::from(items[index]) % sets.len()],
            );
            largest = largest.max(distances.get(rank));
        }
        largest
    }

    /// A ring looks the same from each of its tokens. So the table for the tokens after the first one also serves
    /// for those after any other, if their places are counted from that one's.
    #[inline(always)]
    fn estimate_ring(&self, tokens: &[u8], homes: &[u8; 256]) -> Cost {
        // Where the token of each home lies, twice round the ring.
        let (count, mut lies): (usize, [u8; 2 * MOST_PLACES]) = (tokens.len(), [0; _]);
        for (place, &token) in (0..=u8::MAX).zip(tokens) {
            let home: usize = homes[usize::from(token)].into();
            (lies[home % lies.len()], lies[(home + count) % lies.len()]) = (place, place);
        }
        let mut largest: Cost = 0;
        for Lookup { items, ranking, distances } in &self.lookups {
            for first in (0..count).step_by(count.div_ceil(MOST_VIEWS)) {
                let rank: usize = ranking.rank(
                    #[inline(always)]
                    |index| {
                        let place: usize =
                            lies[(first + usize::from(items[index])) % lies.len()].into();
                        let ahead: usize = place.wrapping_sub(lies[first].into());
                        self.places[ahead.min(ahead.wrapping_add(count))].0
                    },
                );
                largest = largest.max(distances.get(rank));
            }
        }
        largest
    }
}

impl<D: Domain<State: AsRef<[u8]>>> Heuristic<D> for PatternDatabase {
    type Memo = ();

    fn quality(&self) -> Quality {
        Quality::Consistent
    }

    #[inline]
    fn evaluate(&self, at: &D::State) -> (Cost, ()) {
        (self.look_up(at.as_ref()), ())
    }
}
