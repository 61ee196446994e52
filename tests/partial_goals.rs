//! Goals with open cells, against breadth-first search.

use std::cell::Cell;
use std::time::Duration;

use puzzle_core::{Board, Cancel, GoalPattern, Metric, Move, Shuffler, Size, Tile};
use puzzle_heuristics::AnyHeuristic;
use puzzle_heuristics::PartialDatabase;
use puzzle_search::{Options, Solver, Status, Stop};
use serde_json::json;

use crate::support::binary::{pipe, run, snapshot, transcript};
use crate::support::oracle;

/// The cells of a random goal, of which `open` are open.
fn random_cells(shuffler: &mut Shuffler, size: Size, open: usize) -> Vec<Option<Tile>> {
    let (whole, order) = (shuffler.arrangement(size), shuffler.arrangement(size));
    let cell = |(&tile, &turn): (&Tile, &Tile)| (usize::from(turn) >= open).then_some(tile);
    whole.tiles().iter().zip(order.tiles()).map(cell).collect()
}

fn fits(cells: &[Option<Tile>], board: &Board) -> bool {
    cells.iter().zip(board.tiles()).all(|(cell, &tile)| cell.is_none_or(|it| it == tile))
}

fn solver(algorithm: &str, heuristic: &str, metric: Metric, nodes: Option<u64>) -> Solver {
    let mut options = Options::default();
    (options.algorithm, options.heuristic) =
        (algorithm.parse().unwrap(), heuristic.parse().unwrap());
    (options.metric, options.limits.nodes) = (metric, nodes);
    Solver::new(options).unwrap()
}

#[test]
fn solvability_and_costs_are_those_of_the_nearest_board_that_fits() {
    let (mut shuffler, mut unsolvable) = (Shuffler::new(30), 0);
    for (round, size) in
        ["1x5", "4x1", "2x2", "2x3", "3x2", "2x4"].iter().cycle().take(144).enumerate()
    {
        let (size, metric): (Size, _) = (size.parse().unwrap(), Metric::ALL[round / 6 % 3]);
        let open = [2, 2, 3, 1 + shuffler.below(size.cells())][round / 18 % 4];
        let (board, cells) = (shuffler.arrangement(size), random_cells(&mut shuffler, size, open));
        let goal = GoalPattern::new(size, &cells).unwrap();
        assert_eq!(GoalPattern::parse(&goal.to_string(), None).as_ref(), Ok(&goal));
        let all = oracle::distances(&board, metric).into_iter();
        let truth = all.filter(|(end, _)| fits(&cells, end)).map(|(_, cost)| cost).min();
        assert_eq!(goal.is_reachable_from(&board), truth.is_some(), "{board} to {goal}");
        unsolvable += usize::from(truth.is_none());

        let table = if goal.whole().is_some() { "exact" } else { "partial-pdb" };
        let variants = [
            ("auto", "auto"),
            ("astar", "auto"),
            ("astar", "misplaced"),
            ("astar", "linear-conflict"),
            ("dijkstra", "auto"),
            ("budgeted-idastar", table),
        ];
        for (algorithm, heuristic) in variants {
            let answer = solver(algorithm, heuristic, metric, None)
                .solve_for(&board, &goal, |_| {})
                .unwrap();
            let case = format!("{board} to {goal}, {algorithm}/{heuristic} {metric:?}");
            assert_eq!((answer.cost, answer.lower_bound), (truth, truth), "{case}");
            assert_eq!(matches!(answer.status, Status::Unsolvable(_)), truth.is_none(), "{case}");
            assert!(
                answer.moves.is_none_or(|it| fits(&cells, &board.after(&it).unwrap())),
                "{case}"
            );
        }
    }
    assert!(unsolvable > 20);
}

#[test]
fn any_pattern_on_a_large_board_is_reached_and_no_move_comes_after_that() {
    let mut shuffler = Shuffler::new(31);
    for round in 0..60 {
        let size = Size::new(2 + shuffler.below(14), 2 + shuffler.below(14)).unwrap();
        let open = 3 + shuffler.below(size.cells() - 2);
        let (board, cells) = (shuffler.arrangement(size), random_cells(&mut shuffler, size, open));
        let (goal, algorithm) =
            (GoalPattern::new(size, &cells).unwrap(), ["constructive", "anytime"][round % 2]);
        let solver = solver(algorithm, "auto", Metric::Single, Some(500_000));
        let (moves, mut at) =
            (solver.solve_for(&board, &goal, |_| {}).unwrap().moves.unwrap(), board);
        for step in moves {
            assert!(!fits(&cells, &at), "{goal}");
            at.slide(step).unwrap();
        }
        assert!(fits(&cells, &at), "{goal}");
    }
}

#[test]
fn the_first_row_of_a_5x5_board_is_proven() {
    let ran = run("solve --random 1 --size 5 --goal row --optimal --format json").exits(0);
    assert_eq!(ran.column("goal")[0][0], json!([1, 2, 3, 4, 5]));
    assert_eq!(ran.column("goal")[0][4], json!([null, null, null, null, null]));
    assert_eq!(ran.column("proven_optimal"), [true]);
}

#[test]
fn an_open_goal_reads_back_from_every_form() {
    let moves = |input: &str| pipe(input, "solve --format length").exits(0).out;
    let wanted = run("solve 867254301 --goal row --format length").exits(0).out;
    for format in ["json", "csv"] {
        let result = run(&format!("solve 867254301 --goal 123/???/??? --format {format}")).out;
        assert_eq!(moves(&result), wanted);
        pipe(&result, "verify").exits(0);
    }
    for goal in ["Goal: row", "goal = 1 2 3/? ? ?/? ? ?", "Goal: 123??????"] {
        assert_eq!(moves(&format!("{goal}\n867254301\n")), wanted, "{goal}");
    }
    // In a board, `null` is the blank, and so it is in a goal that has no other.
    assert_eq!(moves(r#"{"board":"123456708","goal":[[1,2,3],[4,5,6],[7,8,null]]}"#), "1\n");
}

#[test]
fn what_is_shown_and_what_is_refused() {
    let lines = [
        "solve 867254301 --goal fringe",
        "solve 123450 --size 2x3 --goal 21?/4?5",
        "solve 1230/ --goal 2???/",
        "solve 867254301 --goal row --all-solutions --format moves",
        "inspect 867254301 --goal row -H manhattan -H partial-pdb -H pdb",
        "solve 867254301 --goal row -a bidirectional-astar",
        "solve 867254301 --goal row -a idastar:from=goal",
        "solve 867254301 --goal row -H max:of=manhattan+exact",
        "solve 867254301 --goal 11?/???/???",
        "solve 867254301 --goal 19?/???/???",
        "solve 867254301 --goal 123/xxx/xxx",
        "solve 1023/ --goal 12??/ --metric multi --all-solutions --format moves",
        "solve 86725430? --goal row",
        "generate --size 3 --goal row",
    ];
    snapshot("partial_goals", &transcript(&lines));
}

#[test]
fn building_the_tables_can_be_cancelled() {
    let (goal, cancel) =
        (GoalPattern::parse("row", "5x5".parse().ok()).unwrap(), Cancel::default());
    cancel.cancel();
    let board = Shuffler::new(1).solvable(goal.example());
    let solver = solver("idastar", "partial-pdb", Metric::Single, None).with_cancel(cancel);
    assert_eq!(
        solver.solve_for(&board, &goal, |_| {}).unwrap().status,
        Status::Stopped(Stop::Cancelled)
    );
}

#[test]
fn building_the_tables_stops_at_the_time_limit() {
    let goal = GoalPattern::parse("row", "5x5".parse().ok()).unwrap();
    let board = Shuffler::new(1).solvable(goal.example());
    let solve = |algorithm: &str, heuristic: &str| {
        let mut options = solver(algorithm, heuristic, Metric::Single, None).options().clone();
        options.limits.time = Some(Duration::ZERO);
        Solver::new(options).unwrap().solve_for(&board, &goal, |_| {}).unwrap()
    };
    for heuristic in ["partial-pdb", "max:of=manhattan+partial-pdb"] {
        // Any estimate would have needed the tables.
        let answer = solve("astar", heuristic);
        assert_eq!((answer.status, answer.start_estimate), (Status::Stopped(Stop::Time), None));
    }
    let answer = solve("auto", "auto");
    assert_eq!(answer.heuristic.as_deref(), Some("linear-conflict"));
    assert!(goal.matches(&board.after(&answer.moves.unwrap()).unwrap()));
}

#[test]
fn a_build_that_is_stopped_at_every_step_gives_the_true_distances() {
    // Parity puts the two free tiles in their places, so one board that can be reached fits.
    let goal = GoalPattern::parse("1 2 3/? ? 0", None).unwrap();
    let whole: Board = "1 2 3/4 5 0".parse().unwrap();
    for metric in [Metric::Single, Metric::Multi] {
        let (database, polls) = (PartialDatabase::new(&goal, metric).unwrap(), Cell::new(0));
        let every_other = || polls.replace(polls.get() + 1) % 2 == 0;
        let heuristic = AnyHeuristic::new(database);
        let stops = (0..).take_while(|_| !heuristic.build(&every_other)).count();
        assert!(stops > 10);
        for (board, cost) in oracle::distances(&whole, metric) {
            assert_eq!(heuristic.estimate(&board), cost, "{board}, {metric:?}");
        }
    }
}

/// Adds to `all` every way to go on from `moves` that ends at the goal, at a cost of at most `most`.
fn enumerate(
    task @ (board, goal, metric): (&Board, &GoalPattern, Metric),
    most: u64,
    moves: &mut Vec<Move>,
    all: &mut Vec<Vec<Move>>,
) {
    let Some(end) = board.after(moves).ok().filter(|_| metric.cost(board, moves) <= most) else {
        return;
    };
    all.extend(goal.matches(&end).then(|| moves.clone()));
    for step in Move::ALL {
        moves.push(step);
        enumerate(task, most, moves, all);
        moves.pop();
    }
}

#[test]
fn all_solutions_are_all_the_moves_that_end_at_the_goal_at_the_least_cost() {
    let mut shuffler = Shuffler::new(32);
    let mut tasks = vec![(
        "0 1 3/4 2 5".parse::<Board>().unwrap(),
        GoalPattern::parse("? ? 4/1 5 ?", None).unwrap(),
        Metric::Multi,
    )];
    for round in 0..90 {
        let size: Size = ["1x5", "2x3", "3x2", "2x4", "3x3"][round % 5].parse().unwrap();
        let cells = random_cells(&mut shuffler, size, size.cells() - 1 - round % 2);
        let metric = [Metric::Multi, Metric::Multi, Metric::Single][round % 3];
        tasks.push((shuffler.arrangement(size), GoalPattern::new(size, &cells).unwrap(), metric));
    }
    let mut past_the_first_match = 0;
    for (board, goal, metric) in tasks {
        let mut options = solver("idastar", "auto", metric, None).options().clone();
        options.all_solutions = true;
        let answer = Solver::new(options).unwrap().solve_for(&board, &goal, |_| {}).unwrap();
        let Some(cost) = answer.cost.filter(|&cost| cost <= 9) else { continue };
        let (mut truth, mut listed) = (Vec::new(), answer.solutions.unwrap().listed);
        enumerate((&board, &goal, metric), cost, &mut Vec::new(), &mut truth);
        for all in [&mut truth, &mut listed] {
            all.sort_by_key(|moves| format!("{moves:?}"));
        }
        assert_eq!(listed, truth, "{board} to {goal}, {metric:?}");
        past_the_first_match +=
            truth.iter().filter(|it| goal.first_match(&board, it) != Some(it.len())).count();
    }
    assert!(past_the_first_match > 5);

    let line =
        "solve '0 1 3/4 2 5' --goal '? ? 4/1 5 ?' --metric multi --all-solutions --format json";
    let result = run(line).exits(0).out;
    assert!(result.contains("druldrrull"), "{result}");
    pipe(&result, "verify").exits(0);
}
