//! A state of any family, and a move or a trail of any family.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use ahash::RandomState;
use bytemuck::Pod;

const HASHER: RandomState = RandomState::with_seeds(9, 10, 11, 12);

/// A move or a trail, as its bytes.
pub(crate) type Word = [u8; 8];

pub(super) fn to_word<T: Pod>(value: T) -> Word {
    const { assert!(size_of::<T>() <= 8, "a family's move and trail have at most eight bytes") };
    let mut word: Word = [0; 8];
    word[..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(&value));
    word
}

pub(super) fn from_word<T: Pod>(word: Word) -> T {
    bytemuck::pod_read_unaligned(&word[..size_of::<T>()])
}

trait Value: Any + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<S: Eq + Any + Send + Sync> Value for S {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

struct Held<S: ?Sized> {
    parent: Option<AnyState>,
    state: S,
}

/// A state behind a pointer. It may also know the path to it, which no comparison sees.
#[derive(Clone)]
pub(crate) struct AnyState {
    hash: u64,
    held: Arc<Held<dyn Value>>,
}

impl AnyState {
    /// What it takes on the heap, beside the state itself.
    pub(super) const OVERHEAD: usize = size_of::<Held<()>>() + 32;

    pub(super) fn new<S: Eq + Hash + Any + Send + Sync>(state: S) -> Self {
        Self::after(None, state)
    }

    pub(super) fn after<S: Eq + Hash + Any + Send + Sync>(parent: Option<Self>, state: S) -> Self {
        Self { hash: HASHER.hash_one(&state), held: Arc::new(Held { parent, state }) }
    }

    /// The state itself, for its own family.
    pub(crate) fn get<S: Any>(&self) -> &S {
        (&self.held.state as &dyn Any).downcast_ref().expect("a state of the same family")
    }

    /// Whether `state` is this one, or is on the path to it.
    pub(super) fn has_passed<S: Eq + Hash + Any>(&self, state: &S) -> bool {
        let hash: u64 = HASHER.hash_one(state);
        let mut path = std::iter::successors(Some(self), |at| at.held.parent.as_ref());
        path.any(|at| at.hash == hash && at.get::<S>() == state)
    }
}

/// Frees a long path in a loop, where recursion would overflow the stack.
impl Drop for AnyState {
    fn drop(&mut self) {
        let take = |at: &mut Self| {
            at.held
                .parent
                .as_ref()
                .map(drop)
                .and_then(|()| Arc::get_mut(&mut at.held)?.parent.take())
        };
        let mut next: Option<Self> = take(self);
        while let Some(mut at) = next {
            next = take(&mut at);
        }
    }
}

impl Eq for AnyState {}

impl PartialEq for AnyState {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash && Value::equals(&self.held.state, &other.held.state as &dyn Any)
    }
}

impl Hash for AnyState {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.hash);
    }
}
