"""Turns Python's values into the text and bytes that the native module reads."""

import json
import math
import os
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._domain import Domain
from ._results import Problem, Result

StateLike = str | int | Sequence[int] | Sequence[Sequence[int]] | NDArray[np.integer[Any]]
GoalLike = StateLike | Sequence[Sequence[int | None]]
ProblemLike = StateLike | Problem | Result | Hashable
DomainLike = str | Domain | None
PathLike = str | os.PathLike[str]
Problems = Iterable[ProblemLike] | NDArray[np.integer[Any]] | os.PathLike[str]
SizeLike = int | str | tuple[int, int]

# The native module takes these to be on if they are there at all.
_SWITCHES = {"optimal", "all_solutions", "steps", "pairs", "header"}
_SWITCHES |= {"unsolvable", "all", "distinct", "textbook", "by_board", "open"}
_COUNTS = {"node_limit", "depth_limit", "threads", "jobs", "count", "seed"}
_TEXTS = {"algorithm", "metric", "notation", "move_order", "baseline"}


def text(state: object) -> str:
    """A state as it would be typed."""
    if isinstance(state, str):
        return state
    try:
        array = integers(np.asarray(state))
    except ValueError as error:
        raise ValueError(
            f"{state!r:.80} is not a board: {error}; a problem of your own needs a domain="
        ) from None
    if array.ndim > 2:
        raise ValueError(f"one board has one or two dimensions, and this has {array.ndim}")
    cells = array if array.ndim == 2 else array.reshape(1, -1)
    rows = [" ".join(map(str, row)) for row in cells.tolist()]
    # Without the slash, a single row would read as a square.
    return "/".join(rows) + ("/" if array.ndim == 2 and len(rows) == 1 else "")


def goal_text(goal: object) -> str:
    """A goal as text, in which ``None`` is an open cell."""
    if callable(goal):
        raise ValueError("a goal that is a function needs a domain=ps.Domain(successors)")
    cells = np.asarray(goal, dtype=object)
    if isinstance(goal, str) or cells.ndim > 2 or None not in cells.flatten().tolist():
        return text(goal)
    return json.dumps(cells.tolist(), default=int)


def has_open_cells(goal: GoalLike | None) -> bool:
    """Whether a goal for tiles lets any tile end in some cell."""
    typed = "" if goal is None else goal_text(goal).lower()
    return any(mark in typed for mark in ("?", "null", "row", "fringe"))


def moves_text(moves: str | Iterable[str | int]) -> str:
    """Moves as they would be typed."""
    return moves if isinstance(moves, str) else " ".join(map(str, moves))


def one(problem: ProblemLike, domain: DomainLike) -> dict[str, Any]:
    """The source of one problem."""
    if isinstance(problem, str):
        return {"argument": problem}
    return {"lines": json.dumps(_fields(problem, domain)), "is_one": True}


def many(problems: Problems, domain: DomainLike) -> dict[str, Any]:
    """The source of any number of problems."""
    if isinstance(problems, os.PathLike):
        return {"path": problems}
    if isinstance(problems, str | Problem | Result) or not isinstance(problems, Iterable):
        raise ValueError("give a list or an array of boards, or a pathlib.Path to a file of them")
    if hasattr(problems, "__array__"):
        # Going through a data frame would give the names of its columns.
        problems = np.asarray(problems)
    if isinstance(problems, np.ndarray) and problems.ndim > 1 and is_tiles(domain):
        if problems.ndim > 3:
            raise ValueError(f"an array of boards has two or three dimensions, not {problems.ndim}")
        rows, columns = (1, *problems.shape[1:])[-2:]
        tiles = integers(problems).astype(np.int64, copy=False).tobytes()
        return {"tiles": tiles, "rows": rows, "columns": columns, "is_flat": problems.ndim == 2}
    lines = (json.dumps(_fields(it, domain)) for it in problems)
    return {"lines": "\n".join(lines), "is_one": False}


def keywords(**given: Any) -> dict[str, str]:
    """The keywords that were given, as the text of flags."""
    given |= {name: switch(name, given[name]) for name in _SWITCHES & given.keys()}
    if given.get("goal") is not None:
        given["goal"] = goal_text(given["goal"])
    if given.get("start") is not None:
        given["start"] = text(given["start"])
    if isinstance(given.get("size"), tuple | list):
        given["size"] = "x".join(map(str, given["size"]))
    given = {name: it for name, it in given.items() if it is not None and it is not False}
    for name, value in given.items():
        if name in _COUNTS and not _flag(value).isdecimal():
            raise ValueError(f"{name} is a whole number from 0 up, not {value!r:.80}")
        if name in _TEXTS and not isinstance(value, str):
            raise ValueError(f"{name} is a str, not {value!r:.80}")
    if not isinstance(domain := given.get("domain", ""), str | _native.Space):
        wanted = 'a spec such as "pancake"' + (
            "" if isinstance(domain, Domain) else " or a ps.Domain"
        )
        raise ValueError(f"here, domain is {wanted}, not {domain!r:.80}")
    return {name: it if name == "domain" else _flag(it) for name, it in given.items()}


def switch(name: str, value: object) -> bool:
    """A keyword that is on or off. Any text would count as true, even ``"False"``."""
    if isinstance(value, str):
        raise ValueError(f"{name} is True or False, not the text {value!r:.80}")
    return bool(value)


def is_tiles(domain: DomainLike) -> bool:
    """Whether the keyword `domain` means sliding tiles."""
    return domain is None or (isinstance(domain, str) and domain.strip().lower() == "tiles")


def check_domain(problem: Problem | Result, domain: DomainLike) -> None:
    """Refuses a problem of another domain. A stack of nine pancakes would read as a board."""
    of_tiles = is_tiles(problem.domain) if isinstance(problem, Problem) else bool(problem.metric)
    if is_tiles(domain) and not of_tiles:
        raise ValueError(f"problem {problem.id} is not of sliding tiles, so give its domain=")


def _flag(value: object) -> str:
    if isinstance(value, os.PathLike | bytes):
        return os.fsdecode(value)
    if isinstance(value, range) and value.step == 1 and value:
        return f"{value[0]}..{value[-1]}"
    if isinstance(value, range | list | tuple | np.ndarray):
        return ",".join(map(_flag, value))
    # A count may be written as 1e6.
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _fields(problem: ProblemLike, domain: DomainLike) -> dict[str, Any]:
    if not isinstance(problem, Problem | Result):
        return {"board": text(problem)}
    check_domain(problem, domain)
    fields = {"id": problem.id, "board": text(problem.board), "goal": goal_text(problem.goal)}
    if isinstance(problem, Problem) and problem.optimal is not None:
        fields["optimal"] = _optimal(problem.optimal, problem.tolerance)
    if isinstance(problem, Result) and problem.proven_optimal:
        fields |= {
            "proven_optimal": "true",
            "cost": str(problem.cost),
            "metric": problem.metric or "",
        }
    return fields


def _optimal(cost: float, tolerance: float) -> str:
    """A cost as a file gives it, with so few decimals that the last covers the tolerance."""
    if cost < 0:
        return "unsolvable"
    if not tolerance:
        return _flag(cost)
    decimals = math.floor(-math.log10(2 * tolerance))
    return f"{cost:.{decimals}f}" if decimals > 0 else ""


def integers(array: NDArray[Any]) -> NDArray[Any]:
    if array.dtype.kind not in "iu":
        raise ValueError(f"tiles are integers, not {array.dtype}")
    if array.dtype == np.uint64 and array.size and array.max() > np.iinfo(np.int64).max:
        raise ValueError(f"{array.max()} is too large for a tile")
    return array
