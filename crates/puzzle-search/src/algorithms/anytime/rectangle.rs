//! Rectangle search.

use std::num::NonZeroUsize;

use puzzle_core::{Domain, Heuristic};

use super::search::{self, Search};
use crate::toolkit::{Entry, Policy, PriorityQueue, Queue};
use crate::{Algorithm, Budget, Claims, Path, Problem, Stop};

/// **Rectangle search** (Lemons, Ruml, Holte and Linares López 2024) is a beam that grows wider and
/// deeper together, and discards nothing. It keeps an open list for each depth, in order of d.
///
/// Each sweep expands one more node at every depth that it has been to. From the deepest list that
/// holds nodes it then goes `aspect` depths further, and the nth sweep expands n nodes at each of those.
#[derive(Clone, Copy, Debug)]
pub struct Rectangle {
    aspect: NonZeroUsize,
}

impl Rectangle {
    /// The search that goes `aspect` depths further for each node of width.
    pub fn new(aspect: NonZeroUsize) -> Self {
        Self { aspect }
    }
}

impl Algorithm for Rectangle {
    fn claims(&self) -> Claims {
        search::claims(Policy::default())
    }

    fn search<D: Domain, H: Heuristic<D>>(
        &self,
        problem: &Problem<'_, D>,
        heuristic: &H,
        budget: &mut Budget<'_>,
    ) -> Result<Path<D::Move>, Stop> {
        Search::run((problem, heuristic, Policy::default()), budget, |search, root, budget| {
            let mut levels: Vec<PriorityQueue<Entry>> = vec![PriorityQueue::new(Queue::Bucket)];
            levels[0].push((0, 0), root);
            // The levels before `first` are empty for good.
            let (mut width, mut first, mut bytes): (usize, usize, usize) = (0, 0, 0);
            while search.graph.has_work() {
                let known: usize = levels.len() - 1;
                width += 1;
                for depth in first..known.saturating_add(self.aspect.get()) {
                    if depth == levels.len() {
                        break;
                    }
                    for _ in 0..if depth < known { 1 } else { width } {
                        let Some(node) = search.graph.pop(&mut levels[depth]) else { break };
                        search.expand(node, bytes + size_of_val(&levels[..]), budget)?;
                        if depth + 1 == levels.len() {
                            levels.push(PriorityQueue::new(Queue::Bucket));
                        }
                        let next: &mut PriorityQueue<Entry> = &mut levels[depth + 1];
                        bytes -= next.bytes();
                        for &(child, _) in search.graph.children() {
                            next.push((search.graph.moves_to_go(child), child.f()), child);
                        }
                        bytes += next.bytes();
                    }
                }
                first += levels[first..].iter().take_while(|level| level.is_empty()).count();
                while let Some(last) = levels.pop_if(|level| level.is_empty()) {
                    bytes = bytes.saturating_sub(last.bytes());
                }
            }
            Ok(())
        })
    }
}
