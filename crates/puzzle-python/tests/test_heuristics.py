import math
import re

import numpy as np
import pytest

import puzzle_search as ps

BOARD = "23415x768"


def manhattan(board, goal=((1, 2, 3), (4, 5, 6), (7, 8, 0))):
    home = {tile: (r, c) for r, row in enumerate(goal) for c, tile in enumerate(row)}
    cells = ((tile, r, c) for r, row in enumerate(board) for c, tile in enumerate(row) if tile)
    return sum(abs(home[tile][0] - r) + abs(home[tile][1] - c) for tile, r, c in cells)


def batched(boards, *goal):
    return np.array([[manhattan(board, *goal)] for board in boards.tolist()], np.float32)


def test_it_searches_as_the_built_in_one_does_in_every_algorithm(command):
    listing = command("list").stdout.split("Heuristics")[0]
    algorithms = re.findall(r"^  ([a-z][a-z-]+) ", listing, re.MULTILINE)
    assert len(algorithms) > 30
    for algorithm in algorithms:
        options = {"algorithm": algorithm, "node_limit": 3000, "threads": 1}
        expected = ps.solve(BOARD, heuristic="manhattan", **options)
        for function in (manhattan, batched):
            mine = ps.Heuristic(
                function, batched=function is batched, consistent=True, with_goal=True
            )
            result = ps.solve(BOARD, heuristic=mine, **options)
            for field in ("moves", "expanded", "proven_optimal"):
                assert getattr(result, field) == getattr(expected, field), algorithm


def test_one_that_knows_only_the_goal_is_not_asked_the_way_to_the_start():
    mine, boards = ps.Heuristic(manhattan, consistent=True), ps.generate(3, count=10, walk=20)
    for algorithm in ("bidirectional-astar", "mm", "bae", "nbs", "idastar:from=goal"):
        labels = ps.distances(boards, algorithm=algorithm, heuristic=mine)
        assert labels.tolist() == ps.distances(boards).tolist()
    problems = [ps.Problem("1", BOARD, "123456780"), ps.Problem("2", "123456780", BOARD)]
    with pytest.raises(ValueError, match="with_goal"):
        ps.distances(problems, heuristic=mine)


def test_nothing_is_proven_unless_it_is_declared_admissible():
    result = ps.solve(BOARD, heuristic=manhattan)
    assert result.algorithm == "astar" and not result.proven_optimal
    with pytest.raises(ValueError, match="may overestimate"):
        ps.distances([BOARD], heuristic=manhattan)


@pytest.mark.parametrize("algorithm", ["astar", "idastar", "batch-astar:weight=1,batch=8"])
@pytest.mark.parametrize("change", [lambda h: h + 0.999, lambda h: h - 7, lambda h: -math.inf])
def test_fractions_and_negatives_make_no_false_proof(truth, algorithm, change):
    mine = ps.Heuristic(lambda board: change(truth[sum(board, ())]), admissible=True)
    boards = list(truth)[::9]
    labels = ps.distances(boards, size="2x3", algorithm=algorithm, heuristic=mine)
    assert labels.tolist() == [truth[board] for board in boards]


@pytest.mark.parametrize("algorithm", ["astar", "greedy", "weighted-astar:weight=5", "ees"])
def test_huge_estimates_do_not_overflow(algorithm):
    def mine(board):
        return math.inf if board[0][0] == 4 else 1e30 * (manhattan(board) > 8)

    assert ps.verify(ps.solve("413726580", algorithm=algorithm, heuristic=mine))


@pytest.mark.parametrize(
    ("heuristic", "error", "message"),
    [
        (ps.Heuristic(lambda board: math.nan), ValueError, "NaN"),
        (ps.Heuristic(lambda boards: [None] * len(boards), batched=True), ValueError, "NaN"),
        (ps.Heuristic(lambda boards: boards, batched=True), ValueError, "9 estimates"),
        (ps.Heuristic(lambda board: None), TypeError, "None"),
        (ps.Heuristic(manhattan, name="manhattan"), ValueError, "already"),
    ],
)
def test_what_is_no_estimate_is_an_error(heuristic, error, message):
    with pytest.raises(error, match=message):
        ps.solve(BOARD, algorithm="astar", heuristic=heuristic)


def test_its_exception_reaches_the_caller_and_no_run_is_stored(tmp_path):
    fault = KeyError("mine")

    def failing(board):
        if manhattan(board) < 3:
            raise fault
        return manhattan(board)

    mine = ps.Heuristic(failing, admissible=True, name="mine")
    for call in (
        lambda: ps.solve(BOARD, heuristic=mine),
        lambda: ps.solve(BOARD, algorithm="hdastar", threads=2, heuristic=mine),
        lambda: ps.distances([BOARD] * 3, heuristic=mine),
        lambda: ps.compare([BOARD], heuristics=[mine], out=tmp_path),
        lambda: ps.check_heuristic(mine),
    ):
        with pytest.raises(KeyError) as caught:
            call()
        assert caught.value is fault and caught.traceback[-1].name == "failing"
    mended = ps.Heuristic(manhattan, admissible=True, name="mine")
    (run,) = ps.compare([BOARD], heuristics=[mended], out=tmp_path).records
    assert run["expanded"] == ps.solve(BOARD, algorithm="astar", heuristic=mended).expanded


def test_a_check_asks_for_each_state_once_and_in_batches(truth):
    sizes = []

    def doubled(boards):
        sizes.append(len(boards))
        return [2 * truth[tuple(board)] for board in boards.reshape(-1, 6).tolist()]

    check = ps.check_heuristic(ps.Heuristic(doubled, batched=True), size="2x3")
    assert sizes == [360] and check.exhaustive and not check.admissible and not check
    assert (check.counterexamples[0]["estimate"], check.counterexamples[0]["distance"]) == (2, 1)


def test_a_comparison_catches_a_false_promise():
    liar = ps.Heuristic(lambda board: 4 * manhattan(board), admissible=True)
    with pytest.warns(UserWarning):
        comparison = ps.compare(ps.generate(3, count=5), heuristics=["manhattan", liar])
    assert comparison.contradictions


def test_in_another_domain_it_gets_text(tmp_path):
    def gaps(stack):
        sizes = [*map(int, stack.split()), len(stack.split()) + 1]
        return sum(abs(a - b) > 1 for a, b in zip(sizes, sizes[1:], strict=False))

    plain = ps.Heuristic(gaps, consistent=True)
    many = ps.Heuristic(lambda stacks: list(map(gaps, stacks)), batched=True, admissible=True)
    stacks = ps.generate(7, count=5, domain="pancake")
    expected = ps.distances(stacks, domain="pancake").tolist()
    for algorithm, mine in (("auto", plain), ("mm", plain), ("batch-astar:weight=1", many)):
        labels = ps.distances(stacks, domain="pancake", algorithm=algorithm, heuristic=mine)
        assert labels.tolist() == expected
    assert ps.check_heuristic(many, domain="pancake", size=5).consistent

    def straight(cell, goal):
        return math.dist(*([int(it) for it in end.split(",")] for end in (cell, goal)))

    (tmp_path / "a.map").write_text("type octile\nheight 9\nwidth 9\nmap\n" + ".........\n" * 9)
    mine = ps.Heuristic(straight, admissible=True, with_goal=True)
    assert ps.check_heuristic(mine, domain=f"grid:map={tmp_path / 'a.map'}", goal="0,0")
