"""Fixtures for both databases and a browser, and an honest account of the tests left out."""

import gc
import os
import shutil
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import hypothesis
import pytest
from flask import Flask
from jinja2 import FileSystemBytecodeCache

from companion.settings import Settings
from run import system_browser
from tests.support.postgres import Cluster, find_programs

NO_POSTGRES = (
    "They need PostgreSQL's server programs, on Linux or macOS: `apt install postgresql`, "
    "or put `initdb` on PATH. No server has to be running."
)
NO_BROWSER = (
    "They need Chromium: `apt install chromium`, or name a Chrome in LORUM_CHROMIUM, or run "
    "`python -m playwright install --with-deps chromium` with the Python in .venv."
)
BROWSER_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--ignore-certificate-errors",  # A test's proxy makes its own certificate.
    # Chromium draws its own toolbar as web pages, at a second of CPU for every context. This
    # replaces Playwright's list, so the last three lines repeat what matters of that.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI,"
    "HttpsUpgrades,PaintHolding,Translate,MediaRouter,DialMediaRouteProvider,OptimizationHints,"
    "HttpsFirstBalancedModeAutoEnable,NetworkTimeServiceQuerying,PreconnectToSearch,AimEnabled,"
    "DestroyProfileOnBrowserClose,AvoidUnnecessaryBeforeUnloadCheckSync",
    # `table.test` is plain http as on wifi, without the favours that browsers do `localhost`.
    "--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]

# A test's own number of examples grows with the profile's: see `tests.support.records.quick`.
# For a long search that differs on every run: `--hypothesis-profile=random`.
_patient = {"deadline": None, "suppress_health_check": [hypothesis.HealthCheck.too_slow]}
hypothesis.settings.register_profile("quick", max_examples=50, derandomize=True, **_patient)
hypothesis.settings.register_profile("random", max_examples=2_000, derandomize=False, **_patient)

LEFT_TO_THOROUGH = pytest.StashKey[int]()

# No test may reach the database or the data folder of whoever runs it.
for _name in list(os.environ):
    if _name.startswith(("LORUM_", "PG")) and _name != "LORUM_CHROMIUM":
        del os.environ[_name]


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--thorough",
        action="store_true",
        help="add PostgreSQL, all browser tests, the crawls and the kills",
    )


def pytest_configure(config: pytest.Config) -> None:
    hypothesis.settings.load_profile(config.getoption("hypothesis_profile") or "quick")


def _is_thorough(item: pytest.Item) -> bool:
    params = item.callspec.params if hasattr(item, "callspec") else {}
    if params.get("database") == "postgresql" or "postgres" in getattr(item, "fixturenames", ()):
        return not item.get_closest_marker("postgres_smoke")
    return bool(item.get_closest_marker("thorough"))


@pytest.hookimpl(trylast=True)  # After `-k`, so that only tests which were asked for are counted.
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    if config.getoption("thorough"):
        return
    left = [item for item in items if _is_thorough(item)]
    items[:] = [item for item in items if not _is_thorough(item)]
    config.hook.pytest_deselected(items=left)
    config.stash[LEFT_TO_THOROUGH] = len(left)
    if hasattr(config, "workeroutput"):
        config.workeroutput["left_to_thorough"] = len(left)


def pytest_collection_finish() -> None:
    gc.freeze()  # Else every full collection walks all the tests and modules.
    gc.set_threshold(10_000)


@pytest.hookimpl(optionalhook=True, wrapper=True)
def pytest_xdist_auto_num_workers(config: pytest.Config):
    """One more than the cores, since a test of lost signal spends much of its time waiting."""
    return (yield) + config.getoption("thorough")


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node) -> None:
    """Under xdist only the workers collect, and each of them counts the same tests."""
    if left := getattr(node, "workeroutput", {}).get("left_to_thorough"):
        node.config.stash[LEFT_TO_THOROUGH] = left


@pytest.fixture(scope="session", autouse=True)
def _default_data_folder(tmp_path_factory: pytest.TempPathFactory) -> None:
    os.environ["LORUM_DATA"] = str(tmp_path_factory.mktemp("default-data"))


@pytest.fixture(scope="session", autouse=True)
def _templates_compiled_once(tmp_path_factory: pytest.TempPathFactory) -> None:
    folder = tmp_path_factory.mktemp("templates")
    Flask.jinja_options = {"bytecode_cache": FileSystemBytecodeCache(str(folder))}


@pytest.fixture(scope="session")
def postgres() -> Iterator[Cluster]:
    """Each xdist worker has its own cluster, so a test may stop or restart it."""
    programs = find_programs()
    if not programs:
        pytest.skip(NO_POSTGRES)
    if not shutil.which("pg_dump"):
        os.environ["PATH"] += f"{os.pathsep}{programs}"
    cluster = Cluster(programs)
    try:
        cluster.start()
        yield cluster
    finally:
        cluster.remove()


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request: pytest.FixtureRequest, tmp_path: Path) -> Iterator[Path | str]:
    """A SQLite file that doesn't exist yet, or the URL of an empty PostgreSQL database.

    For one alone: `@pytest.mark.parametrize("database", ["sqlite"], indirect=True)`.
    """
    if request.param == "sqlite":
        yield Settings(tmp_path / "data").database()
        return
    cluster = request.getfixturevalue("postgres")
    name = cluster.create_database()
    yield cluster.url(name)
    cluster.drop_database(name)


@pytest.fixture
def settings(database: Path | str, tmp_path: Path) -> Settings:
    if isinstance(database, Path):
        return Settings(database.parent)
    return Settings(tmp_path / "data", database, secret_key="a key for tests alone")


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import Error, sync_playwright

    with sync_playwright() as playwright:
        launched = None
        for path in dict.fromkeys([system_browser(), None]):  # None is Playwright's own.
            with suppress(Error):
                launched = playwright.chromium.launch(executable_path=path, args=BROWSER_FLAGS)
                break
        if not launched:
            pytest.skip(NO_BROWSER)
        yield launched
        launched.close()


def _skips(config: pytest.Config) -> Counter[str]:
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    skipped = reporter.stats.get("skipped", []) if reporter else []
    return Counter(report.longrepr[2].removeprefix("Skipped: ") for report in skipped)


def _in_ci() -> bool:
    return os.environ.get("CI", "").lower() == "true"


def pytest_sessionfinish(session: pytest.Session) -> None:
    if _in_ci() and _skips(session.config) and session.exitstatus == pytest.ExitCode.OK:
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def pytest_terminal_summary(terminalreporter, config: pytest.Config) -> None:
    if left := config.stash.get(LEFT_TO_THOROUGH, 0):
        terminalreporter.line(f"{left} more run only with `--thorough`.")
    if skips := _skips(config):
        terminalreporter.section("tests left out", yellow=True)
        for reason, count in skips.items():
            terminalreporter.line(f"{count} left out. {reason}")
        terminalreporter.line("Add `-rs` to list them.")
        if _in_ci():
            terminalreporter.line("With CI=true, a test left out fails the run.", red=True)
