//! Eight numbers that are worked on at once: in one AVX2 register, or else one by one.
#![allow(unsafe_code)]

use std::ops::{Add, BitAnd, BitOr, BitXor};

/// Eight 32-bit numbers. The operators work lane by lane, and `+` wraps.
pub trait Lanes:
    Copy
    + From<[u32; 8]>
    + Into<[u32; 8]>
    + Add<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    /// A bit for each lane that is not 0.
    fn nonzero(self) -> u8;
}

/// A computation that is generic over [`Lanes`], for [`on_lanes`] to run.
pub trait OnLanes {
    /// The result of the computation.
    type Output;

    /// Does the work. It and all that it calls must be `#[inline(always)]`, to be compiled for AVX2.
    fn run<L: Lanes>(self) -> Self::Output;
}

/// Does `work` on the fastest lanes that the processor has.
#[inline(always)]
pub fn on_lanes<W: OnLanes>(work: W) -> W::Output {
    #[cfg(all(target_arch = "x86_64", not(feature = "portable")))]
    if crate::machine::has_wide_vectors() {
        return crate::machine::with_wide_vectors(
            #[inline(always)]
            || work.run::<avx2::Avx2>(),
        );
    }
    work.run::<Portable>()
}

/// Implements the four operators, each from an expression of the two sides' contents.
macro_rules! operators {
    ($type:ident, $($trait:ident $method:ident |$a:ident, $b:ident| $value:expr;)*) => {$(
        impl $trait for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($value)
            }
        }
    )*};
}

#[derive(Clone, Copy)]
struct Portable([u32; 8]);

operators!(Portable,
    Add add |a, b| std::array::from_fn(|lane| a[lane].wrapping_add(b[lane]));
    BitAnd bitand |a, b| std::array::from_fn(|lane| a[lane] & b[lane]);
    BitOr bitor |a, b| std::array::from_fn(|lane| a[lane] | b[lane]);
    BitXor bitxor |a, b| std::array::from_fn(|lane| a[lane] ^ b[lane]);
);

impl From<[u32; 8]> for Portable {
    #[inline(always)]
    fn from(lanes: [u32; 8]) -> Self {
        Self(lanes)
    }
}

impl From<Portable> for [u32; 8] {
    #[inline(always)]
    fn from(lanes: Portable) -> Self {
        lanes.0
    }
}

impl Lanes for Portable {
    #[inline(always)]
    fn nonzero(self) -> u8 {
        self.0.iter().rev().fold(0, |bits, &lane| bits << 1 | u8::from(lane != 0))
    }
}

#[cfg(all(target_arch = "x86_64", not(feature = "portable")))]
#[allow(clippy::undocumented_unsafe_blocks, reason = "the one reason is given with the type")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::*;

    /// SAFETY: only [`on_lanes`] names this type, once it has found that the processor has AVX2. Any
    /// 32 bytes are a valid vector, and a valid array.
    #[derive(Clone, Copy)]
    pub(super) struct Avx2(__m256i);

    operators!(Avx2,
        Add add |a, b| unsafe { _mm256_add_epi32(a, b) };
        BitAnd bitand |a, b| unsafe { _mm256_and_si256(a, b) };
        BitOr bitor |a, b| unsafe { _mm256_or_si256(a, b) };
        BitXor bitxor |a, b| unsafe { _mm256_xor_si256(a, b) };
    );

    impl From<[u32; 8]> for Avx2 {
        #[inline(always)]
        fn from(lanes: [u32; 8]) -> Self {
            Self(unsafe { transmute::<[u32; 8], __m256i>(lanes) })
        }
    }

    impl From<Avx2> for [u32; 8] {
        #[inline(always)]
        fn from(lanes: Avx2) -> Self {
            unsafe { transmute::<__m256i, [u32; 8]>(lanes.0) }
        }
    }

    impl Lanes for Avx2 {
        #[inline(always)]
        fn nonzero(self) -> u8 {
            unsafe {
                let zeros: __m256i = _mm256_cmpeq_epi32(self.0, _mm256_setzero_si256());
                !(_mm256_movemask_ps(_mm256_castsi256_ps(zeros)) as u8)
            }
        }
    }
}
