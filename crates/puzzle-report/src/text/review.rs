//! What `shorten` found of the given moves.

use puzzle_core::{Cost, Metric};

use super::{LABEL, count, counted};
use crate::review::{Review, WastefulStretch};

/// The most stretches that are shown.
const SHOWN: usize = 20;

/// How the given moves compare with a solution of that `cost`.
pub(super) fn outcome(review: &Review, cost: Cost, metric: Metric) -> String {
    let given: String = match metric {
        Metric::Single => counted(review.given_cost, "move"),
        _ => format!("a cost of {}", count(review.given_cost)),
    };
    match review.given_cost - cost {
        0 => format!("{given}; nothing cheaper was found"),
        saved => format!("{given}; this saves {}", count(saved)),
    }
}

/// The lines about the stretches.
pub(super) fn stretches(review: &Review, cost: Cost) -> Vec<String> {
    let mut worst: Vec<&WastefulStretch> = review.stretches.iter().collect();
    worst.sort_by_key(|it| std::cmp::Reverse(it.saving));
    worst.truncate(SHOWN);
    worst.sort_by_key(|it| it.first);
    let heading: Option<String> = match review.stretches.len() {
        0 => None,
        1 => Some("1 wasteful stretch".to_owned()),
        all @ ..=SHOWN => Some(format!("{all} wasteful stretches")),
        all => Some(format!("The worst {SHOWN} of {} wasteful stretches", count(all as u64))),
    };
    let line = |WastefulStretch { first, last, moves, better, saving }: &WastefulStretch| {
        let remedy: &str = if better.is_empty() { "is not needed" } else { "could be " };
        format!("moves {first} to {last}: {moves} {remedy}{better}, saving {saving}")
    };
    let local: Cost = review.stretches.iter().map(|it| it.saving).sum();
    let part: &str = if local == 0 { "The saving" } else { "The rest of the saving" };
    let rest = (review.given_cost - cost > local)
        .then(|| format!("{part} comes from going about it another way; `puzzle hint` finds each move that lost ground."));
    let heading = heading.map(|text| format!("{LABEL}{text}{LABEL:#}"));
    heading.into_iter().chain(worst.into_iter().map(line)).chain(rest).collect()
}
