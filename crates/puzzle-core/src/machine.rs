//! All that is particular to a processor or a system. Each has a portable path with the same
//! result, which the feature `portable` takes on any machine.
#![allow(unsafe_code)]

use std::io;

#[cfg(not(target_family = "wasm"))]
pub use memmap2::{Mmap as ReadOnlyPages, MmapMut as Pages};

#[cfg(target_family = "wasm")]
pub use crate::heap_pages::{HeapPages as Pages, HeapPages as ReadOnlyPages};

/// Starts loading `items[index]` into the cache, so that several slow reads overlap.
/// It changes no result, and an index out of range is harmless.
#[inline(always)]
#[allow(unused_variables, reason = "the portable path does nothing")]
pub fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(all(target_arch = "x86_64", not(feature = "portable")))]
    // SAFETY: a prefetch never faults, whatever the address, and all of x86-64 has the instruction.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(index).cast());
    }
    #[cfg(all(target_arch = "aarch64", not(feature = "portable")))]
    // SAFETY: a prefetch never faults, whatever the address, and changes no register or memory.
    unsafe {
        let address: *const T = items.as_ptr().wrapping_add(index);
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
}

/// Runs `work` as compiled for 256-bit vectors, if the processor has them. That reaches only the
/// code that is inlined into `work`, which must itself be `#[inline(always)]`.
#[inline(always)]
pub fn with_wide_vectors<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(all(target_arch = "x86_64", not(feature = "portable")))]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn wide<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        if has_wide_vectors() {
            // SAFETY: the processor has the features that `wide` is compiled for.
            return unsafe { wide(work) };
        }
    }
    work()
}

#[cfg(all(target_arch = "x86_64", not(feature = "portable")))]
#[inline(always)]
pub(crate) fn has_wide_vectors() -> bool {
    use std::arch::is_x86_feature_detected as has;
    has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt")
}

/// Zeroed memory for scattered reads: in huge pages, where the system has them.
pub fn zeroed_pages(bytes: usize) -> io::Result<Pages> {
    let pages: Pages = Pages::map_anon(bytes)?;
    #[cfg(all(target_os = "linux", not(feature = "portable")))]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages)
}

/// Reserves capacity in `items` for the given total number of elements, in huge pages where the
/// system has them.
pub fn reserve_in_huge_pages<T>(items: &mut Vec<T>, capacity: usize) {
    items.reserve_exact(capacity.saturating_sub(items.len()));
    #[cfg(all(target_os = "linux", not(feature = "portable")))]
    {
        // Whole pages, so that the allocator's mapping stays in one piece and can still grow in place.
        let before: usize = items.as_ptr().addr() % 4096;
        let start: *mut u8 = items.as_mut_ptr().cast::<u8>().wrapping_sub(before);
        let bytes: usize = before + items.capacity() * size_of::<T>();
        // SAFETY: this advice changes neither the contents of any memory nor the access to it.
        unsafe { libc::madvise(start.cast(), bytes, libc::MADV_HUGEPAGE) };
    }
}

/// Asks for huge pages for a mapped file. The system gives them only for parts not yet cached.
#[cfg_attr(target_family = "wasm", expect(unused_variables))]
pub fn in_huge_pages(file: memmap2::Mmap) -> io::Result<ReadOnlyPages> {
    #[cfg(all(target_os = "linux", not(feature = "portable")))]
    let _ = file.advise(memmap2::Advice::HugePage);
    #[cfg(not(target_family = "wasm"))]
    return Ok(file);
    #[cfg(target_family = "wasm")]
    Err(io::ErrorKind::Unsupported.into())
}
