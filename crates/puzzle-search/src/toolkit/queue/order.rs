//! The order of items whose keys are equal.

use std::collections::VecDeque;

/// Which of the items with equal keys comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// Last in, first out.
    #[default]
    Newest,
    /// First in, first out.
    Oldest,
    /// A pseudorandom order, which is the same in every run.
    Random,
}

impl Order {
    /// A number for the item that is pushed as number `serial`. The greatest comes first.
    #[inline(always)]
    pub(crate) fn precedence(self, serial: u64) -> u64 {
        match self {
            Order::Newest => serial,
            Order::Oldest => !serial,
            Order::Random => {
                // Two rounds of multiplying and folding scatter consecutive numbers.
                let round = |it: u64| (it ^ it >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                round(round(round(serial)))
            }
        }
    }

    /// Puts an item with that precedence in its place in a list whose last item comes first.
    #[inline]
    pub(crate) fn insert<T>(self, list: &mut VecDeque<T>, item: T, precedence: u64) {
        if self == Order::Oldest {
            return list.push_front(item);
        }
        list.push_back(item);
        if self == Order::Random {
            let place: u64 = ((precedence >> 32) * list.len() as u64) >> 32;
            list.swap(place as usize, list.len() - 1);
        }
    }
}
