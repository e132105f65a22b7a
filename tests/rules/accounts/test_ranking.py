"""Places in a session."""

from companion.rules.accounts.ledger import Standing
from companion.rules.house import HouseRules


def test_fewer_points_from_fewer_rounds_do_not_win():
    points, rounds = {"a": 10, "b": 8, "c": 5, "d": 0}, {"a": 4, "b": 2, "c": 2}
    standing = Standing(HouseRules("hungarian"), (), dict.fromkeys(points, 0), points, 0, rounds)
    assert standing.ranking() == [(1, "a"), (1, "c"), (3, "b")]
