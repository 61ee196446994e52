//! Additive pattern databases for the Towers of Hanoi.

use std::sync::Arc;

use puzzle_core::{Cost, Heuristic, Quality};
use puzzle_heuristics::Tables;
use puzzle_heuristics::pdb::{Abstraction, Distances};

use super::towers::{Disks, Lift, MAX_DISKS, Towers};

/// The most entries of a table that is chosen for the user: if it is stored, and if it serves one problem.
const USUAL_ENTRIES: usize = 1 << 26;
const PASSING_ENTRIES: usize = 1 << 18;
/// The most entries of a table that the user names.
const MOST_ENTRIES: usize = 1 << 31;
/// A rank is put together from those of so many disks at a time.
const CHUNK: usize = 3;

/// The towers with only some of the disks. A state's number has a digit for each disk, which is its peg from 0.
struct SmallerTowers {
    pegs: usize,
    /// The digits of the goal.
    goal: Vec<usize>,
    /// What a digit of each disk is worth, and last the number of states.
    weights: Vec<usize>,
    /// The state of each number of [`CHUNK`] times two digits.
    chunks: Vec<u64>,
}

impl SmallerTowers {
    fn new(pegs: usize, goal: Vec<usize>) -> Self {
        let weights: Vec<usize> = (0..=goal.len() as u32).map(|disk| pegs.pow(disk)).collect();
        let state = |number: usize| {
            Disks::on((0..2 * CHUNK as u32).map(|it| (number / pegs.pow(it) % pegs) as u8 + 1)).0
        };
        Self { chunks: (0..pegs.pow(2 * CHUNK as u32)).map(state).collect(), pegs, goal, weights }
    }
}

impl Abstraction for SmallerTowers {
    fn name(&self) -> &str {
        "hanoi"
    }

    fn identity(&self) -> String {
        serde_json::json!({"ranking": 1, "pegs": self.pegs, "goal": self.goal}).to_string()
    }

    fn states(&self) -> usize {
        self.weights[self.goal.len()]
    }

    fn goal(&self) -> usize {
        self.goal.iter().zip(&self.weights).map(|(digit, weight)| digit * weight).sum()
    }

    #[inline(always)]
    fn visit_parents(&self, state: usize, mut visit: impl FnMut(usize, u8)) {
        let (mut rest, mut bits, radix): (u32, u64, u32) =
            (state as u32, 0, self.chunks.len() as u32);
        for first in (0..self.goal.len()).step_by(2 * CHUNK) {
            bits |= self.chunks[(rest % radix) as usize] << (3 * first);
            rest /= radix;
        }
        Disks(bits & !(u64::MAX << (3 * self.goal.len()))).visit_moves(
            self.pegs as u8,
            #[inline(always)]
            |Lift { disk, from, to }| {
                let weight: usize = self.weights[usize::from(disk)];
                visit(state + usize::from(to) * weight - usize::from(from) * weight, 1)
            },
        );
    }

    /// A tower's table serves any group of as many disks, on any peg.
    fn is_reused(&self) -> bool {
        self.goal.iter().all(|&digit| digit == 0)
    }
}

/// Some of the disks, with their table.
struct Group {
    /// For each [`CHUNK`] of the disks and each way that they lie, their part of the rank.
    parts: Vec<[u32; 1 << (3 * CHUNK)]>,
    distances: Arc<Distances>,
}

impl Group {
    /// The group of some disks, in rising order.
    fn new(pegs: usize, disks: &[usize], target: &[u8], tables: &Tables) -> Result<Self, String> {
        if pegs.checked_pow(disks.len() as u32).is_none_or(|it| it > MOST_ENTRIES) {
            return Err("a pattern's table may take up to 2 GiB; name fewer disks".to_owned());
        }
        // The pegs are numbered as the target uses them, so that targets that differ only in their names share a table.
        let mut order: Vec<u8> = Vec::new();
        for peg in disks.iter().rev().map(|&disk| target[disk]).chain(1..=pegs as u8) {
            order.extend((!order.contains(&peg)).then_some(peg));
        }
        let digit = |peg: u8| order.iter().position(|&it| it == peg).unwrap_or(0);
        let towers =
            SmallerTowers::new(pegs, disks.iter().map(|&disk| digit(target[disk])).collect());
        let part = |chunk: usize, bits: usize| -> u32 {
            let within =
                disks.iter().zip(&towers.weights).filter(|(disk, _)| *disk / CHUNK == chunk);
            within
                .map(|(disk, weight)| digit((bits >> (3 * (disk % CHUNK)) & 7) as u8) * weight)
                .sum::<usize>() as u32
        };
        let parts = (0..target.len().div_ceil(CHUNK))
            .map(|chunk| std::array::from_fn(|bits| part(chunk, bits)))
            .collect();
        Ok(Self { parts, distances: tables.distances(&towers).map_err(|why| why.to_string())? })
    }

    #[inline(always)]
    fn distance(&self, Disks(bits): Disks) -> Cost {
        let part = |(chunk, parts): (usize, &[u32; 1 << (3 * CHUNK)])| {
            parts[(bits >> (3 * CHUNK * chunk)) as usize % parts.len()]
        };
        self.distances.get(self.parts.iter().enumerate().map(part).sum::<u32>() as usize)
    }
}

/// **Additive pattern databases** for the towers (Felner, Korf and Hanan 2004). A move is of one disk, so the moves
/// that disjoint groups of disks need by themselves add up. This is the largest sum over some partitions, and is consistent.
pub struct AdditiveDatabase(Vec<Vec<Group>>);

impl AdditiveDatabase {
    /// For the one partition that is named, whose disks count from 1, or else for some that build within seconds.
    pub(super) fn new(
        pegs: usize,
        named: Option<Vec<Vec<u16>>>,
        target: Disks,
        tables: &Tables,
    ) -> Result<Self, String> {
        let target: Vec<u8> = target.pegs().collect();
        let partitions: Vec<Vec<Vec<usize>>> = match named {
            Some(groups) => vec![checked(groups, target.len())?],
            None => usual_partitions(pegs, &target),
        };
        let open = |partition: &Vec<Vec<usize>>| {
            partition.iter().map(|it| Group::new(pegs, it, &target, tables)).collect()
        };
        partitions.iter().map(open).collect::<Result<_, _>>().map(Self)
    }
}

/// The groups with their disks counted from 0, if no disk is in two.
fn checked(groups: Vec<Vec<u16>>, disks: usize) -> Result<Vec<Vec<usize>>, String> {
    let mut is_taken: [bool; MAX_DISKS + 1] = [false; _];
    for disk in groups.iter().flatten().map(|&it| usize::from(it)) {
        if !(1..=disks).contains(&disk) {
            return Err(format!("`pieces` has {disk}, and the disks are 1 to {disks}"));
        } else if std::mem::replace(&mut is_taken[disk], true) {
            return Err(format!(
                "`pieces` has disk {disk} twice, and its moves must count only once"
            ));
        }
    }
    let group =
        |group: &Vec<u16>| (0..disks).filter(|&it| group.contains(&(it as u16 + 1))).collect();
    Ok(groups.iter().map(group).collect())
}

/// Groups that are as large as can be built within seconds, from the largest disk down, and from the smallest up.
fn usual_partitions(pegs: usize, target: &[u8]) -> Vec<Vec<Vec<usize>>> {
    let is_tower: bool = target.iter().all(|&peg| peg == target[0]);
    let size = if is_tower { USUAL_ENTRIES } else { PASSING_ENTRIES }.ilog(pegs) as usize;
    let disks: Vec<usize> = (0..target.len()).collect();
    let mut partitions: Vec<Vec<Vec<usize>>> =
        vec![disks.rchunks(size).map(<[usize]>::to_vec).collect()];
    if !disks.len().is_multiple_of(size) && disks.len() > size {
        partitions.push(disks.chunks(size).map(<[usize]>::to_vec).collect());
    }
    partitions
}

impl Heuristic<Towers> for AdditiveDatabase {
    type Memo = ();

    fn quality(&self) -> Quality {
        Quality::Consistent
    }

    #[inline]
    fn evaluate(&self, &at: &Disks) -> (Cost, ()) {
        let sum = |groups: &Vec<Group>| groups.iter().map(|group| group.distance(at)).sum();
        (self.0.iter().map(sum).max().unwrap_or(0), ())
    }
}
