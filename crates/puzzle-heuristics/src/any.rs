//! One type for every tile heuristic, so that code grows with algorithms plus heuristics and not
//! with their product.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use bytemuck::Pod;
use puzzle_core::tiles::{AnyPacked, Packed, Packed64, Packed128, PackedWide};
use puzzle_core::tiles::{Slide, Slides, TileRun, TileRuns};
use puzzle_core::{Board, Cost, Heuristic, Quality};

/// A heuristic for [`Slides`] in every packed form, whose memo is plain bytes: a number, an array
/// of them, or a struct that derives [`Pod`].
///
/// Write `impl<P: Packed> Heuristic<Slides<P>> for Yours`, and this follows.
pub trait TileHeuristic:
    Heuristic<Slides<Packed64>, Memo: Pod>
    + Heuristic<Slides<Packed128>, Memo: Pod>
    + Heuristic<Slides<PackedWide>, Memo: Pod>
    + Send
    + 'static
{
}

impl<H> TileHeuristic for H where
    H: Heuristic<Slides<Packed64>, Memo: Pod>
        + Heuristic<Slides<Packed128>, Memo: Pod>
        + Heuristic<Slides<PackedWide>, Memo: Pod>
        + Send
        + 'static
{
}

/// A tile heuristic with its type erased and its memo as bytes. If the bytes are too few for
/// its memo, it keeps none.
pub(crate) trait Erased: Any + Send + Sync {
    fn quality(&self) -> Quality;
    fn slow_afresh(&self) -> bool;
    fn prefetches(&self) -> bool;
    fn is_batched(&self) -> bool;
    fn needs_solvable(&self) -> bool;
    fn build(&self, keep_going: &dyn Fn() -> bool) -> bool;
    fn memo_bytes(&self) -> usize;
    fn evaluate(&self, at: AnyPacked<'_>, memo: &mut [u8]) -> Cost;
    fn update(&self, memo: &mut [u8], slide: Slide, child: AnyPacked<'_>) -> Cost;
    /// `update` for the smallest boards and memos, with all of its arguments in registers.
    fn update_small(
        &self,
        mut memo: SmallMemo,
        slide: Slide,
        child: Packed64,
    ) -> (Cost, SmallMemo) {
        (self.update(bytemuck::bytes_of_mut(&mut memo), slide, child.as_any()), memo)
    }
    /// The first half of `update` if the heuristic `prefetches`. Otherwise it does nothing.
    fn prepare(&self, memo: &mut [u8], slide: Slide, child: AnyPacked<'_>);
    /// The rest of `update`, after `prepare`.
    fn finish(&self, memo: &mut [u8], slide: Slide, child: AnyPacked<'_>) -> Cost;
    /// The states are all in the same packed form.
    fn estimate_all(&self, states: &[AnyPacked<'_>]) -> Vec<Cost>;
    fn moves_to_go(&self, at: AnyPacked<'_>) -> Option<Cost>;
}

/// The bytes of a memo that is small enough for every node to have one.
type SmallMemo = u64;

struct Typed<H>(H);

/// Evaluates `$body` with `$state` bound to the state in an [`AnyPacked`], and `$P` to its type.
macro_rules! with_packed {
    ($any:expr, |$state:ident: &$P:ident| $body:expr) => {
        match $any {
            AnyPacked::Bits64($state) => {
                type $P = Packed64;
                $body
            }
            AnyPacked::Bits128($state) => {
                type $P = Packed128;
                $body
            }
            AnyPacked::Wide($state) => {
                type $P = PackedWide;
                $body
            }
        }
    };
}

/// Lets `change` work on the memo at the start of `bytes`: in place if it is aligned, else on a copy.
#[inline(always)]
fn change_memo<M: Pod, T>(bytes: &mut [u8], change: impl FnOnce(&mut M) -> T) -> T {
    let bytes: &mut [u8] = &mut bytes[..size_of::<M>()];
    let mut copy: Option<M> = None;
    let result: T = change(match bytemuck::try_from_bytes_mut(bytes) {
        Ok(memo) => memo,
        Err(_) => copy.insert(bytemuck::pod_read_unaligned(bytes)),
    });
    if let Some(memo) = &copy {
        bytes.copy_from_slice(bytemuck::bytes_of(memo));
    }
    result
}

impl<H> Typed<H> {
    /// Updates the memo for a slide, or with no slide computes it from scratch.
    #[inline(always)]
    fn estimate<P: Packed>(&self, memo: &mut [u8], slide: Option<Slide>, at: &P) -> Cost
    where
        H: Heuristic<Slides<P>, Memo: Pod>,
    {
        let Some(bytes) = memo.get_mut(..size_of::<H::Memo>()) else {
            return self.0.evaluate(at).0;
        };
        let (estimate, memo) = match slide {
            Some(slide) => self.0.update(&bytemuck::pod_read_unaligned(bytes), slide, at),
            None => self.0.evaluate(at),
        };
        bytes.copy_from_slice(bytemuck::bytes_of(&memo));
        estimate
    }
}

impl<H: TileHeuristic> Typed<H> {
    /// A constant, so that the two halves of an update are compiled only where they are called.
    const PREFETCHES: bool = <H as Heuristic<Slides<Packed64>>>::PREFETCHES;
}

impl<H: TileHeuristic> Erased for Typed<H> {
    fn quality(&self) -> Quality {
        <H as Heuristic<Slides<Packed64>>>::quality(&self.0)
    }

    fn slow_afresh(&self) -> bool {
        <H as Heuristic<Slides<Packed64>>>::SLOW_AFRESH
    }

    fn prefetches(&self) -> bool {
        Self::PREFETCHES
    }

    fn is_batched(&self) -> bool {
        <H as Heuristic<Slides<Packed64>>>::is_batched(&self.0)
    }

    fn needs_solvable(&self) -> bool {
        <H as Heuristic<Slides<Packed64>>>::needs_solvable(&self.0)
    }

    fn build(&self, keep_going: &dyn Fn() -> bool) -> bool {
        <H as Heuristic<Slides<Packed64>>>::build(&self.0, keep_going)
    }

    fn memo_bytes(&self) -> usize {
        size_of::<<H as Heuristic<Slides<Packed64>>>::Memo>()
    }

    fn evaluate(&self, at: AnyPacked<'_>, memo: &mut [u8]) -> Cost {
        with_packed!(at, |at: &P| self.estimate::<P>(memo, None, at))
    }

    #[inline(always)] // so that `update_small` has only the arm for its own packed form
    fn update(&self, memo: &mut [u8], slide: Slide, child: AnyPacked<'_>) -> Cost {
        with_packed!(child, |child: &P| self.estimate::<P>(memo, Some(slide), child))
    }

    fn prepare(&self, memo: &mut [u8], slide: Slide, child: AnyPacked<'_>) {
        if Self::PREFETCHES {
            with_packed!(child, |child: &P| change_memo(memo, |memo| {
                Heuristic::<Slides<P>>::prepare(&self.0, memo, slide, child)
            }))
        }
    }

    fn finish(&self, memo: &mut [u8], slide: Slide, child: AnyPacked<'_>) -> Cost {
        if Self::PREFETCHES {
            with_packed!(child, |child: &P| change_memo(memo, |memo| {
                Heuristic::<Slides<P>>::finish(&self.0, memo, slide, child)
            }))
        } else {
            self.update(memo, slide, child)
        }
    }

    fn estimate_all(&self, states: &[AnyPacked<'_>]) -> Vec<Cost> {
        let (mut small, mut medium, mut wide) = (Vec::new(), Vec::new(), Vec::new());
        for &state in states {
            match state {
                AnyPacked::Bits64(at) => small.push(at),
                AnyPacked::Bits128(at) => medium.push(at),
                AnyPacked::Wide(at) => wide.push(at),
            }
        }
        match states.first() {
            Some(AnyPacked::Bits64(_)) => {
                Heuristic::<Slides<Packed64>>::estimate_all(&self.0, &small)
            }
            Some(AnyPacked::Bits128(_)) => {
                Heuristic::<Slides<Packed128>>::estimate_all(&self.0, &medium)
            }
            Some(AnyPacked::Wide(_)) => {
                Heuristic::<Slides<PackedWide>>::estimate_all(&self.0, &wide)
            }
            None => Vec::new(),
        }
    }

    fn moves_to_go(&self, at: AnyPacked<'_>) -> Option<Cost> {
        with_packed!(at, |at: &P| Heuristic::<Slides<P>>::moves_to_go(&self.0, at))
    }
}

/// A tile heuristic with its type erased. In a search it keeps a memo of up to eight
/// bytes, so that nodes stay small. One with a larger memo evaluates each state from scratch, unless it
/// is wrapped in [`Remembering`](crate::Remembering).
#[derive(Clone)]
pub struct AnyHeuristic(pub(crate) Arc<dyn Erased>);

impl AnyHeuristic {
    /// Erases a heuristic's type.
    pub fn new(heuristic: impl TileHeuristic) -> Self {
        Self(Arc::new(Typed(heuristic)))
    }

    /// The heuristic inside, if its type is `H`. If `H` is `AnyHeuristic`, it returns `self`.
    pub fn downcast_ref<H: 'static>(&self) -> Option<&H> {
        let typed: Option<&Typed<H>> = (&*self.0 as &dyn Any).downcast_ref();
        typed.map(|it| &it.0).or((self as &dyn Any).downcast_ref())
    }

    /// Builds any deferred tables as [`Heuristic::build`] does, and returns whether they are
    /// complete.
    pub fn build(&self, keep_going: &dyn Fn() -> bool) -> bool {
        self.0.build(keep_going)
    }

    /// What the heuristic promises.
    pub fn quality(&self) -> Quality {
        self.0.quality()
    }

    /// Whether a search should keep a memo in each node: see [`Heuristic::SLOW_AFRESH`].
    pub fn is_slow_afresh(&self) -> bool {
        self.0.slow_afresh()
    }

    /// Whether its estimate means nothing for a board that cannot reach the goal.
    pub fn needs_solvable(&self) -> bool {
        self.0.needs_solvable()
    }

    /// The estimate for a board of the size that the heuristic was built for.
    pub fn estimate(&self, board: &Board) -> Cost {
        match board.size().cells() {
            ..=Packed64::CELLS => self.0.evaluate(Packed64::pack(board).as_any(), &mut []),
            ..=Packed128::CELLS => self.0.evaluate(Packed128::pack(board).as_any(), &mut []),
            _ => self.0.evaluate(PackedWide::pack(board).as_any(), &mut []),
        }
    }
}

impl fmt::Debug for AnyHeuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyHeuristic").field("quality", &self.quality()).finish_non_exhaustive()
    }
}

impl<P: Packed> Heuristic<TileRuns<P>> for AnyHeuristic {
    type Memo = SmallMemo;

    fn quality(&self) -> Quality {
        self.0.quality()
    }

    #[inline(always)]
    fn evaluate(&self, at: &P) -> (Cost, SmallMemo) {
        let mut memo: SmallMemo = 0;
        (self.0.evaluate(at.as_any(), bytemuck::bytes_of_mut(&mut memo)), memo)
    }

    #[inline(always)]
    fn finish(&self, memo: &mut SmallMemo, run: TileRun, child: &P) -> Cost {
        let memo: &mut [u8] = bytemuck::bytes_of_mut(memo);
        match run.is_single() {
            true => self.0.update(memo, run.last_slide(), child.as_any()),
            false => self.0.evaluate(child.as_any(), memo),
        }
    }

    fn is_batched(&self) -> bool {
        self.0.is_batched()
    }

    fn estimate_all(&self, states: &[&P]) -> Vec<Cost> {
        self.0.estimate_all(&states.iter().map(|at| at.as_any()).collect::<Vec<AnyPacked<'_>>>())
    }

    fn moves_to_go(&self, at: &P) -> Option<Cost> {
        self.0.moves_to_go(at.as_any())
    }
}

/// For the commonest searches: boards of up to 16 cells in the single metric.
impl Heuristic<Slides<Packed64>> for AnyHeuristic {
    type Memo = SmallMemo;

    fn quality(&self) -> Quality {
        self.0.quality()
    }

    fn evaluate(&self, at: &Packed64) -> (Cost, SmallMemo) {
        Heuristic::<TileRuns<Packed64>>::evaluate(self, at)
    }

    #[inline(always)]
    fn finish(&self, memo: &mut SmallMemo, slide: Slide, child: &Packed64) -> Cost {
        let estimate: Cost;
        (estimate, *memo) = self.0.update_small(*memo, slide, *child);
        estimate
    }

    fn is_batched(&self) -> bool {
        self.0.is_batched()
    }

    fn estimate_all(&self, states: &[&Packed64]) -> Vec<Cost> {
        Heuristic::<TileRuns<Packed64>>::estimate_all(self, states)
    }

    #[inline]
    fn moves_to_go(&self, at: &Packed64) -> Option<Cost> {
        self.0.moves_to_go(at.as_any())
    }
}
