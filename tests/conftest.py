import compileall
import os
import shutil
from pathlib import Path

import pytest

_SLOW_FIXTURES = {"browser", "postgres", "either_db"}


def pytest_addoption(parser):
    parser.addoption("--workers", action="store_true", help="do every job in another process")


def pytest_configure(config):
    # Tests start many processes, and where bytecode is not written, each would compile the source.
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(Path(__file__).parents[1] / "src", quiet=2)


def pytest_collection_modifyitems(items):
    """Slow files go first, so that no worker is left alone with one at the end."""
    slow = {item.path for item in items if _SLOW_FIXTURES.intersection(item.fixturenames)}
    items.sort(key=lambda item: item.path not in slow)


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


# Playwright keeps an event loop running, which would break other modules' asyncio.run().
@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import Error, expect, sync_playwright

    from tests.support.browsing import launch

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        try:
            chromium = launch(playwright)
        except Error as error:
            if os.environ.get("CI") or "Executable doesn't exist" not in error.message:
                raise
            pytest.skip("Chromium is not installed: ./run-tests installs it")
        yield chromium
        chromium.close()


@pytest.fixture
def person(browser):
    from tests.support.browsing import People

    people = People(browser)
    yield people
    people.leave()
    assert people.faults == []


@pytest.fixture(scope="session")
def postgres():
    from tests.support.postgres import Postgres

    running = Postgres()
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
