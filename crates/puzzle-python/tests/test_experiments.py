"""Sweeps, jobs, shards and reports."""

import pytest

import puzzle_search as ps

BOARDS = ps.generate("3x3", count=6, seed=1)


def counts(comparison):
    return [(it["variant"], it["position"], it["generated"]) for it in comparison.records]


def test_the_shards_of_a_sweep_merge_into_the_whole(tmp_path):
    named = ps.compare(BOARDS, algorithms=["xdp:weight=1.5", "xdp:weight=3", "astar"])
    sweep = {"algorithms": ["xdp", "astar"], "sweep": {"weight": [1.5, 3.0]}, "jobs": 2}
    for shard in (1, 2):
        part = ps.compare(BOARDS, **sweep, shard=f"{shard}/2", out=tmp_path / str(shard))
        assert len(part.records) == 9
    folders = [tmp_path / "1", str(tmp_path / "2")]
    merged = ps.report(folders, out=tmp_path / "all", columns=["frontier"], by_board=True)
    assert counts(merged) == counts(named) == counts(ps.report(tmp_path / "all"))
    assert "frontier" in merged.summary()
    assert (tmp_path / "all" / "time-by-weight.svg").exists()


@pytest.mark.parametrize(
    ("keywords", "why"),
    [
        ({"sweep": {"weight": [2], "ties": ["fifo"]}}, "one parameter"),
        ({"sweep": "weight=2"}, "sweep= needs"),
        ({"jobs": 2, "threads": 2}, "leave out threads="),
        ({"columns": ["expnded"]}, "expanded"),
        ({"shard": "3/2"}, "I/N"),
    ],
)
def test_mistakes_are_named(keywords, why):
    with pytest.raises(ValueError, match=why):
        ps.compare(BOARDS, **keywords)


def test_a_list_of_depths_and_the_textbook_count():
    boards = ps.generate("3x3", depth=range(4, 13, 4))
    assert ps.distances(boards).tolist() == [4, 8, 12]
    plain, book = (ps.solve(boards[2], algorithm="astar", textbook=it) for it in (False, True))
    assert book.generated == plain.generated + plain.expanded - 1
