//! The report on a heuristic's test.

use puzzle_core::{Board, Cost, Metric, Quality, Unit};
use puzzle_search::domains::AnyFamily;
use puzzle_search::{Check, Counterexample, Spec, State};
use serde::Serialize;

use crate::json::{self, Amount, JsonState};
use crate::text::{BAD, GOOD, LABEL, count, counted, harmless};

/// A [`Check`] as text or JSON.
#[derive(Clone, Debug, Serialize)]
pub struct CheckReport {
    heuristic: String,
    goal: JsonState,
    metric: Option<&'static str>,
    declared: &'static str,
    /// Whether the heuristic [passed](Check::passed).
    pub passed: bool,
    states: u64,
    exhaustive: bool,
    admissible: bool,
    consistent: bool,
    incremental: bool,
    #[serde(serialize_with = "json::number")]
    mean_estimate: f64,
    #[serde(serialize_with = "json::number")]
    closeness: f64,
    mean_distance: f64,
    #[serde(serialize_with = "json::number")]
    mean_error: f64,
    overestimated: f64,
    counterexamples: Vec<Fault>,
    /// Which states were tested, in words.
    #[serde(skip)]
    tested: String,
}

#[derive(Clone, Debug, Serialize)]
struct Fault {
    property: &'static str,
    board: JsonState,
    estimate: Amount,
    distance: Option<Amount>,
    neighbour: Option<JsonState>,
    reason: String,
}

const PROPERTIES: [&str; 3] = ["admissible", "consistent", "incremental"];

impl Fault {
    fn new(property: &'static str, example: &Counterexample, unit: Unit) -> Self {
        let Counterexample { board, estimate, distance, neighbour, .. } = example;
        let (shown, show) = (unit.show(*estimate), |&cost: &Cost| unit.show(cost));
        let reason: String = match neighbour {
            None => format!(
                "{board} is estimated at {shown}, but its distance is {}",
                show(&distance.unwrap_or(0))
            ),
            Some((next, updated, _)) if property == "incremental" => format!(
                "updating from {board} to {next} (which gives {}) and back does not match evaluating afresh",
                show(updated)
            ),
            Some((next, after, cost)) => format!(
                "{board} is estimated at {shown}, but a move of cost {} leads to {next}, at {}",
                show(cost),
                show(after)
            ),
        };
        Self {
            property,
            board: JsonState(board.clone()),
            estimate: Amount(*estimate, unit),
            distance: distance.map(|distance| Amount(distance, unit)),
            neighbour: neighbour.as_ref().map(|(next, ..)| JsonState(next.clone())),
            reason,
        }
    }
}

impl CheckReport {
    /// The report on the heuristic that `spec` names, as built for `goal` and `metric`.
    pub fn new(spec: &Spec, goal: &Board, metric: Metric, check: &Check) -> Self {
        let boards: String = match check.is_exhaustive {
            true => format!("all {} solvable {} boards", count(check.states), goal.size()),
            false => {
                format!("a sample of {}", counted(check.states, &format!("{} board", goal.size())))
            }
        };
        let tested = format!("{boards}, in the {} metric", metric.name());
        Self {
            metric: Some(metric.name()),
            ..Self::of(spec, JsonState(State::Board(goal.clone())), (check, Unit::WHOLE), tested)
        }
    }

    /// The report on a heuristic of a domain other than tiles, which may have been tested from a `start`.
    pub fn in_domain(
        spec: &Spec,
        start: Option<&str>,
        goal: &str,
        family: &AnyFamily,
        check: &Check,
    ) -> Self {
        let (states, which) =
            (counted(check.states, "state"), if check.is_exhaustive { "all" } else { "some" });
        let way: String = start.map_or(format!("can reach {goal}"), |it| format!("{it} can reach"));
        let tested =
            format!("{states} of {}, with {which} of those that {way}", family.spec().name());
        Self::of(spec, JsonState(State::Text(goal.to_owned())), (check, family.unit()), tested)
    }

    fn of(spec: &Spec, goal: JsonState, (check, unit): (&Check, Unit), tested: String) -> Self {
        let examples = [&check.overestimate, &check.inconsistency, &check.wrong_update];
        let faults = PROPERTIES.into_iter().zip(examples);
        let mean = |finite: f64| {
            if unit.is_infinite(check.largest_estimate) { f64::INFINITY } else { finite }
        };
        Self {
            heuristic: spec.to_string(),
            goal,
            metric: None,
            tested,
            declared: check.declared.name(),
            passed: check.passed(),
            states: check.states,
            exhaustive: check.is_exhaustive,
            admissible: check.overestimate.is_none(),
            // Consistency implies admissibility, even where a sample misses the move at fault.
            consistent: check.inconsistency.is_none() && check.overestimate.is_none(),
            incremental: check.wrong_update.is_none(),
            mean_estimate: mean(check.mean_estimate / unit.one() as f64),
            closeness: mean(check.closeness),
            mean_distance: check.mean_distance / unit.one() as f64,
            mean_error: mean(check.mean_error / unit.one() as f64),
            overestimated: check.overestimated,
            counterexamples: faults
                .filter_map(|(name, example)| Some(Fault::new(name, example.as_ref()?, unit)))
                .collect(),
        }
    }

    /// As one line of JSON, without the line break.
    pub fn to_json(&self) -> String {
        json::line(self)
    }

    /// For people.
    pub fn to_text(&self) -> String {
        let Self { heuristic, declared, exhaustive, mean_estimate, mean_distance, .. } = self;
        let row =
            |label: &str, text: &str| format!("{LABEL}{label:<14}{LABEL:#}{}\n", harmless(text));
        let promise: String = match *declared == Quality::Inadmissible.name() {
            true => "which promises nothing".to_owned(),
            false => format!("declared {declared}"),
        };
        let mut text = row("heuristic", &format!("{heuristic}, {promise}"));
        text += &row("tested on", &self.tested);
        let findings: [bool; 3] = [self.admissible, self.consistent, self.incremental];
        for (property, holds) in PROPERTIES.into_iter().zip(findings) {
            let fault = self.counterexamples.iter().find(|fault| fault.property == property);
            let finding: &str = match (holds, fault) {
                (true, _) if *exhaustive => "yes",
                (true, _) => "no fault found",
                (false, Some(fault)) => &format!("no: {}", fault.reason),
                (false, None) => "no, since it overestimates",
            };
            text += &row(property, finding);
        }
        let over: &str =
            if *exhaustive || self.metric.is_none() { "" } else { " on random boards" };
        let percent: f64 = 100.0 * self.closeness;
        text += &row("mean estimate", &format!("{mean_estimate:.2}{over}"));
        text += &row(
            "closeness",
            &format!("{percent:.1} % of the true distance, where that averages {mean_distance:.2}"),
        );
        let (error, above) = (self.mean_error, 100.0 * self.overestimated);
        // A few overestimates must not read as none.
        let above: String =
            if 0.0 < above && above < 0.1 { "under 0.1".to_owned() } else { format!("{above:.1}") };
        text +=
            &row("mean error", &format!("{error:.2} on those, and {above} % are overestimated"));
        let (style, verdict) = if self.passed { (GOOD, "Passed") } else { (BAD, "Failed") };
        text + &format!("\n{style}{verdict}{style:#}\n")
    }
}
