//! IDA* from the goal, and from the cheaper end.

use puzzle_core::{Board, Goal, Metric, Shuffler, Size};
use puzzle_search::{Answer, Options, Solver, Status, Stop};

use crate::support::oracle;

fn solver(goal: &Board, algorithm: &str, change: impl FnOnce(&mut Options)) -> Solver {
    let mut options = Options::default();
    options.goal = Goal::Exactly(goal.clone());
    options.algorithm = algorithm.parse().unwrap();
    options.heuristic = "manhattan".parse().unwrap();
    change(&mut options);
    Solver::new(options).unwrap()
}

#[test]
fn either_end_gives_the_true_distance_in_every_metric_and_within_a_depth_limit() {
    for metric in [Metric::Single, Metric::Multi, Metric::Heavy] {
        let goal: Board = oracle::goals(5, &["2x3"]).remove(0);
        for (board, &distance) in oracle::distances(&goal, metric).iter().step_by(7) {
            for algorithm in ["idastar:from=goal", "astar-idastar:from=cheaper,frontier=9"] {
                let solve = |depth: Option<u64>| -> Answer {
                    let solver = solver(&goal, algorithm, |it| {
                        (it.metric, it.limits.depth) = (metric, depth)
                    });
                    solver.solve(board).unwrap()
                };
                for depth in [None, Some(distance)] {
                    let answer = solve(depth);
                    assert_eq!([answer.cost, answer.lower_bound], [Some(distance); 2], "{board}");
                    assert_eq!(board.after(&answer.moves.unwrap()), Ok(goal.clone()));
                }
                if distance > 0 {
                    assert_eq!(solve(Some(distance - 1)).status, Status::Stopped(Stop::Depth));
                }
            }
        }
    }
}

#[test]
fn the_cheaper_end_is_taken_where_the_two_differ_much() {
    const LARGE: u64 = 500_000;
    let goal: Board = Goal::BlankFirst.board(Size::new(4, 4).unwrap()).unwrap();
    let (mut shuffler, mut taken) = (Shuffler::new(1), Vec::new());
    for _ in 0..40 {
        // Half of the tasks are the other way round.
        let mut ends = [shuffler.walk(&goal, 90), goal.clone()];
        ends.rotate_left(taken.len() % 2);
        let [start, goal] = &ends;
        let solve = |from: &str, depth: Option<u64>| -> Answer {
            let algorithm = format!("idastar:prune=automaton,from={from}");
            solver(goal, &algorithm, |it| it.limits.depth = depth).solve(start).unwrap()
        };
        let quick = solver(goal, "idastar:prune=automaton", |it| {
            it.heuristic = "linear-conflict".parse().unwrap()
        });
        let depth = quick.solve(start).unwrap().cost.map(|cost| cost - 1);
        let expanded = |from: &str| solve(from, depth).counters.expanded;
        let forward = expanded("start");
        if forward <= LARGE {
            continue;
        }
        let backward = expanded("goal");
        let (least, most) = (forward.min(backward), forward.max(backward));
        if least > LARGE && most > 2 * least {
            let cheaper = expanded("cheaper");
            assert!(
                cheaper < (least + most) / 2,
                "{start} to {goal}: {forward} {backward} {cheaper}"
            );
            taken.push(backward < forward);
        }
    }
    assert!(taken.contains(&true) && taken.contains(&false), "{taken:?}");
}
