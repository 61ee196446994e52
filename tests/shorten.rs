//! `shorten`, and the board that a solution solves.

use puzzle_core::{Board, Metric, Move, Notation, Shuffler};
use puzzle_search::{Options, Solver};

use crate::support::binary::{pipe, run, snapshot, transcript};
use crate::support::oracle;

/// Random steps from a board, which may go straight back.
fn wander(shuffler: &mut Shuffler, from: &Board, steps: usize) -> (Vec<Move>, Board) {
    let mut board = from.clone();
    let tries = std::iter::repeat_with(|| Move::ALL[shuffler.below(4)]);
    (tries.filter(|&step| board.slide(step).is_some()).take(steps).collect(), board)
}

#[test]
fn the_result_is_never_dearer_and_each_stretch_saves_what_it_says() {
    let (mut shuffler, mut found) = (Shuffler::new(40), 0);
    for (round, board) in
        oracle::goals(40, &["1x6", "3x3", "2x9", "5x5", "9x9", "14x3"].repeat(3)).iter().enumerate()
    {
        let (given, goal) = wander(&mut shuffler, board, 150);
        let mut options = Options::default();
        (options.metric, options.limits.nodes) =
            (Metric::ALL[round / 6], Some([0, 200_000][round % 5 % 2]));
        options.heuristic = "manhattan".parse().unwrap();
        let cost = |moves: &[Move]| {
            assert_eq!(board.after(moves).as_ref(), Ok(&goal));
            Metric::ALL[round / 6].cost(board, moves)
        };
        let solver = Solver::new(options).unwrap();
        let (answer, stretches) = solver.shorten(board, &goal, &given, |_| {}).unwrap();
        let best = cost(&answer.moves.unwrap());
        assert!(
            best <= cost(&given) && stretches.is_sorted_by(|a, b| a.moves.end <= b.moves.start)
        );
        for stretch in stretches {
            let mut mended = given.clone();
            mended.splice(stretch.moves, stretch.better);
            assert_eq!(cost(&given) - cost(&mended), stretch.saving);
            found += 1;
        }
    }
    assert!(found > 50, "{found}");
}

#[test]
fn a_solution_gives_back_its_board_in_every_notation() {
    let mut shuffler = Shuffler::new(41);
    for board in oracle::goals(41, &["1x4", "3x3", "4x7"]) {
        let (moves, goal) = wander(&mut shuffler, &board, 60);
        for notation in Notation::ALL {
            assert_eq!(
                notation.start_for(&goal, &notation.write(&board, &moves)),
                Ok(board.clone())
            );
        }
    }
}

#[test]
fn results_are_shortened_from_a_file_and_verify() {
    for format in ["json", "csv"] {
        let long = run(&format!(
            "solve --random 2 --size 3x4 -a constructive --notation tile --format {format}"
        ));
        let short = pipe(long.out, &format!("shorten --format {format}")).exits(0).out;
        let lengths = pipe(short, "verify --format json").exits(0).column("length");
        assert_eq!(lengths, run("solve --random 2 --size 3x4 --format json").column("length"));
    }
}

#[test]
fn what_it_prints() {
    let lines = [
        "shorten 123056478 --moves rdlurdlurdludrr",
        "shorten --from-solution 'DU L R U L2' --size 3 --notation tile --format json",
        "shorten 123056478 --moves drr",
        "shorten 123056478 --moves drlrr --metric heavy",
        "shorten 123056478 --moves drrul --goal fringe",
        "shorten 123056478 --moves dr",
        "shorten 123056478",
        "solve --from-solution drr --size 3 --format moves",
        "solve --from-solution UL2 --size 3",
    ];
    snapshot("shorten", &transcript(&lines));
}
