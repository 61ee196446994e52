"""Watching a search."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _input, _native
from ._domain import Domain
from ._input import PathLike, ProblemLike
from ._labels import Labels, with_labels
from ._options import TraceOptions, prepare
from ._progress import Listener
from ._results import Result, framed, state

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, repr=False)
class Trace:
    """A search, expansion by expansion. In a notebook it is a picture that plays the search."""

    steps: list[dict[str, Any]]
    """Up to 50,000 expansions, with the fields of ``puzzle trace --format json``."""
    result: Result
    html: str
    """The picture, as a page that needs no other file."""

    def save(self, path: PathLike) -> None:
        """Writes the page to a file, such as ``search.html``."""
        if Path(path).suffix.lower() not in (".html", ".htm"):
            raise ValueError(f"a trace is a page, so its file's name ends in .html, unlike {path}")
        Path(path).write_text(self.html, encoding="utf-8")

    def __repr__(self) -> str:
        return f"Trace({len(self.steps)} steps, {self.result!r})"

    def _repr_html_(self) -> str:
        return framed("Search", self.html)


def trace(board: ProblemLike, *, open: bool = False, **options: Unpack[TraceOptions]) -> Trace:
    """Solves one problem as `solve` does, and records each expansion.

    By default it runs ``astar``, on tiles with ``manhattan``, for up to 10 seconds. With ``open``,
    each step also has the nodes that wait after it, in their order.
    """
    domain = options.get("domain")
    if isinstance(domain, Domain):
        return with_labels(domain, options, lambda labels: _own_trace(labels, board, open))
    if options.get("algorithm") is None:
        options["algorithm"] = "astar"
        if options.get("heuristic") is None and _input.is_tiles(domain):
            options["heuristic"] = "manhattan"
    keywords, own = prepare(dict(options), TraceOptions.__optional_keys__)
    keywords |= _input.keywords(open=open)
    with Listener(options.get("progress")) as listener:
        lines, record, page = _native.trace(listener, _input.one(board, domain), keywords, own)
    steps = [_with_states(json.loads(line), state) for line in lines]
    result = Result._parse(*record)
    # A problem that is known to be unsolvable has no search to show.
    return Trace(steps, result, page or f'<meta charset="utf-8">{result._repr_html_()}')


def _with_states(node: dict[str, Any], convert: Callable[[Any], object]) -> dict[str, Any]:
    """A step or an open node, with `convert` applied to each state in it."""
    waiting = {"open": [_with_states(it, convert) for it in node["open"]]} if "open" in node else {}
    return node | waiting | {"board": convert(node["board"])}


def _own_trace(labels: Labels, start: object, open: bool) -> Trace:
    traced = trace(labels.problem(start), open=open, **labels.options)
    steps = [_with_states(step, labels.state) for step in traced.steps]
    return replace(traced, steps=steps, result=labels.result(traced.result))
