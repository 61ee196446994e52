//! The pancake puzzle: sort a stack by flipping some number of pancakes off its top.

mod flips;
mod gap;

use puzzle_core::Shuffler;
use puzzle_search::domains::{Aim, Family};
use puzzle_search::{About, Parameter, Parameters};

use crate::permutation::{PatternDatabase, Permutation, Puzzle};
use flips::Pricing;
pub use flips::{Flip, Flips, MAX_PANCAKES, PLATE, Stack};
pub use gap::Gap;

/// The size of a random stack, unless the user gives one.
const USUAL_SIZE: usize = 8;
/// How many random stacks a heuristic is tested on.
const SAMPLE: usize = 2000;

/// The family of the domain `pancake`: stacks of any size.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Pancakes {
    /// Whether a flip costs the size of the lowest pancake that it turns, and not 1.
    pub is_heavy: bool,
}

impl Pancakes {
    /// The heuristic `pdb`.
    pub(crate) fn database(
        &self,
        parameters: &Parameters<'_>,
        aim: &Aim<'_, Stack>,
    ) -> Result<PatternDatabase, String> {
        let size: u8 = aim.target.len() as u8;
        let flip = |lowest: u8| (0..=lowest).rev().chain(lowest + 1..size).collect();
        let flips: Vec<Permutation> = (1..size).map(flip).collect();
        let mut puzzle = Puzzle::new("pancake", &flips);
        puzzle.priced_places = self.is_heavy.then(|| (1..size).collect());
        let pancake = |number: u16| {
            let pancake = u8::try_from(number).ok().filter(|it| (1..=size).contains(it));
            pancake
                .ok_or_else(|| format!("`pieces` has {number}, and the pancakes are 1 to {size}"))
        };
        let pattern = |numbers: Vec<u16>| numbers.into_iter().map(pancake).collect();
        let patterns = parameters
            .lists("pieces")
            .map(|it| it.into_iter().map(pattern).collect())
            .transpose()?;
        PatternDatabase::new(&puzzle, patterns, aim, &sorted(size.into()))
    }
}

fn sorted(size: usize) -> Stack {
    (1..=size as u8).collect()
}

fn shuffled(size: usize, shuffler: &mut Shuffler) -> Stack {
    let mut stack: Stack = sorted(size);
    (1..size).rev().for_each(|last| stack.swap(last, shuffler.below(last + 1)));
    stack
}

fn check_size(size: usize) -> Result<(), String> {
    match size {
        1..=MAX_PANCAKES => Ok(()),
        _ => Err(format!("a stack has 1 to {MAX_PANCAKES} pancakes, not {size}")),
    }
}

impl Family for Pancakes {
    type State = Stack;
    type Domain = Flips;
    type Heuristic = Gap;

    fn domain(&self, start: &Stack) -> Flips {
        Flips {
            size: start.len(),
            pricing: if self.is_heavy { Pricing::Lowest } else { Pricing::Unit },
        }
    }

    /// Reads the pancakes' sizes from the top down. They may count from 1 or from 0.
    fn read(&self, text: &str) -> Result<Stack, String> {
        let words = text.split(|it: char| it.is_whitespace() || ",;[]()".contains(it));
        let number =
            |word: &str| word.parse().map_err(|_| format!("`{word}` is not the size of a pancake"));
        let sizes: Vec<usize> =
            words.filter(|it| !it.is_empty()).map(number).collect::<Result<_, _>>()?;
        check_size(sizes.len())?;
        let least: usize = if sizes.contains(&0) { 0 } else { 1 };
        match (least..least + sizes.len()).find(|size| !sizes.contains(size)) {
            Some(size) => Err(format!(
                "a stack has each size from {least} to {} once, and `{text}` lacks {size}",
                least + sizes.len() - 1
            )),
            None => Ok(sizes.iter().map(|size| (size + 1 - least) as u8).collect()),
        }
    }

    fn show(&self, stack: &Stack) -> String {
        stack.iter().map(u8::to_string).collect::<Vec<String>>().join(" ")
    }

    fn heuristics() -> Vec<About> {
        let ignore = Parameter::whole(
            "ignore",
            0,
            0..=MAX_PANCAKES,
            "the smallest pancakes, whose gaps do not count",
        );
        let k = Parameter::whole("k", 0, 0..=MAX_PANCAKES, "the K of the published GAP-K");
        vec![
            About::new("gap", "the neighbours in the stack that are not neighbours in the goal")
                .with(ignore)
                .with(k),
        ]
    }

    fn heuristic(
        &self,
        _: &str,
        parameters: &Parameters<'_>,
        aim: &Aim<'_, Stack>,
    ) -> Result<Gap, String> {
        let (ignored, k) = (parameters.whole("ignore"), parameters.whole("k"));
        let gap: Gap = match (ignored, k) {
            (_, 0) => Gap::ignoring(aim.target, ignored),
            (0, _) => Gap::gap_k(aim.target, k),
            _ => return Err("`gap` takes either `ignore` or `k`, not both".to_owned()),
        };
        Ok(match (self.is_heavy, aim.is_backward) {
            (false, _) => gap,
            (true, false) => gap.weighted(),
            (true, true) => {
                let counts = |upper: usize| match k {
                    0 => aim.target[upper..].iter().take(2).all(|&it| usize::from(it) > ignored),
                    _ => upper >= k || upper + 1 == aim.target.len(),
                };
                gap.weighted_from(aim.target, counts)
            }
        })
    }

    fn goal(&self, start: &Stack, text: Option<&str>) -> Result<Stack, String> {
        let goal: Stack = text.map_or(Ok(sorted(start.len())), |text| self.read(text))?;
        match goal.len() == start.len() {
            true => Ok(goal),
            false => {
                Err(format!("the stack has {} pancakes, and the goal {}", start.len(), goal.len()))
            }
        }
    }

    fn name_move(&self, flip: Flip, _: &Stack) -> String {
        flip.count.to_string()
    }

    fn has_unit_costs(&self) -> bool {
        !self.is_heavy
    }

    fn can_reach(&self, _: &Stack, _: &Stack) -> Option<bool> {
        Some(true)
    }

    fn usual_algorithm(&self) -> &'static str {
        "idastar"
    }

    fn draw(&self, size: Option<usize>, shuffler: &mut Shuffler) -> Result<[Stack; 2], String> {
        let size: usize = size.unwrap_or(USUAL_SIZE);
        check_size(size).map(|()| [shuffled(size, shuffler), sorted(size)])
    }

    fn sample(&self, goal: &Stack) -> Vec<Stack> {
        let mut shuffler = Shuffler::new(0);
        (0..SAMPLE).map(|_| shuffled(goal.len(), &mut shuffler)).collect()
    }
}
