//! The cheapest path so far to each state, in a domain whose states have ranks.

use puzzle_core::Cost;

/// The ranks in a page.
const PAGE: usize = 256;

/// A state's entry: the cost of the cheapest path to it, and two flags in the lowest bits.
#[derive(Clone, Copy)]
pub(super) struct GValue(Cost);

impl GValue {
    const IS_OPEN: Cost = 2;
    const WAS_EXPANDED: Cost = 1;
    const NONE: Self = Self(Cost::MAX << 2);

    #[inline(always)]
    pub(super) fn g(self) -> Cost {
        self.0 >> 2
    }

    /// Records a cheaper path and opens the state. Returns whether it was not open before.
    #[inline(always)]
    pub(super) fn open(&mut self, g: Cost) -> bool {
        let before: Cost = self.0;
        self.0 = g << 2 | Self::IS_OPEN | before & Self::WAS_EXPANDED;
        before & Self::IS_OPEN == 0
    }

    /// Closes the state, and returns whether it was expanded before. Unless it `may_reopen`, its g becomes
    /// 0, so that no later path is cheaper.
    #[inline(always)]
    pub(super) fn close(&mut self, may_reopen: bool) -> bool {
        let before: Cost = self.0;
        self.0 = if may_reopen { before & !Self::IS_OPEN } else { 0 } | Self::WAS_EXPANDED;
        before & Self::WAS_EXPANDED != 0
    }
}

/// Room for this many pages is made at once, which spares most searches from moving them.
const FIRST_PAGES: usize = 256;

/// A [`GValue`] for each rank. Pages are made as they are needed, so a short search of a large map is quick.
#[derive(Default)]
pub(super) struct GValues {
    /// For each page, its index in `pages`, or `u32::MAX` if it is not allocated yet.
    places: Vec<u32>,
    pages: Vec<[GValue; PAGE]>,
}

impl GValues {
    #[inline(always)]
    pub(super) fn of(&mut self, rank: usize) -> &mut GValue {
        let place: usize = match self.places.get(rank / PAGE) {
            Some(&place) if (place as usize) < self.pages.len() => place as usize,
            _ => self.add_page(rank / PAGE),
        };
        &mut self.pages[place][rank % PAGE]
    }

    #[inline(always)]
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.pages[..])
    }

    #[cold]
    fn add_page(&mut self, page: usize) -> usize {
        self.places.resize(self.places.len().max(page + 1), u32::MAX);
        self.places[page] = self.pages.len() as u32;
        self.pages.reserve(FIRST_PAGES.saturating_sub(self.pages.len()));
        self.pages.push([GValue::NONE; PAGE]);
        self.pages.len() - 1
    }
}
