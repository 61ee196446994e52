"""Solves a problem that is a class, in the style of Russell and Norvig's textbook."""

from collections.abc import Iterator

import puzzle_search as ps

# The missionaries and the cannibals on the near bank, and 1 if the boat is there.
State = tuple[int, int, int]
# The missionaries and the cannibals who cross.
Action = tuple[int, int]


class Missionaries:
    """Three missionaries and three cannibals cross a river in a boat for two. On neither bank may
    the cannibals outnumber any missionaries."""

    initial: State = (3, 3, 1)

    def actions(self, state: State) -> list[Action]:
        crews = [(1, 0), (2, 0), (0, 1), (0, 2), (1, 1)]
        return [crew for crew in crews if self.is_safe(self.result(state, crew))]

    def result(self, state: State, action: Action) -> State:
        sign = -1 if state[2] else 1
        return state[0] + sign * action[0], state[1] + sign * action[1], 1 - state[2]

    def action_cost(self, state: State, action: Action, child: State) -> int:
        return 1

    def is_goal(self, state: State) -> bool:
        return state == (0, 0, 0)

    def h(self, state: State) -> float:
        """A crossing takes at most two people over."""
        return (state[0] + state[1]) / 2

    def is_safe(self, state: State) -> bool:
        banks = [state[:2], (3 - state[0], 3 - state[1])]
        return all(c >= 0 and (m == 0 or m >= c) for m, c in banks)


def main() -> None:
    problem = Missionaries()

    def successors(state: State) -> Iterator[tuple[Action, State, int]]:
        for action in problem.actions(state):
            child = problem.result(state, action)
            yield action, child, problem.action_cost(state, action, child)

    domain, h = ps.Domain(successors), ps.Heuristic(problem.h, consistent=True)
    print(ps.check_heuristic(h, domain=domain, start=problem.initial, goal=problem.is_goal), "\n")
    print(ps.solve(problem.initial, domain=domain, goal=problem.is_goal, heuristic=h))


if __name__ == "__main__":
    main()
