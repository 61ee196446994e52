"""Problems and their results."""

import html
import json
from dataclasses import dataclass, fields
from typing import Any

from ._board import Board, GoalPattern, board_or_pattern


@dataclass(frozen=True)
class Problem:
    """A start and its goal. Outside sliding tiles, both are text."""

    id: str
    board: Board | str
    goal: Board | GoalPattern | str
    optimal: float | None = None
    """The cost of a shortest solution, if a file gave one; -1 if it says that there is none."""
    domain: str | None = None
    """The domain that it was read or drawn for, unless that is tiles."""
    tolerance: float = 0.0
    """By how much the true cost may differ from ``optimal``, since files round."""

    def _repr_html_(self) -> str:
        return _ends(self.board, self.goal)


@dataclass(frozen=True, repr=False)
class Result:
    """What came of one problem, with the fields of ``puzzle solve --format json``.

    A list of results goes straight into ``pandas.DataFrame``.
    """

    id: str
    board: Board | str
    goal: Board | GoalPattern | str
    status: str
    """``solved``, ``unsolvable``, or ``limit`` if the search was stopped."""
    reason: str | None
    moves: str | None
    length: int | None
    cost: float | None
    metric: str | None
    notation: str | None
    proven_optimal: bool
    lower_bound: float | None
    algorithm: str | None
    heuristic: str | None
    threads: int
    start_estimate: float | None
    expanded: int
    generated: int
    peak_nodes: int
    seconds: float
    reexpanded: int | None
    necessary_expanded: int | None
    expanded_backward: int | None
    max_depth: float | None
    max_frontier: int | None
    incumbents: list[dict[str, float]] | None
    solutions: list[str] | None = None
    solutions_complete: bool | None = None
    steps: list[dict[str, Any]] | None = None
    given_cost: int | None = None
    """From `shorten`, the cost of the moves that it was given."""
    stretches: list[dict[str, Any]] | None = None
    """From `shorten`, the stretches of them that were wasteful."""

    @classmethod
    def _parse(cls, line: str, text: object) -> "Result":
        values = json.loads(line)
        # A frozen class sets its fields one by one, which takes longer than solving a 3x3 board.
        result = object.__new__(cls)
        # The text is not a field, so that it is no column of a data frame.
        vars(result).update(
            values, board=state(values["board"]), goal=state(values["goal"]), _text=text
        )
        return result

    def to_dict(self) -> dict[str, Any]:
        """The fields by name."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __repr__(self) -> str:
        shown = ("status", "length", "cost", "proven_optimal", "expanded", "seconds")
        return f"Result({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)}, ...)"

    def __str__(self) -> str:
        return str(vars(self).get("_text") or repr(self)).rstrip()

    def _repr_html_(self) -> str:
        # The text begins with the start and the goal, which are drawn in its place.
        return f"{_ends(self.board, self.goal)}<pre>{html.escape(_after_ends(str(self)))}</pre>"


def state(value: list[list[int | None]] | str) -> Board | GoalPattern | str:
    """A state of a JSON record."""
    return value if isinstance(value, str) else board_or_pattern(value)


def _after_ends(text: str) -> str:
    return text.split("\n\n", 1)[-1]


def _ends(*states: Board | GoalPattern | str) -> str:
    start, goal = (html.escape(it) if isinstance(it, str) else it._repr_html_() for it in states)
    style = "display:flex;gap:1em;align-items:center"
    return f'<div style="{style}"><div>{start}</div>→<div>{goal}</div></div>'
