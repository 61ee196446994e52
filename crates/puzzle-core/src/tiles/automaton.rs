//! Move pruning: a finite automaton that refuses to complete a redundant sequence of moves.

use std::collections::VecDeque;
use std::sync::LazyLock;

use crate::Move;

/// Which moves a path does not try.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pruning {
    /// None.
    Nothing,
    /// The move straight back.
    #[default]
    Parent,
    /// Any move along the same axis as the last: for a metric where a run is one move.
    SameAxis,
    /// Any move that completes a sequence for which there is a shorter or earlier one with the
    /// same effect (Taylor and Korf 1993). One shortest path to each state survives, not all, so
    /// it is not for searches that discard states they have seen or that list every solution.
    Automaton,
}

impl Pruning {
    pub(super) fn automaton(self) -> &'static Automaton {
        static NOTHING: LazyLock<Automaton> = LazyLock::new(|| Automaton::new(""));
        static PARENT: LazyLock<Automaton> = LazyLock::new(|| Automaton::new("ud du lr rl"));
        static SAME_AXIS: LazyLock<Automaton> =
            LazyLock::new(|| Automaton::new("uu ud du dd ll lr rl rr"));
        static REDUNDANT: LazyLock<Automaton> = LazyLock::new(|| {
            Automaton::new(include_str!(concat!(env!("OUT_DIR"), "/redundant.txt")))
        });
        match self {
            Pruning::Nothing => &NOTHING,
            Pruning::Parent => &PARENT,
            Pruning::SameAxis => &SAME_AXIS,
            Pruning::Automaton => &REDUNDANT,
        }
    }
}

/// A state's number. It stands for the longest end of the path that begins a forbidden sequence.
///
/// Its top four bits are the moves that the state allows, so a search knows which children to
/// generate without waiting for a lookup.
pub(super) type StateId = u16;

const ALLOWED_SHIFT: u32 = 12;

/// A bit for each move that completes no forbidden sequence.
#[inline(always)]
pub(super) fn allowed(automaton_state: StateId) -> u8 {
    (automaton_state >> ALLOWED_SHIFT) as u8
}

/// The state after each move, for every [`StateId`]. Rows that no state has are never touched.
pub(super) type Transitions = [[StateId; 4]; 1 << StateId::BITS];

#[derive(Debug)]
pub(super) struct Automaton(pub(super) Box<Transitions>);

/// A state while the automaton is built. The start is at index 0.
#[derive(Clone, Copy)]
struct State {
    next: [u16; 4],
    allowed: u8,
}

impl Automaton {
    pub(super) const START: StateId = 0b1111 << ALLOWED_SHIFT;

    fn new(forbidden: &str) -> Self {
        let states: Vec<State> = Self::construct(forbidden);
        let mut taken: [StateId; 16] = [0; _];
        let number = |state: &State| -> StateId {
            let serial: &mut StateId = &mut taken[usize::from(state.allowed)];
            *serial += 1;
            assert!(*serial <= 1 << ALLOWED_SHIFT, "too many states to number");
            StateId::from(state.allowed) << ALLOWED_SHIFT | (*serial - 1)
        };
        let numbers: Vec<StateId> = states.iter().map(number).collect();
        let mut rows: Vec<[StateId; 4]> = vec![[0; 4]; 1 << StateId::BITS];
        for (state, &number) in states.iter().zip(&numbers) {
            rows[usize::from(number)] = state.next.map(|next| numbers[usize::from(next)]);
        }
        Self(rows.try_into().expect("a row for each number"))
    }

    /// Aho and Corasick's construction: a trie of the sequences, in which a missing edge leads
    /// where it would from the longest proper suffix.
    fn construct(forbidden: &str) -> Vec<State> {
        const FRESH: State = State { next: [0; 4], allowed: 0b1111 };
        let mut states: Vec<State> = vec![FRESH];
        for word in forbidden.split_whitespace() {
            let sequence: Vec<Move> = word.chars().filter_map(Move::from_letter).collect();
            let Some((&last, prefix)) = sequence.split_last() else { continue };
            let mut at: usize = 0;
            for &step in prefix {
                if states[at].next[step as usize] == 0 {
                    states[at].next[step as usize] = states.len().try_into().expect("few states");
                    states.push(FRESH);
                }
                at = usize::from(states[at].next[step as usize]);
            }
            states[at].allowed &= !(1 << last as u8);
        }

        let first_moves = states[0].next.into_iter().filter(|&next| next != 0);
        let mut queue: VecDeque<(u16, u16)> = first_moves.map(|at| (at, 0)).collect();
        while let Some((at, suffix)) = queue.pop_front() {
            let suffix: State = states[usize::from(suffix)];
            let state: &mut State = &mut states[usize::from(at)];
            state.allowed &= suffix.allowed;
            for (next, from_suffix) in state.next.iter_mut().zip(suffix.next) {
                match *next {
                    0 => *next = from_suffix,
                    child => queue.push_back((child, from_suffix)),
                }
            }
        }
        states
    }
}
