//! Depth-first search that expands several nodes at a time.
//!
//! One node at a time, a search with large tables mostly waits for memory: which entry to read next
//! depends on the last. Here a batch comes off the top of a stack, all of its children ask for
//! their entries, and only then is any entry read, so the waits overlap. Whether a child survives is
//! unpredictable, so each step is a loop of its own in which no branch depends on that.

use puzzle_core::machine::with_wide_vectors;
use puzzle_core::{Cost, Domain, Heuristic};

use super::iteration::Iteration;
use crate::toolkit::{Link, Node, PathTree};
use crate::{Budget, Path, Stop};

/// A node's place in the pool, and how it was reached.
type Entry<M> = (u32, Link<M>);

/// A child that is yet to be made, with its parent's place.
struct PendingChild<D: Domain> {
    entry: Entry<D::Move>,
    g: Cost,
    trail: D::Trail,
}

/// What a search keeps from one subtree to the next. Memos are large, so nodes stay where they are
/// in a pool, and only their places are moved about.
pub(super) struct Workspace<D: Domain, H: Heuristic<D>> {
    pool: Vec<Aligned<Node<D, H>>>,
    free: Vec<u32>,
    stack: Vec<Entry<D::Move>>,
    children: Vec<PendingChild<D>>,
    /// The paths to expanded nodes. The links in the stack point into it in rising order.
    paths: PathTree<D::Move>,
}

/// A value that starts on a cache line of its own.
#[derive(Clone)]
#[repr(align(64))]
struct Aligned<T>(T);

/// Pushes without a branch on whether to.
#[inline(always)]
fn push_if<T>(items: &mut Vec<T>, item: T, is_wanted: bool) {
    let length: usize = items.len() + usize::from(is_wanted);
    items.push(item);
    items.truncate(length);
}

/// Pops all but the `rest` lowest entries, and frees their places in the pool.
#[inline(always)]
fn free_top<M>(stack: &mut Vec<Entry<M>>, rest: usize, free: &mut Vec<u32>) {
    free.extend(stack.drain(rest..).map(|(place, _)| place));
}

impl<D: Domain, H: Heuristic<D>> Iteration<'_, D, H> {
    pub(super) fn in_batches(
        &mut self,
        root: &Node<D, H>,
        batch: usize,
        spare: &mut Option<Workspace<D, H>>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Path<D::Move>>, Stop> {
        if self.is_too_deep(root.g, budget) {
            return Ok(None);
        } else if self.problem.is_goal(&root.state) {
            return Ok(Some(Path { moves: Vec::new(), cost: root.g }));
        }
        let mut work: Workspace<D, H> = spare.take().unwrap_or_else(|| {
            let (pool, free, stack, children, paths) = Default::default();
            Workspace { pool, free, stack, children, paths }
        });
        // Place 0 is the root's alone.
        match work.pool.first_mut() {
            Some(first) => first.0 = root.clone(),
            None => work.pool.push(Aligned(root.clone())),
        }
        self.list_children(&mut work, 0, PathTree::<D::Move>::ROOT, budget)?;
        let found = with_wide_vectors(
            #[inline(always)]
            || self.drain(&mut work, batch, budget),
        )?;
        *spare = found.is_none().then_some(work);
        Ok(found)
    }

    #[inline(always)]
    fn drain(
        &mut self,
        work: &mut Workspace<D, H>,
        batch: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Path<D::Move>>, Stop> {
        let each: usize = size_of::<Aligned<Node<D, H>>>()
            + size_of::<(Entry<D::Move>, PendingChild<D>)>()
            + self.problem.domain.heap_bytes();
        let mut rest: usize = 0;
        loop {
            let stored = work.stack.len() + work.children.len();
            budget.hold(stored, stored * each + work.paths.bytes())?;
            self.make_children(work);
            free_top(&mut work.stack, rest, &mut work.free);
            self.push_survivors(work);

            let Some((_, newest)) = work.stack.last() else { return Ok(None) };
            work.paths.drop_after(newest.after);
            rest = work.stack.len().saturating_sub(batch);
            for index in rest..work.stack.len() {
                let (place, link) = work.stack[index];
                let last: u32 = work.paths.push(link);
                let Node { ref state, g, .. } = work.pool[place as usize].0;
                if self.is_too_deep(g, budget) {
                    continue;
                } else if self.problem.is_goal(state) {
                    return Ok(Some(Path { moves: work.paths.moves(last), cost: g }));
                }
                self.list_children(work, place, last, budget)?;
            }
        }
    }

    /// Expands a node: lists those of its children that the heuristic does not foresee cutting off.
    #[inline(always)]
    fn list_children(
        &mut self,
        work: &mut Workspace<D, H>,
        place: u32,
        after: u32,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        budget.expand_with_bound(self.bound)?;
        let node: &Node<D, H> = &work.pool[place as usize].0;
        self.deepest = self.deepest.max(node.g);
        for (step, cost, trail) in self.problem.domain.moves(&node.state, node.trail) {
            budget.generate_at(node.g + cost);
            let child =
                PendingChild { entry: (place, Link { step, after }), g: node.g + cost, trail };
            let foreseen: Option<Cost> = self.heuristic.foresee(&node.memo, step);
            let is_within: bool = foreseen.is_none_or(|h| self.is_within(child.g, h));
            push_if(&mut work.children, child, is_within);
        }
        Ok(())
    }

    /// Gives each child a place of its own, and prepares its estimate.
    #[inline(always)]
    fn make_children(&self, Workspace { pool, free, children, .. }: &mut Workspace<D, H>) {
        while free.len() < children.len() {
            free.push(pool.len() as u32);
            pool.push(pool[0].clone());
        }
        let places = free.drain(free.len() - children.len()..);
        for (PendingChild { entry: (at, link), g, trail }, place) in children.iter_mut().zip(places)
        {
            let both: [usize; 2] = [std::mem::replace(at, place) as usize, place as usize];
            let [Aligned(parent), Aligned(child)] =
                pool.get_disjoint_mut(both).expect("a free place");
            (child.state, child.g, child.trail) =
                (self.problem.domain.apply(&parent.state, link.step), *g, *trail);
            child.memo = parent.memo;
            self.heuristic.prepare(&mut child.memo, link.step, &child.state);
        }
    }

    /// Finishes the children's estimates, and puts those that are within the bound on the stack.
    #[inline(always)]
    fn push_survivors(
        &mut self,
        Workspace { pool, free, stack, children, .. }: &mut Workspace<D, H>,
    ) {
        for &PendingChild { entry: (place, link), .. } in children.iter() {
            let Aligned(child) = &mut pool[place as usize];
            let h: Cost = self.heuristic.finish(&mut child.memo, link.step, &child.state);
            let survives: bool = self.is_within(child.g, h);
            push_if(stack, (place, link), survives);
            push_if(free, place, !survives);
        }
        children.clear();
    }

    /// Whether f is within the bound. It keeps the least f above it, with no unpredictable branch.
    #[inline(always)]
    fn is_within(&mut self, g: Cost, h: Cost) -> bool {
        let f: Cost = g.saturating_add(h);
        // In one comparison: bound < f < next_bound.
        if f.wrapping_sub(self.bound + 1) < self.next_bound - (self.bound + 1) {
            std::hint::cold_path();
            self.next_bound = f;
        }
        f <= self.bound
    }
}
