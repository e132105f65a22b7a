"""Setting up costs more than most tests, so they share the app and one database of each kind.

Links and phones keep them apart, as they do real tables.
"""

import pytest

from companion.settings import Settings
from companion.store.evenings import Evenings
from companion.web.app import build_app, stores_on
from tests.support.client import Client


@pytest.fixture(scope="session")
def _shared_app(tmp_path_factory):
    unlimited = "1000000/hour"
    data = tmp_path_factory.mktemp("web")
    app = build_app(Settings(data, session_rate=unlimited, claim_rate=unlimited))
    app.testing = True  # An error fails the test with its own traceback.
    app.extensions["evenings"].engine.dispose()
    return app


@pytest.fixture(scope="session")
def _sqlite(tmp_path_factory):
    return Settings(tmp_path_factory.mktemp("tables")).database()


@pytest.fixture(scope="session")
def _postgresql(postgres):
    return postgres.url(postgres.create_database())


@pytest.fixture(params=["sqlite"])
def database(request):
    """The store's own tests hold PostgreSQL to the same. For both here: `on_both_databases`."""
    return request.getfixturevalue(f"_{request.param}")


@pytest.fixture(scope="session")
def _stores():
    stores = {}
    yield stores
    for sessions in stores.values():
        sessions.engine.dispose()


@pytest.fixture
def app(_shared_app, _stores, settings):
    database = settings.database()
    if database not in _stores:
        _stores[database] = Evenings(database, settings.data)
    _shared_app.extensions.update(stores_on(_stores[database]))
    return _shared_app


@pytest.fixture
def client(app):
    return Client(app)


@pytest.fixture
def table(client):
    """Anna, Béla, Cyril and Dóra, at the Slovak game. Dóra deals."""
    return client.start()


@pytest.fixture
def hungarian(client):
    return client.start(game="hungarian", list="full")
