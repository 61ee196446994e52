"""Running several variants on the same problems."""

from __future__ import annotations

import html
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from . import _input, _native
from ._heuristic import Heuristic, HeuristicLike, describe
from ._input import PathLike, Problems
from ._options import SharedOptions, as_flags
from ._progress import Listener

if TYPE_CHECKING:
    from typing_extensions import Unpack

_FORMATS = ("text", "markdown", "latex")


@dataclass(frozen=True, repr=False)
class Comparison:
    """The runs of `compare`. It prints as a table, and shows as a report in a notebook."""

    records: list[dict[str, Any]]
    """One for each run, as in ``puzzle compare --format json``, ready for ``pandas.DataFrame``."""
    contradictions: list[str]
    """Results that cannot all be true, as when a heuristic is wrongly declared admissible."""
    html: str
    """The report, as a page that needs no other file."""
    _summaries: list[list[str]] = field(compare=False)

    def summary(
        self, format: Literal["text", "markdown", "latex"] = "text", *, by_depth: bool = False
    ) -> str:
        """The table of the variants, and with ``by_depth`` one by the length of the solution."""
        if format not in _FORMATS:
            raise ValueError(f"the format is one of {', '.join(_FORMATS)}, not {format!r}")
        return self._summaries[_FORMATS.index(format)][bool(by_depth)]

    def __repr__(self) -> str:
        return self.summary().rstrip()

    def _repr_html_(self) -> str:
        # In a frame, the report's styles and script leave the notebook alone.
        style = "width:100%;height:40em;border:0"
        page = html.escape(self.html)
        return f'<iframe title="Comparison" style="{style}" srcdoc="{page}"></iframe>'


def compare(
    boards: Problems,
    *,
    algorithms: str | Iterable[str] = (),
    heuristics: HeuristicLike | Iterable[HeuristicLike] = (),
    variants: str | Iterable[str] = (),
    baseline: str | None = None,
    out: PathLike | None = None,
    redo: str | Iterable[str] = (),
    **options: Unpack[SharedOptions],
) -> Comparison:
    """Runs each algorithm with each heuristic on the same boards, one run at a time.

    With no algorithms it runs ``astar``, and with no variants at all those in ``out``, or else the
    classic ones. Each run has one thread and 10 seconds, unless the options, which are those of
    `solve`, say otherwise.

    Args:
        variants: further pairs, such as ``"idastar/manhattan"``.
        baseline: the variant that ratios refer to; by default the first.
        out: a folder that keeps the runs, the report and the plots. Runs that it has are not done
            again. If a variant has changed since its runs, the call raises ``ValueError``.
        redo: variants whose runs in ``out`` are replaced.
    """
    keywords = as_flags(dict(options), SharedOptions.__optional_keys__)
    keywords |= _input.keywords(baseline=baseline, out=out, keeps_results=True)
    if isinstance(heuristics, str | Heuristic) or callable(heuristics):
        heuristics = [heuristics]
    specs, own = describe(heuristics, is_stored=out is not None)
    named = [[it] if isinstance(it, str) else list(it) for it in (algorithms, variants, redo)]
    source = _input.many(boards, options.get("domain"))
    with Listener(options.get("progress")) as listener:
        lists = [named[0], specs, *named[1:]]
        outcome = _native.compare(listener, source, keywords, own, lists)
    records = [json.loads(line) for line in outcome["records"]]
    return Comparison(records, outcome["contradictions"], outcome["page"], outcome["summaries"])
