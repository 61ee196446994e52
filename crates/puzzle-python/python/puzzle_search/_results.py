"""Problems and their results."""

import html
import json
from dataclasses import dataclass, fields
from typing import Any

from . import _native
from ._board import Board, GoalPattern, board_or_pattern
from ._domain import Domain

# The most cells that the boards of a path have together.
_PATH_CELLS = 50_000_000


@dataclass(frozen=True)
class Problem:
    """A start and its goal: boards, the texts of a built-in domain, or states of your own."""

    id: str
    board: Any
    goal: Any
    optimal: float | None = None
    """The cost of a shortest solution, if a file gave one; -1 if it says that there is none."""
    domain: str | Domain | None = None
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
    board: Any
    goal: Any
    status: str
    """``solved``, ``unsolvable``, or ``limit`` if the search was stopped."""
    reason: str | None
    moves: Any
    """A ``str``, or in a `Domain` a list of your own moves. ``None`` if there is no solution."""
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
    solutions: list[Any] | None = None
    solutions_complete: bool | None = None
    steps: list[dict[str, Any]] | None = None
    given_cost: int | None = None
    """From `shorten`, the cost of the moves that it was given."""
    stretches: list[dict[str, Any]] | None = None
    """From `shorten`, the stretches of them that were wasteful."""

    @classmethod
    def _parse(cls, line: str, details: object) -> "Result":
        values = json.loads(line)
        # A frozen class sets its fields one by one, which takes longer than solving a 3x3 board.
        result = object.__new__(cls)
        # The details are not a field, so that they are no column of a data frame.
        vars(result).update(
            values, board=state(values["board"]), goal=state(values["goal"]), _details=details
        )
        return result

    @property
    def path(self) -> list[Any] | None:
        """The states of the solution, from the start to the goal. ``None`` if there is none."""
        if self.moves is not None and self.notation is not None:
            return _boards_along(self.board, self.moves, self.notation)
        details = vars(self).get("_details")
        states: list[Any] | None = details.states() if details else vars(self).get("_states")
        return states

    def __getstate__(self) -> dict[str, Any]:
        """What is pickled. The native details cannot be, so it has what they would give."""
        kept = dict(vars(self))
        if details := kept.pop("_details", None):
            kept |= {"_text": details.text(), "_states": details.states()}
        return kept

    def to_dict(self) -> dict[str, Any]:
        """The fields by name."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __repr__(self) -> str:
        shown = ("status", "length", "cost", "proven_optimal", "expanded", "seconds")
        return f"Result({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)}, ...)"

    def __str__(self) -> str:
        details = vars(self).get("_details")
        return str(details.text() if details else vars(self).get("_text", repr(self))).rstrip()

    def _repr_html_(self) -> str:
        # The text begins with the start and the goal, which are drawn in its place.
        return f"{_ends(self.board, self.goal)}<pre>{html.escape(_after_ends(str(self)))}</pre>"


def state(value: list[list[int | None]] | str) -> Board | GoalPattern | str:
    """A state of a JSON record."""
    return value if isinstance(value, str) else board_or_pattern(value)


def framed(title: str, page: str) -> str:
    """A page for a notebook. In a frame, its styles and scripts leave the notebook alone."""
    style = "width:100%;height:40em;border:0"
    return f'<iframe title="{title}" style="{style}" srcdoc="{html.escape(page)}"></iframe>'


def _boards_along(start: Board, moves: str, notation: str) -> list[Board]:
    rows = "".join(" ".join(map(str, row)) + "/" for row in start)
    letters = _native.blank_moves(rows, moves, notation)
    tiles, columns = [tile for row in start for tile in row], len(start[0])
    if len(letters) * len(tiles) > _PATH_CELLS:
        raise ValueError(f"a path holds up to {_PATH_CELLS:,} cells; use the moves")
    boards, blank = [Board(start)], tiles.index(0)
    for letter in letters:
        cell = blank + {"u": -columns, "d": columns, "l": -1, "r": 1}[letter]
        tiles[blank], tiles[cell], blank = tiles[cell], 0, cell
        boards.append(Board(tiles[at : at + columns] for at in range(0, len(tiles), columns)))
    return boards


def _after_ends(text: str) -> str:
    return text.split("\n\n", 1)[-1]


def _drawn(state: object) -> str:
    if isinstance(state, Board | GoalPattern):
        return state._repr_html_()
    return "any goal" if callable(state) else html.escape(str(state))


def _ends(*states: object) -> str:
    start, goal = map(_drawn, states)
    style = "display:flex;gap:1em;align-items:center"
    return f'<div style="{style}"><div>{start}</div>→<div>{goal}</div></div>'
