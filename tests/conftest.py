import pytest


@pytest.fixture
def server(tmp_path):
    from tests.serving import Running

    running = Running(tmp_path / "games.db")
    yield running
    running.stop()


# Playwright keeps an event loop running, which would break other modules' asyncio.run().
@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    from tests.browsing import launch

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def person(browser):
    from tests.browsing import People

    people = People(browser)
    yield people
    for context in people.contexts:
        context.close()
    assert people.faults == []


@pytest.fixture(scope="session")
def postgres():
    from tests.postgres import Postgres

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
def either_store(either_db):
    from dustup.store import Store

    store = Store(either_db)
    yield store
    store.close()
