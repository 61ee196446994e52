import itertools
import pickle
import re
import runpy
from pathlib import Path

import numpy as np
import pytest

import puzzle_search as ps

ALL_2X3 = np.array(list(itertools.permutations(range(6)))).reshape(-1, 2, 3)


def after(board, move):
    """The board after the blank's move, or None."""
    (row,), (column,) = np.nonzero(board == 0)
    to = row + {"u": -1, "d": 1}.get(move, 0), column + {"l": -1, "r": 1}.get(move, 0)
    if not (0 <= to[0] < board.shape[0] and 0 <= to[1] < board.shape[1]):
        return None
    child = board.copy()
    child[row, column], child[to] = board[to], 0
    return child


@pytest.mark.parametrize("size", ["1x4", "3x2", "4x4", "9x11"])
@pytest.mark.parametrize("dtype", [np.int8, np.uint16, np.int32, np.int64, ">i4"])
def test_successors_follow_the_rules(size, dtype):
    boards = ps.generate(size, count=40).astype(dtype)[::2]
    children, legal = ps.successors(boards)
    assert children.itemsize == boards.itemsize
    for index, (number, move) in itertools.product(range(20), enumerate("udlr")):
        child = after(boards[index], move)
        assert legal[index, number] == (child is not None)
        assert (children[index, number] == (boards[index] if child is None else child)).all()
    assert (ps.successors(boards.reshape(20, -1), size=size)[0] == children).all()


def test_estimates_and_best_moves_agree_with_breadth_first_search(truth):
    def distance(board):
        return -1 if board is None else truth.get(tuple(board.flatten()), -1)

    assert ps.estimates(ALL_2X3, "exact").tolist() == list(map(distance, ALL_2X3))
    best = [[0 <= distance(after(it, move)) < distance(it) for move in "udlr"] for it in ALL_2X3]
    assert ps.best_moves(ALL_2X3).tolist() == best


@pytest.mark.parametrize(("size", "goal"), [("3x4", "blank-first"), ("3x3", "row"), ("1x5", None)])
def test_best_moves_without_a_table(size, goal):
    boards = ps.generate(size, count=20, walk=range(12), goal=None if goal == "row" else goal)
    children, _ = ps.successors(boards)
    distances = ps.distances(children.reshape(-1, *boards.shape[1:]), goal=goal).reshape(-1, 4)
    expected = distances == ps.distances(boards, goal=goal)[:, None] - 1
    assert (ps.best_moves(boards, goal=goal) == expected).all() and expected.any()


@pytest.mark.parametrize("options", [{}, {"goal": "spiral"}, {"metric": "heavy"}, {"goal": "row"}])
def test_estimates_are_those_that_a_search_starts_with(options):
    boards = ps.generate(5, count=10, goal="spiral" if "goal" in options else None)
    results = ps.solve_all(
        boards, algorithm="astar", heuristic="linear-conflict", node_limit=1, **options
    )
    values = ps.estimates(boards, "linear-conflict", **options)
    assert values.tolist() == [it.start_estimate for it in results]


@pytest.mark.parametrize(
    "function", [ps.successors, ps.best_moves, lambda it: ps.estimates(it, "zero")]
)
def test_what_is_no_array_of_boards_is_refused(function):
    for wrong in (1, 9, -1, 2**16):
        boards = np.tile(np.arange(9).reshape(3, 3), (20_000, 1, 1))
        boards[19_999, 0, 0] = wrong
        with pytest.raises(ValueError, match=rf"boards\[19999\]: \[\[{wrong}, 1, 2\]"):
            function(boards)
    for boards, message in [(ALL_2X3[0], r"\(2, 3\)"), (ALL_2X3 / 1, "float64")]:
        with pytest.raises(ValueError, match=message):
            function(boards)
    assert ps.best_moves(ALL_2X3[:0]).shape == (0, 4)


@pytest.mark.parametrize("algorithm", ["beam:width=50", "bead:width=50", "monobeam:width=50"])
def test_a_beam_asks_for_a_layer_at_a_time(algorithm):
    sizes = []

    def exact(boards):
        sizes.append(len(boards))
        return ps.estimates(boards, "exact")

    result = ps.solve("867254301", algorithm=algorithm, heuristic=ps.Heuristic(exact, batched=True))
    assert result.length == 31 and len(sizes) < 40 and max(sizes) > 50


def test_a_check_gives_the_mean_error_and_the_share_of_overestimates(truth):
    check = ps.check_heuristic(lambda board: 10, size="2x3")
    assert check.mean_error == pytest.approx(np.mean([abs(10 - it) for it in truth.values()]))
    assert check.overestimated == pytest.approx(np.mean([it < 10 for it in truth.values()]))


@pytest.mark.parametrize("notation", ["blank", "tile", "numbers", "words"])
def test_a_path_has_each_board(notation):
    result = ps.solve("123056478", notation=notation)
    flat = ["".join(str(tile) for row in board for tile in row) for board in result.path]
    assert flat == ["123056478", "123456078", "123456708", "123456780"]
    assert ps.solve("213456780").path is None
    stack = ps.solve([3, 1, 2], domain="pancake")
    assert stack.path == pickle.loads(pickle.dumps(stack)).path == ["3 1 2", "2 1 3", "1 2 3"]


def test_messages_name_keywords_and_not_flags():
    with pytest.raises(ValueError, match='is for metric="heavy"'):
        ps.solve("123056478", algorithm="astar", heuristic="heavy-pdb")
    with pytest.raises(ValueError, match="leave out goal=$"):
        ps.generate(domain="pancake", goal="1 2 3")
    assert ps.verify("123056478", "UL2").message.endswith('they work with notation="tile"')
    assert 'solvable with goal="spiral"' in " ".join(str(ps.solve("283164705")).split())


def test_no_message_has_a_flag_that_python_would_leave():
    """The libraries' messages are the command's too, so each flag in them must be reworded."""
    crates = Path(__file__).parents[2]
    wording = (crates / "puzzle-python/src/wording.rs").read_text()
    for crate in ("core", "heuristics", "search", "formats", "domains", "report", "lab"):
        for path in (crates / f"puzzle-{crate}/src").rglob("*.rs"):
            code = re.sub(r"//.*", "", path.read_text())
            for flag in set(re.findall(r'[ "`]--([a-z][a-z-]+)', code)) - {"baseline"}:
                assert re.search(rf'[ "-]{flag}[ "]', wording), (path, flag)


def test_the_example_learns_more_than_linear_conflict_knows(capsys):
    example = Path(__file__).parent.parent / "examples" / "learned_heuristic.py"
    runpy.run_path(str(example), run_name="__main__")
    output = capsys.readouterr().out
    learned, built_in = map(float, re.findall(r"mean error (?:is)? *([\d.]+)", output))
    assert learned < built_in / 2 and re.search(r"/learned .* 100/100", output)
