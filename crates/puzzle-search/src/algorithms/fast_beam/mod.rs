//! Beam search, tuned. [`Beam`](super::Beam) is the one to read first.

mod layer;

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use puzzle_core::machine::with_wide_vectors;
use puzzle_core::{Cost, Domain, Heuristic};

use crate::parallel::Workers;
use crate::toolkit::{Link, PathTree, RecentStates};
use crate::{Algorithm, Budget, Claims, Guarantee, Path, Problem, Stop};
use layer::{BeamNode, Candidate, Shared, StoredCost, choose};

/// The nodes that a thread takes at a time.
const CHUNK: usize = 2048;
/// How many layers the table of recent states has room for. A short cycle is about as long.
const REMEMBERED: usize = 8;
/// The search forgets old states, so it could cycle. It gives up after this many layers without a lower h.
const PATIENCE: usize = 1000;

/// **Beam search**, tuned for wide beams. Any heuristic will do, and nothing is promised.
///
/// - A child is ranked before it is made, and only those that are kept are made.
/// - The cut comes from a sample of the ranks, so a layer has only about `width` states.
/// - It forgets old layers, but for hashes of the last few and the moves that still lead somewhere.
/// - A layer is shared among threads.
#[derive(Clone, Copy, Debug)]
pub struct FastBeam {
    width: NonZeroUsize,
}

impl FastBeam {
    /// The search that keeps about `width` states of each layer.
    pub fn new(width: NonZeroUsize) -> Self {
        Self { width }
    }
}

impl Algorithm for FastBeam {
    fn claims(&self) -> Claims {
        Claims::new(Guarantee::Solution).with_usual_heuristic("fitted")
    }

    fn search<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        self.search_with(problem, heuristic, &Workers::alone(), budget)
    }

    fn search_with<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        workers: &Workers<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        self.paced::<Cost, D, H>(problem, heuristic, |_| Some(usize::MAX), workers, budget)
    }
}

impl FastBeam {
    /// The search, where `pace` may narrow the layer at each depth, or end the search before it. The cost
    /// of every path must fit `C`.
    pub(crate) fn paced<C: StoredCost, D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        mut pace: impl FnMut(usize) -> Option<usize>,
        workers: &Workers<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        if problem.is_goal(&problem.start) {
            return Ok(Path::empty());
        }
        let (domain, widest) = (problem.domain, self.width.get());
        let node_bytes: usize = 2 * (size_of::<BeamNode<D, H>>() + domain.heap_bytes());
        budget.hold(1, RecentStates::bytes(REMEMBERED * widest))?;
        let recent = RecentStates::new(REMEMBERED * widest);
        let mut shared = Shared { problem, heuristic, recent, bytes: 0, chunks: 1 };
        let root: BeamNode<D, H> = (problem.start.clone(), heuristic.evaluate(&problem.start).1);
        let mut chunks: Vec<Vec<Candidate<D, C>>> = vec![Vec::new()];
        shared.expand(&root, 0, 0, domain.trail(&root.0), &mut chunks[0], budget)?;

        let (mut parents, mut layer) = (vec![root.clone()], Vec::new());
        let (mut chosen, mut paths): (Vec<Candidate<D, C>>, PathTree<D::Move>) = Default::default();
        // Where the parents start in the paths, and how many paths the last cleanup kept.
        let (mut first_parent, mut paths_kept, mut has_discarded): (u32, usize, bool) =
            (PathTree::<D::Move>::ROOT, 0, false);
        // The least estimate so far, and the layers since.
        let (mut nearest, mut stalled): (Cost, usize) = (Cost::MAX, 0);
        for depth in 1.. {
            let Some(width) = pace(depth) else { break };
            let candidates: usize = choose(&mut chunks, width.min(widest), &mut chosen);
            has_discarded |= chosen.len() < candidates;
            let Some(least) = chosen.iter().map(|it| it.f.into() - it.g.into()).min() else {
                break;
            };
            stalled = if least < nearest { 0 } else { stalled + usize::from(has_discarded) };
            nearest = nearest.min(least);
            if stalled > PATIENCE {
                break;
            }
            let nodes: usize = layer.len().max(chosen.len());
            let lists: usize = size_of_val(&chosen[..]) + 2 * paths.bytes();
            shared.bytes = nodes * node_bytes + lists + RecentStates::bytes(REMEMBERED * widest);
            shared.chunks = chosen.len().div_ceil(CHUNK);
            let children: usize = candidates * size_of::<Candidate<D, C>>();
            budget.hold(2 * nodes + paths.len(), shared.bytes + children)?;
            paths.extend(
                chosen
                    .iter()
                    .map(|it| Link { step: it.step, after: first_parent.wrapping_add(it.parent) }),
            );
            if paths.len() > 2 * paths_kept + 16 * chosen.len() {
                paths.keep_last(chosen.len());
                paths_kept = paths.len();
            }
            first_parent = (paths.len() - chosen.len()) as u32;

            layer.resize(nodes, root.clone());
            chunks.resize_with(chunks.len().max(chosen.len().div_ceil(CHUNK)), Vec::new);
            let work = chosen.chunks(CHUNK).zip(layer.chunks_mut(CHUNK)).zip(&mut chunks);
            let tasks: Vec<Mutex<_>> = work.map(Mutex::new).collect();
            let expand_chunk = |task: usize, budget: &mut Budget<'_>| {
                let ((chosen, nodes), children) =
                    &mut *tasks[task].lock().unwrap_or_else(PoisonError::into_inner);
                with_wide_vectors(
                    #[inline(always)]
                    || shared.expand_chunk(&parents, chosen, task * CHUNK, nodes, children, budget),
                )
            };
            let goal: Option<usize> = workers.find_first(tasks.len(), expand_chunk, budget)?;
            if let Some(place) = goal {
                let moves = paths.moves(first_parent + place as u32);
                return Ok(Path { moves, cost: chosen[place].g.into() });
            }
            std::mem::swap(&mut parents, &mut layer);
        }
        Err(if has_discarded { Stop::Discarded } else { budget.exhausted() })
    }
}
