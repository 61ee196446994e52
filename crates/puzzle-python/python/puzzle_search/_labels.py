"""Takes the states of a `Domain` to the native module and back.

The native module knows a domain's states by their texts. So each of the user's states gets a
label, which is its text, made unique. A call then goes as it does in a built-in domain, and the
labels in its results are turned back into states.
"""

import csv
import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from . import _native
from ._domain import Domain
from ._progress import warn
from ._results import Problem, Result

_T = TypeVar("_T")


class Labels:
    """The labels of one call."""

    def __init__(self, domain: Domain, decimals: int, options: Mapping[str, Any]) -> None:
        self._domain = domain
        self._goal = options.get("goal")
        # It takes the place of a domain's spec.
        self.space: Any = _native.Space(domain.successors, domain.predecessors, decimals)
        self.options: Any = {name: it for name, it in options.items() if it is not None}
        """The call's options, for problems that have labels."""
        self.options |= {"domain": self.space, "goal": None, "threads": 1}

    def of_state(self, state: object) -> str:
        label: str = self.space.label(state, False)
        return label

    def of_goal(self, goal: object) -> str:
        if goal is None:
            raise ValueError("give a goal=, which is a state or a function that tests one")
        if isinstance(goal, set | list | dict):
            raise TypeError(
                f"a goal is one hashable state, unlike {goal!r:.200}; "
                "for any of several, give goal=lambda state: state in goals"
            )
        label: str = self.space.label(goal, callable(goal))
        return label

    def state(self, label: str) -> Any:
        return self.space.state(label)

    def problem(self, start: object, number: int = 1) -> Problem:
        """The problem of a start, or of a problem or a result, with labels.

        As in every domain, the keyword `goal` overrides a problem's own.
        """
        if isinstance(start, Problem | Result):
            goal = start.goal if self._goal is None else self._goal
            optimal = start.optimal if isinstance(start, Problem) and goal == start.goal else None
            ends = self.of_state(start.board), self.of_goal(goal)
            return Problem(start.id, *ends, optimal, self.space)
        ends = self.of_state(start), self.of_goal(self._goal)
        return Problem(str(number), *ends, None, self.space)

    def problems(self, starts: list[Any]) -> list[Problem]:
        return [self.problem(start, number) for number, start in enumerate(starts, 1)]

    def result(self, labelled: Result) -> Result:
        """The result with the user's own states and moves."""
        fields = self.record(labelled.to_dict())
        kind: Any = type(fields["board"])
        if labelled.status == "limit" and kind.__eq__ is object.__eq__:
            warn(f"{kind.__name__} has no __eq__, so no two of its objects are the same state")
        path, moves = fields.pop("path"), ", ".join(map(str, fields["moves"] or ()))
        result = Result(**fields)
        vars(result).update(_text=vars(labelled)["_details"].text(moves), _states=path)
        return result

    def record(self, labelled: dict[str, Any]) -> dict[str, Any]:
        """A result's fields with the user's own states and moves, and with its ``path``."""
        start, goal = self.state(labelled["board"]), self.state(labelled["goal"])
        record: dict[str, Any] = labelled | {"board": start, "goal": goal, "path": None}
        if labelled["moves"] is None:
            return record
        path = self._path(start, labelled["moves"])
        edges = [self._cheapest(*ends)[0] for ends in itertools.pairwise(path)]
        moves, cost = [move for move, _ in edges], sum(cost for _, cost in edges)
        record |= {"path": path, "moves": moves, "cost": cost}
        if record["proven_optimal"]:
            record["lower_bound"] = cost
        if record.get("steps"):
            along = zip(record["steps"], [None, *moves], path, strict=True)
            record["steps"] = [step | {"move": move, "board": at} for step, move, at in along]
        if record.get("solutions"):
            record["solutions"] = list(self._solutions(start, record["solutions"]))
        return record

    def _path(self, start: object, moves: str) -> list[Any]:
        """The native module names each move by the label of the state that it leads to."""
        return [start, *map(self.state, next(csv.reader([moves], delimiter=" ")))]

    def _cheapest(self, state: object, child: object) -> list[tuple[Any, Any]]:
        """The cheapest moves from a state to a child, each with its cost."""
        edges = [
            (move, cost)
            for move, to, cost in self._domain.successors(state)
            if to is child or to == child
        ]
        if not edges:
            raise ValueError(
                f"successors({state!r:.200}) gave {child!r:.200} once, and nothing equal to it the "
                "next time; a state's class needs __eq__ and __hash__, as a frozen dataclass has"
            )
        least = min(cost for _, cost in edges)
        return [edge for edge in edges if edge[1] == least]

    def _solutions(self, start: object, listed: list[str]) -> Iterator[list[Any]]:
        """Solutions that differ only in parallel moves have the same text, once for each."""
        for moves, count in Counter(listed).items():
            choices = [self._cheapest(*it) for it in itertools.pairwise(self._path(start, moves))]
            for edges in itertools.islice(itertools.product(*choices), count):
                yield [move for move, _ in edges]


def with_labels(domain: Domain, options: Mapping[str, Any], call: Callable[[Labels], _T]) -> _T:
    """Makes a call in the user's domain, again with fewer decimals if its costs grow too large."""
    for name in ("checkpoint", "out"):
        if options.get(name) is not None:
            raise ValueError(
                f"{name}= is for built-in domains: "
                "stored results could not tell when the functions of yours have changed"
            )
    for name in ("threads", "jobs"):
        if options.get(name) not in (None, 1):
            raise ValueError(f"a domain in Python is searched on one thread, so leave out {name}=")
    for decimals in (9, 6, 3, 0):
        try:
            return call(Labels(domain, decimals, options))
        except _native.CostsTooLarge as error:
            why = str(error)
    raise ValueError(why)


def listed(starts: object) -> list[Any]:
    """The starts of a call that takes many."""
    if isinstance(starts, str) or not isinstance(starts, Iterable):
        raise ValueError(f"give a list of start states, not {starts!r:.80}")
    return list(starts)
