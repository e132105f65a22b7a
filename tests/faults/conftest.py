from dataclasses import replace

import pytest

from companion.actions.sessions import Sessions
from tests.support.servers import Server


@pytest.fixture
def store(settings):
    """The test's own way into the database, past the servers."""
    sessions = Sessions(settings.database(), settings.data)
    yield sessions
    sessions.engine.dispose()


@pytest.fixture
def server(settings, store):
    with Server(replace(settings, session_rate="1000000/hour")) as running:
        yield running
    assert "Traceback" not in running.output
