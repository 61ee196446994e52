"""Drawing problems, and reading them from files."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from . import _input, _native
from ._board import Board, GoalPattern, board_or_pattern
from ._domain import Domain
from ._input import DomainLike, GoalLike, PathLike, SizeLike, StateLike
from ._labels import Labels, with_labels
from ._progress import Listener, Progress
from ._results import Problem


def generate(
    size: SizeLike | None = None,
    *,
    count: int | None = None,
    seed: int = 0,
    goal: StateLike | Hashable = None,
    walk: int | range | str | None = None,
    depth: int | Sequence[int] | str | None = None,
    unsolvable: bool = False,
    distinct: bool = False,
    all: bool = False,
    time_limit: float | str | None = None,
    domain: DomainLike = None,
    tables: PathLike | None = None,
    progress: Progress = None,
) -> Any:
    """Random solvable boards, as an ``int64`` array of shape (count, rows, columns).

    A seed gives the same boards as ``puzzle generate``, on every machine and in every release. In
    another domain, the result is a list of `Problem`. A `Domain` needs ``goal`` and ``walk``.

    Args:
        count: by default one, or one for each depth in a list.
        walk: boards this many random steps from the goal. For a ``range``, or a text such as
            ``"1..500"``, each board draws one of its numbers.
        depth: boards whose shortest solution has exactly this many moves; or a range; or a
            list, whose depths get equal shares.
        unsolvable: boards that cannot reach the goal.
        distinct: give no board twice.
        all: every such board, up to 12 cells, in place of random ones.
        time_limit: how long to look for each board of a depth.
    """
    keywords = _input.keywords(size=size, count=count, seed=seed, walk=walk, depth=depth)
    keywords |= _input.keywords(unsolvable=unsolvable, all=all, distinct=distinct)
    keywords |= _input.keywords(time_limit=time_limit, tables=tables)

    def run(domain: DomainLike, goal: object) -> Any:
        with Listener(progress) as listener:
            made = _native.generate(listener, keywords | _input.keywords(goal=goal, domain=domain))
        return _generated(made, domain)

    def run_labelled(labels: Labels) -> list[Problem]:
        problems = run(labels.space, labels.of_goal(goal))
        return [
            replace(it, board=labels.state(it.board), goal=goal, domain=domain) for it in problems
        ]

    if not isinstance(domain, Domain):
        return run(domain, goal)
    if walk is None or goal is None:
        raise ValueError("problems of your domain come from walks, so give a goal= and a walk=")
    return with_labels(domain, {}, run_labelled)


def _generated(made: tuple[bytes, int, int] | list[Any], domain: DomainLike) -> Any:
    if isinstance(made, list):
        return [Problem(name, start, end, None, domain) for name, (start, end), _ in made]
    tiles, rows, columns = made
    return np.frombuffer(tiles, np.uint16).astype(np.int64).reshape(-1, rows, columns)


def read(
    path: PathLike,
    *,
    goal: GoalLike | None = None,
    size: SizeLike | None = None,
    domain: str | None = None,
    pairs: bool = False,
    header: bool = False,
    board_field: str | int | None = None,
    id_field: str | int | None = None,
    goal_field: str | int | None = None,
    length_field: str | int | None = None,
) -> list[Problem]:
    """The problems of a file in any form that the command reads, each with its id and its goal.

    A line with a fault raises ``ValueError``, which names it. The keywords settle what cannot be
    told from the file, as the command's flags do.
    """
    keywords = _input.keywords(goal=goal, size=size, domain=domain, pairs=pairs, header=header)
    keywords |= _input.keywords(board_field=board_field, id_field=id_field)
    keywords |= _input.keywords(goal_field=goal_field, length_field=length_field)
    with Listener(False) as listener:
        problems = _native.read(listener, {"path": Path(path)}, keywords)
    domain = None if _input.is_tiles(domain) else domain
    start, end = (str, str) if domain else (_board, _goal)
    found = []
    for name, (first, last), known in problems:
        cost, tolerance = known or (None, 0.0)
        found.append(Problem(name, start(first), end(last), _whole(cost), domain, tolerance))
    return found


def _board(text: str) -> Board:
    return Board(map(int, row.split()) for row in text.split("/") if row)


def _goal(text: str) -> Board | GoalPattern:
    rows = (row.split() for row in text.split("/") if row)
    return board_or_pattern([[None if it == "?" else int(it) for it in row] for row in rows])


def _whole(cost: float | None) -> float | None:
    return int(cost) if cost is not None and cost.is_integer() else cost
