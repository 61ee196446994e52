"""Watching a search."""

from __future__ import annotations

import json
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


def trace(board: ProblemLike, **options: Unpack[TraceOptions]) -> Trace:
    """Solves one problem as `solve` does, and records each expansion.

    By default it runs ``astar``, on tiles with ``manhattan``, for up to 10 seconds.
    """
    domain = options.get("domain")
    if isinstance(domain, Domain):
        return with_labels(domain, options, lambda labels: _own_trace(labels, board))
    if options.get("algorithm") is None:
        options["algorithm"] = "astar"
        if options.get("heuristic") is None and _input.is_tiles(domain):
            options["heuristic"] = "manhattan"
    keywords, own = prepare(dict(options), TraceOptions.__optional_keys__)
    with Listener(False) as listener:
        lines, record, page = _native.trace(listener, _input.one(board, domain), keywords, own)
    steps = [step | {"board": state(step["board"])} for step in map(json.loads, lines)]
    result = Result._parse(*record)
    # A problem that is known to be unsolvable has no search to show.
    return Trace(steps, result, page or f'<meta charset="utf-8">{result._repr_html_()}')


def _own_trace(labels: Labels, start: object) -> Trace:
    traced = trace(labels.problem(start), **labels.options)
    steps = [step | {"board": labels.state(step["board"])} for step in traced.steps]
    return replace(traced, steps=steps, result=labels.result(traced.result))
