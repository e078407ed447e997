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
