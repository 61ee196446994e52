from typing import Any, TypedDict

from numpy.typing import NDArray

from ._domain import Moves
from ._progress import Listener

VERSION: str

_Source = dict[str, Any]
_Keywords = dict[str, str]
_Array = NDArray[Any]
_Heuristic = dict[str, Any]
_Problem = tuple[str, list[str], tuple[float, float] | None]

class _Outcome(TypedDict):
    records: list[str]
    summaries: list[list[str]]
    page: str
    contradictions: list[str]

class CostsTooLarge(ValueError): ...

class Space:
    def __init__(self, successors: Moves, predecessors: Moves | None, decimals: int) -> None: ...
    def label(self, value: object, is_test: bool) -> str: ...
    def state(self, label: str) -> Any: ...

def trace(
    listener: Listener, source: _Source, keywords: _Keywords, heuristics: list[_Heuristic]
) -> tuple[list[str], tuple[str, object], str | None]: ...
def successors(
    boards: _Array, shape: tuple[int, ...], children: _Array, legal: _Array
) -> int | None: ...
def estimates(
    listener: Listener, boards: _Array, shape: tuple[int, ...], keywords: _Keywords, values: _Array
) -> int | None: ...
def descents(
    listener: Listener, boards: _Array, shape: tuple[int, ...], keywords: _Keywords, best: _Array
) -> int | None: ...
def size(text: str) -> tuple[int, int]: ...
def blank_moves(board: str, moves: str, notation: str) -> str: ...
def solve(
    listener: Listener, source: _Source, keywords: _Keywords, heuristics: list[_Heuristic]
) -> list[tuple[str, object]]: ...
def distances(
    listener: Listener, source: _Source, keywords: _Keywords, heuristics: list[_Heuristic]
) -> tuple[bytes, bool]: ...
def compare(
    listener: Listener,
    source: _Source,
    keywords: _Keywords,
    heuristics: list[_Heuristic],
    specs: list[list[str]],
) -> _Outcome: ...
def read(listener: Listener, source: _Source, keywords: _Keywords) -> list[_Problem]: ...
def generate(
    listener: Listener, keywords: _Keywords
) -> tuple[bytes, int, int] | list[_Problem]: ...
def verify(listener: Listener, source: _Source, keywords: _Keywords) -> str: ...
def check_heuristic(
    listener: Listener, keywords: _Keywords, own: _Heuristic | None
) -> tuple[str, str]: ...
def stop_calling() -> bool: ...
def command(arguments: list[str]) -> int: ...
