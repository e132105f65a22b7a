import pytest

from companion.settings import Settings
from tests.support.phone import Phone
from tests.support.reception import Reception
from tests.support.servers import Server


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with Server(Settings(tmp_path_factory.mktemp("server") / "data")) as running:
        yield running


@pytest.fixture
def own_server(browser, tmp_path):
    """For a test that stops it."""
    with Server(Settings(tmp_path / "data")) as running:
        yield running


@pytest.fixture
def new_phone(browser, server):
    """Over plain http as on wifi, unless `secure`. A script error on any phone fails the test."""
    phones = []

    def make(server=server, secure=False, **options):
        url = server.url if secure else f"http://table.test:{server.port}"
        phones.append(Phone(browser, url, **options))
        return phones[-1]

    yield make
    for phone in phones:
        phone.context.close()
    assert [fault for phone in phones for fault in phone.faults] == []


@pytest.fixture
def phone(new_phone):
    return new_phone()


@pytest.fixture
def anna(phone):
    """At the first round of a Slovak evening."""
    return phone.start()


@pytest.fixture
def bela(new_phone, anna):
    """A second phone at the same table."""
    return new_phone().join(anna)


@pytest.fixture
def air(server):
    with Reception(server) as reception:
        yield reception
