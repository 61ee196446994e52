//! The connected regions of a map, so that a goal out of reach takes no search.

use puzzle_core::Shuffler;

use super::map_file::{Map, Terrain};
use super::steps::Cell;

const NONE: u32 = u32::MAX;
/// The random problems of a seed depend on this order.
const STEPS: [(isize, isize); 8] =
    [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1), (1, -1), (-1, 1)];

pub(super) struct Regions {
    width: usize,
    /// For each cell, the number of its region.
    regions: Vec<u32>,
    /// The open cells, region by region.
    cells: Vec<u32>,
    /// The index of each region's first open cell, and then the number of open cells.
    starts: Vec<u32>,
}

impl Regions {
    pub(super) fn new(map: &Map, cuts_corners: bool) -> Self {
        // A diagonal step that cuts no corner joins no cells that straight ones do not.
        let steps: &[(isize, isize)] = &STEPS[..if cuts_corners { 8 } else { 4 }];
        let (width, mut regions) = (map.width, vec![NONE; map.cells.len()]);
        let (mut cells, mut starts): (Vec<u32>, Vec<u32>) = (Vec::new(), vec![0]);
        for (first, &terrain) in map.cells.iter().enumerate() {
            if terrain == Terrain::Wall || regions[first] != NONE {
                continue;
            }
            let (region, mut next) = (starts.len() as u32 - 1, cells.len());
            regions[first] = region;
            cells.push(first as u32);
            while let Some(&cell) = cells.get(next) {
                let (x, y) = (cell as usize % width, cell as usize / width);
                for &(right, down) in steps {
                    let (x, y) = (x.wrapping_add_signed(right), y.wrapping_add_signed(down));
                    if map.at(x, y) == Some(terrain) && regions[y * width + x] == NONE {
                        regions[y * width + x] = region;
                        cells.push((y * width + x) as u32);
                    }
                }
                next += 1;
            }
            starts.push(cells.len() as u32);
        }
        Self { width, regions, cells, starts }
    }

    pub(super) fn of(&self, cell: Cell) -> usize {
        self.regions[usize::from(cell.y) * self.width + usize::from(cell.x)] as usize
    }

    /// A random open cell, and a random cell of its region.
    pub(super) fn draw(&self, shuffler: &mut Shuffler) -> Option<[Cell; 2]> {
        let mut any = |cells: &[u32]| -> Cell {
            let cell = cells[shuffler.below(cells.len())] as usize;
            Cell { x: (cell % self.width) as u16, y: (cell / self.width) as u16 }
        };
        let start: Cell = (!self.cells.is_empty()).then(|| any(&self.cells))?;
        let [from, to] = [0, 1].map(|next| self.starts[self.of(start) + next] as usize);
        Some([start, any(&self.cells[from..to])])
    }
}
