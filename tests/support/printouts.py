"""Asks for a printout as a browser does."""

import re
import time


def ask(game, path, **form):
    with game.client("GM") as gm:
        csrf = re.search(r'name="_csrf" value="(\w+)"', gm.get(path).text)[1]
        return gm.post(path, data={"_csrf": csrf} | form, follow_redirects=False, timeout=60)


def watch(game, address):
    """The file once it is made, or else the page that says why it was not."""
    with game.client("GM") as gm:
        address = gm.base_url.join(address)
        while "<progress" in (page := gm.get(address)).text:
            time.sleep(0.2)
        return gm.get(f"{address}/file") if page.status_code == 200 else page


def printout(game, path, **form):
    return watch(game, ask(game, path, progress="on", **form).headers["location"])
