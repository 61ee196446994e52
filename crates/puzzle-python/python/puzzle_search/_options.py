"""The keywords that the searching functions share."""

from collections.abc import Hashable
from typing import Any, TypedDict

from . import _input
from ._heuristic import HeuristicLike, describe
from ._input import DomainLike, GoalLike, PathLike, SizeLike
from ._progress import Progress


class SharedOptions(TypedDict, total=False):
    """Those of every search. ``None`` is the command's default."""

    goal: GoalLike | Hashable
    size: SizeLike | None
    domain: DomainLike
    metric: str | None
    move_order: str | None
    textbook: bool
    threads: int | None
    time_limit: float | str | None
    node_limit: int | None
    depth_limit: int | None
    memory_limit: int | str | None
    tables: PathLike | None
    progress: Progress


class TraceOptions(SharedOptions, total=False):
    """Those of a search with one variant."""

    algorithm: str | None
    heuristic: HeuristicLike | None


class SearchOptions(TraceOptions, total=False):
    """Those of a search that can be resumed."""

    checkpoint: PathLike | None


class SolveOptions(SearchOptions, total=False):
    """Those of a search whose solution is wanted."""

    optimal: bool
    all_solutions: bool
    notation: str | None
    steps: bool


class ShortenOptions(TypedDict, total=False):
    """Those of `shorten`."""

    goal: GoalLike | None
    size: SizeLike | None
    metric: str | None
    notation: str | None
    threads: int | None
    time_limit: float | str | None
    node_limit: int | None
    memory_limit: int | str | None
    tables: PathLike | None
    progress: Progress


def as_flags(options: dict[str, Any], allowed: frozenset[str]) -> dict[str, str]:
    """The options as the text of flags. One that is not allowed is an error, as in any function."""
    for name in sorted(options.keys() - allowed):
        raise TypeError(f"unexpected keyword {name!r}; there are {', '.join(sorted(allowed))}")
    return _input.keywords(**{name: it for name, it in options.items() if name != "progress"})


def prepare(
    options: dict[str, Any], allowed: frozenset[str]
) -> tuple[dict[str, str], list[dict[str, Any]]]:
    """The options of one variant as the text of flags, and its heuristic if that is in Python."""
    heuristic = options.get("heuristic")
    is_stored = options.get("checkpoint") is not None
    (spec,), own = describe(["auto" if heuristic is None else heuristic], is_stored)
    if own and options.get("algorithm") is None:
        # `auto` would set aside a heuristic that proves nothing.
        options["algorithm"] = "batch-astar:weight=1" if own[0]["batched"] else "astar"
    if own and options.get("threads") is None:
        # More threads would only wait for the interpreter's lock.
        options["threads"] = 1
    return as_flags(options | {"heuristic": spec}, allowed), own
