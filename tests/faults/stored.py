"""Sessions as the database itself has them."""

from tests.store.scoring import replayed
from tools.benchmark import games


def new_session(store):
    return f"/s/{store.create(games.log_of(0))}"


def session_at(store, path):
    return replayed(store, store.open(path.split("/")[2])[0])


def rounds_at(store, path):
    """How many rounds there are, once they prove to be those of `games`, in order."""
    evening = session_at(store, path)
    count = len(evening.numbers)
    assert list(evening.final.balances.values()) == games.balances_after(count)
    return count
