import itertools
import math
import os
import pickle
import random
import re
import runpy
import signal
import subprocess
import sys
import threading
from fractions import Fraction
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest

import puzzle_search as ps

EXAMPLES = Path(__file__).parent.parent / "examples"
JUGS = ps.Domain(runpy.run_path(str(EXAMPLES / "jugs.py"))["pour"])
LINE = ps.Domain(lambda n: [("up", n + 1, 1), ("down", n - 1, 1)])
BLIND = {"bfs", "dfs", "iddfs", "dijkstra"}
FROM_BOTH_ENDS = {"bidirectional-astar", "mm", "bae", "nbs", "dvcbs", "bidirectional-bfs"}


@pytest.fixture
def algorithms(command):
    listing = command("list").stdout.split("Heuristics")[0]
    names = set(re.findall(r"^  ([a-z][a-z-]+) ", listing, re.MULTILINE))
    assert len(names) > 30
    return sorted(names - {"constructive", "anytime"})


def domain_of(graph):
    def moves(neighbours):
        return lambda at: [(to, to, edge["weight"]) for to, edge in neighbours[at].items()]

    return ps.Domain(moves(graph.succ), predecessors=moves(graph.pred))


def random_graph(seed):
    generator = random.Random(seed)
    graph = nx.gnp_random_graph(12, 0.2, seed=seed, directed=True)
    costs = [[1], [0, 1, 5], [0.1, 1 / 3, math.pi, 1], [Fraction(1, 7), 1], [3, 10**9, 10**14]]
    for _, _, edge in graph.edges(data=True):
        edge["weight"] = generator.choice(costs[seed % len(costs)])
    return graph


def slides(state):
    blank = state.index(0)
    for cell in (blank - 3, blank + 3, blank - 1, blank + 1):
        if 0 <= cell < 9 and abs(cell % 3 - blank % 3) < 2:
            child = list(state)
            child[blank], child[cell] = child[cell], 0
            yield cell, tuple(child), 1


@pytest.mark.parametrize("seed", range(20))
def test_every_algorithm_agrees_with_networkx(algorithms, seed):
    graph = random_graph(seed)
    domain, true = domain_of(graph), nx.single_source_dijkstra_path_length(graph.reverse(), 0)
    mine = ps.Heuristic(lambda at: true.get(at, math.inf), consistent=True)
    for algorithm, heuristic in itertools.product(algorithms, [None, mine]):
        options = {"algorithm": algorithm, "heuristic": heuristic}
        for start, result in enumerate(ps.solve_all(graph, domain=domain, goal=0, **options)):
            if start not in true:
                assert result.status == "unsolvable", (algorithm, start)
            elif result.status == "solved":
                assert (result.path[0], result.path[-1]) == (start, 0)
                assert result.moves == result.path[1:]
                assert result.cost == nx.path_weight(graph, result.path, "weight")
                assert result.lower_bound <= true[start] + 1e-7, (algorithm, start)
                assert result.proven_optimal or algorithm not in ("astar", "idastar", "nbs")
            else:
                assert "discarding" in result.reason, (algorithm, start)


def test_a_goal_test_serves_every_algorithm_that_goes_one_way(algorithms):
    for algorithm in algorithms:
        options = {"domain": JUGS, "algorithm": algorithm, "goal": lambda jugs: jugs[0] == 2}
        if algorithm in FROM_BOTH_ENDS:
            with pytest.raises(ValueError, match="the goal is a test"):
                ps.solve((0, 0), **options)
            with pytest.raises(ValueError, match="no predecessors"):
                ps.solve((0, 0), **options | {"goal": (2, 0)})
        else:
            result = ps.solve((0, 0), **options)
            assert result.status == "limit" or result.path[-1][0] == 2, algorithm
            assert ps.solve((0, 0), **options | {"goal": (2, 2)}).status == "unsolvable"


@pytest.mark.parametrize(
    "algorithm", ["idastar", "iddfs", "rbfs", "budgeted-idastar", "beam:width=2"]
)
def test_a_finite_space_with_very_many_paths_is_unsolvable(algorithm):
    room = domain_of(
        nx.DiGraph((a, b, {"weight": 1}) for a, b in nx.grid_2d_graph(30, 30).to_directed().edges)
    )
    assert ps.solve((0, 0), domain=room, goal="outside", algorithm=algorithm).status == "unsolvable"


def test_the_fewest_moves_are_proven_only_if_none_on_the_way_is_cheaper():
    def solve(last):
        edges = {"S": {"A": 1, "B": 1}, "A": {"G": 1}, "B": {"G": last}, "G": {}}
        domain = ps.Domain(lambda at: [(to, to, cost) for to, cost in edges[at].items()])
        return ps.solve("S", domain=domain, goal="G", algorithm="bfs")

    assert (solve(1).cost, solve(1).proven_optimal) == (2, True)
    assert (solve(0.5).cost, solve(0.5).proven_optimal) == (2, False)


@pytest.mark.parametrize("algorithm", ["bfs", "iddfs", "idastar"])
def test_it_counts_as_the_built_in_puzzle_does_though_unused_states_are_dropped(algorithm):
    start, goal = (2, 3, 4, 1, 5, 0, 7, 6, 8), (1, 2, 3, 4, 5, 6, 7, 8, 0)
    ours = ps.solve(start, domain=ps.Domain(slides), goal=goal, algorithm=algorithm)
    assert (ours.cost, ours.proven_optimal) == (19, True)
    tiles = ps.solve(start, algorithm=algorithm, heuristic="zero")
    # Only the domain of one's own keeps a depth-first search off its whole path.
    assert ours.expanded == pytest.approx(tiles.expanded, rel=0 if algorithm == "bfs" else 0.02)


def test_ida_star_keeps_few_states_alive():
    class Word(str):
        alive = most = 0

        def __init__(self, _):
            Word.alive += 1
            Word.most = max(Word.most, Word.alive)

        def __del__(self):
            Word.alive -= 1

    words = ps.Domain(lambda word: [(it, Word(word + it), 1) for it in "abcdefghij"])
    result = ps.solve("", domain=words, goal="none", algorithm="idastar", node_limit=60_000)
    assert result.generated > 500_000 and Word.most < 250_000 and Word.alive == 0


def test_states_with_the_same_text_or_hash_stay_apart():
    class Secret:
        def __init__(self, n):
            self.n = n

        def __eq__(self, other):
            return self.n == other.n

        def __hash__(self):
            return 7

        def __repr__(self):
            return 'a "state" -> \n'

    domain = ps.Domain(lambda at: [(None, Secret(at.n + it), 1) for it in (1, 3)])
    result = ps.solve(Secret(0), domain=domain, goal=Secret(9))
    assert [it.n for it in result.path] == [0, 3, 6, 9] and result.moves == [None] * 3
    assert ps.solve(0, domain=LINE, goal=-2).path == [0, -1, -2]
    either = ps.Domain(lambda at: [("text", str(at), 1)])
    assert ps.solve(1, domain=either, goal="1").path == [1, "1"]


@pytest.mark.parametrize(
    ("moves", "error", "message"),
    [
        ([("x", [1], 1)], TypeError, r"hashable.* \[1\]"),
        ([("x", 1, -2)], ValueError, r"0 or more.*\('x', 1, -2\) from successors\(0\)"),
        ([("x", 1, math.nan)], ValueError, r"\('x', 1, nan\)"),
        ([("x", 1, "far")], TypeError, "number.*'far'"),
        ([("x", 1, 1e-12)], ValueError, "nine decimals.*1e-12"),
        ([("x", 1, 10**30)], ValueError, r"10\*\*16"),
        ([(1, 1)], ValueError, r"\(move, state, cost\).*\(1, 1\)"),
        (["abc"], TypeError, "'abc'"),
        (None, TypeError, "gave None"),
        (itertools.repeat(("x", 1, 1)), ValueError, "a million"),
    ],
)
def test_what_is_no_move_is_an_error_that_shows_it(moves, error, message):
    with pytest.raises(error, match=message):
        ps.solve(0, domain=ps.Domain(lambda state: moves), goal=5)


@pytest.mark.parametrize("where", ["successors", "goal", "heuristic", "hash", "eq", "str"])
def test_an_exception_reaches_the_caller_unchanged(algorithms, where):
    fault = TypeError("mine")

    def fail(place, n):
        if place == where and n == 3:
            raise fault
        return 0

    class State:
        def __init__(self, n):
            self.n = n

        def __hash__(self):
            return fail("hash", self.n)

        def __eq__(self, other):
            return fail("eq", self.n) or self.n == other.n

        def __str__(self):
            return str(fail("str", self.n) + self.n)

    options = {
        "domain": ps.Domain(lambda at: fail("successors", at.n) or [("x", State(at.n + 1), 1)]),
        "goal": lambda at: fail("goal", at.n) or at.n == 5,
    }
    mine = ps.Heuristic(lambda at: fail("heuristic", at.n))
    calls = [
        lambda: ps.compare([State(0)], heuristics=[mine], **options),
        lambda: ps.trace(State(0), heuristic=mine, **options),
    ]
    for algorithm in set(algorithms) - FROM_BOTH_ENDS - BLIND - {"hill-climbing"}:
        calls.append(
            lambda it=algorithm: ps.solve(State(0), algorithm=it, heuristic=mine, **options)
        )
    for call in calls:
        with pytest.raises(TypeError) as caught:
            call()
        assert caught.value is fault


def test_predecessors_that_do_not_mirror_the_successors_are_an_error():
    wrong = ps.Domain(LINE.successors, predecessors=lambda n: [("x", n - 5, 1)])
    with pytest.raises(RuntimeError, match="mirror"):
        ps.solve(0, domain=wrong, goal=21, algorithm="bidirectional-bfs")


@pytest.mark.parametrize("algorithm", ["astar", "bfs", "iddfs", "idastar", "dfs", "hdastar"])
@pytest.mark.parametrize("limit", [{"node_limit": 500}, {"depth_limit": 20}, {"time_limit": 0.05}])
def test_an_endless_space_stops_at_a_limit(algorithm, limit):
    result = ps.solve(0, domain=LINE, goal=0.5, algorithm=algorithm, **limit)
    assert result.status == "limit" and next(iter(limit)).replace("_", " ") in result.reason


def test_the_memory_limit_counts_what_the_states_take():
    program = """if True:
        import resource, puzzle_search as ps
        fat = ps.Domain(lambda at: [("x", (at[0] + 1, b"x" * (20_000 + at[0] % 2)), 1)])
        result = ps.solve((0, b""), domain=fat, goal=-1, algorithm="bfs", memory_limit="100MB")
        print(result.reason, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss < 400_000)
    """
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ended.stdout == "the memory limit was reached True\n"


def test_ctrl_c_stops_a_search_that_no_longer_calls_python():
    # After its first few expansions, IDA* knows every move that it will try for years.
    clique = {a: [(b, b, 1) for b in range(30)] + [("out", "goal", 100)] for a in range(30)}
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        ps.solve(0, domain=ps.Domain(clique.__getitem__), goal="goal", algorithm="idastar")


def test_results_have_the_users_states_and_moves_throughout():
    twice = ps.Domain(lambda n: [("dear", n + 1, 2), ("a", n + 1, 1), ("b", n + 1, 1)])
    result = ps.solve(0, domain=twice, goal=2, all_solutions=True, steps=True)
    assert sorted(result.solutions) == [["a", "a"], ["a", "b"], ["b", "a"], ["b", "b"]]
    assert [(it["move"], it["board"]) for it in result.steps] == [(None, 0), ("a", 1), ("a", 2)]
    assert "a, a" in str(result) and "0</div>" in result._repr_html_()
    assert pickle.loads(pickle.dumps(result)).path == [0, 1, 2]
    assert pd.DataFrame([result])["board"].tolist() == [0]
    assert ps.distances([(0, 0), (2, 0)], domain=JUGS, goal=(2, 0)).tolist() == [6, 0]
    assert ps.distances([(0, 0)], domain=JUGS, goal=(2, 2)).tolist() == [-1]

    runs = ps.compare([3, -1], domain=LINE, goal=0, algorithms=["bfs", "astar"]).records
    assert [(it["board"], it["moves"]) for it in runs[::2]] == [(3, ["down"] * 3), (-1, ["up"])]


def test_no_run_of_a_comparison_gains_from_the_one_before():
    asked = []
    domain = ps.Domain(lambda n: asked.append(n) or [("x", n + 1, 1), ("y", -n - 1, 1)])
    ps.compare([0], domain=domain, goal=5, algorithms=["astar", "dijkstra"])
    assert asked.count(-2) == 2


def test_a_trace_has_each_expansion(tmp_path):
    traced = ps.trace((0, 0), domain=JUGS, goal=(2, 0), algorithm="iddfs")
    assert len(traced.steps) == traced.result.expanded and traced.result.path[-1] == (2, 0)
    assert {it["g"] for it in traced.steps} == set(range(7)) and traced.steps[-1]["bound"] == 6
    with pytest.raises(ValueError, match=r"\.html"):
        traced.save(tmp_path / "search.png")
    traced.save(tmp_path / "search.html")
    assert (tmp_path / "search.html").read_text(encoding="utf-8") == traced.html
    assert "<script>alert" not in ps.trace("<script>alert", domain=LINE, goal=str).html
    tiles = ps.trace("123056478")
    assert [it["board"] for it in tiles.steps] == tiles.result.path[:-1]
    assert "Unsolvable" in ps.trace("213456780")._repr_html_()


@pytest.mark.parametrize("seed", range(5))
def test_a_check_has_the_true_distances(seed):
    graph = random_graph(5 * seed + 1)
    true = nx.single_source_dijkstra_path_length(graph.reverse(), 0)
    start = max(true, key=true.get)
    known = [true[it] for it in nx.descendants(graph, start) | {start} if it in true]
    options = {"domain": ps.Domain(domain_of(graph).successors), "start": start}
    assert ps.check_heuristic(lambda at: true.get(at, math.inf), goal=0, **options).consistent
    check = ps.check_heuristic(lambda at: 3, goal=lambda at: at == 0, **options)
    assert check.mean_error == pytest.approx(sum(abs(3 - it) for it in known) / len(known))
    assert check.overestimated == pytest.approx(sum(it < 3 for it in known) / len(known))
    assert check.exhaustive and true[check.counterexamples[0]["board"]] == 0


def test_a_check_of_an_endless_space_trusts_no_distance_near_its_border():
    def moves(n):
        return [("up", n + 1, 1), ("home", 0, 10**6 if n < 300_000 else 0)]

    # The way home from 1 lies beyond the states that are tested.
    with pytest.raises(ValueError, match="needs a start"):
        ps.check_heuristic(abs, domain=LINE, goal=0)
    check = ps.check_heuristic(lambda n: 0, domain=ps.Domain(moves), start=0, goal=0)
    assert not check.exhaustive and check.mean_distance == 0


def test_walks_make_problems_in_every_domain():
    walks = ps.generate(domain=LINE, goal=0, walk=4, count=20)
    assert {it.board for it in walks} == {-4, 4}
    assert ps.distances(walks, domain=LINE).tolist() == [4] * 20
    # Pouring often has no way back, and such a move would lead to another problem.
    walks = ps.generate(domain=JUGS, goal=(2, 0), walk=3, count=20)
    assert set(ps.distances(walks, domain=JUGS)) <= {1, 2, 3}
    stacks = ps.generate(7, domain="pancake", walk=2, count=20)
    assert ps.distances(stacks, domain="pancake").tolist() == [2] * 20


def test_what_cannot_work_is_refused_by_its_keyword(tmp_path):
    for options, message in [
        ({}, "goal="),
        ({"goal": 1, "checkpoint": tmp_path / "saved"}, "checkpoint="),
        ({"goal": 1, "optimal": "no"}, "optimal is True or False"),
        ({"goal": 1, "optimal": True, "heuristic": abs}, "admissible=True"),
        ({"goal": 1, "threads": 2}, "threads="),
        ({"goal": 1, "metric": "heavy"}, "metric= is for sliding tiles"),
        ({"goal": 1, "node_limit": 1.5}, "node_limit is a whole number"),
    ]:
        with pytest.raises(ValueError, match=message):
            ps.solve(0, domain=LINE, **options)
    with pytest.raises(ValueError, match="admissible is True or False"):
        ps.Heuristic(abs, admissible="False")
    with pytest.raises(TypeError, match="state in goals"):
        ps.solve(0, domain=LINE, goal={1, 2})
    with pytest.warns(UserWarning, match="object has no __eq__"):
        ps.solve(object(), domain=ps.Domain(lambda _: [(0, object(), 1)]), goal=1, node_limit=9)
    with pytest.raises(ValueError, match="ps.Domain"):
        ps.solve(0, domain=LINE.successors, goal=1)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "output"),
    [
        ("jugs", r"Cost 6 .*proven.*each: unsolvable"),
        ("networkx_graph", r"ours +([\d.]+),.*networkx +\1\n.*nbs/straight-line +shortest +20/20"),
        ("textbook_problem", r"Passed.*Cost 11 .*proven"),
    ],
)
def test_the_examples(capsys, name, output):
    runpy.run_path(str(EXAMPLES / f"{name}.py"), run_name="__main__")
    assert re.search(output, capsys.readouterr().out, re.DOTALL)


def test_the_keyword_goal_overrides_a_problems_own_in_every_domain():
    line = ps.Domain(lambda at: [("on", at + 1, 1)])
    first = ps.solve(0, domain=line, goal=3)
    assert ps.solve(first, domain=line).cost == 3
    assert ps.solve(first, domain=line, goal=5).cost == 5
    stack = ps.solve([3, 1, 2], domain="pancake")
    assert (stack.cost, ps.solve(stack, domain="pancake", goal=[3, 2, 1]).cost) == (2, 3)


def test_a_refuted_heuristic_is_told_in_the_users_own_costs():
    line = ps.Domain(lambda at: [("on", at + 1, 1.5)])
    wrong = ps.Heuristic(lambda at: 7 * (at == 0), admissible=True)
    with pytest.raises(RuntimeError, match="less than 7, and found one of 1.5"):
        ps.solve(0, domain=line, goal=1, heuristic=wrong)
