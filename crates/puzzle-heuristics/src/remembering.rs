//! Incremental updates for a heuristic whose type, and so whose memo's size, is known only at run time.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use puzzle_core::tiles::{Packed, TileRun, TileRuns};
use puzzle_core::{Cost, Heuristic, Quality};
use smallvec::{SmallVec, smallvec};

use crate::AnyHeuristic;

/// What a node holds: the memo itself if it fits, and else its serial number in the [`MemoCache`].
type NodeMemo = [u8; 160];
/// A memo that does not fit in a node.
type LargeMemo = SmallVec<[u8; 1024]>;

/// An [`AnyHeuristic`] that is updated incrementally. Each node holds a memo of up to 160 bytes. A
/// larger memo is kept in a cache, and is computed again if it has been evicted.
pub struct Remembering {
    heuristic: AnyHeuristic,
    cache: Option<MemoCache>,
    /// Whether `prepare` is passed on: the heuristic prefetches, and its memo fits in a node.
    prepares: bool,
}

/// The latest of the memos that are too large for a node. Searches mostly expand a node soon after
/// they generate it, so few find their memo gone. The children of those are evaluated afresh.
struct MemoCache {
    next_serial: AtomicU64,
    slots: Vec<Mutex<(u64, Vec<u8>)>>,
}

impl MemoCache {
    const SLOTS: usize = 1 << 13;

    fn new() -> Self {
        let slots = std::iter::repeat_with(Mutex::default).take(Self::SLOTS).collect();
        Self { next_serial: AtomicU64::new(1), slots }
    }

    fn slot(&self, serial: u64) -> MutexGuard<'_, (u64, Vec<u8>)> {
        self.slots[serial as usize % Self::SLOTS].lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn store(&self, memo: &[u8], node: &mut NodeMemo) {
        let serial: u64 = self.next_serial.fetch_add(1, Ordering::Relaxed);
        let (owner, bytes) = &mut *self.slot(serial);
        *owner = serial;
        memo.clone_into(bytes);
        node[..8].copy_from_slice(&serial.to_ne_bytes());
    }

    fn load(&self, node: &NodeMemo) -> Option<LargeMemo> {
        let serial: u64 = bytemuck::pod_read_unaligned(&node[..8]);
        let (owner, bytes) = &*self.slot(serial);
        (*owner == serial).then(|| LargeMemo::from_slice(bytes))
    }
}

impl Remembering {
    /// Wraps `heuristic`, so that a search keeps its memo in each node.
    pub fn new(heuristic: &AnyHeuristic) -> Self {
        let is_large: bool = heuristic.0.memo_bytes() > size_of::<NodeMemo>();
        Self {
            heuristic: heuristic.clone(),
            cache: is_large.then(MemoCache::new),
            prepares: !is_large && heuristic.0.prefetches(),
        }
    }

    /// Turns a parent's node memo into that of `child`, and returns the child's estimate.
    #[inline(always)]
    fn update_node<P: Packed>(&self, node: &mut NodeMemo, run: TileRun, child: &P) -> Cost {
        match &self.cache {
            None => self.follow(node, run, child),
            Some(cache) => self.follow_large(cache, node, run, child),
        }
    }

    /// Updates the parent's memo for the run that led to `child`.
    #[inline(always)]
    fn follow<P: Packed>(&self, memo: &mut [u8], run: TileRun, child: &P) -> Cost {
        if run.is_single() {
            self.heuristic.0.update(memo, run.last_slide(), child.as_any())
        } else {
            self.follow_each_slide(memo, run, child)
        }
    }

    /// Rebuilds the parent's state, and updates its memo a slide at a time.
    fn follow_each_slide<P: Packed>(&self, memo: &mut [u8], run: TileRun, child: &P) -> Cost {
        let mut state: P = child.clone();
        run.opposite(child).play(&mut state, |_, _| {});
        let mut estimate: Cost = 0;
        run.play(&mut state, |slide, after| {
            estimate = self.heuristic.0.update(memo, slide, after.as_any())
        });
        estimate
    }

    fn evaluate_into<P: Packed>(&self, node: &mut NodeMemo, at: &P) -> Cost {
        let Some(cache) = &self.cache else { return self.heuristic.0.evaluate(at.as_any(), node) };
        let mut memo: LargeMemo = smallvec![0; self.heuristic.0.memo_bytes()];
        let estimate: Cost = self.heuristic.0.evaluate(at.as_any(), &mut memo);
        cache.store(&memo, node);
        estimate
    }

    #[inline(never)]
    fn follow_large<P: Packed>(
        &self,
        cache: &MemoCache,
        node: &mut NodeMemo,
        run: TileRun,
        child: &P,
    ) -> Cost {
        let Some(mut memo) = cache.load(node) else { return self.evaluate_into(node, child) };
        let estimate: Cost = self.follow(&mut memo, run, child);
        cache.store(&memo, node);
        estimate
    }
}

impl<P: Packed> Heuristic<TileRuns<P>> for Remembering {
    type Memo = NodeMemo;

    fn quality(&self) -> Quality {
        self.heuristic.quality()
    }

    fn evaluate(&self, at: &P) -> (Cost, NodeMemo) {
        let mut node: NodeMemo = [0; _];
        (self.evaluate_into(&mut node, at), node)
    }

    fn is_batched(&self) -> bool {
        self.heuristic.0.is_batched()
    }

    fn estimate_all(&self, states: &[&P]) -> Vec<Cost> {
        Heuristic::<TileRuns<P>>::estimate_all(&self.heuristic, states)
    }

    fn moves_to_go(&self, at: &P) -> Option<Cost> {
        self.heuristic.0.moves_to_go(at.as_any())
    }

    /// A run of several tiles is not prepared, since each slide needs the finished memo of the last.
    #[inline(always)]
    fn prepare(&self, node: &mut NodeMemo, run: TileRun, child: &P) {
        if self.prepares && run.is_single() {
            self.heuristic.0.prepare(node, run.last_slide(), child.as_any());
        }
    }

    #[inline(always)]
    fn finish(&self, node: &mut NodeMemo, run: TileRun, child: &P) -> Cost {
        if self.prepares && run.is_single() {
            self.heuristic.0.finish(node, run.last_slide(), child.as_any())
        } else {
            self.update_node(node, run, child)
        }
    }

    /// One call through the pointer, where `prepare` and `finish` would make two.
    #[inline(always)]
    fn update(&self, parent: &NodeMemo, run: TileRun, child: &P) -> (Cost, NodeMemo) {
        let mut node: NodeMemo = *parent;
        (self.update_node(&mut node, run, child), node)
    }
}
