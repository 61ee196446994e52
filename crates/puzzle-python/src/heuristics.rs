//! Puts the user's heuristics into a registry.

use std::collections::{BTreeSet, HashSet};
use std::sync::{Arc, Mutex};

use anyhow::ensure;
use puzzle_core::tiles::{Packed, Slides};
use puzzle_core::{Board, Cost, GoalPattern, Heuristic, Quality, Unit, Zero};
use puzzle_domains::implicit::{Edges, Implicit, Vertex};
use puzzle_formats::Cases;
use puzzle_heuristics::AnyHeuristic;
use puzzle_lab::lock;
use puzzle_search::{About, Instance, Registry};

use crate::call::Call;
use crate::costs;
use crate::domain::{Functions, Object};
use crate::function::{Description, Function, built_in_cost};
use crate::keywords::Keywords;
use crate::states::{PackedBoards, State};

/// Adds the heuristics for those problems.
pub(crate) fn add_all(
    registry: &mut Registry,
    heuristics: Vec<Description>,
    cases: &Cases<Instance>,
    keywords: &Keywords,
    call: &Arc<Call>,
) -> anyhow::Result<()> {
    for about in heuristics {
        let instances = cases.clone().flat_map(|case| case.task);
        if registry.domain().is_some() {
            need_one_goal(&about, instances.map(|it| it.goal()).collect::<HashSet<_>>().len())?;
            match keywords.has_own_domain() {
                true => add_for_own_domain(registry, about, call).map(drop),
                false => add_for_domain(registry, about, call).map(drop),
            }?;
        } else {
            let mut goals: BTreeSet<GoalPattern> = BTreeSet::new();
            goals.extend(instances.filter_map(|it| {
                if let Instance::Tiles(_, goal) = it { Some(goal) } else { None }
            }));
            add_for_tiles(registry, about, goals, call)?;
        }
    }
    Ok(())
}

/// A function that is not told its target can estimate the way to one goal alone. Towards the start of
/// a bidirectional search, its estimate is 0.
pub(crate) fn add_for_tiles(
    registry: &mut Registry,
    about: Description,
    goals: BTreeSet<GoalPattern>,
    call: &Arc<Call>,
) -> anyhow::Result<Arc<Function<Board>>> {
    // The function can see the size of a board, so each size may have a goal.
    let most_of_a_size =
        |goal: &GoalPattern| goals.iter().filter(|it| it.size() == goal.size()).take(2).count();
    need_one_goal(&about, goals.iter().map(most_of_a_size).find(|&it| it > 1).unwrap_or(1))?;
    let (entry, function) = prepare(registry, about, built_in_cost, call)?;
    let shared: Arc<Function<Board>> = function.clone();
    // A goal is passed as a board, which has no open cells.
    let entry: About = if function.about.with_goal { entry } else { entry.with_open_cells() };
    registry.add_heuristic(entry.in_any_metric(), move |_, to| {
        Ok(match shared.about.with_goal || goals.contains(to.pattern) {
            true => {
                AnyHeuristic::new(OnTiles { function: shared.clone(), target: to.board.clone() })
            }
            false => AnyHeuristic::new(Zero),
        }
        .into())
    });
    Ok(function)
}

/// Adds a function to a domain other than tiles. There a move may have no way back, so a backward search always gets 0.
pub(crate) fn add_for_domain(
    registry: &mut Registry,
    about: Description,
    call: &Arc<Call>,
) -> anyhow::Result<Arc<Function<String>>> {
    let (entry, function) = prepare(registry, about, built_in_cost, call)?;
    let shared: Arc<Function<String>> = function.clone();
    registry.add_text_estimate(
        entry,
        quality(&function.about),
        function.about.batched,
        move |states, goal| shared.estimate(states, goal),
    );
    Ok(function)
}

/// Adds a function to the user's own domain. There too, a backward search gets 0.
pub(crate) fn add_for_own_domain(
    registry: &mut Registry,
    about: Description,
    call: &Arc<Call>,
) -> anyhow::Result<Arc<Function<Vertex<Object>>>> {
    let (entry, function) = prepare(registry, about, costs::estimate, call)?;
    let shared: Arc<Function<Vertex<Object>>> = function.clone();
    registry.add_heuristic_to(entry, move |_: &Implicit<Functions>, _, aim| {
        Ok(OnObjects {
            function: shared.clone(),
            goal: (!aim.is_backward).then(|| aim.target.clone()),
        })
    });
    Ok(function)
}

fn need_one_goal(about: &Description, goals: usize) -> anyhow::Result<()> {
    ensure!(
        goals <= 1 || about.with_goal,
        "the problems have different goals, so the heuristic `{}` must take one: give it with_goal=True",
        about.name
    );
    Ok(())
}

fn prepare<S: State>(
    registry: &Registry,
    about: Description,
    round: fn(Unit, f64) -> Cost,
    call: &Arc<Call>,
) -> anyhow::Result<(About, Arc<Function<S>>)> {
    ensure!(
        !registry.has_heuristic(&about.name),
        "there is already a heuristic called `{}`; give yours another name=",
        about.name
    );
    // Stored results know it by its estimates. The program is the interpreter, whose hash says nothing.
    let entry = About::new(intern(&about.name), "a function in Python").with_revision(1);
    Ok((entry, Arc::new(Function::new(about, (registry.unit(), round), call))))
}

/// The registry's names last as long as the process. Each is stored once.
fn intern(name: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    // Under the interpreter's lock, no fork can copy the mutex while it is locked.
    pyo3::Python::attach(|_| {
        let mut names = lock(&NAMES);
        let name: &'static str = names.get(name).copied().unwrap_or_else(|| name.to_owned().leak());
        names.insert(name);
        name
    })
}

fn quality(about: &Description) -> Quality {
    match (about.consistent, about.admissible) {
        (true, _) => Quality::Consistent,
        (_, true) => Quality::Admissible,
        _ => Quality::Inadmissible,
    }
}

struct OnTiles {
    function: Arc<Function<Board>>,
    target: Board,
}

impl<P: Packed> Heuristic<Slides<P>> for OnTiles {
    type Memo = ();

    const SLOW_AFRESH: bool = true;

    fn quality(&self) -> Quality {
        quality(&self.function.about)
    }

    fn evaluate(&self, at: &P) -> (Cost, ()) {
        (self.function.estimate_one(&at.unpack(self.target.size()), &self.target), ())
    }

    fn is_batched(&self) -> bool {
        self.function.about.batched
    }

    fn estimate_all(&self, states: &[&P]) -> Vec<Cost> {
        self.function.estimate(&PackedBoards(states, self.target.size()), &self.target)
    }
}

struct OnObjects {
    function: Arc<Function<Vertex<Object>>>,
    /// `None` in a backward search.
    goal: Option<Vertex<Object>>,
}

impl Heuristic<Edges<Functions>> for OnObjects {
    type Memo = ();

    fn quality(&self) -> Quality {
        quality(&self.function.about)
    }

    /// A solver warms up on the problem that starts at its goal, which may be a test.
    fn evaluate(&self, at: &Vertex<Object>) -> (Cost, ()) {
        let goal = self.goal.as_ref().filter(|_| !at.state().is_test);
        (goal.map_or(0, |goal| self.function.estimate_one(at, goal)), ())
    }

    fn is_batched(&self) -> bool {
        self.function.about.batched
    }

    fn estimate_all(&self, states: &[&Vertex<Object>]) -> Vec<Cost> {
        match &self.goal {
            Some(goal) if states.iter().all(|it| !it.state().is_test) => {
                let states: Vec<Vertex<Object>> = states.iter().copied().cloned().collect();
                self.function.estimate(&states[..], goal)
            }
            _ => vec![0; states.len()],
        }
    }
}
