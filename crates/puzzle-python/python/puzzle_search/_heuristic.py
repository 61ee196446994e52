"""Heuristics that are written in Python, and testing any heuristic."""

import atexit
import json
import re
import time
from collections.abc import Callable, Hashable, Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from . import _input, _native
from ._domain import Domain
from ._input import DomainLike, PathLike, SizeLike, StateLike
from ._labels import Labels, with_labels
from ._progress import Listener, Progress
from ._results import state

_SWITCHES = ("batched", "admissible", "consistent", "with_goal")


@dataclass(frozen=True)
class Heuristic:
    """A function that estimates the cost from a board to the goal, in the metric of the search.

    The function gets one board as a tuple of rows. If it is ``batched``, it gets an ``int64`` array
    of shape (n, rows, columns), and returns n numbers. In a `Domain` of your own it gets a
    state, and in the other built-in ones a state's text; or a list of n of those. Outside a
    `Domain`, it is called on another thread than the caller's.

    A negative counts as 0, and NaN raises ``ValueError``. Outside a `Domain`, a fraction is rounded
    down where costs are whole, and anything above a million counts as a million. None of this makes
    an admissible estimate inadmissible.
    """

    function: Callable[..., Any]
    _: KW_ONLY
    batched: bool = False
    admissible: bool = False
    """Your promise that it never overestimates. Without it, no search proves anything."""
    consistent: bool = False
    """The stronger promise that it is 0 at the goal, and never falls by more than a move costs."""
    with_goal: bool = False
    """Whether the function takes the goal as a second argument. It must if problems have different
    goals. Without it, the backward half of a bidirectional search has the estimate 0."""
    name: str | None = None
    """Its name in results and tables. By default it comes from the function's. A checkpoint or a
    comparison's folder needs one, and refuses its stored results if its estimates have changed."""

    def __post_init__(self) -> None:
        if not callable(self.function):
            raise ValueError(f"a heuristic is a function, not {self.function!r:.80}")
        for name in _SWITCHES:
            _input.switch(name, getattr(self, name))
        if self.name is not None and not re.fullmatch(r"[a-z0-9][a-z0-9_.-]*", self.name):
            raise ValueError(f"a name has small letters, digits and `_.-`, unlike {self.name!r}")

    def _estimate_batch(self, states: tuple[bytes, int, int] | list[Any], *goal: object) -> bytes:
        batch: Any = states
        if isinstance(states, tuple):
            tiles, rows, columns = states
            batch = np.frombuffer(tiles, np.uint16).astype(np.int64).reshape(-1, rows, columns)
        count = len(batch)
        values = np.asarray(self.function(batch, *goal), dtype=np.float64)
        if values.size != count:
            raise ValueError(f"the heuristic gave {values.size} estimates for a batch of {count}")
        return values.tobytes()


@atexit.register
def _wait_for_functions() -> None:
    """An interrupted search may still be inside a function. Ending then would abort the process."""
    deadline = time.monotonic() + 60
    while _native.stop_calling() and time.monotonic() < deadline:
        time.sleep(0.01)


HeuristicLike = str | Heuristic | Callable[..., Any]


def describe(
    heuristics: Iterable[HeuristicLike], is_stored: bool = False
) -> tuple[list[str], list[dict[str, Any]]]:
    """The spec of each heuristic, and for the native module those that are written in Python."""
    specs: list[str] = []
    own: list[dict[str, Any]] = []
    for each in heuristics:
        if isinstance(each, str):
            specs.append(each)
            continue
        each = each if isinstance(each, Heuristic) else Heuristic(each)
        if is_stored and not each.name:
            raise ValueError("stored results know a heuristic by its name, so give yours a name=")
        called = getattr(each.function, "__name__", type(each.function).__name__)
        name = each.name or "py-" + re.sub(r"[^a-z0-9_]", "", called.lower())
        if name in specs and not each.name:
            name += f"-{len(own) + 1}"
        function = each.function
        if each.batched:
            function = each._estimate_batch
            # Until it has seen a large block freed, glibc returns each batch's arrays to the
            # system, and fetching their pages again takes longer than the search.
            np.empty(16 << 20, np.uint8)
        specs.append(name)
        own.append({it: bool(getattr(each, it)) for it in _SWITCHES})
        own[-1].update(name=name, function=function)
    return specs, own


@dataclass(frozen=True, repr=False)
class HeuristicCheck:
    """What a test found, with the fields of ``puzzle check-heuristic --format json``."""

    heuristic: str
    goal: Any
    metric: str | None
    declared: str
    passed: bool
    """Whether it never overestimated, and kept every promise."""
    states: int
    exhaustive: bool
    """Whether every state was tested. Only then is ``admissible`` a proof."""
    admissible: bool
    consistent: bool
    incremental: bool
    """Whether updating an estimate for a move gives what computing it afresh does. Only a built-in
    heuristic has updates."""
    mean_estimate: float
    closeness: float
    mean_distance: float
    mean_error: float
    """The mean difference, in either direction, between an estimate and the true distance."""
    overestimated: float
    """The share of the estimates that are above the true distance, from 0 to 1."""
    counterexamples: list[dict[str, Any]]

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return str(vars(self).get("_text", f"HeuristicCheck(passed={self.passed}, ...)"))


def check_heuristic(
    heuristic: HeuristicLike,
    *,
    size: SizeLike | None = None,
    goal: StateLike | Hashable = None,
    start: StateLike | Hashable = None,
    metric: str | None = None,
    domain: DomainLike = None,
    tables: PathLike | None = None,
    progress: Progress = None,
) -> HeuristicCheck:
    """Tests a heuristic against true distances: all of them up to 10 cells, and a sample above.

    Outside tiles, a ``start`` makes it test the states that can be reached from there, up to
    250,000. A `Domain` needs one, unless it has predecessors and its goal is a state.
    """
    (spec,), own = describe([heuristic])

    def run(**ends: object) -> tuple[dict[str, Any], str]:
        keywords = _input.keywords(heuristic=spec, size=size, metric=metric, tables=tables, **ends)
        with Listener(progress) as listener:
            line, text = _native.check_heuristic(listener, keywords, own[0] if own else None)
        return json.loads(line), text

    def run_labelled(labels: Labels) -> tuple[dict[str, Any], str]:
        first = None if start is None else labels.of_state(start)
        values, text = run(domain=labels.space, start=first, goal=labels.of_goal(goal))
        for fault in values["counterexamples"]:
            fault |= {it: labels.state(fault[it]) for it in ("board", "neighbour") if fault[it]}
        return values | {"goal": goal}, text

    if isinstance(domain, Domain):
        values, text = with_labels(domain, {}, run_labelled)
    else:
        values, text = run(domain=domain, start=start, goal=goal)
        values["goal"] = state(values["goal"])
    check = HeuristicCheck(**values)
    vars(check)["_text"] = text.rstrip()
    return check
