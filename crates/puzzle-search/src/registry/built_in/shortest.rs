//! The built-in algorithms that find a shortest solution.

use puzzle_core::Cost;

use super::parameters::{policy, with_policy};
use crate::Registry;
use crate::algorithms::*;
use crate::toolkit::Queue;
use crate::{About, Parameter, Parameters};

pub(super) fn register(registry: &mut Registry) {
    let about = About::new("astar", "A*: expands by least g + h")
        .alias("a*")
        .with(Parameter::choice("queue", &["bucket", "binary", "pairing"], "the priority queue"));
    registry.add_algorithm(with_policy(about), astar);

    let about = About::new("hdastar", "HDA*: A* over threads, which each own some of the states");
    registry.add_algorithm(with_policy(about), |it| HdaStar::default().with_policy(policy(it)));

    let batch =
        Parameter::whole("batch", 1, 1..=1024, "nodes expanded together, to overlap lookups");
    let about = About::new("idastar", "IDA*: depth first within a rising bound on g + h");
    registry.add_algorithm(about.alias("ida*").with(batch.clone()), |it| {
        IdaStar::default().with_batch(it.whole("batch"))
    });

    let about =
        About::new("astar-idastar", "A* to a frontier, then IDA* from its best nodes first").with(
            Parameter::whole("frontier", 20_000, 1..=100_000_000, "the nodes at which A* stops"),
        );
    let step = Parameter::whole(
        "step",
        0,
        0..=1_000_000_000,
        "added to each bound, for many distinct costs",
    );
    registry.add_algorithm(about.with(step).with(batch), |it| {
        IdaStar::default()
            .with_batch(it.whole("batch"))
            .after_astar(it.whole("frontier"), it.whole("step") as Cost)
    });

    let about = About::new("budgeted-idastar", "IDA* whose iterations double, whatever the costs");
    registry.add_algorithm(about, |_| BudgetedIdaStar);

    let about = About::new("rbfs", "recursive best first: A*'s order in IDA*'s memory");
    registry.add_algorithm(about, |_| RecursiveBestFirst);

    register_bidirectional(registry);
    register_blind(registry);
}

fn register_bidirectional(registry: &mut Registry) {
    let about = with_policy(About::new("bidirectional-astar", "A* from both ends"));
    registry.add_bidirectional(about, |it| BidirectionalAStar::default().with_policy(policy(it)));

    let about = About::new("mm", "MM: from both ends, and neither past the middle")
        .with(Parameter::switch("epsilon", false, "MMε: add the cheapest move's cost to 2g"));
    registry.add_bidirectional(with_policy(about), |it| {
        MeetInTheMiddle::default().with_epsilon(it.is_set("epsilon")).with_policy(policy(it))
    });

    let about = About::new("bae", "BAE*: from both ends, adding each heuristic's known error");
    registry.add_bidirectional(with_policy(about), |it| Bae::default().with_policy(policy(it)));

    let epsilon = Parameter::switch("epsilon", false, "add the cheapest move's cost to a pair's g");
    let about = About::new("nbs", "NBS: from both ends, expanding the best pair of nodes");
    registry.add_bidirectional(with_policy(about.with(epsilon.clone())), |it| {
        Nbs::default().with_epsilon(it.is_set("epsilon")).with_policy(policy(it))
    });

    let about = About::new("dvcbs", "DVCBS: from both ends, by a least vertex cover of the pairs");
    registry.add_bidirectional(with_policy(about.with(epsilon)), |it| {
        Dvcbs::default().with_epsilon(it.is_set("epsilon")).with_policy(policy(it))
    });
}

fn register_blind(registry: &mut Registry) {
    let about = with_policy(About::new("dijkstra", "expands by least g").alias("ucs"));
    registry.add_algorithm(about, |it| Dijkstra::default().with_policy(policy(it)));

    let test = Parameter::choice("goal-test", &["generation", "removal"], "when a state is tested");
    registry.add_algorithm(About::new("bfs", "breadth first").with(test), |it| {
        BreadthFirst::default().testing_on_removal(it.choice("goal-test") == "removal")
    });

    let about = About::new("iddfs", "depth first within a rising depth").alias("ids");
    registry.add_algorithm(about, |_| IterativeDeepening);

    let about = About::new("bidirectional-bfs", "breadth first from both ends");
    registry.add_bidirectional(about, |_| BidirectionalBreadthFirst);
}

fn astar(parameters: &Parameters<'_>) -> AStar {
    let queue = match parameters.choice("queue") {
        "binary" => Queue::Binary,
        "pairing" => Queue::Pairing,
        "bucket" => Queue::Bucket,
        other => unreachable!("`{other}` is not among the choices"),
    };
    AStar::default().with_queue(queue).with_policy(policy(parameters))
}
