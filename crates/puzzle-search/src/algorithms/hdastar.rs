//! Hash-distributed A*.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, PoisonError};

use ahash::RandomState;
use puzzle_core::{Cost, Domain, Heuristic, Quality};

use crate::parallel::Workers;
use crate::toolkit::{ClosedSet, NodeId, OpenList, OpenNode, Policy, Queue, Reached, WeightedSum};
use crate::{Algorithm, Budget, Claims, Guarantee, Path, Problem, Stop};

/// Between two exchanges with the others, a thread expands a *round* of nodes of equal f, whose waits
/// for memory overlap. A round is this small a share of the closed set, and no more than `ROUND` nodes.
const ROUND_SHARE: usize = 512;
const ROUND: usize = 256;

/// **HDA\*** (Kishimoto, Fukunaga and Botea 2009) gives each state to one thread, by its hash. Each
/// thread runs A\* on lists of its own, and sends every child to its owner, so no list is shared.
///
/// The threads do not wait for each other, so the first goal need not be the cheapest. They go on
/// until no node with a lower f is open or on its way, which proves it shortest with any admissible
/// heuristic. With several threads, the counts and the solution vary from run to run.
#[derive(Clone, Copy, Debug, Default)]
pub struct HdaStar {
    policy: Policy,
}

impl HdaStar {
    /// Sets how the search breaks ties and whether it reopens states.
    pub fn with_policy(self, policy: Policy) -> Self {
        Self { policy }
    }
}

/// Nodes on their way to their owner, each with its h. A parent is named by its number in its
/// owner's closed set times the number of threads, plus that owner.
type Message<D, H> = Vec<(OpenNode<D, H>, Cost)>;

/// What the threads share.
struct Shared<'a, D: Domain, H: Heuristic<D>> {
    problem: &'a Problem<'a, D>,
    heuristic: &'a H,
    policy: Policy,
    hasher: RandomState,
    inboxes: Vec<Mutex<Vec<Message<D, H>>>>,
    /// The cost of the best solution so far.
    incumbent: AtomicU64,
    /// The threads that have work, plus the messages that are not unpacked yet. Once 0, it stays 0.
    unfinished: AtomicUsize,
    /// The nodes that there is room for in those messages.
    in_transit: AtomicUsize,
}

/// A thread's closed set, and its cheapest goal.
type ThreadResult<S> = (ClosedSet<S>, Option<(Cost, NodeId)>);

impl Algorithm for HdaStar {
    fn claims(&self) -> Claims {
        self.policy.reopening_is_needed(Claims::new(Guarantee::Shortest))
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
        let (team, (root, h)) = (workers.team(), OpenNode::root(problem, heuristic));
        let shared = Shared {
            problem,
            heuristic,
            policy: self.policy,
            hasher: RandomState::with_seeds(5, 6, 7, 8),
            inboxes: std::iter::repeat_with(Mutex::default).take(team.size()).collect(),
            incumbent: Cost::MAX.into(),
            unfinished: 0.into(),
            in_transit: 0.into(),
        };
        shared.send(shared.owner(&root.state), vec![(root, h)]);
        budget.prove(h);
        let results: Vec<ThreadResult<D::State>> =
            team.run(&|thread, budget| shared.work(thread, budget), budget)?;

        let goals = results
            .iter()
            .enumerate()
            .filter_map(|(thread, (_, goal))| goal.map(|it| (thread, it)));
        let (thread, (_, goal)) =
            goals.min_by_key(|&(_, (cost, _))| cost).ok_or(budget.exhausted())?;
        let parent = |&(thread, id): &(usize, NodeId)| {
            let name: usize =
                Some(results[thread].0.parent(id)).filter(|&it| it != NodeId::NONE)?.index();
            Some((name % results.len(), NodeId::from_index(name / results.len())?))
        };
        let (mut states, mut next): (Vec<&D::State>, _) = (Vec::new(), Some((thread, goal)));
        while let Some(node @ (thread, id)) = next {
            states.push(results[thread].0.state(id));
            next = parent(&node);
        }
        states.reverse();
        let path: Path<D::Move> = Path::through(problem.domain, &states);
        budget.prove(if self.policy.reopens() { path.cost } else { 0 });
        Ok(path)
    }
}

impl<D: Domain, H: Heuristic<D>> Shared<'_, D, H> {
    #[inline(always)]
    fn owner(&self, state: &D::State) -> usize {
        (((self.hasher.hash_one(state) >> 32) * self.inboxes.len() as u64) >> 32) as usize
    }

    fn inbox(&self, thread: usize) -> MutexGuard<'_, Vec<Message<D, H>>> {
        self.inboxes[thread].lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn send(&self, thread: usize, message: Message<D, H>) {
        self.unfinished.fetch_add(1, SeqCst);
        self.in_transit.fetch_add(message.capacity(), SeqCst);
        self.inbox(thread).push(message);
    }

    /// The memory of one thread's lists, and of its share of the messages.
    fn bytes(&self, closed: usize, open: usize) -> usize {
        let waiting: usize = open + self.in_transit.load(SeqCst) / self.inboxes.len();
        closed * ClosedSet::<D::State>::NODE_BYTES
            + waiting * size_of::<OpenNode<D, H>>()
            + (closed + waiting) * self.problem.domain.heap_bytes()
    }

    /// One thread's search, until no thread has anything left to do.
    fn work(&self, me: usize, budget: &mut Budget<'_>) -> Result<ThreadResult<D::State>, Stop> {
        let (domain, heuristic, threads) =
            (self.problem.domain, self.heuristic, self.inboxes.len());
        let quality: Quality = heuristic.quality();
        let mut open =
            OpenList::new(domain, heuristic, WeightedSum::F, self.policy.ties, Queue::Bucket);
        let (mut closed, mut goal): ThreadResult<D::State> = Default::default();
        let mut outboxes: Vec<Message<D, H>> =
            std::iter::repeat_with(Vec::new).take(threads).collect();
        let (mut round, mut is_busy): (Vec<OpenNode<D, H>>, bool) = (Vec::new(), false);
        while self.unfinished.load(SeqCst) > 0 {
            let messages: Vec<Message<D, H>> = std::mem::take(&mut self.inbox(me));
            if messages.is_empty() && !is_busy {
                budget.poll()?;
                std::thread::yield_now();
                continue;
            }
            // A thread that was idle counts in place of one of the messages.
            self.unfinished.fetch_sub(messages.len() - usize::from(!is_busy), SeqCst);
            for message in messages {
                self.in_transit.fetch_sub(message.capacity(), SeqCst);
                message.into_iter().for_each(|(node, h)| open.push(node, h, &closed));
            }

            let f: Cost = open.least_open_f();
            while round.len() < (closed.len() / ROUND_SHARE).clamp(1, ROUND)
                && f < self.incumbent.load(SeqCst)
                && open.least_open_f() == f
            {
                round.extend(open.pop(&closed, budget)?);
            }
            round.iter().for_each(|node| closed.prefetch_match(&node.state));
            for node in round.drain(..) {
                let cost: Cost = if self.policy.reopens() { node.g } else { 0 };
                let reached: Reached = closed.reach(node.state, cost, node.parent);
                let Some(id) = reached.improved() else { continue };
                let at: &D::State = closed.state(id);
                if self.problem.is_goal(at) {
                    if node.g < self.incumbent.fetch_min(node.g, SeqCst) {
                        goal = Some((node.g, id));
                    }
                    continue;
                }
                budget.expand_with_frontier(open.len())?;
                budget.count_reexpansions((reached == Reached::Cheaper(id)).into());
                let parent: NodeId =
                    NodeId::from_index(id.index() * threads + me).ok_or(Stop::Memory)?;
                for (step, cost, trail) in domain.moves(at, node.trail) {
                    let (state, g) = (domain.apply(at, step), node.g + cost);
                    budget.generate_at(g);
                    let (h, memo) = heuristic.update(&node.memo, step, &state);
                    if budget.is_within_depth(g, h, quality) {
                        let outbox: &mut Message<D, H> = &mut outboxes[self.owner(&state)];
                        outbox.push((OpenNode { state, g, parent, trail, memo }, h));
                    }
                }
            }
            outboxes[me].drain(..).for_each(|(node, h)| open.push(node, h, &closed));
            budget.note_frontier(open.len());
            for (thread, outbox) in outboxes.iter_mut().enumerate().filter(|(_, it)| !it.is_empty())
            {
                self.send(thread, std::mem::replace(outbox, Vec::with_capacity(outbox.capacity())));
            }
            budget.hold(closed.len() + open.len(), self.bytes(closed.len(), open.len()))?;
            is_busy = open.least_open_f() < self.incumbent.load(SeqCst);
            self.unfinished.fetch_sub(usize::from(!is_busy), SeqCst);
        }
        Ok((closed, goal))
    }
}
