//! `hint`, against breadth-first distances.

use puzzle_core::{Board, Metric, Move, Notation, Shuffler};
use puzzle_search::{Options, Solver};

use crate::support::binary::{run, snapshot, transcript};
use crate::support::oracle;

#[test]
fn distances_are_true_and_the_mistakes_add_up_to_the_excess() {
    let (mut shuffler, solver) = (Shuffler::new(50), Solver::new(Options::default()).unwrap());
    for goal in oracle::goals(50, &["2x3", "1x5", "4x2"]) {
        let truth = oracle::distances(&goal, Metric::Single);
        for played in [0, 1, 7, 60] {
            let start: Board = shuffler.solvable(&goal);
            let mut end = start.clone();
            let tries = std::iter::repeat_with(|| Move::ALL[shuffler.below(4)]);
            let moves: Vec<Move> =
                tries.filter(|&step| end.slide(step).is_some()).take(played).collect();
            // Tile numbers need no notation to be named.
            let text = Notation::Numbers.write(&start, &moves);
            let game = ("1".to_owned(), start.clone(), goal.clone().into());
            let hint = puzzle_lab::hint(&solver, game, &text, Notation::Blank).unwrap();

            assert!(hint.is_complete() && hint.left.proven() == Some(truth[&end]));
            assert_eq!(hint.excess, played as u64 + truth[&end] - truth[&start]);
            let at = |count: usize| truth[&start.after(&moves[..count]).unwrap()];
            let lost: Vec<usize> = (1..=played).filter(|&it| at(it) > at(it - 1)).collect();
            assert_eq!(hint.mistakes.iter().map(|it| it.number).collect::<Vec<_>>(), lost);
            let children = Move::ALL.into_iter().filter_map(|step| end.after(&[step]).ok());
            let mut expected: Vec<_> =
                children.map(|it| (Some(truth[&it]), truth[&it] < truth[&end])).collect();
            expected.sort_unstable();
            let legal = hint.legal_moves.iter().map(|it| (it.after.proven(), it.best));
            assert_eq!(legal.collect::<Vec<_>>(), expected);
        }
    }
}

#[test]
fn a_distance_that_is_not_proven_is_given_as_bounds_and_judges_no_move() {
    let ran = run(
        "hint --scramble llluuurrrdddllluuurrddl --size 6 --moves u --node-limit 5 --format json",
    );
    let hint = &ran.exits(3).records()[0];
    assert!(hint["distance"].is_null() && hint["unjudged"] == 1 && hint["excess"] == 0);
    for legal in hint["legal_moves"].as_array().unwrap() {
        assert!(legal["best"] == false && legal["lower_bound"].as_u64() <= Some(24), "{legal}");
    }
}

#[test]
fn what_a_player_sees() {
    let lines = [
        "hint 23415x768 --moves '4 3 5 1 2'",
        "hint 123056478 --moves drrlr --notation blank",
        "hint 123056478 --goal '1 2 3/4 ? ?/? ? ?' --moves rl --format json",
        "hint 213456780",
        "hint 123056478 --moves '4 9'",
        "verify 123056478 --moves '4, 7, 8'",
    ];
    snapshot("hint", &transcript(&lines));
}
