"""Water jugs: measure 2 litres with a jug of 4 and a jug of 3. The domain is one function."""

from collections.abc import Iterator

import puzzle_search as ps

Jugs = tuple[int, int]


def pour(jugs: Jugs) -> Iterator[tuple[str, Jugs, int]]:
    """Each move, with the litres in the two jugs after it, and its cost."""
    large, small = jugs
    down, up = min(large, 3 - small), min(small, 4 - large)
    after = {
        "fill the large": (4, small),
        "fill the small": (large, 3),
        "empty the large": (0, small),
        "empty the small": (large, 0),
        "pour into the small": (large - down, small + down),
        "pour into the large": (large + up, small - up),
    }
    for move, child in after.items():
        if child != jugs:
            yield move, child, 1


def has_two(jugs: Jugs) -> bool:
    return jugs[0] == 2


def main() -> None:
    domain = ps.Domain(pour)
    result = ps.solve((0, 0), domain=domain, goal=has_two)
    print(result, result.path, sep="\n", end="\n\n")
    print(ps.compare([(0, 0)], domain=domain, goal=has_two, algorithms=["bfs", "dfs", "iddfs"]))
    print("\nTwo litres in each:", ps.solve((0, 0), domain=domain, goal=(2, 2)).status)


if __name__ == "__main__":
    main()
