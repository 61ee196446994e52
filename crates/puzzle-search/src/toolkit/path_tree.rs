//! Many paths from one root, which share their beginnings.

/// The last move of a path.
#[derive(Clone, Copy, Debug)]
pub struct Link<M> {
    /// The move.
    pub step: M,
    /// The number of the path that it extends.
    pub after: u32,
}

/// Paths from one root, for a search that does not keep the states along them. Paths are numbered
/// in the order in which they are added.
#[derive(Clone, Debug)]
pub struct PathTree<M> {
    links: Vec<Link<M>>,
}

impl<M> Default for PathTree<M> {
    fn default() -> Self {
        Self { links: Vec::new() }
    }
}

impl<M: Copy> PathTree<M> {
    /// The number of the path of no moves. It is one before 0, in wrapping arithmetic.
    pub const ROOT: u32 = u32::MAX;

    /// The number of paths, apart from the root.
    pub fn len(&self) -> usize {
        self.links.len()
    }

    /// Whether there is only the root.
    pub fn is_empty(&self) -> bool {
        self.links.is_empty()
    }

    /// The memory that the paths take.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.links[..])
    }

    /// Adds a path, and returns its number.
    #[inline(always)]
    pub fn push(&mut self, link: Link<M>) -> u32 {
        self.links.push(link);
        self.links.len() as u32 - 1
    }

    /// The moves of a path.
    pub fn moves(&self, path: u32) -> Vec<M> {
        let link = |path: u32| self.links.get(path as usize);
        let links = std::iter::successors(link(path), |later| link(later.after));
        let mut moves: Vec<M> = links.map(|link| link.step).collect();
        moves.reverse();
        moves
    }

    /// Drops the paths that were added after this one.
    #[inline(always)]
    pub fn drop_after(&mut self, path: u32) {
        self.links.truncate(path.wrapping_add(1) as usize);
    }

    /// Drops all but the `last` so many paths and their beginnings. They stay the last, with new numbers.
    pub fn keep_last(&mut self, last: usize) {
        let links: &mut Vec<Link<M>> = &mut self.links;
        // Shifted by one, so that the root has a place. First 1 marks a link, and then its new number.
        let place = |path: u32| path.wrapping_add(1) as usize;
        let mut marks: Vec<u32> = vec![0; links.len() + 1];
        marks[links.len() + 1 - last..].fill(1);
        for (index, link) in links.iter().enumerate().rev() {
            marks[place(link.after)] |= marks[index + 1];
        }
        marks[0] = Self::ROOT;
        let mut kept: u32 = 0;
        for index in 0..links.len() {
            let Link { step, after } = links[index];
            links[kept as usize] = Link { step, after: marks[place(after)] };
            kept += std::mem::replace(&mut marks[index + 1], kept);
        }
        links.truncate(kept as usize);
    }
}

impl<M> Extend<Link<M>> for PathTree<M> {
    fn extend<I: IntoIterator<Item = Link<M>>>(&mut self, links: I) {
        self.links.extend(links);
    }
}
