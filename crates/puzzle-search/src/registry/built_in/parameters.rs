//! The parameters that every best-first search takes: `ties` and `reopen`.

use crate::toolkit::{Policy, Reopening, Ties};
use crate::{About, Parameter, Parameters};

/// The tie rules, with one or another as the default.
pub(super) const LOW_H_FIRST: &[&str] =
    &["low-h", "high-h", "low-g", "fifo", "lifo", "newest", "random"];
pub(super) const LOW_G_FIRST: &[&str] =
    &["low-g", "low-h", "high-h", "fifo", "lifo", "newest", "random"];

pub(super) fn ties(rules: &'static [&'static str]) -> Parameter {
    Parameter::choice("ties", rules, "which of equal nodes goes first")
}

pub(super) fn reopen(default: bool) -> Parameter {
    Parameter::switch("reopen", default, "expand a state again if it is reached more cheaply")
}

pub(super) fn reopen_if_needed() -> Parameter {
    Parameter::choice(
        "reopen",
        &["auto", "true", "false"],
        "expand a state again; auto does if the bound needs it",
    )
}

/// Adds both, with the usual defaults.
pub(super) fn with_policy(about: About) -> About {
    about.with(ties(LOW_H_FIRST)).with(reopen(true))
}

/// What a spec gives them.
pub(super) fn policy(parameters: &Parameters<'_>) -> Policy {
    let ties = match parameters.choice("ties") {
        "low-h" => Ties::LowH,
        "high-h" => Ties::HighH,
        "low-g" => Ties::LowG,
        "fifo" => Ties::Oldest,
        "lifo" | "newest" => Ties::Newest,
        "random" => Ties::Random,
        other => unreachable!("`{other}` is not among the choices"),
    };
    let reopening = match parameters.choice("reopen") {
        "true" => Reopening::IfCheaper,
        "false" => Reopening::Never,
        _ => Reopening::IfNeeded,
    };
    Policy::new(ties, reopening)
}
