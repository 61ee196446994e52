//! Monobeam: beam search that never gets worse with width.

use std::num::NonZeroUsize;

use puzzle_core::{Cost, Domain, Heuristic};

use crate::toolkit::{
    BatchEstimates, ClosedSet, Incumbent, Link, Node, NodeId, PathTree, PriorityQueue, Queue,
    Reached,
};
use crate::{Algorithm, Budget, Claims, Guarantee, Path, Problem, Stop};

/// **Monobeam** (Lemons, Linares López, Holte and Ruml 2022) fills each slot of the next layer with
/// the best child of the nodes in that slot and those before it. So the first k slots hold what a
/// beam of width k would, and with an admissible heuristic a wider beam never finds a dearer
/// solution. To keep that true, it goes on while any node has an f below its best solution.
///
/// Like any beam it may lose the way, and then stops with [`Stop::Discarded`]. A
/// [batched](Heuristic::is_batched) heuristic is asked for a layer at a time.
#[derive(Clone, Copy, Debug)]
pub struct Monobeam {
    width: NonZeroUsize,
}

impl Monobeam {
    /// The search with `width` slots in each layer.
    pub fn new(width: NonZeroUsize) -> Self {
        Self { width }
    }
}

/// A node, its f raised to that of any ancestor, and the number of the path to it.
type Slot<D, H> = Option<(Node<D, H>, Cost, u32)>;

/// The slots in which each state has been, and with what f. A narrower beam would not have seen a
/// visit in a later slot, so only one in the same or an earlier slot makes a node a duplicate.
struct Visits<S> {
    states: ClosedSet<S>,
    /// For each state, its latest visit.
    latest: Vec<usize>,
    /// Each visit's slot and f, and the visit to the same state before it.
    all: Vec<(usize, Cost, Option<usize>)>,
}

impl<S: Eq + std::hash::Hash + Clone> Visits<S> {
    /// Records a visit, unless it is a duplicate.
    fn admit(&mut self, state: &S, slot: usize, f: Cost) -> bool {
        let before: Option<usize> = match self.states.reach(state.clone(), 0, NodeId::NONE) {
            Reached::First(_) => None,
            _ => self.states.find(state).map(NodeId::index),
        };
        let last: Option<usize> = before.map(|index| self.latest[index]);
        let mut earlier = std::iter::successors(last, |&it| self.all[it].2).map(|it| self.all[it]);
        if earlier.any(|(then, old_f, _)| then <= slot && old_f <= f) {
            return false;
        }
        match before {
            Some(index) => self.latest[index] = self.all.len(),
            None => self.latest.push(self.all.len()),
        }
        self.all.push((slot, f, last));
        true
    }
}

impl Algorithm for Monobeam {
    fn claims(&self) -> Claims {
        Claims::new(Guarantee::Solution).anytime()
    }

    fn search<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        if problem.is_goal(&problem.start) {
            return Ok(Path::empty());
        }
        let mut best: Incumbent<D::Move> = Incumbent::default();
        let end: Result<bool, Stop> = self.fill_layers(problem, heuristic, &mut best, budget);
        match best.finish(end.map(drop), budget) {
            Err(Stop::Exhausted) if end == Ok(true) => Err(Stop::Discarded),
            result => result,
        }
    }
}

/// For each slot of a layer, the estimates of its children, from one call of the heuristic.
fn estimate_children<D: Domain, H: Heuristic<D>>(
    layer: &[Slot<D, H>],
    domain: &D,
    heuristic: &H,
    estimator: &mut BatchEstimates,
    budget: &Budget<'_>,
) -> Result<Vec<Vec<Cost>>, Stop> {
    let mut children: Vec<Vec<D::State>> = vec![Vec::new(); layer.len()];
    for (slot, states) in layer.iter().zip(&mut children) {
        let Some((Node { state, trail, .. }, ..)) = slot else { continue };
        states.extend(domain.moves(state, *trail).map(|(step, ..)| domain.apply(state, step)));
    }
    let batch: Vec<&D::State> = children.iter().flatten().collect();
    let mut estimates = estimator.of(&batch, heuristic, budget)?.into_iter();
    Ok(children.iter().map(|states| estimates.by_ref().take(states.len()).collect()).collect())
}

impl Monobeam {
    /// Searches until a layer is empty, and says whether any node was left without a slot.
    fn fill_layers<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        best: &mut Incumbent<D::Move>,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Stop> {
        let (domain, (root, h)) = (problem.domain, Node::root(problem, heuristic));
        let mut visits = Visits { states: ClosedSet::new(), latest: Vec::new(), all: Vec::new() };
        visits.admit(&root.state, 0, h);
        let (mut paths, mut has_discarded): (PathTree<D::Move>, bool) = Default::default();
        let mut layer: Vec<Slot<D, H>> = vec![Some((root, h, PathTree::<D::Move>::ROOT))];
        let mut candidates = PriorityQueue::new(Queue::Bucket);
        let mut estimator = heuristic.is_batched().then(BatchEstimates::default);

        while layer.iter().any(Option::is_some) {
            let slots: usize = layer.len();
            let estimate = |it| estimate_children(&layer, domain, heuristic, it, budget);
            let mut batched =
                estimator.as_mut().map(estimate).unwrap_or(Ok(Vec::new()))?.into_iter();
            let mut parents = std::mem::take(&mut layer).into_iter();
            while layer.len() < self.width.get() && parents.len() + candidates.len() > 0 {
                let mut estimates = batched.next().unwrap_or_default().into_iter();
                if let Some((node, f, after)) =
                    parents.next().flatten().filter(|it| it.1 < best.cost())
                {
                    budget.expand_with_frontier(parents.len() + candidates.len() + layer.len())?;
                    for (step, cost, trail) in domain.moves(&node.state, node.trail) {
                        let (state, g) = (domain.apply(&node.state, step), node.g + cost);
                        let (h, memo) = match estimates.next() {
                            Some(h) => (h, node.memo),
                            None => heuristic.update(&node.memo, step, &state),
                        };
                        let (child, own_f) = (Node { state, g, trail, memo }, g.saturating_add(h));
                        budget.generate_at(child.g);
                        visits.states.prefetch(&child.state);
                        if !budget.admits(child.g) {
                            continue;
                        } else if problem.is_goal(&child.state) {
                            let moves: Vec<D::Move> = [paths.moves(after), vec![step]].concat();
                            best.offer(Path { moves, cost: child.g }, budget);
                        } else {
                            let key: (Cost, Cost) = (own_f.max(f), own_f - child.g);
                            candidates.push(key, (child, key.0, Link { step, after }));
                        }
                    }
                }
                let mut ranked = std::iter::from_fn(|| candidates.pop());
                let chosen = ranked.find(|(it, f, _)| {
                    *f < best.cost() && visits.admit(&it.state, layer.len(), *f)
                });
                layer.push(chosen.map(|(node, f, link)| (node, f, paths.push(link))));

                let waiting: usize = parents.len() + candidates.len() + layer.len();
                let each: usize =
                    ClosedSet::<D::State>::NODE_BYTES + domain.heap_bytes() + size_of::<usize>();
                let kept: usize =
                    visits.latest.len() * each + size_of_val(&visits.all[..]) + paths.bytes();
                budget.note_frontier(waiting);
                let lists: usize =
                    (slots + layer.len()) * size_of::<Slot<D, H>>() + candidates.bytes();
                budget.hold(paths.len() + waiting, kept + lists + waiting * domain.heap_bytes())?;
            }
            has_discarded |= !candidates.is_empty();
            candidates.clear();
        }
        Ok(has_discarded)
    }
}
