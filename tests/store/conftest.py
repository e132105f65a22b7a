from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from companion.store.evenings import Evenings
from tests.store import processes, scoring


@pytest.fixture
def open_sessions(settings):
    """Each call gives what another process would have: its own connections and cache."""
    opened = []

    def open_():
        opened.append(Evenings(settings.database(), settings.data))
        return opened[-1]

    yield open_
    for sessions in opened:
        sessions.engine.dispose()


@pytest.fixture
def sessions(open_sessions):
    return open_sessions()


@pytest.fixture
def access(sessions):
    return scoring.start(sessions)


@pytest.fixture(scope="session")
def in_four_processes():
    """Calls a function in four processes at the same moment, each with its own arguments."""
    context = get_context("spawn")
    with ProcessPoolExecutor(4, context, processes.join, (context.Barrier(4),)) as pool:

        def call(function, arguments):
            futures = [pool.submit(processes.on_the_mark, function, each) for each in arguments]
            return [future.result(120) for future in futures]

        yield call
