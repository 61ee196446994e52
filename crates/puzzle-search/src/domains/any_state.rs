//! A state of any family, and a move or a trail of any family.
#![allow(unsafe_code, reason = "to keep a value of any small type in place")]

use std::any::TypeId;
use std::cell::UnsafeCell;
use std::hash::{Hash, Hasher};
use std::mem::MaybeUninit;
use std::sync::Arc;

use ahash::RandomState;
use bytemuck::Pod;

const HASHER: RandomState = RandomState::with_seeds(9, 10, 11, 12);

/// A move or a trail, as its bytes.
pub(crate) type Word = [u8; 8];

#[inline(always)]
pub(super) fn to_word<T: Pod>(value: T) -> Word {
    const { assert!(size_of::<T>() <= 8, "a family's move and trail have at most eight bytes") };
    let mut word: Word = [0; 8];
    word[..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(&value));
    word
}

#[inline(always)]
pub(super) fn from_word<T: Pod>(word: Word) -> T {
    bytemuck::pod_read_unaligned(&word[..size_of::<T>()])
}

/// What a family's state can do.
pub(crate) trait Value: Clone + Eq + Hash + Send + Sync + 'static {}

impl<S: Clone + Eq + Hash + Send + Sync + 'static> Value for S {}

type Room = [u64; 7];

/// A state with its type hidden. One of up to 56 bytes is kept in place, so a search allocates nothing
/// for it. A larger one is [`Shared`], and so is one that knows the path to it.
#[repr(C, align(16))]
pub(crate) struct AnyState {
    /// A value of the type that `kind` names. The cell lets that value have cells of its own.
    room: UnsafeCell<MaybeUninit<Room>>,
    kind: &'static Kind,
}

// SAFETY: the room holds a value that is `Sync`, and a shared `AnyState` gives only shared access to it.
unsafe impl Sync for AnyState {}

/// The type of what an [`AnyState`] holds, and that type's methods.
struct Kind {
    held: TypeId,
    clone: fn(&AnyState) -> AnyState,
    equals: fn(&AnyState, &AnyState) -> bool,
    hash: fn(&AnyState) -> u64,
    drop: Option<unsafe fn(*mut MaybeUninit<Room>)>,
}

/// A state on the heap, with the one before it on its path if it knows that. No comparison sees the path.
struct Shared<S> {
    state: S,
    parent: Option<Arc<Shared<S>>>,
}

const fn fits<T>() -> bool {
    size_of::<T>() <= size_of::<Room>() && align_of::<T>() <= align_of::<AnyState>()
}

impl AnyState {
    #[inline(always)]
    pub(super) fn new<S: Value>(state: S) -> Self {
        match fits::<S>() {
            true => Self::holding::<S, S>(state),
            false => Self::holding::<S, _>(Arc::new(Shared { state, parent: None })),
        }
    }

    /// The state that follows this one on a path, and knows that path.
    pub(super) fn followed_by<S: Value>(&self, state: S) -> Self {
        let root = || Arc::new(Shared { state: self.get::<S>().clone(), parent: None });
        let parent: Arc<Shared<S>> = self.held().cloned().unwrap_or_else(root);
        Self::holding::<S, _>(Arc::new(Shared { state, parent: Some(parent) }))
    }

    /// What such a state takes on the heap, apart from what it owns itself.
    pub(super) fn heap_bytes<S>(knows_path: bool) -> usize {
        if knows_path || !fits::<S>() { size_of::<Shared<S>>() + 32 } else { 0 }
    }

    /// The state itself, for its own family.
    #[inline(always)]
    pub(crate) fn get<S: 'static>(&self) -> &S {
        let shared = || self.held::<Arc<Shared<S>>>().map(|it| &it.state);
        self.held().or_else(shared).expect("a state of the same family")
    }

    /// Whether `state` is this one, or is on the path to it.
    pub(super) fn has_passed<S: Value>(&self, state: &S) -> bool {
        let before = self.held::<Arc<Shared<S>>>().and_then(|it| it.parent.as_deref());
        self.get::<S>() == state
            || std::iter::successors(before, |it| it.parent.as_deref()).any(|it| it.state == *state)
    }

    /// Puts `value`, which is a state `S` or a pointer to one, in the room.
    #[inline(always)]
    fn holding<S: Value, T: Clone + Send + Sync + 'static>(value: T) -> Self {
        assert!(fits::<T>());
        let kind: &Kind = const {
            &Kind {
                held: TypeId::of::<T>(),
                clone: |it| Self::holding::<S, T>(it.held::<T>().expect("its own kind").clone()),
                equals: |one, other| one.get::<S>() == other.get::<S>(),
                hash: |it| HASHER.hash_one(it.get::<S>()),
                drop: if std::mem::needs_drop::<T>() { Some(drop_as::<T>) } else { None },
            }
        };
        let this = Self { room: UnsafeCell::new(MaybeUninit::uninit()), kind };
        // SAFETY: the room begins the struct, and `fits` says that it is large and aligned enough.
        unsafe { this.room.get().cast::<T>().write(value) };
        this
    }

    /// What is in the room, if it has that type.
    #[inline(always)]
    fn held<T: 'static>(&self) -> Option<&T> {
        // SAFETY: only `holding` makes a state, and it puts a value of the kind's type in the room.
        (self.kind.held == TypeId::of::<T>()).then(|| unsafe { &*self.room.get().cast::<T>() })
    }
}

/// # Safety
/// The room must hold a `T`, which must not be used again.
unsafe fn drop_as<T>(room: *mut MaybeUninit<Room>) {
    // SAFETY: the caller promises that.
    unsafe { room.cast::<T>().drop_in_place() }
}

impl Drop for AnyState {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(drop) = self.kind.drop {
            // SAFETY: the function is for the type in the room, and the state ends here.
            unsafe { drop(self.room.get()) }
        }
    }
}

/// Frees a long path in a loop, where recursion would overflow the stack.
impl<S> Drop for Shared<S> {
    fn drop(&mut self) {
        let mut next: Option<Arc<Self>> = self.parent.take();
        while let Some(mut last) = next.and_then(Arc::into_inner) {
            next = last.parent.take();
        }
    }
}

impl Clone for AnyState {
    #[inline(always)]
    fn clone(&self) -> Self {
        (self.kind.clone)(self)
    }
}

impl Eq for AnyState {}

impl PartialEq for AnyState {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (self.kind.equals)(self, other)
    }
}

impl Hash for AnyState {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64((self.kind.hash)(self));
    }
}
