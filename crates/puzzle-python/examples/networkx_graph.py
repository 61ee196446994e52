"""Searches a graph of networkx: random points in a square, with roads between those nearby."""

import math
from collections.abc import Iterator
from typing import Any

import networkx as nx

import puzzle_search as ps


def main() -> None:
    graph: Any = nx.random_geometric_graph(2000, 0.04, seed=1)
    places = nx.get_node_attributes(graph, "pos")
    for one, other, road in graph.edges(data=True):
        road["weight"] = math.dist(places[one], places[other])

    def roads(town: int) -> Iterator[tuple[int, int, float]]:
        return ((to, to, road["weight"]) for to, road in graph[town].items())

    # Every road leads both ways, so a town's predecessors are its successors.
    domain = ps.Domain(roads, predecessors=roads)
    straight = ps.Heuristic(
        lambda town, goal: math.dist(places[town], places[goal]),
        with_goal=True,
        consistent=True,
        name="straight-line",
    )

    result = ps.solve(0, domain=domain, goal=1, heuristic=straight)
    print(f"ours      {result.cost:.6f}, by {result.path}")
    print(f"networkx  {nx.dijkstra_path_length(graph, 0, 1):.6f}\n")
    algorithms = ["dijkstra", "astar", "nbs", "weighted-astar:weight=1.5", "greedy"]
    print(
        ps.compare(range(2, 22), domain=domain, goal=1, algorithms=algorithms, heuristics=straight)
    )


if __name__ == "__main__":
    main()
