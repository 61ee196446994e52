from typing import Any, TypedDict

from ._progress import Listener

VERSION: str

_Source = dict[str, Any]
_Keywords = dict[str, str]
_Heuristic = dict[str, Any]
_Problem = tuple[str, list[str], tuple[float, float] | None]

class _Outcome(TypedDict):
    records: list[str]
    summaries: list[list[str]]
    page: str
    contradictions: list[str]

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
