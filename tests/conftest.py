import compileall
import gc
import os
import shutil
from contextlib import ExitStack, suppress
from pathlib import Path
from unittest import mock

import pytest

_TESTS = Path(__file__).parent
_BUILT = "bundle", "cli/test_installing.py", "platforms/test_proxies.py"
_WITH_BROWSER = pytest.StashKey[set]()  # the files that have a test in a browser


class _SharedChromium:
    def __init__(self):
        self._stack, self._browser = ExitStack(), None

    def get(self):
        from playwright.sync_api import Error, expect, sync_playwright

        from tests.support.browsing import launch

        if self._browser is None:
            self._stack.enter_context(suppress(Error))  # from closing one that has died
            expect.set_options(timeout=20_000)
            playwright = self._stack.enter_context(sync_playwright())
            try:
                self._browser = self._stack.enter_context(launch(playwright))
            except Error as error:
                self.close()
                if os.environ.get("CI") or "Executable doesn't exist" not in error.message:
                    raise
                pytest.skip("Chromium is not installed: ./run-tests installs it")
        return self._browser

    def close(self):
        self._browser = None
        self._stack.close()


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="give the fuzzers a fifth of their cases")
    parser.addoption("--workers", action="store_true", help="do every job in another process")


def pytest_configure(config):
    # Tests start many processes, and where bytecode is not written, each would compile the source.
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(Path(__file__).parents[1] / "src", quiet=2)


def pytest_collection_finish():
    # Or the collector would keep going through every module and test.
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)


def _needs(item):
    """The marks for what a test needs besides Python."""
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    if "browser" in item.fixturenames:
        yield "browser"
    if "postgres" in item.fixturenames or parameters.get("either_db") == "postgresql":
        yield "postgres"
    if any(item.path.is_relative_to(_TESTS / path) for path in _BUILT):
        yield "build"


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(config, items):
    slow = set()
    for item in items:
        for mark in _needs(item):
            item.add_marker(mark)
            slow.add(item.path)
    with_browser = {item.path for item in items if "browser" in item.fixturenames}
    config.stash[_WITH_BROWSER] = with_browser
    # Slow files go first, so that no worker is left alone with one at the end.
    items.sort(key=lambda item: (item.path not in with_browser, item.path not in slow))


@pytest.fixture
def cases(request):
    """How many of a fuzzer's cases to try."""
    return lambda all_: all_ // 5 if request.config.getoption("--quick") else all_


@pytest.fixture(autouse=True)
def _own_environment(tmp_path_factory):
    """Starting a worker sets PYTHONSAFEPATH, and an export leaves a note in the data folder."""
    with mock.patch.dict(os.environ, XDG_DATA_HOME=str(tmp_path_factory.getbasetemp() / "data")):
        yield


@pytest.fixture(scope="session")
def empty_db(tmp_path_factory):
    """Copying this is quicker than running the migrations."""
    from dustup.store import Store

    path = tmp_path_factory.mktemp("empty") / "games.db"
    Store(str(path)).close()
    return path


@pytest.fixture
def workers(monkeypatch):
    """Servers do their jobs in other processes, as a real one does. Ask for it before `server`."""
    from dustup.jobs.pool import in_worker
    from tests.support import serving

    monkeypatch.setattr(serving, "EXECUTE", in_worker)


@pytest.fixture(autouse=True)
def _workers_throughout(request):
    if request.config.getoption("--workers"):
        request.getfixturevalue("workers")


@pytest.fixture
def server(tmp_path, empty_db):
    from tests.support.serving import Running

    if not (db := tmp_path / "games.db").exists():
        shutil.copy(empty_db, db)
    running = Running(db)
    yield running
    running.stop()


@pytest.fixture(scope="module")
def site(tmp_path_factory, empty_db):
    """One server for a module whose tests each keep to a game of their own."""
    from tests.support.serving import Running

    running = Running(shutil.copy(empty_db, tmp_path_factory.mktemp("site")))
    yield running
    running.stop()


@pytest.fixture(scope="session")
def _chromium():
    shared = _SharedChromium()
    yield shared
    shared.close()


@pytest.fixture(scope="module", autouse=True)
def _chromium_only_where_needed(request, _chromium):
    """Playwright keeps an event loop running, which would break other modules' asyncio.run()."""
    may_be_broken = request.session.testsfailed  # as a timeout leaves it
    if may_be_broken or request.path not in request.config.stash[_WITH_BROWSER]:
        _chromium.close()


@pytest.fixture(scope="module")
def browser(_chromium):
    return _chromium.get()


@pytest.fixture
def person(browser):
    from tests.support.browsing import People

    people = People(browser)
    yield people
    people.leave()
    assert people.faults == []


@pytest.fixture(scope="session")
def postgres(request, tmp_path_factory):
    from tests.support.postgres import Postgres

    assert not request.config.getoption("--quick"), "This test lacks the mark 'postgres'."
    running = Postgres()
    with pytest.MonkeyPatch.context() as patch:  # its games' copies go to the data folder
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        yield running
    running.remove()


@pytest.fixture(params=["sqlite", "postgresql"])
def either_db(request, tmp_path):
    """What --db takes, for each store in turn."""
    if request.param == "sqlite":
        return str(tmp_path / "either.db")
    return request.getfixturevalue("postgres").new_schema()


@pytest.fixture
def either_store(either_db, empty_db):
    from dustup.store import Store

    if either_db.endswith(".db") and not Path(either_db).exists():
        shutil.copy(empty_db, either_db)
    store = Store(either_db)
    yield store
    store.close()
