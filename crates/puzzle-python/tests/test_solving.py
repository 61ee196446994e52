import itertools
import json
import pickle

import numpy as np
import pandas as pd
import pytest

import puzzle_search as ps

ROWS = [[2, 3, 4], [1, 5, 0], [7, 6, 8]]
TYPES = [np.int8, np.uint8, np.int16, np.uint16, np.int32, np.uint32, np.int64, np.uint64, ">i4"]


def test_every_form_of_a_board_is_the_same_board():
    arrays = [np.array(ROWS, dtype) for dtype in TYPES] + [np.asfortranarray(ROWS)]
    forms = ["23415x768", ROWS, sum(ROWS, []), tuple(map(tuple, ROWS)), *arrays]
    assert [ps.solve(it).board for it in forms] == [ROWS] * len(forms)
    assert ps.distances(forms).tolist() == [19] * len(forms)
    for array in arrays:
        pair = np.stack([array, array])
        assert ps.distances(pair).tolist() == ps.distances(pair.reshape(2, 9)).tolist() == [19, 19]
    assert ps.distances(pd.DataFrame([sum(ROWS, [])] * 2)).tolist() == [19, 19]
    assert ps.solve_all(np.array([[[1, 2, 0, 3]]]))[0].board == [[1, 2, 0, 3]]
    with pytest.warns(UserWarning, match="one row"):
        assert ps.solve([[1, 2, 0, 3]]).board == [[1, 2, 0, 3]]
    assert ps.solve([1, 2, 3, 4, 0, 5], size=(3, 2)).board == [[1, 2], [3, 4], [0, 5]]


def test_a_small_board_alone_gets_the_result_that_it_gets_in_a_batch():
    # Alone, it is solved on this thread, by a solver that is kept while the keywords stay the same.
    for options in [{}, {"metric": "heavy"}, {"goal": "blank-first"}, {"notation": "tile"}, {}]:
        for board in [ROWS, "123456870"]:
            alone, (among,) = ps.solve(board, **options), ps.solve_all([board], **options)
            assert alone.to_dict() | {"seconds": 0} == among.to_dict() | {"seconds": 0}
            assert str(alone).split("effort")[0] == str(among).split("effort")[0]


def test_distances_are_those_of_breadth_first_search(truth):
    boards = list(itertools.permutations(range(6)))
    expected = [truth.get(board, -1) for board in boards]
    assert ps.distances(np.array(boards).reshape(-1, 2, 3)).tolist() == expected
    assert ps.distances(np.array(boards), size="2x3").tolist() == expected
    assert ps.distances(boards, size="2x3").dtype == np.int64
    assert ps.distances([]).shape == ps.distances(np.zeros((0, 3, 3), int)).shape == (0,)


def test_a_distance_that_is_not_proven_is_marked():
    with pytest.warns(UserWarning, match="1 of 2 unproven"):
        labels = ps.distances(["123456708", "867254301"], algorithm="bfs", node_limit=1e2)
    assert labels.tolist() == [1, -2]
    with pytest.raises(ValueError, match="greedy"):
        ps.distances(["867254301"], algorithm="greedy")


@pytest.mark.parametrize(
    "options",
    [
        {"algorithm": "astar", "heuristic": "manhattan", "move_order": "rldu", "steps": True},
        {"algorithm": "idastar", "metric": "multi", "notation": "tile", "all_solutions": True},
        {"algorithm": "bfs", "node_limit": 10, "memory_limit": "1GiB", "time_limit": "1min"},
        {"goal": "blank-first", "threads": 1, "depth_limit": 40},
    ],
)
def test_a_result_is_the_commands(command, options):
    flags = [
        f"--{k.replace('_', '-')}" + ("" if v is True else f"={v}") for k, v in options.items()
    ]
    expected = json.loads(command("solve", "23415x768", "--format=json", *flags).stdout)
    result = ps.solve(ROWS, **options).to_dict()
    assert {name: result[name] for name in expected} | {"seconds": 0} == expected | {"seconds": 0}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ps.solve("11415x768"), "1"),
        (lambda: ps.solve("123456708\n123456078"), "one board"),
        (lambda: ps.solve([[1, 2], [0]]), "not a board"),
        (lambda: ps.solve([[1.5, 2], [3, 0]]), "integers"),
        (lambda: ps.solve([7, 1, 2, 3, 4, 5, 6, 7, 8, 0]), "10"),
        (lambda: ps.solve(None), "not a board"),
        (lambda: ps.solve(ROWS, algorithm="astra"), "astar"),
        (lambda: ps.solve(ROWS, time_limit=-1), "time_limit"),
        (lambda: ps.solve(ROWS, threads=0), "threads"),
        (lambda: ps.solve(ROWS, goal=[[1, 2], [3, 0]]), "2x2"),
        (lambda: ps.solve("3 1 2", domain="pancake", metric="multi"), "for sliding tiles"),
        (lambda: ps.solve_all(ps.generate(4), heuristic="exact"), "10 cells"),
        (lambda: ps.distances("23415x768"), "list"),
        (lambda: ps.distances(np.array([ROWS, ROWS]) + [[[0]], [[65536]]]), r"boards\[1\]"),
        (lambda: ps.distances(np.array(ROWS)), r"boards\[0\]"),
        (lambda: ps.distances(np.array([ROWS], float)), "integers"),
        (lambda: ps.distances([ROWS, "11415x768"]), "line 2"),
        (lambda: ps.generate(), "size"),
        (lambda: ps.generate(4, count=10**11), "billion"),
        (lambda: ps.generate(3, walk=3, depth=3), "only one"),
        (lambda: ps.read("no-such-file"), "no-such-file"),
        (lambda: ps.verify(ROWS), "moves"),
        (lambda: ps.compare([]), "no problems"),
        (lambda: ps.distances(ps.generate(9, domain="pancake")), "domain="),
        (lambda: ps.verify(ps.solve([3, 1, 2, 4], domain="pancake")), "domain="),
        (lambda: ps.solve(ROWS, heuristic=lambda board: 0, checkpoint="unused"), "name="),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("no", [0, np.False_, None])
def test_a_switch_that_is_false_is_off(no):
    assert ps.generate(3, unsolvable=no, all=no).tolist() == ps.generate(3).tolist()
    result = ps.solve(ROWS, algorithm="greedy", optimal=no, all_solutions=no, steps=no)
    assert result.solutions is result.steps is None


def test_an_unknown_keyword_is_a_type_error():
    with pytest.raises(TypeError, match="time_limit"):
        ps.solve(ROWS, timeout=1)


def test_generated_boards_are_the_commands(command):
    boards = ps.generate("3x4", count=5, seed=7, goal="spiral", walk=30)
    flags = "--size=3x4 --count=5 --seed=7 --goal=spiral --walk=30".split()
    numbers = command("generate", *flags).stdout.replace("/", " ").split()
    assert boards.shape == (5, 3, 4) and boards.ravel().tolist() == list(map(int, numbers))
    assert ps.distances(ps.generate(3, depth=31, all=True)).tolist() == [31, 31]


def test_a_file_keeps_its_ids_goals_and_lengths(tmp_path):
    path = tmp_path / "boards.csv"
    path.write_text("id,board,goal,optimal\na,283164705,123804765,5\nb,123456708,123456780,3\n")
    problems = ps.read(path)
    assert problems[0] == ps.Problem(
        "a", [[2, 8, 3], [1, 6, 4], [7, 0, 5]], [[1, 2, 3], [8, 0, 4], [7, 6, 5]], 5
    )
    for source in (problems, path):
        with pytest.warns(UserWarning, match="board b"):
            assert [(it.id, it.length) for it in ps.solve_all(source)] == [("a", 5), ("b", 1)]
    with pytest.raises(ValueError, match="same file"):
        ps.solve_all(path, checkpoint=path)


def test_moves_and_results_are_verified():
    result = ps.solve(ROWS, notation="tile")
    assert ps.verify(result) and ps.verify(result, result.moves)
    assert ps.verify(ROWS, result.moves, notation="tile")
    assert ps.verify("123056478", ["down", "right", "right"])
    assert not ps.verify("123056478", "dr")
    assert not ps.verify(ps.Result(**result.to_dict() | {"length": 17}))


def test_results_print_pickle_and_make_a_data_frame():
    results = ps.solve_all([ROWS, "213456780"])
    comparison = ps.compare([ROWS], algorithms=["astar", "idastar"], heuristics="manhattan")
    for value in (*results, comparison, ps.check_heuristic("manhattan", size="2x3")):
        copy = pickle.loads(pickle.dumps(value))
        assert copy == value and str(copy) == str(value)
    assert "\n19 moves, proven shortest\n" in str(results[0]) and "length=19" in repr(results[0])
    assert pd.DataFrame(results).status.tolist() == ["solved", "unsolvable"]
    assert pd.DataFrame(comparison.records).length.tolist() == [19, 19]
    assert "idastar/manhattan" in str(comparison) and "tabular" in comparison.summary("latex")
    assert results[0]._repr_html_().count("<td") == 18 and "&lt;svg" in comparison._repr_html_()
    assert str(results[0].board) == "2 3 4\n1 5 .\n7 6 8"


def test_other_domains(tmp_path):
    assert ps.solve([3, 1, 2], domain="pancake").moves == "3 2"
    stacks = ps.generate(6, count=20, domain="pancake")
    labels = ps.distances(stacks, domain="pancake")
    assert labels.tolist() == ps.distances(stacks, domain="pancake", algorithm="bfs").tolist()

    (tmp_path / "a.map").write_text("type octile\nheight 2\nwidth 3\nmap\n...\n...\n")
    grid = f"grid:map={tmp_path / 'a.map'}"
    labels = ps.distances(np.array([[0, 0], [1, 1]]), goal=(2, 1), domain=grid)
    assert labels == pytest.approx([1 + 2**0.5, 1])

    (tmp_path / "roads.csv").write_text("from,to,cost\n<b>,A,1.5\nA,G,2\n")
    graph = f"graph:edges={tmp_path / 'roads.csv'}"
    result = ps.solve("<b>", goal="G", domain=graph)
    assert result.cost == 3.5 and ps.verify(result, domain=graph)
    assert "<b>" not in result._repr_html_()


def test_a_rounded_length_is_no_contradiction(tmp_path):
    (tmp_path / "a.map").write_text("type octile\nheight 2\nwidth 4\nmap\n....\n....\n")
    (tmp_path / "a.scen").write_text("version 1\n0\ta.map\t4\t2\t0\t0\t3\t1\t3.41\n")
    grid = f"grid:map={tmp_path / 'a.map'}"
    [problem] = ps.read(tmp_path / "a.scen", domain=grid)
    assert (problem.optimal, problem.tolerance) == pytest.approx((3.41, 0.01), abs=1e-4)
    assert not ps.compare([problem], domain=grid, algorithms=["astar"]).contradictions


def test_the_command_has_its_exit_codes(command):
    runs = [command("solve", board) for board in ("23415x768", "213456780", "113456780")]
    assert [run.returncode for run in runs] == [0, 1, 2]


def test_a_goal_may_leave_cells_open():
    rows = [[1, 2, 3], [None] * 3, [None] * 3]
    for goal in (rows, "row", "123/???/???", [1, 2, 3, *[None] * 6]):
        result = ps.solve("867254301", goal=goal)
        assert (result.length, result.goal) == (21, rows)
    assert str(result.goal) == "1 2 3\n? ? ?\n? ? ?"
    assert ps.verify(result) and ps.solve(result).length == 21
    assert ps.solve("867254301", goal="row", heuristic=ps.Heuristic(lambda _: 0)).length == 21
    with pytest.raises(ValueError, match="whole goal"):
        ps.solve("867254301", goal="row", heuristic=ps.Heuristic(lambda *_: 0, with_goal=True))


def test_moves_are_shortened_and_graded():
    result = ps.shorten("123056478", "drlrr")
    assert (result.moves, result.given_cost, result.stretches[0]["saving"]) == ("drr", 5, 2)
    with pytest.raises(ValueError, match="the moves end at"):
        ps.shorten("123056478", "dr")
    problem = ps.Problem("a", "123056478", "123456780", optimal=2)
    verdict = ps.verify(problem, "drlrr", metric="multi")
    assert (verdict.ok, verdict.length, verdict.cost, verdict.excess) == (True, 5, 4, 2)


def test_distinct_boards_from_a_range_of_depths():
    boards = ps.generate("3x3", depth=range(1, 3), count=6, distinct=True)
    assert sorted(ps.distances(boards)) == [1, 1, 2, 2, 2, 2]
    assert len({board.tobytes() for board in boards}) == 6


def test_a_table_that_overestimates_is_said_to(tmp_path):
    (tmp_path / "edges.csv").write_text("from,to,cost\nS,A,1\nA,G,1\nS,G,5\n")
    (tmp_path / "h.csv").write_text("node,h\nS,0\nA,9\nG,0\n")
    domain, table = f"graph:edges={tmp_path}/edges.csv", f"table:file={tmp_path}/h.csv"
    with pytest.warns(UserWarning, match="`A` is estimated at 9"):
        ps.solve("S", goal="G", domain=domain, algorithm="astar", heuristic=table)


def test_steps_all_solutions_and_checkpoints_serve_another_domain(tmp_path):
    options = {"domain": "pancake", "steps": True, "all_solutions": True}
    first = ps.solve("3 1 2", checkpoint=tmp_path / "saved", **options)
    assert [step["board"] for step in first.steps] == ["3 1 2", "2 1 3", "1 2 3"]
    assert first.solutions == ["3 2"]
    assert ps.solve("3 1 2", checkpoint=tmp_path / "saved", **options).seconds == first.seconds
