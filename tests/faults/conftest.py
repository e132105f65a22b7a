from dataclasses import replace

import pytest

from companion.store.evenings import Evenings
from tests.support.servers import Server


@pytest.fixture
def store(settings):
    """The test's own way into the database, past the servers."""
    sessions = Evenings(settings.database(), settings.data)
    yield sessions
    sessions.engine.dispose()


@pytest.fixture
def server(settings, store):
    with Server(replace(settings, session_rate="1000000/hour")) as running:
        yield running
    assert "Traceback" not in running.output
