"""Solving problems, and labelling them with their distances."""

from __future__ import annotations

import math
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _input, _native
from ._board import Board
from ._domain import Domain
from ._input import ProblemLike, Problems
from ._labels import listed, with_labels
from ._options import SearchOptions, ShortenOptions, SolveOptions, as_flags, prepare
from ._progress import Listener
from ._results import Result

if TYPE_CHECKING:
    from typing_extensions import Unpack

_UNSOLVABLE, _UNPROVEN = -1, -2


def solve(board: ProblemLike, **options: Unpack[SolveOptions]) -> Result:
    """Solves one board: text, nested lists, an array, or a problem from `read`.

    In a `Domain` of your own, it is the start state.

    With no options it looks for a shortest solution for up to 10 seconds, and gives the best that
    it has. An unsolvable board and a search that meets a limit are results, and not errors.

    Options:
        algorithm, heuristic: specs such as ``"weighted-astar:weight=2"``, which ``puzzle list``
            describes. The heuristic may also be a `Heuristic`, with which the default algorithm
            is ``astar``, or ``batch-astar:weight=1`` if it is batched.
        goal: ``"blank-last"``, ``"blank-first"``, ``"spiral"``, ``"row"``, ``"fringe"`` or a
            board, with ``?`` or ``None`` for a cell that any tile may end in. In a `Domain`,
            a state or a function that tests one.
        size: ``"3x4"`` or ``(3, 4)``, for a flat list of tiles that is not square.
        domain: such as ``"pancake"`` or ``"grid:map=arena.map"``, or a `Domain`.
        metric: ``"single"``, ``"multi"`` or ``"heavy"``.
        optimal: accept only a proven shortest solution, however long that takes.
        time_limit, node_limit, depth_limit, memory_limit: for each board.
        progress: ``False`` hides it, ``True`` shows it on standard error, and a function gets
            each line. By default it shows in a terminal or a notebook.
        all_solutions, steps, notation, move_order, textbook: as the flags.
        threads, tables, checkpoint: likewise.
    """
    if isinstance(options.get("domain"), Domain):
        return solve_all([board], **options)[0]
    keywords, own = prepare(dict(options), SolveOptions.__optional_keys__)
    with Listener(options.get("progress")) as listener:
        (texts,) = _native.solve(listener, _input.one(board, options.get("domain")), keywords, own)
    result = Result._parse(*texts)
    if not isinstance(board, str) and "size" not in keywords and _is_square_in_a_row(result.board):
        warnings.warn("this was read as a board of one row; size= settles that", stacklevel=2)
    return result


def solve_all(boards: Problems, **options: Unpack[SolveOptions]) -> list[Result]:
    """Solves many boards side by side, with the options of `solve`.

    They are a list, an array of shape (n, rows, columns) or (n, cells), or the
    ``pathlib.Path`` of a file.
    """
    if isinstance(domain := options.get("domain"), Domain):
        starts = listed(boards)
        return with_labels(
            domain,
            options,
            lambda it: list(map(it.result, solve_all(it.problems(starts), **it.options))),
        )
    keywords, own = prepare(dict(options), SolveOptions.__optional_keys__)
    source = _input.many(boards, options.get("domain"))
    with Listener(options.get("progress")) as listener:
        return [Result._parse(*it) for it in _native.solve(listener, source, keywords, own)]


def shorten(
    board: ProblemLike, moves: str | Iterable[str | int], **options: Unpack[ShortenOptions]
) -> Result:
    """A solution that costs no more than ``moves``, which must solve the board.

    Its ``stretches`` are those of the moves that were wasteful. The options are as for `solve`.
    """
    keywords = as_flags(dict(options), ShortenOptions.__optional_keys__)
    keywords |= {"shorten": "", "moves": _input.moves_text(moves)}
    with Listener(options.get("progress")) as listener:
        (texts,) = _native.solve(listener, _input.one(board, None), keywords, [])
    return Result._parse(*texts)


def distances(boards: Problems, **options: Unpack[SearchOptions]) -> NDArray[Any]:
    """The proven cost of a shortest solution for each board, given as for `solve_all`.

    It is -1 for an unsolvable board. There is no time limit unless you give one; a board that a
    limit leaves unproven gets -2, with a warning. The array is of ``int64``, or of ``float64`` in
    a domain whose costs have decimals.
    """
    if isinstance(options.get("domain"), Domain):
        proving: Any = {**options, "optimal": True}
        costs = np.array([_distance(it) for it in solve_all(boards, **proving)])
    else:
        keywords, own = prepare(dict(options), SearchOptions.__optional_keys__)
        source = _input.many(boards, options.get("domain"))
        with Listener(options.get("progress")) as listener:
            data, are_whole = _native.distances(listener, source, keywords | {"optimal": ""}, own)
        costs = np.frombuffer(data, np.float64).astype(np.int64 if are_whole else np.float64)
    if unproven := np.count_nonzero(costs == _UNPROVEN):
        warnings.warn(f"a limit left {unproven} of {len(costs)} unproven, as -2", stacklevel=2)
    return costs


def _distance(result: Result) -> float | None:
    unsolved = _UNSOLVABLE if result.status == "unsolvable" else _UNPROVEN
    return result.cost if result.proven_optimal else unsolved


def _is_square_in_a_row(board: Board | str) -> bool:
    """As ``flat[:1]`` is, which was more likely meant as a list of one board."""
    return isinstance(board, Board) and len(board) == 1 and math.sqrt(len(board[0])).is_integer()
