//! The public parts, used as another crate would use them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use puzzle_core::tiles::{Packed, Packed64, Pruning, Slide, Slides};
use puzzle_core::{Board, Cost, Domain, Heuristic, Metric, Quality, Shuffler};
use puzzle_heuristics::pdb::{Groups, Lookahead, PatternDatabase, Recipe, TableSet};
use puzzle_heuristics::{Manhattan, Tables};
use puzzle_search::algorithms::IdaStar;
use puzzle_search::parallel::{ThreadPermits, Workers};
use puzzle_search::toolkit::{BestFirst, Reopening, WeightedSum};
use puzzle_search::{
    About, Algorithm, Budget, Guide, Limits, Options, Problem, Registry, Solver, Stop,
};

use crate::support::oracle;

/// From 0 to 3. The dear edge to 2 is found first, since the estimate of 1 is not consistent.
struct Diamond;

impl Domain for Diamond {
    type State = usize;
    type Move = usize;
    type Trail = ();

    fn trail(&self, _: &usize) {}

    fn moves(&self, at: &usize, (): ()) -> impl Iterator<Item = (usize, Cost, ())> {
        let edges: [&[(usize, Cost)]; 4] = [&[(1, 1), (2, 3)], &[(2, 1)], &[(3, 3)], &[]];
        edges[*at].iter().map(|&(to, cost)| (to, cost, ()))
    }

    fn apply(&self, _: &usize, to: usize) -> usize {
        to
    }
}

impl Heuristic<Diamond> for Diamond {
    type Memo = ();

    fn quality(&self) -> Quality {
        Quality::Admissible
    }

    fn evaluate(&self, at: &usize) -> (Cost, ()) {
        ([0, 4, 0, 0][*at], ())
    }
}

#[test]
fn without_reopening_a_search_may_miss_the_shortest_path_and_does_not_claim_it() {
    let search = |reopening| {
        let mut budget = Budget::new(Limits::default());
        let search = BestFirst::new(WeightedSum::F).with_reopening(reopening);
        let path = search.run(&Problem::new(&Diamond, 0, 3), &Diamond, &mut budget).unwrap();
        (path.cost, budget.bound(), budget.counters().expanded)
    };
    assert_eq!(search(Reopening::IfCheaper), (5, 5, 4));
    assert_eq!(search(Reopening::Never), (6, 0, 3));
}

#[test]
fn closures_serve_as_priority_and_tie_rule() {
    let goal: Board = "1234/5670".parse().unwrap();
    let (puzzle, manhattan) = (Slides::new(goal.size(), Pruning::Parent), Manhattan::new(&goal));
    let mut expanded = [0, 0];
    for (board, distance) in oracle::distances(&goal, Metric::Single).iter().step_by(499) {
        let problem = Problem::new(&puzzle, Packed64::pack(board), Packed64::pack(&goal));
        let rules: [fn(Cost, Cost) -> Cost; 2] = [|_, h| h, |g, _| g];
        for (ties, expanded) in rules.into_iter().zip(&mut expanded) {
            let mut budget = Budget::new(Limits::default());
            let search = BestFirst::new(|g: Cost, h: Cost| g + h).with_ties(ties);
            assert_eq!(search.run(&problem, &manhattan, &mut budget).unwrap().cost, *distance);
            assert_eq!(budget.bound(), 0, "a closure says nothing of f");
            *expanded += budget.counters().expanded;
        }
    }
    assert!(expanded[0] < expanded[1], "{expanded:?}");
}

#[test]
fn a_program_can_give_an_algorithm_threads() {
    let goal: Board = "1 2 3 4/5 6 7 8/9 10 11 0".parse().unwrap();
    let (puzzle, manhattan) = (Slides::new(goal.size(), Pruning::Parent), Manhattan::new(&goal));
    // It takes some three million expansions, far more than a search needs to start its threads.
    let start: Board = "4 5 3 1/6 2 7 0/8 10 11 9".parse().unwrap();
    let problem = Problem::new(&puzzle, Packed64::pack(&start), Packed64::pack(&goal));
    let (permits, mut budget) = (ThreadPermits::new(2), Budget::new(Limits::default()));
    let path =
        IdaStar::default().search_with(&problem, &manhattan, &Workers::new(&permits), &mut budget);
    assert_eq!((path.unwrap().cost, budget.counters().threads >= 2), (41, true));
}

/// Manhattan distance with a memo of 2,000 bytes, which counts its evaluations from scratch.
struct Bulky(Manhattan, Arc<AtomicU64>);

impl<P: Packed> Heuristic<Slides<P>> for Bulky {
    type Memo = [u64; 250];

    const SLOW_AFRESH: bool = true;

    fn quality(&self) -> Quality {
        Quality::Consistent
    }

    fn evaluate(&self, at: &P) -> (Cost, Self::Memo) {
        self.1.fetch_add(1, Relaxed);
        let estimate = Heuristic::<Slides<P>>::evaluate(&self.0, at).0;
        (estimate, [estimate; _])
    }

    fn finish(&self, memo: &mut Self::Memo, _: Slide, child: &P) -> Cost {
        let estimate = Heuristic::<Slides<P>>::evaluate(&self.0, child).0;
        assert!(memo.iter().all(|parent| parent.abs_diff(estimate) == 1), "not the parent's memo");
        memo.fill(estimate);
        estimate
    }
}

#[test]
fn a_memo_of_any_size_is_updated_move_by_move() {
    let (mut registry, afresh) = (Registry::default(), Arc::new(AtomicU64::new(0)));
    let counter = afresh.clone();
    registry.add_heuristic(About::new("bulky", ""), move |_, to| {
        Ok(Guide::new(Bulky(Manhattan::new(to.board), counter.clone())))
    });
    let board = Shuffler::new(1).solvable(&"1 2 3 4/5 6 7 8/9 10 11 0".parse().unwrap());
    for algorithm in ["astar", "rbfs", "idastar"] {
        let solve = |heuristic: &str| {
            let mut options = Options::default();
            (options.algorithm, options.heuristic) =
                (algorithm.parse().unwrap(), heuristic.parse().unwrap());
            let answer = Solver::with_registry(registry.clone(), options).unwrap().solve(&board);
            answer.map(|it| (it.cost, it.counters.generated)).unwrap()
        };
        let (cost, generated) = solve("max:of=bulky+zero");
        assert_eq!((cost, generated), solve("manhattan"));
        let afresh = afresh.swap(0, Relaxed);
        assert!(
            generated > 10_000 && afresh < generated / 3,
            "{algorithm}: {afresh} of {generated}"
        );
    }
}

#[test]
fn a_set_of_tables_that_does_not_fit_its_type_is_refused() {
    let goal: Board = "12345678x".parse().unwrap();
    let set = TableSet::new(&goal, &Recipe::new(Groups::Sizes(vec![2, 3, 3]))).unwrap();
    let error = PatternDatabase::<2, 2>::open(&set, &Tables::default()).err().unwrap();
    assert!(error.to_string().contains("3 groups"), "{error}");
    assert!(Lookahead::<2>::open(&set, &Tables::default()).is_err());
}

#[test]
fn progress_shows_no_bound_that_rests_on_an_overestimate() {
    // Korf's first board, which takes 57 moves.
    let board: Board = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3".parse().unwrap();
    let mut options = Options::default();
    options.algorithm = "idastar".parse().unwrap();
    // Its first bound is 82, and it is so poor a guide that the search is still going at the first report.
    options.heuristic = "scaled:of=misplaced,by=5.5".parse().unwrap();
    let (cancel, bounds) = (options.cancel.clone(), std::sync::Mutex::new(Vec::new()));
    let goal = puzzle_core::Goal::BlankFirst.board(board.size()).unwrap();
    let watch = |progress: puzzle_search::Progress| {
        bounds.lock().unwrap().push(progress.bound);
        cancel.cancel();
    };
    Solver::new(options).unwrap().solve_for(&board, &goal, watch).unwrap();
    assert_eq!(bounds.into_inner().unwrap(), [41]);
}

#[test]
fn a_budget_can_be_cancelled() {
    let mut budget = Budget::new(Limits::default()).with_cancellation(&|| true);
    assert_eq!((0..1000).try_for_each(|_| budget.expand()), Err(Stop::Cancelled));
}
