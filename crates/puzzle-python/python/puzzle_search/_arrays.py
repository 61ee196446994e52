"""The puzzle's rules on arrays of boards, for training a heuristic or a policy."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _input, _native
from ._input import GoalLike, PathLike, SizeLike
from ._progress import Listener, Progress
from ._solve import distances

# Up to so many cells, the heuristic `exact` has every distance in a table.
_EXACT_CELLS = 10


def successors(
    boards: ArrayLike, *, size: SizeLike | None = None
) -> tuple[NDArray[Any], NDArray[np.bool_]]:
    """The children of n boards, and which of them are legal.

    The children have the shape (n, 4, rows, columns) and the boards' dtype, for the blank going up,
    down, left and right. An illegal move's child is the board itself. ``size`` is for flat boards,
    of shape (n, cells), that are not square.
    """
    array = _shaped(boards, size)
    children = np.empty((len(array), 4, *array.shape[1:]), array.dtype)
    legal = np.empty((len(array), 4), np.bool_)
    _refuse(
        array, _native.successors(_unsigned(array), array.shape[1:], _unsigned(children), legal)
    )
    return children, legal


def estimates(
    boards: ArrayLike,
    heuristic: str,
    *,
    goal: GoalLike | None = None,
    size: SizeLike | None = None,
    metric: str | None = None,
    tables: PathLike | None = None,
    progress: Progress = None,
) -> NDArray[np.int64]:
    """The values of a built-in heuristic, such as ``"manhattan"``, for an array of boards.

    A heuristic that means nothing for an unsolvable board, such as ``"exact"``, gives it -1.
    """
    if not isinstance(heuristic, str):
        raise ValueError(f"the heuristic is the name of a built-in one, not {heuristic!r:.80}")
    array = _shaped(boards, size)
    values, shape = np.empty(len(array), np.int64), array.shape[1:]
    keywords = _input.keywords(
        heuristic=heuristic, goal=goal, size=shape, metric=metric, tables=tables
    )
    with Listener(progress) as listener:
        _refuse(array, _native.estimates(listener, _unsigned(array), shape, keywords, values))
    return values


def best_moves(
    boards: ArrayLike,
    *,
    goal: GoalLike | None = None,
    size: SizeLike | None = None,
    tables: PathLike | None = None,
    progress: Progress = None,
) -> NDArray[np.bool_]:
    """For each of n boards, which of the four moves of `successors` begin a shortest solution.

    A board that is solved, or unsolvable, has none. Above 10 cells, or for a goal with open cells,
    it takes a proof for the board and for each of its children.
    """
    array = _shaped(boards, size)
    shape = array.shape[1:]
    if math.prod(shape) <= _EXACT_CELLS and min(shape) > 1 and not _input.has_open_cells(goal):
        best = np.empty((len(array), 4), np.bool_)
        keywords = _input.keywords(heuristic="exact", goal=goal, size=shape, tables=tables)
        with Listener(progress) as listener:
            _refuse(array, _native.descents(listener, _unsigned(array), shape, keywords, best))
        return best
    options: Any = {"goal": goal, "tables": tables, "progress": progress}
    children, legal = successors(array)
    after = np.zeros(legal.shape, np.int64)
    after[legal] = distances(children[legal], **options)
    return legal & (after < distances(array, **options)[:, None])


def _shaped(boards: ArrayLike, size: SizeLike | None) -> NDArray[Any]:
    """The boards as a contiguous array of shape (n, rows, columns)."""
    array = _input.integers(np.asarray(boards))
    if array.ndim not in (2, 3):
        raise ValueError(f"boards have the shape (n, rows, columns), not {array.shape}")
    cells = math.prod(array.shape[1:])
    own = array.shape[1:] if array.ndim == 3 else (math.isqrt(cells),) * 2
    shape = own if size is None else _native.size(_input.keywords(size=size)["size"])
    if math.prod(shape) != cells or (array.ndim == 3 and shape != own):
        wanted = "(n, rows, columns), or (n, cells) with a size= unless they are square"
        raise ValueError(f"boards have the shape {wanted}; these have {array.shape}")
    return np.require(array, array.dtype.newbyteorder("="), ["C", "A"]).reshape(len(array), *shape)


def _unsigned(array: NDArray[Any]) -> NDArray[Any]:
    return array.view(f"u{array.itemsize}")


def _refuse(boards: NDArray[Any], index: int | None) -> None:
    if index is not None:
        tiles = f"each number from 0 to {boards[index].size - 1} once"
        raise ValueError(f"a board has {tiles}, unlike boards[{index}]: {boards[index].tolist()}")
