//! The states of the tuned beam.

use std::array::from_fn;
use std::hash::{Hash, Hasher};

use puzzle_core::Board;

/// A random odd number for each tile. A state's hash is the sum of these times their cells.
static KEYS: [u64; 256] = {
    let (mut keys, mut tile): ([u64; 256], usize) = ([1; _], 1);
    while tile < 256 {
        let key: u64 = keys[tile - 1].wrapping_mul(0x9e37_79b9_7f4a_7c15);
        keys[tile] = (key ^ key >> 29) | 1;
        tile += 1;
    }
    keys
};

/// A board of up to `N` cells, with its hash.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bytes<const N: usize> {
    hash: u64,
    /// The tiles, row by row.
    pub tiles: [u8; N],
    /// The cell of each tile.
    pub(super) cells: [u8; N],
}

impl<const N: usize> Bytes<N> {
    pub(super) fn new(board: &Board) -> Self {
        let tiles: [u8; N] = from_fn(|cell| board.tiles().get(cell).map_or(0, |&tile| tile as u8));
        let keys = (0..N).filter(|&cell| tiles[cell] != 0);
        let keys = keys.map(|cell| KEYS[usize::from(tiles[cell])].wrapping_mul(cell as u64));
        let places = board.places();
        let cells: [u8; N] = from_fn(|tile| places.get(tile).map_or(0, |&cell| cell as u8));
        Self { hash: keys.fold(0, u64::wrapping_add), tiles, cells }
    }

    /// The board after the blank has gone `from` one cell `to` another.
    #[inline(always)]
    pub(super) fn after(&self, from: u8, to: u8) -> Self {
        let tile: u8 = self.tiles[usize::from(to) % N];
        let gain: u64 =
            KEYS[usize::from(tile)].wrapping_mul(u64::from(from).wrapping_sub(to.into()));
        Self {
            hash: self.hash.wrapping_add(gain),
            tiles: replaced(&self.tiles, [(from, tile), (to, 0)]),
            cells: replaced(&self.cells, [(tile, from), (0, to)]),
        }
    }
}

impl<const N: usize> Hash for Bytes<N> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.hash);
    }
}

/// A copy with two bytes replaced, each given by its index and its new value. It is made with masks, in
/// vectors, since copying the bytes just after writing two of them would stall the processor.
#[inline(always)]
fn replaced<const N: usize>(bytes: &[u8; N], changes: [(u8, u8); 2]) -> [u8; N] {
    static MASKS: [u8; 512] = {
        let mut masks: [u8; 512] = [0; _];
        masks[256] = u8::MAX;
        masks
    };
    let mut copy: [u8; N] = *bytes;
    for (index, value) in changes {
        let mask: &[u8] = &MASKS[256 - usize::from(index)..][..N];
        for at in 0..N {
            copy[at] ^= (copy[at] ^ value) & mask[at];
        }
    }
    copy
}
