//! The built-in algorithms that give up length for speed: bounded ones, anytime ones and quick ones.

use std::num::NonZeroUsize;

use super::parameters::{self, LOW_G_FIRST, LOW_H_FIRST, policy, reopen, ties, with_policy};
use crate::Registry;
use crate::algorithms::*;
use crate::tiles::suboptimal::Anytime;
use crate::{About, Parameter, Parameters};

pub(super) fn register(registry: &mut Registry) {
    register_bounded(registry);
    register_anytime(registry);
    register_quick(registry);
}

fn register_bounded(registry: &mut Registry) {
    let bounded = |name: &'static str, summary: &'static str| {
        About::new(name, summary).with(weight(2.0, "how much longer the solution may be"))
    };
    let about = with_policy(bounded("weighted-astar", "expands by least g + weight × h"));
    registry
        .add_algorithm(about, |it| WeightedAStar::new(it.real("weight")).with_policy(policy(it)));

    let convex = |about: About| about.with(ties(LOW_H_FIRST)).with(parameters::reopen_if_needed());
    let about = convex(bounded("xdp", "XDP: near to the shortest at first, and greedier later"));
    registry
        .add_algorithm(about, |it| ConvexSearch::xdp(it.real("weight")).with_policy(policy(it)));

    let about = convex(bounded("xup", "XUP: greedier at first, and near to the shortest later"));
    registry
        .add_algorithm(about, |it| ConvexSearch::xup(it.real("weight")).with_policy(policy(it)));

    let focal = |about: About| about.with(ties(LOW_G_FIRST)).with(reopen(true));
    let about =
        focal(bounded("focal", "the nearest to the goal, of the nodes with a good enough f"));
    registry.add_algorithm(about, |it| Focal::new(it.real("weight")).with_policy(policy(it)));

    let about = focal(bounded("ees", "EES: the same, with estimates corrected by their errors"));
    registry.add_algorithm(about, |it| {
        ExplicitEstimation::new(it.real("weight")).with_policy(policy(it))
    });

    let about = with_policy(bounded("dps", "DPS: the likeliest to lead to a good enough solution"));
    registry.add_algorithm(about, |it| {
        DynamicPotential::new(it.real("weight")).with_policy(policy(it))
    });

    let about = bounded("batch-astar", "weighted A* that asks for many estimates in one call")
        .with(Parameter::whole("batch", 100, 1..=1_000_000, "the nodes expanded together"));
    registry.add_algorithm(with_policy(about), |it| {
        BatchAStar::new(it.real("weight"), positive(it, "batch")).with_policy(policy(it))
    });
}

fn register_anytime(registry: &mut Registry) {
    let about = About::new("anytime-weighted-astar", "weighted A* that goes on to a proof")
        .with(weight(2.0, "the weight of h"));
    registry.add_algorithm(with_policy(about), |it| {
        AnytimeWeightedAStar::new(it.real("weight")).with_policy(policy(it))
    });

    let about = About::new("arastar", "ARA*: rounds of weighted A* with a falling weight")
        .with(weight(3.0, "the weight of h in the first round"))
        .with(Parameter::real("step", 0.5, 0.001..=1000.0, "by how much it falls each round"));
    registry.add_algorithm(with_policy(about), |it| {
        AraStar::new(it.real("weight"), it.real("step")).with_policy(policy(it))
    });

    let about = About::new("rectangle", "a beam that grows wider and deeper, up to a proof").with(
        Parameter::whole("aspect", 1, 1..=1_000_000, "the depths added for each node of width"),
    );
    registry.add_algorithm(about, |it| Rectangle::new(positive(it, "aspect")));
}

fn register_quick(registry: &mut Registry) {
    let about =
        About::new("greedy", "expands by least h").with(ties(LOW_H_FIRST)).with(reopen(false));
    registry.add_algorithm(about, |it| Greedy::default().with_policy(policy(it)));

    let mark = Parameter::choice("mark", &["pop", "push"], "when a state counts as seen");
    registry.add_algorithm(About::new("dfs", "depth first").with(mark), |it| {
        DepthFirst::default().marking_on_push(it.choice("mark") == "push")
    });

    let about = About::new("hill-climbing", "always to the child with the least h, while h falls")
        .with(Parameter::whole(
            "sideways",
            0,
            0..=1_000_000,
            "moves in a row that may leave h as it is",
        ));
    registry.add_algorithm(about, |it| {
        HillClimbing::default().with_sideways_moves(it.whole("sideways"))
    });

    let width = |summary: &'static str| Parameter::whole("width", 1000, 1..=100_000_000, summary);
    let kept: Parameter = width("the states kept of each layer");
    let about = About::new("beam", "breadth first, keeping the best of each layer");
    registry.add_algorithm(about.with(kept.clone()), |it| Beam::new(positive(it, "width")));

    let about = About::new("fast-beam", "the same, tuned, and shared among threads");
    let about = about.with(width("about the states kept of each layer"));
    registry.add_algorithm(about, |it| FastBeam::new(positive(it, "width")));

    let about = About::new("bead", "a beam that goes by the moves left, whatever they cost");
    registry.add_algorithm(about.with(kept.clone()), |it| Bead::new(positive(it, "width")));

    let about = About::new("monobeam", "a beam that is never worse for being wider");
    registry.add_algorithm(about.with(kept), |it| Monobeam::new(positive(it, "width")));

    let about = About::new("constructive", "places rows and columns in turn; it cannot fail");
    registry.add_tile_algorithm(about.with(windows(false)), |it| anytime(false, it));

    let about = About::new("anytime", "constructive, then ever wider beams until a limit");
    registry.add_tile_algorithm(about.with(windows(true)), |it| anytime(true, it));
}

fn weight(default: f64, summary: &'static str) -> Parameter {
    Parameter::real("weight", default, 1.0..=1000.0, summary)
}

fn windows(default: bool) -> Parameter {
    Parameter::switch("windows", default, "solve short stretches of the solution again")
}

fn positive(parameters: &Parameters<'_>, key: &str) -> NonZeroUsize {
    NonZeroUsize::new(parameters.whole(key)).unwrap_or(NonZeroUsize::MIN)
}

fn anytime(widens: bool, parameters: &Parameters<'_>) -> Anytime {
    Anytime { widens, uses_windows: parameters.is_set("windows") }
}
