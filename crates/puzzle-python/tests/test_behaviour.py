import multiprocessing
import os
import re
import runpy
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import networkx as nx
import pytest

import puzzle_search as ps

# None of these would end within days.
HARD = ps.generate(6)
ENDLESS = {"algorithm": "idastar", "heuristic": "manhattan"}


@pytest.mark.parametrize(
    "call",
    [
        lambda: ps.solve(HARD[0], **ENDLESS),
        lambda: ps.solve(HARD[0], algorithm="idastar", heuristic=lambda board: 0),
        lambda: ps.distances(HARD, threads=2, **ENDLESS),
        lambda: ps.compare(HARD, variants="idastar/manhattan", time_limit="1h"),
    ],
)
def test_another_thread_runs_and_its_ctrl_c_stops_the_search(call):
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call()
    assert ps.solve("23415x768").length == 19


def test_python_ends_cleanly_while_a_function_is_running():
    program = """if True:
        import os, signal, time, puzzle_search as ps
        def slow(board):
            os.kill(os.getpid(), signal.SIGINT)
            for _ in range(100):
                time.sleep(0.01)
            print("called")
            return 0
        try:
            ps.check_heuristic(slow, size="2x3")
        except KeyboardInterrupt:
            pass
    """
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (ended.returncode, ended.stdout) == (0, "called\n")


def test_long_work_shows_its_progress(capsys):
    class Seen(Exception):
        pass

    def stop(line):
        raise Seen(line)

    with pytest.raises(Seen, match="at least"):
        ps.solve(HARD[0], progress=stop, **ENDLESS)
    assert not capsys.readouterr().err


def test_threads_get_the_same_answers():
    boards = ps.generate(3, count=40)
    mine = ps.Heuristic(lambda board: 0, admissible=True)
    with ThreadPoolExecutor(4) as pool:
        assert [it.length for it in pool.map(ps.solve, boards)] == ps.distances(boards).tolist()
        near = pool.map(lambda it: ps.solve(it, heuristic=mine).length, ["123056478"] * 8)
        assert list(near) == [3] * 8


def label(path, size):
    """It reads a file and builds tables, each on several threads."""
    return ps.distances([it.board for it in ps.read(path)[:3]], size=size, heuristic="pdb").tolist()


def test_a_forked_worker_reads_builds_and_solves(tmp_path, command, tables):
    for size in ("3x4", "2x6"):
        (tmp_path / size).write_text(command("generate", "--size", size, "--count", 5000).stdout)
    assert len(label(tmp_path / "3x4", "3x4")) == 3
    with multiprocessing.get_context("fork").Pool(1) as pool:
        labels = pool.apply_async(label, (tmp_path / "2x6", "2x6")).get(timeout=120)
    assert labels == label(tmp_path / "2x6", "2x6")
    assert "3x4" in command("tables", "list").stdout or "4x3" in command("tables", "list").stdout


def build(size):
    return ps.distances(ps.generate(size, count=1), heuristic="pdb", size=size).tolist()


def test_a_worker_that_is_forked_while_tables_are_built_can_build_too(monkeypatch):
    # The build would be over before any progress is shown.
    monkeypatch.setattr("puzzle_search._progress._QUIET_SECONDS", 0)
    monkeypatch.setattr("puzzle_search._progress._SECONDS_APART", 0)
    is_building, is_forked = threading.Event(), threading.Event()

    def watch(line):
        if "building" in line:
            is_building.set()
            is_forked.wait()

    board, tables = "123456789abcd0ef", "pdb:partition=7-4-4"
    options = {"heuristic": tables, "progress": watch}
    builder = threading.Thread(target=ps.solve, args=[board], kwargs=options)
    builder.start()
    try:
        assert is_building.wait(60)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            is_forked.set()
            assert pool.apply_async(build, ("2x7",)).get(timeout=120) == build("2x7")
    finally:
        is_forked.set()
        builder.join()


@pytest.mark.parametrize("threads", [1, 2])
def test_a_heuristic_may_recurse_as_deeply_as_on_the_main_thread(threads):
    program = f"""if True:
        import functools, sys, puzzle_search as ps
        sys.setrecursionlimit(20000)
        @functools.cache
        def deep(board, n):
            return deep(board, n - 1) if n else 0
        mine = ps.Heuristic(lambda board: deep(board, 6000))
        print(ps.solve("123456078", algorithm="hdastar", heuristic=mine, threads={threads}).length)
    """
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (ended.returncode, ended.stdout) == (0, "2\n")


@pytest.mark.parametrize("algorithm", ["astar", "idastar", "nbs", "fast-beam", "batch-astar"])
def test_a_slow_heuristic_is_not_asked_long_after_the_time_limit(algorithm):
    calls = []
    slow = ps.Heuristic(lambda board: calls.append(time.sleep(0.05)) or 0)
    result = ps.solve("867254301", algorithm=algorithm, heuristic=slow, time_limit=0.3)
    # Six calls fill the time. One more expansion may end, and a busy machine only makes them fewer.
    assert result.status == "limit" and len(calls) <= 14


def test_any_path_like_object_names_its_file(tmp_path):
    class Place:
        def __init__(self, name):
            self.name = name

        def __fspath__(self):
            return str(tmp_path / self.name)

    ps.solve("123456078", heuristic="pdb", checkpoint=Place("saved"), tables=Place("tables"))
    ps.compare(["123456078"], algorithms="astar", out=Place("out"))
    assert sorted(it.name for it in tmp_path.iterdir()) == ["out", "saved", "tables"]


def test_stored_results_notice_another_function_under_the_same_name(tmp_path):
    boards = ps.generate("2x3", count=3)

    def compare(function, **more):
        mine = ps.Heuristic(function, name="mine")
        return ps.compare(boards, heuristics=mine, out=tmp_path / "out", **more).records

    def solve(function):
        mine = ps.Heuristic(function, name="mine")
        return ps.solve(boards[0], heuristic=mine, checkpoint=tmp_path / "saved").seconds

    for store in (compare, solve):
        assert store(lambda board: 0) == store(lambda board: 0)
        with pytest.raises(ValueError, match="what `mine` estimates"):
            store(lambda board: board[0][0])
    redone = compare(lambda board: board[0][0], redo="astar/mine")
    assert [run["start_estimate"] for run in redone] == boards[:, 0, 0].tolist()


def test_excess_is_over_the_lengths_of_proven_results():
    results = ps.solve_all(ps.generate(3, count=5))
    greedy = ps.compare(results, algorithms="greedy")
    excess = sum(it["cost"] for it in greedy.records) / sum(it.cost for it in results) - 1
    assert excess > 0 and f"{excess:.1%}" in greedy.summary()


def test_the_manuals_code_runs():
    page = (Path(__file__).parents[3] / "docs" / "python.md").read_text()
    blocks = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    names = {}
    exec("".join(blocks), names)
    assert ps.solve(0, domain=names["of_graph"](nx.path_graph(4)), goal=3).cost == 3
    example = runpy.run_path(str(Path(__file__).parents[1] / "examples" / "textbook_problem.py"))
    river = example["Missionaries"]()
    domain = names["of_problem"](river)
    assert ps.solve(river.initial, domain=domain, goal=river.is_goal).cost == 11
