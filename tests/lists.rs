//! The toolkit's queues and sets, against the standard library's.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::hash::{Hash, Hasher};

use puzzle_core::machine::equal_bytes;
use puzzle_core::{Cost, Shuffler};
use puzzle_search::toolkit::{ClosedSet, CostCounts, NodeId, PriorityQueue, Queue, Reached};

/// A way to draw a key, given the priority of the last item that was popped.
type Draw = fn(&mut Shuffler, Cost) -> (Cost, Cost);

const KEYS: [Draw; 8] = [
    // As on tiles, and as on a map.
    |draw, last| (last + 2 * draw.below(2) as Cost, draw.below(30) as Cost),
    |draw, last| {
        (last + (draw.below(3) * draw.below(1 << 22)) as Cost, draw.below(1 << 30) as Cost)
    },
    // A few keys at a time, which keep changing, so that stacks are emptied and their blocks reused.
    |draw, last| (last + draw.below(4) as Cost - 1, draw.below(2) as Cost),
    // A thousand keys, which items share.
    |draw, _| (draw.below(60) as Cost, draw.below(20) as Cost),
    // Keys that mostly fall.
    |draw, last| (last.wrapping_sub(700).wrapping_add(draw.below(1000) as Cost), 0),
    // Many items with one key, among others that are all different.
    |draw, _| if draw.below(2) == 0 { (5000, 5) } else { (draw.below(10_000) as Cost, 5) },
    // The ends of the range, and every order of magnitude.
    |draw, _| [0, 1].map(|_| [0, Cost::MAX][draw.below(2)] ^ draw.below(200) as Cost).into(),
    |draw, _| [0, 1].map(|_| (draw.below(1 << 16) as Cost) << draw.below(48)).into(),
];

/// An item is `N` copies of its serial number. The larger it is, the fewer of them share a block.
fn holds_every_queue_to_its_order<const N: usize>(seed: u64, steps: usize) {
    for (kind, draw) in KEYS.into_iter().enumerate() {
        for queue in [Queue::Bucket, Queue::Binary, Queue::Pairing] {
            let (mut shuffler, mut last) = (Shuffler::new(seed), 1 << 40);
            let (mut queue, mut truth) = (PriorityQueue::new(queue), BTreeMap::new());
            for serial in 0..steps {
                // The queue grows for a while, and then runs empty, twice over.
                if shuffler.below(100) < [70, 25][4 * serial / steps % 2] {
                    let key = draw(&mut shuffler, last);
                    queue.push(key, [serial; N]);
                    truth.insert((key, Reverse(serial)), [serial; N]);
                } else {
                    let first = truth.pop_first();
                    assert_eq!(queue.pop(), first.map(|it| it.1), "keys {kind}");
                    last = first.map_or(last, |(((priority, _), _), _)| priority);
                }
                let first = truth.first_key_value();
                assert_eq!(queue.first_key(), first.map(|((key, _), _)| *key), "keys {kind}");
                assert_eq!((queue.peek(), queue.len()), (first.map(|it| it.1), truth.len()));
                let before = serial % 40;
                if let Some(item) = queue.upcoming(before) {
                    assert_eq!(Some(item), truth.values().nth(before), "keys {kind}");
                }
            }
        }
    }
}

#[test]
fn every_queue_gives_the_least_key_and_then_the_newest_item() {
    holds_every_queue_to_its_order::<1>(0, 16_000);
    (0..20).for_each(|seed| holds_every_queue_to_its_order::<40>(seed, 3000));
}

#[test]
fn cost_counts_know_the_least_of_small_and_large_costs() {
    let mut shuffler = Shuffler::new(1);
    for range in [50, 8000, 1 << 30] {
        let (mut counts, mut truth) = (CostCounts::default(), Vec::new());
        for _ in 0..5000 {
            if truth.is_empty() || shuffler.below(2) == 0 {
                truth.push((range - 1 - shuffler.below(40) * (range / 40)) as Cost);
                counts.insert(truth[truth.len() - 1]);
            } else {
                counts.remove(truth.swap_remove(shuffler.below(truth.len())));
            }
            assert_eq!(counts.least(), truth.iter().copied().min().unwrap_or(Cost::MAX));
        }
    }
}

/// A number whose hash it shares with those of the same quotient.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Colliding(usize, usize);

impl Hash for Colliding {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.0 / self.1).hash(hasher);
    }
}

#[test]
fn a_closed_set_keeps_the_cheapest_path_to_each_state_however_poor_their_hash() {
    for (states, sharing) in [(60_000, 1), (9000, 40), (300, 300)] {
        let (mut set, mut truth, mut shuffler) =
            (ClosedSet::new(), HashMap::new(), Shuffler::new(2));
        for _ in 0..2 * states {
            let (number, cost) = (shuffler.below(states), shuffler.below(9) as Cost);
            let (state, next) = (Colliding(number, sharing), NodeId::from_index(truth.len()));
            assert_eq!(set.find(&state), truth.get(&number).map(|&(id, _)| id));
            let (id, known) = truth.entry(number).or_insert((next.unwrap(), Cost::MAX));
            let expected = match *known {
                Cost::MAX => Reached::First(*id),
                known if cost < known => Reached::Cheaper(*id),
                _ => Reached::NoCheaper,
            };
            *known = cost.min(*known);
            assert_eq!((set.reach(state, cost, NodeId::NONE), set.cost(*id)), (expected, *known));
        }
    }
}

#[test]
fn equal_bytes_are_found_whatever_their_neighbours() {
    let mut shuffler = Shuffler::new(3);
    let mut byte = || [0, 1, 0x7f, 0x80, 0x81, 0xff][shuffler.below(6)];
    for _ in 0..2000 {
        let (bytes, wanted): ([u8; 16], u8) = (std::array::from_fn(|_| byte()), byte());
        let expected = bytes.iter().rfold(0, |bits, &it| bits << 1 | u16::from(it == wanted));
        assert_eq!(equal_bytes(&bytes, wanted), expected, "{bytes:?}");
    }
}
