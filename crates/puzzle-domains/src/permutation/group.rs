//! All that a puzzle's moves can do, as a stabilizer chain (Sims 1970, built as in Knuth 1991).
//!
//! It tells whether a goal can be reached, draws random states, and shows which pieces the others determine.
//! Repeating a move undoes it in the end, so it does not matter whether a move has an inverse.

use puzzle_core::Shuffler;

use super::moves::{Permutation, Pieces, identity, inverse, permuted};

/// With pieces that are alike, telling whether a goal can be reached takes a search. It gives up after so many steps.
const MOST_STEPS: usize = 200_000;

/// The permutations that leave the places before some place alone.
struct Level {
    generators: Vec<Permutation>,
    /// For each place whose piece they can bring here, one that does, with its inverse.
    bringing: Vec<Option<[Permutation; 2]>>,
}

/// It has a level for each place. Every permutation of the puzzle is one of each level's, one after another.
pub(super) struct Group(Vec<Level>);

impl Group {
    pub(super) fn new(places: usize, moves: &[Permutation]) -> Self {
        let level = |place: usize| {
            let bringing =
                |from: usize| (from == place).then(|| [identity(places), identity(places)]);
            Level { generators: Vec::new(), bringing: (0..places).map(bringing).collect() }
        };
        let mut this = Self((0..places).map(level).collect());
        moves.iter().for_each(|step| this.add(0, step.clone()));
        this
    }

    /// Whether a permutation that leaves the places before `first` alone is known already.
    fn contains(&self, first: usize, permutation: &[u8]) -> bool {
        let divide = |rest: Permutation, (place, level): (usize, &Level)| match rest[place] {
            from if usize::from(from) == place => Some(rest),
            from => {
                level.bringing[usize::from(from)].as_ref().map(|[_, back]| permuted(back, &rest))
            }
        };
        self.0.iter().enumerate().skip(first).try_fold(permutation.to_vec(), divide).is_some()
    }

    /// Adds a generator to the level of a place, and all that follows from it.
    fn add(&mut self, place: usize, generator: Permutation) {
        if self.contains(place, &generator) {
            return;
        }
        let known = self.0[place].bringing.iter().flatten();
        let mut waiting: Vec<Permutation> = known.map(|[it, _]| permuted(&generator, it)).collect();
        self.0[place].generators.push(generator);
        while let Some(product) = waiting.pop() {
            let level: &mut Level = &mut self.0[place];
            match &mut level.bringing[usize::from(product[place])] {
                Some([_, back]) => {
                    let leaves_it: Permutation = permuted(back, &product);
                    self.add(place + 1, leaves_it);
                }
                unknown => {
                    waiting.extend(level.generators.iter().map(|it| permuted(it, &product)));
                    *unknown = Some([product.clone(), inverse(&product)]);
                }
            }
        }
    }

    /// Whether the pieces in the places before this one settle which is here.
    pub(super) fn determines(&self, place: usize) -> bool {
        self.0[place].bringing.iter().flatten().count() == 1
    }

    /// Any state that can reach `goal`, each as likely as any other.
    pub(super) fn shuffled(&self, goal: &Pieces, shuffler: &mut Shuffler) -> Pieces {
        self.0.iter().fold(goal.clone(), |pieces, level| {
            let choices: Vec<&[Permutation; 2]> = level.bringing.iter().flatten().collect();
            permuted(&pieces, &choices[shuffler.below(choices.len())][0])
        })
    }

    /// Whether some moves lead from `start` to `goal`. It fills each place in turn with the goal's piece, in every way.
    pub(super) fn can_reach(&self, start: &Pieces, goal: &Pieces) -> Option<bool> {
        let mut waiting: Vec<(usize, Pieces)> = vec![(0, start.clone())];
        for _ in 0..MOST_STEPS {
            let Some((place, pieces)) = waiting.pop() else { return Some(false) };
            let Some(level) = self.0.get(place) else { return Some(true) };
            let fitting =
                level.bringing.iter().zip(&pieces).filter(|(_, piece)| **piece == goal[place]);
            waiting.extend(
                fitting
                    .filter_map(|(it, _)| Some((place + 1, permuted(&pieces, &it.as_ref()?[0])))),
            );
        }
        None
    }
}
