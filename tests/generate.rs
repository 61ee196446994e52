//! `generate`: what a seed gives, and that it is what was asked for.

use std::collections::HashMap;

use crate::support::binary::{pipe, run, snapshot, transcript};

/// A seed gives the same boards in every release, so this snapshot may only grow.
#[test]
fn seeds() {
    snapshot(
        "generate",
        &transcript(&[
            "generate --size 3 --count 3",
            "generate --size 4 --count 2 --seed 7 --goal blank-first",
            "generate --size 2x5 --seed 1 --unsolvable",
            "generate --size 5 --walk 30 --count 2",
            "generate --size 3 --depth 31 --count 2",
            "generate --size 4 --depth 25 --count 2",
            "generate --size 2 --all",
            "generate --size 3 --depth 32",
            "generate --size 4 --depth 81",
            "generate --size 4 --all",
        ]),
    );
}

#[test]
fn every_solvable_board_is_as_likely() {
    let out = run("generate --size 2x3 --count 36000").exits(0).out;
    let mut counts: HashMap<&str, f64> = HashMap::new();
    out.lines().for_each(|line| *counts.entry(line).or_default() += 1.0);
    let all = run("generate --size 2x3 --all").out;
    assert!(counts.len() == 360 && all.lines().all(|line| counts.contains_key(line)));
    // With 359 degrees of freedom, a fair draw is outside this range once in 5,000 times.
    let chi_square: f64 = counts.values().map(|count| (count - 100.0).powi(2) / 100.0).sum();
    assert!((265.0..470.0).contains(&chi_square), "{chi_square}");
}

#[test]
fn depth_is_the_shortest_length() {
    for (size, depth) in [("3", 0), ("3", 20), ("2x4", 36), ("3x4", 30), ("4", 33), ("6", 16)] {
        let boards = run(&format!("generate --size {size} --depth {depth} --count 3")).exits(0).out;
        let lengths = pipe(boards, "solve -a idastar -H linear-conflict --format length").out;
        assert_eq!(lengths, format!("{depth}\n").repeat(3), "{size}");
    }
}

#[test]
fn random_and_scramble_give_the_same_boards_as_their_sources() {
    let generated = pipe(run("generate --size 3 --count 4 --seed 9").out, "inspect --format json");
    assert_eq!(generated.out, run("inspect --random 4 --size 3 --seed 9 --format json").out);
    assert_eq!(run("solve --scramble llu --size 3 --format moves").out, "drr\n");
}
