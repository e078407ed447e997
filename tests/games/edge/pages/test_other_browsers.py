"""A fight, with Back, in WebKit and Firefox. This file is also the program that plays it."""

import os
import sys
from pathlib import Path

import pytest
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait

from tests.games.edge.pages.island import ISLAND, sheet
from tests.support import other_browsers
from tests.support.serving import Running
from tests.support.stored import eventually

NOTE_THE_CACHE = """addEventListener("pageshow", (event) => {
    if (event.persisted) sessionStorage.setItem("cached", "yes");
}, true)"""


@pytest.mark.browser
@pytest.mark.parametrize("engine", ["webkit", "firefox"])
def test_a_fight_with_back(engine, tmp_path):
    if reason := other_browsers.why_not(engine):
        assert engine == "firefox" or not os.environ.get("CI"), reason
        pytest.skip(reason)
    done = other_browsers.run_apart("tests.games.edge.pages.test_other_browsers", engine, tmp_path)
    assert done.returncode == 0, done.stderr[-3000:]
    assert "Bo is out" in done.stdout
    if engine == "webkit":  # Firefox caches no page that is sent with no-store
        assert "cached: yes" in done.stdout


def play(driver, server):
    wait = WebDriverWait(driver, 30, 0.1, [WebDriverException])

    def text():
        return driver.execute_script("return document.querySelector('main').innerText")

    def sees(words):
        wait.until(lambda _: words in text(), f"no '{words}'")

    def tap(label):
        ready = "not(@data-settling or @aria-disabled or ancestor::*[contains(@class, 'stale')])"
        path = f"//*[self::button or self::summary][starts-with(., '{label}')][{ready}]"
        loaded = "return document.readyState === 'complete'"
        wait.until(lambda _: driver.execute_script(loaded))
        wait.until(lambda _: driver.find_element("xpath", path).click() is None, f"no '{label}'")

    game = server.new(ISLAND | {"house_rules": {"self_service_klinik": True}})
    driver.get(game.link("Ada"))
    driver.find_element("id", "join").submit()
    eventually(lambda: "/s/" in driver.current_url)
    driver.get(f"{server.venue}/t/{game.tag('Bo')}")
    driver.execute_script(NOTE_THE_CACHE)
    tap("Give a card")
    tap("Give Oyster")
    sees("free to roam")
    driver.back()
    sees("Attack")
    wait.until(lambda _: "Give Oyster" not in driver.page_source, "a stale button")
    print("cached:", driver.execute_script("return sessionStorage.getItem('cached')"))

    tap("Attack")
    sees("Waiting for Bo")
    game.do("Bo", "pass")
    tap("Reveal a card")
    tap("Reveal Crowbar")
    sees("Waiting for Bo")
    game.do("Bo", "pass")
    tap("Pass")
    tap("Finalize the fight")
    sees("free to roam")
    driver.back()  # to the page before the scan, since the attack used that up
    sees("free to roam")
    assert not driver.find_elements("id", "scanned")
    print("Bo is", sheet(game, "Bo")["status"])


if __name__ == "__main__":
    running = Running(Path.home() / "games.db")
    with other_browsers.start(sys.argv[1]) as started:
        play(started, running)
    running.stop()
