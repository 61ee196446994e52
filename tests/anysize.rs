//! An answer for every solvable board, with a true bound.

use std::time::Duration;

use puzzle_core::{Board, Domain, Goal, Heuristic, Metric, Move, Shuffler, Size};
use puzzle_heuristics::AnyHeuristic;
use puzzle_heuristics::{Fitted, Tabulated};
use puzzle_search::{Answer, Options, Solver, Status, Stop};

use crate::support::binary::{run, snapshot};
use crate::support::oracle;

/// The answer, once its moves are replayed and its bound is seen to be at least Manhattan's.
fn solve(board: &Board, goal: &Board, algorithm: &str, set: impl FnOnce(&mut Options)) -> Answer {
    let mut options = Options::default();
    (options.goal, options.algorithm) = (Goal::Exactly(goal.clone()), algorithm.parse().unwrap());
    options.threads = 1.try_into().ok();
    set(&mut options);
    let metric = options.metric;
    let answer = Solver::new(options).unwrap().solve(board).unwrap();
    let moves =
        answer.moves.as_ref().unwrap_or_else(|| panic!("{:?}: {board} to {goal}", answer.status));
    assert_eq!(&board.after(moves).unwrap(), goal, "{board} to {goal}");
    assert_eq!(answer.cost, Some(metric.cost(board, moves)));
    let has_an_undo = moves.windows(2).any(|pair| pair[0] == pair[1].opposite());
    assert!(algorithm != "auto" || !has_an_undo, "{board} to {goal}");
    let (places, homes) = (board.places(), goal.places());
    let steps: usize =
        (1..places.len()).map(|tile| board.size().distance(places[tile], homes[tile])).sum();
    assert!(metric == Metric::Multi || answer.lower_bound >= Some(steps as u64));
    answer
}

fn random_goal(shuffler: &mut Shuffler, longest: usize) -> Board {
    let sides = [
        1 + shuffler.below(3) + shuffler.below(2) * shuffler.below(longest),
        2 + shuffler.below(longest),
    ];
    let first = shuffler.below(2);
    shuffler.arrangement(Size::new(sides[first], sides[1 - first]).unwrap())
}

#[test]
fn constructive_solves_any_shape_for_any_goal() {
    let mut shuffler = Shuffler::new(7);
    for round in 0..1500 {
        let goal = random_goal(&mut shuffler, 12);
        let board = if round % 3 == 0 {
            shuffler.walk(&goal, round / 10)
        } else {
            shuffler.solvable(&goal)
        };
        solve(&board, &goal, "constructive", |_| {});
    }
}

#[test]
fn shortening_keeps_a_solution_and_never_lengthens_it() {
    let (mut shuffler, mut saved) = (Shuffler::new(8), [0, 0]);
    for _ in 0..25 {
        let goal = random_goal(&mut shuffler, 20);
        let board = shuffler.solvable(&goal);
        let plain = solve(&board, &goal, "constructive", |_| {}).cost.unwrap();
        for (algorithm, saved) in ["constructive:windows", "anytime"].iter().zip(&mut saved) {
            let answer = solve(&board, &goal, algorithm, |it| it.limits.nodes = Some(200_000));
            *saved += plain.checked_sub(answer.cost.unwrap()).unwrap();
        }
    }
    assert!(0 < saved[0] && saved[0] < saved[1], "{saved:?}");
}

#[test]
fn a_descent_about_halves_the_solution_of_a_large_board_of_any_shape() {
    let mut shuffler = Shuffler::new(14);
    for goal in oracle::goals(13, &["24x24", "9x40", "45x12"]) {
        let board = shuffler.solvable(&goal);
        let plain = solve(&board, &goal, "constructive", |_| {}).cost.unwrap();
        let short =
            solve(&board, &goal, "auto", |it| it.limits.nodes = Some(3_000_000)).cost.unwrap();
        assert!(100 * short < 60 * plain, "{}: {short} of {plain}", goal.size());
    }
}

#[test]
fn auto_answers_whatever_stops_it() {
    let stops: [fn(&mut Options); 4] = [
        |it| it.limits.time = Some(Duration::ZERO),
        |it| it.limits.nodes = Some(0),
        |it| (it.limits.nodes, it.limits.memory) = (Some(3000), Some(100)),
        |it| it.cancel.cancel(),
    ];
    let mut shuffler = Shuffler::new(9);
    for goal in oracle::goals(9, &["3x3", "4x4", "2x9", "7x5", "1x600", "600x2", "20x20"]) {
        for (&metric, stop) in
            Metric::ALL.iter().flat_map(|metric| stops.map(|stop| (metric, stop)))
        {
            let mut was_cancelled = false;
            let answer = solve(&shuffler.solvable(&goal), &goal, "auto", |options| {
                (options.metric, options.heuristic) = (metric, "manhattan".parse().unwrap());
                stop(options);
                was_cancelled = options.cancel.is_cancelled();
            });
            let is_cut_short = was_cancelled && !answer.is_proven_optimal();
            assert_eq!(
                answer.status,
                if is_cut_short { Status::Stopped(Stop::Cancelled) } else { Status::Solved }
            );
        }
    }
}

#[test]
fn a_depth_limit_hides_only_what_is_past_it() {
    let json = |flags: &str| run(&format!("solve {flags} --format json"));
    assert_eq!(
        json("867254301 -H scaled:of=manhattan,by=3 --depth-limit 40").exits(0).column("length"),
        [31]
    );
    for algorithm in ["auto", "anytime", "constructive"] {
        let ran = json(&format!("--random 1 --size 20 -a {algorithm} --depth-limit 10")).exits(3);
        assert_eq!(ran.column("reason"), ["the depth limit was reached"]);
    }
}

#[test]
fn a_beam_that_gets_nowhere_gives_up() {
    let ran = run("solve --random 1 --size 5 -a fast-beam:width=20 -H zero --format json").exits(3);
    assert!(ran.column("reason")[0].as_str().unwrap().contains("discarding"));
}

#[test]
fn a_proof_after_the_beams_agrees_with_a_proof_alone() {
    let (mut shuffler, mut late) = (Shuffler::new(10), 0);
    for goal in oracle::goals(10, &["5x6", "6x6", "3x9", "7x7"]) {
        for _ in 0..4 {
            let board = shuffler.walk(&goal, 50);
            let truth = solve(&board, &goal, "idastar:prune=automaton", |_| {}).cost;
            let weak = |it: &mut Options| {
                (it.heuristic, it.limits.nodes) = ("manhattan".parse().unwrap(), Some(3_000_000))
            };
            let answer = solve(&board, &goal, "auto", weak);
            assert!(answer.lower_bound <= truth && truth <= answer.cost, "{board} to {goal}");
            late +=
                usize::from(answer.is_proven_optimal() && answer.algorithm.unwrap() == "anytime");
        }
    }
    assert!(late > 0);
}

#[test]
fn a_nearly_solved_large_board_is_proven_in_every_metric() {
    let goal = Goal::BlankLast.board("40x40".parse().unwrap()).unwrap();
    let moves: Vec<Move> = "uullur".chars().filter_map(Move::from_letter).collect();
    let board = goal.after(&moves).unwrap();
    for &metric in Metric::ALL {
        let answer = solve(&board, &goal, "auto", |it| {
            (it.metric, it.limits.time) = (metric, Some(Duration::MAX / 4))
        });
        assert!(answer.is_proven_optimal(), "{metric:?}");
        assert_eq!(answer.cost, Some(metric.cost(&goal, &moves)));
    }
}

#[test]
fn a_beam_that_discards_nothing_finds_the_shortest_on_any_number_of_threads() {
    let goal = oracle::goals(11, &["3x3"]).remove(0);
    for (board, distance) in oracle::distances(&goal, Metric::Single).into_iter().step_by(20_000) {
        for (heuristic, threads) in [("fitted", 3), ("misplaced", 1)] {
            let set = |it: &mut Options| {
                (it.heuristic, it.threads) = (heuristic.parse().unwrap(), threads.try_into().ok())
            };
            assert_eq!(solve(&board, &goal, "fast-beam:width=100000", set).cost, Some(distance));
        }
    }
}

#[test]
fn the_fitted_tables_price_each_move_as_a_fresh_evaluation_does() {
    let mut shuffler = Shuffler::new(12);
    for goal in oracle::goals(12, &["2x2", "1x7", "9x2", "5x7", "8x8", "16x16", "2x128"]) {
        let (space, board) = (Tabulated::<256>::new(&Fitted::new(&goal)), shuffler.solvable(&goal));
        assert_eq!(AnyHeuristic::new(Fitted::new(&goal)).estimate(&goal), 0);
        let (mut board, mut state) = (board.clone(), space.pack(&board));
        for _ in 0..300 {
            let moves: Vec<_> = space.moves(&state, space.trail(&state)).collect();
            let (step, ..) = moves[shuffler.below(moves.len())];
            let foreseen = space.foresee(&space.evaluate(&state).1, step);
            state = space.apply(&state, step);
            board.slide(space.step(step)).unwrap();
            assert!(state == space.pack(&board));
            assert_eq!(foreseen, Some(space.evaluate(&state).0));
        }
    }
}

#[test]
fn the_fitted_estimate_is_the_same_after_a_move_as_afresh() {
    let ran = run("check-heuristic -H fitted --size 2x4 --goal spiral --format json");
    assert_eq!(ran.column("incremental"), [true]);
}

#[test]
fn long_solutions_stay_readable_and_endless_ones_are_refused() {
    let text = run("solve --random 1 --size 100 -a constructive").exits(0).out;
    snapshot("long_solution", &text);
    let ran = run("solve --random 1 --size 2x32768 --format json").exits(3);
    assert!(ran.column("reason")[0].as_str().unwrap().contains("250 million"));
}
