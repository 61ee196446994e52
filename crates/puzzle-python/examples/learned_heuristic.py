"""Learns a heuristic for the 8-puzzle by approximate value iteration, with numpy alone.

It is never shown a true distance. Each round, a board's target is one more than the least value
that the model gives its children, and the goal's is 0, as in DeepCubeA (Agostinelli et al. 2019).
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import puzzle_search as ps

Array = NDArray[Any]

CELLS, HIDDEN = 9, 128
ROUNDS, BOARDS, BATCH, RATE = 60, 10_000, 100, 2e-3


class Network:
    """One hidden layer, over which tile lies in each cell. It is trained by RMSprop."""

    def __init__(self) -> None:
        random = np.random.default_rng(0)
        shapes = [(CELLS * CELLS, HIDDEN), (HIDDEN,)]
        self.weights = [random.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
        self.squares = [np.ones_like(it) for it in self.weights]

    def layers(self, boards: Array) -> tuple[Array, Array, Array]:
        inputs = np.eye(CELLS, dtype=np.float32)[boards].reshape(len(boards), -1)
        hidden = np.maximum(inputs @ self.weights[0], 0)
        return inputs, hidden, hidden @ self.weights[1]

    def __call__(self, boards: Array) -> Array:
        """The values of some boards. The goal is the one board with no tile misplaced."""
        is_goal = ps.estimates(boards, "misplaced") == 0
        return np.where(is_goal, 0, self.layers(boards)[2])

    def train(self, boards: Array, targets: Array) -> None:
        """One step down the gradient of the squared error."""
        inputs, hidden, values = self.layers(boards)
        errors = (values - targets) / len(boards)
        back = np.outer(errors, self.weights[1]) * (hidden > 0)
        gradients = [inputs.T @ back, hidden.T @ errors]
        for weights, squares, gradient in zip(self.weights, self.squares, gradients, strict=True):
            squares += 0.01 * (gradient**2 - squares)
            weights -= RATE * gradient / np.sqrt(squares + 1e-12)


def value_iteration() -> Network:
    network = Network()
    for seed in range(ROUNDS):
        # Short walks give the boards near the goal, from which the values spread outwards.
        boards = ps.generate("3x3", count=BOARDS, walk=range(1, 100), seed=seed)
        children, legal = ps.successors(boards)
        values = network(children.reshape(-1, 3, 3)).reshape(-1, 4)
        targets = 1 + np.where(legal, values, np.inf).min(axis=1)
        for first in range(0, BOARDS, BATCH):
            network.train(boards[first : first + BATCH], targets[first : first + BATCH])
    return network


def main() -> None:
    network = value_iteration()
    learned = ps.Heuristic(network, batched=True, name="learned")

    # As a guide for a search, on boards of another seed.
    boards = ps.generate("3x3", count=1000, seed=ROUNDS)
    print(
        ps.compare(
            boards[:100], algorithms="beam:width=10", heuristics=["linear-conflict", learned]
        )
    )

    # As a policy: how often the child that it values least is on a shortest path.
    children, legal = ps.successors(boards)
    values = network(children.reshape(-1, 3, 3)).reshape(-1, 4)
    chosen = np.where(legal, values, np.inf).argmin(axis=1)
    share = ps.best_moves(boards)[np.arange(len(boards)), chosen].mean()
    print(f"\nIts first move begins a shortest solution on {share:.0%} of the boards.\n")

    # Against the true distance of every board. A model that is right on average overestimates some.
    print(ps.check_heuristic(learned, size="3x3"))
    print(f"linear-conflict's mean error is {ps.check_heuristic('linear-conflict').mean_error:.2f}")


if __name__ == "__main__":
    main()
