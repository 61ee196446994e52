"""Boards and goals that show themselves."""

import operator
from collections.abc import Iterable, Sequence
from typing import SupportsIndex, cast

_CELL = "width:2.2em;height:2.2em;padding:0;text-align:center;border:1px solid #888;background:"

_Rows = Sequence[Sequence[int | None]]


class Board(list[list[int]]):
    """A list of rows, with 0 for the blank, that prints as a grid and draws itself in a notebook.

    ``Board(boards[0])`` shows one board of an array.
    """

    def __init__(self, rows: Iterable[Iterable[SupportsIndex]] = ()) -> None:
        super().__init__([operator.index(tile) for tile in row] for row in rows)

    def __str__(self) -> str:
        return _grid(self)

    def _repr_html_(self) -> str:
        return _table(self)


class GoalPattern(list[list[int | None]]):
    """The rows of a goal with open cells, which are ``None``. It shows itself as a `Board` does."""

    def __str__(self) -> str:
        return _grid(self)

    def _repr_html_(self) -> str:
        return _table(self)


def board_or_pattern(rows: list[list[int | None]]) -> Board | GoalPattern:
    """Whichever of the two some rows are."""
    for row in rows:
        if None in row:
            return GoalPattern(rows)
    # The tiles are plain numbers already.
    board = Board.__new__(Board)
    board.extend(cast("list[list[int]]", rows))
    return board


def _label(tile: int | None, blank: str) -> str:
    return "?" if tile is None else str(tile or blank)


def _grid(rows: _Rows) -> str:
    width = max((len(_label(tile, ".")) for row in rows for tile in row), default=1)
    return "\n".join(" ".join(_label(tile, ".").rjust(width) for tile in row) for row in rows)


def _table(rows: _Rows) -> str:
    def cell(tile: int | None) -> str:
        return f'<td style="{_CELL}{"#8883" if tile else "none"}">{_label(tile, "")}</td>'

    body = "".join(f'<tr style="background:none">{"".join(map(cell, it))}</tr>' for it in rows)
    return f'<table style="border-collapse:collapse">{body}</table>'
