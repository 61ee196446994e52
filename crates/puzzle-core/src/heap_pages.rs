//! What stands in for mapped memory where there is no operating system, as in a browser.

use std::io;
use std::ops::{Deref, DerefMut};

/// Bytes on the heap, aligned for any whole number.
pub struct HeapPages {
    words: Vec<u64>,
    bytes: usize,
}

impl HeapPages {
    /// Allocates `bytes` zeroed bytes.
    pub fn map_anon(bytes: usize) -> io::Result<Self> {
        let words = bytemuck::try_zeroed_vec(bytes.div_ceil(size_of::<u64>()));
        Ok(Self { words: words.map_err(|()| io::ErrorKind::OutOfMemory)?, bytes })
    }

    /// Does nothing, since memory cannot be write-protected on this target.
    pub fn make_read_only(self) -> io::Result<Self> {
        Ok(self)
    }
}

impl Deref for HeapPages {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.bytes]
    }
}

impl DerefMut for HeapPages {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.words)[..self.bytes]
    }
}
