//! What can be said of a board without searching.

use puzzle_core::{Board, Cost, GoalPattern, Metric, Quality};
use puzzle_search::Spec;
use serde::Serialize;

use crate::json;
use crate::text::{BAD, GOOD, LABEL, count, side_by_side, title, wrapped};

/// Whether a board is solvable and why, and what heuristics estimate for it.
#[derive(Clone, Debug, Serialize)]
pub struct Inspection {
    id: String,
    #[serde(serialize_with = "json::board")]
    board: Board,
    #[serde(serialize_with = "json::pattern")]
    goal: GoalPattern,
    solvable: bool,
    reason: String,
    #[serde(serialize_with = "json::metric")]
    metric: Metric,
    estimates: Vec<Estimate>,
}

/// One heuristic's line in an [`Inspection`].
#[derive(Clone, Debug, Default, Serialize)]
pub struct Estimate {
    heuristic: String,
    estimate: Option<Cost>,
    quality: Option<&'static str>,
    reason: Option<String>,
}

impl Estimate {
    /// A heuristic's value, and what it promises.
    pub fn new(spec: &Spec, estimate: Cost, quality: Quality) -> Self {
        let (estimate, quality) = (Some(estimate), Some(quality.name()));
        Self { heuristic: spec.to_string(), estimate, quality, reason: None }
    }

    /// Why a heuristic has no value.
    pub fn missing(spec: &Spec, reason: &str) -> Self {
        Self { heuristic: spec.to_string(), reason: Some(reason.to_owned()), ..Self::default() }
    }
}

impl Inspection {
    /// The inspection of a board and a goal of the same size.
    pub fn new(
        id: String,
        board: Board,
        goal: GoalPattern,
        metric: Metric,
        estimates: Vec<Estimate>,
    ) -> Self {
        let (solvable, reason) =
            (goal.is_reachable_from(&board), crate::solvability::argument(&board, &goal));
        Self { id, board, goal, solvable, reason, metric, estimates }
    }

    /// As one line of JSON, without the line break.
    pub fn to_json(&self) -> String {
        json::line(self)
    }

    /// For people. One of several gets its id as a title.
    pub fn to_text(&self, is_one_of_several: bool) -> String {
        let (style, verdict) = if self.solvable { (GOOD, "Solvable") } else { (BAD, "Unsolvable") };
        let mut text = side_by_side(&self.board, &self.goal);
        text += &format!("{style}{verdict}{style:#}\n{}\n", wrapped("", &self.reason));
        let width = self
            .estimates
            .iter()
            .map(|each| each.heuristic.len())
            .fold("heuristic".len(), usize::max);
        text += &format!("{LABEL}{:width$}  estimate{LABEL:#}\n", "heuristic");
        for Estimate { heuristic, estimate, quality, reason } in &self.estimates {
            let remark = quality.or(reason.as_deref()).unwrap_or_default();
            text += &format!(
                "{heuristic:width$}  {:>8}  {remark}\n",
                estimate.map_or("-".to_owned(), count)
            );
        }
        if is_one_of_several { format!("{}{text}\n", title(&self.id)) } else { text }
    }
}
