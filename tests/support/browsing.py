"""Real browsers, which can reach nothing but the test's own server."""

import os
import shutil
from contextlib import suppress
from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error

from tests.support.serving import VENUE

PHONE = {"viewport": {"width": 375, "height": 720}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}

# People's taps on a button that has just appeared are ignored, and Playwright waits until they are
# not. Shortening that moment keeps the tests quick.
_HURRY = """document.addEventListener("readystatechange", () => {
    document.documentElement.style.setProperty("--settling-time", "1ms");
}, { once: true })"""


def launch(playwright):
    # The headless shell opens a page for a third of the work that the whole browser does.
    first = os.environ.get("CHROMIUM", "chromium-headless-shell")
    names = first, "chromium", "chromium-browser", "google-chrome"
    return playwright.chromium.launch(
        executable_path=next(filter(None, map(shutil.which, names)), None),
        args=[f"--host-resolver-rules=MAP {VENUE} 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server"],
    )


class People:
    """Each call is another person's browser. `faults` must be empty at the end of a test."""

    def __init__(self, browser):
        self.browser, self.contexts, self.faults = browser, [], []

    def __call__(self, url, *, phone=False, settling=False, **options):
        context = self.browser.new_context(**(PHONE if phone else LAPTOP) | options)
        if not settling:
            context.add_init_script(_HURRY)
        context.set_default_timeout(30_000)
        context.on("request", self._check_request)
        context.on("weberror", lambda error: self.faults.append(str(error.error)))
        context.on("console", self._check_message)
        self.contexts.append(context)
        page = context.new_page()
        follow(page, url)
        return page

    def leave(self):
        for context in self.contexts:
            for page in context.pages:
                close(page)
            context.close()

    def _check_request(self, request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname != VENUE:
            self.faults.append(f"a request to {request.url}")

    def _check_message(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)


def follow(page, url):
    """Open an address, and press the button if it is a link that asks for that."""
    page.goto(url)
    if "/join/" in page.url and (button := page.locator("#join button")).count():
        with page.expect_navigation():
            button.press("Enter")  # a click would leave the mouse over the next page


def close(page):
    """Chromium drops a close that races a navigation (crbug.com/536385539), so leave first."""
    for _ in range(3):  # the page's own navigation can interrupt this one
        with suppress(Error):
            page.goto("about:blank", timeout=5_000)
            page.close()
            return


def open_page(page, label):
    """Follow a link of the menu, opening its group if it is folded away."""
    page.locator("nav[aria-label=Pages], #more-pages").first.wait_for(state="attached")
    if page.locator("#more-pages").count():
        page.locator("#device > summary").click()
        page.locator("#more-pages").get_by_role("link", name=label).click()
        return
    menu = page.get_by_role("navigation", name="Pages")
    menu.wait_for()
    page.wait_for_load_state()  # the styles decide which links are folded away
    link = menu.get_by_role("link", name=label)
    if not link.count():
        menu.locator("details:visible", has=page.locator("a", has_text=label)).locator(
            "summary"
        ).click()
    link.click()


def assert_accessible(page):
    found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    bad = [
        (each["id"], [node["html"][:150] for node in each["nodes"][:3]])
        for each in found.response["violations"]
        if each["impact"] in ("serious", "critical")
    ]
    assert not bad, (page.url, bad)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
