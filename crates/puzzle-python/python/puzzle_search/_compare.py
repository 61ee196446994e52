"""Running several variants on the same problems."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal

from . import _input, _native
from ._domain import Domain
from ._heuristic import Heuristic, HeuristicLike, describe
from ._input import PathLike, Problems
from ._labels import Labels, listed, with_labels
from ._options import SharedOptions, as_flags
from ._progress import Listener
from ._results import framed

if TYPE_CHECKING:
    from typing_extensions import Unpack

_FORMATS = ("text", "markdown", "latex")


@dataclass(frozen=True, repr=False)
class Comparison:
    """The runs of `compare` or `report`. It prints as a table, and is a page in a notebook."""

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
        return framed("Comparison", self.html)


def compare(
    boards: Problems,
    *,
    algorithms: str | Iterable[str] = (),
    heuristics: HeuristicLike | Iterable[HeuristicLike] = (),
    variants: str | Iterable[str] = (),
    sweep: Mapping[str, Iterable[object]] | str | None = None,
    baseline: str | None = None,
    jobs: int = 1,
    shard: str | None = None,
    columns: str | Sequence[str] = (),
    by_board: bool = False,
    out: PathLike | None = None,
    redo: str | Iterable[str] = (),
    **options: Unpack[SharedOptions],
) -> Comparison:
    """Runs each algorithm with each heuristic on the same boards.

    With no algorithms it runs ``astar``, and with no variants at all those in ``out``, or else the
    classic ones. Each run has one thread and 10 seconds, unless the options, which are those of
    `solve`, say otherwise.

    Args:
        variants: further pairs, such as ``"idastar/manhattan"``.
        sweep: a parameter and its values, such as ``{"weight": [1.5, 2, 3]}``. Each variant that
            has it runs once for each value.
        baseline: the variant that ratios refer to; by default the first.
        jobs: how many runs go on at once. The counts stay the same, and the times may grow.
        shard: such as ``"2/8"``, for every eighth board from the second on. See `report`.
        columns: what the summary shows, such as ``["solved", "expanded", "median-time"]``.
        by_board: the summary also has a row for each board.
        out: a folder that keeps the runs, the report and the plots. Runs that it has are not done
            again. If a variant has changed since its runs, the call raises ``ValueError``.
        redo: variants whose runs in ``out`` are replaced.
    """
    if isinstance(heuristics, str | Heuristic) or callable(heuristics):
        heuristics = [heuristics]
    named = [[it] if isinstance(it, str) else list(it) for it in (algorithms, variants, redo)]
    specs, own = describe(heuristics, is_stored=out is not None)

    if isinstance(sweep, Mapping):
        sweep = ";".join(f"{key}={_input.keywords(it=list(it))['it']}" for key, it in sweep.items())

    def run(problems: Problems, options: Any) -> Comparison:
        keywords = as_flags(dict(options), SharedOptions.__optional_keys__)
        keywords |= _input.keywords(baseline=baseline, out=out, keeps_results=True)
        keywords |= _input.keywords(sweep=sweep, jobs=jobs, shard=shard)
        keywords |= _input.keywords(columns=columns or None, by_board=by_board)
        source, lists = _input.many(problems, options.get("domain")), [named[0], specs, *named[1:]]
        with Listener(options.get("progress")) as listener:
            return _comparison(_native.compare(listener, source, keywords, own, lists))

    if not isinstance(domain := options.get("domain"), Domain):
        return run(boards, options)
    starts = listed(boards)

    def run_labelled(labels: Labels) -> Comparison:
        given = {name: it for name, it in labels.options.items() if name != "jobs"}
        labelled = run(labels.problems(starts), given)
        return replace(labelled, records=list(map(labels.record, labelled.records)))

    return with_labels(domain, {**options, "out": out, "jobs": jobs}, run_labelled)


def report(
    folders: PathLike | Iterable[PathLike],
    *,
    out: PathLike | None = None,
    columns: str | Sequence[str] = (),
    by_board: bool = False,
) -> Comparison:
    """The runs that one or several folders of `compare` hold, such as those of its shards.

    It searches nothing. The folders must have been made with the same boards and limits.

    Args:
        out: a folder that gets all of the runs, a report and plots.
        columns, by_board: as for `compare`.
    """
    paths = [folders] if isinstance(folders, str | os.PathLike) else folders
    keywords = _input.keywords(out=out, columns=columns or None, by_board=by_board)
    with Listener(False) as listener:
        return _comparison(_native.report(listener, [os.fspath(it) for it in paths], keywords))


def _comparison(outcome: _native._Outcome) -> Comparison:
    records = [json.loads(line) for line in outcome["records"]]
    return Comparison(records, outcome["contradictions"], outcome["page"], outcome["summaries"])
