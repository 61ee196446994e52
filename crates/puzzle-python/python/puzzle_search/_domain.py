"""A state space that is written in Python."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

Moves = Callable[[Any], Iterable[tuple[Any, Any, Any]]]


@dataclass(frozen=True)
class Domain:
    """A state space of your own, for the keyword ``domain``.

    A state is any hashable value. ``successors(state)`` returns or yields ``(move, next_state,
    cost)`` for each move, and must give the same list whenever it is asked about the same state. A
    move is any value that names it. A cost is a number from 0 up, and keeps nine decimals.

    With it, ``goal`` is a state, or a function that says whether a state is a goal.
    """

    successors: Moves
    predecessors: Moves | None = None
    """Gives ``(move, previous_state, cost)`` for every move that leads to a state. Searches from
    both ends need it, and trust that it mirrors ``successors``."""

    def __post_init__(self) -> None:
        for function in (self.successors, self.predecessors or self.successors):
            if not callable(function):
                raise ValueError(f"a domain is made of functions, unlike {function!r:.80}")
