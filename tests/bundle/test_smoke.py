"""A GM's first day with the bundle: no Python, an empty PATH, and only a browser.

DUSTUP_SMOKE can give another program to try, as a JSON list of words. Otherwise this builds one.
"""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE, STDOUT
from urllib.parse import urljoin, urlsplit

import psutil
import pypdfium2
import pytest
import xlwt

from tests.games.edge.pages.island import ISLAND, sees, tap
from tests.platforms.connections import reset
from tests.scenario.files import SAMPLES
from tests.support.browsing import follow
from tests.support.importing import from_data, to_xlsx
from tests.support.serving import VENUE
from tests.support.stored import eventually

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    if given := os.environ.get("DUSTUP_SMOKE"):
        first, *rest = json.loads(given)
        return [str(ROOT / first), *rest]
    folder = tmp_path_factory.mktemp("bundle")
    subprocess.run([sys.executable, ROOT / "tools/bundle", "--into", folder], check=True)
    return [str((folder / "dustup").rename(folder / "My Games") / "dustup")]


class Laptop:
    def __init__(self, program, home):
        self.program, self.home = program, home
        home.mkdir()
        ours = ("PYTHON", "DUSTUP", "XDG", "VIRTUAL_ENV", "DISPLAY", "WAYLAND", "BROWSER")
        self.env = {key: value for key, value in os.environ.items() if not key.startswith(ours)}
        self.env |= {"PATH": "", "HOME": str(home), "DUSTUP_DB": "games.db"}

    def run(self, *words):
        command = [*self.program, *map(str, words)]
        done = subprocess.run(command, cwd=self.home, env=self.env, input=b"", capture_output=True)
        assert done.returncode == 0, done.stderr.decode() + done.stdout.decode()
        return done.stdout.decode()

    def workers(self):
        """Found by their folder, since under Wine they are not the server's children."""
        return [
            each
            for each in psutil.process_iter(["cmdline", "cwd"])
            if "anyio.to_process" in (each.info["cmdline"] or [])
            and each.info["cwd"] == str(self.home)
        ]

    @contextmanager
    def serving(self):
        """A double-click. Gives the operator's link, and kills the server if it is left running."""
        streams = {"stdin": PIPE, "stdout": PIPE, "stderr": STDOUT, "encoding": "utf-8"}
        command = [*self.program, "open"] if "-m" in self.program else self.program
        self.process = subprocess.Popen(command, cwd=self.home, env=self.env, **streams)
        try:
            window = ""
            while "Operator: " not in window:
                line = self.process.stdout.readline()
                assert line, window
                window += line
            link = re.search(r":\d+/join/\S+", self.run("links"))  # a pipe is not given it
            yield f"http://{VENUE}{link[0]}"
        finally:
            self.process.kill()
            window += self.process.communicate(timeout=60)[0]
            print(window)
        assert "Traceback" not in window
        eventually(lambda: not self.workers(), 30)


@pytest.fixture
def laptop(program, tmp_path):
    return Laptop(program, tmp_path / "Łukasz Nowak")


def go(page, label):
    """By its address, since a menu may fold its links away."""
    link = page.locator("a", has_text=re.compile(f"^\\s*{label}\\s*$")).first
    page.goto(link.evaluate("link => link.href"))


def download(page, button):
    with page.expect_download(timeout=120_000) as started:
        tap(page, button)
    return started.value.path()


def phone_of(name, gm, person):
    go(gm, "Players’ links")
    gm.get_by_label(f"Link for {name}").click()
    return person(gm.get_by_label("Link", exact=True).input_value(), phone=True)


def test_a_game_from_first_page_to_a_restored_backup(laptop, person):
    with laptop.serving() as link:
        operator = person(link)
        reset(int(re.search(r":(\d+)", link)[1]), 30)

        gm = person(link)
        go(gm, "New game")
        gm.get_by_label("The new game's title").fill("From nothing")
        tap(gm, "Start a blank game")
        gm.get_by_role("link", name="Write the cast").click()
        for label, text in {"Name": "Zoë", "OV": "2", "DV": "1"}.items():
            gm.get_by_label(f"{label} of new row 1", exact=True).fill(text)
        tap(gm, "Save the table")
        sees(gm, "Saved.")
        go(gm, "Cast")
        sees(gm, "Zoë")

        go(operator, "New game")
        workbook = {"name": "cast.xlsx", "mimeType": "", "buffer": to_xlsx(from_data(ISLAND))}
        operator.get_by_label("Your file").set_input_files(workbook)
        tap(operator, "Check it")
        tap(operator, "Start the game")
        sees(operator, "Checklist")
        follow(gm, link)
        tap(gm.locator("section", has_text=ISLAND["title"]), "Open as GM")

        go(gm, "Print")
        kit = pypdfium2.PdfDocument(download(gm, "Make the PDF").read_bytes())
        assert "SECRET-Ada" in "".join(page.get_textpage().get_text_range() for page in kit)

        ada, bo = phone_of("Ada", gm, person), phone_of("Bo", gm, person)
        ada.get_by_label("type any code").fill(bo.locator(".code").first.inner_text())
        tap(ada, "Look")
        tap(ada, "Attack")
        tap(bo, "Pass")
        tap(ada, "Pass")
        sees(bo, "OV 3 against DV 2 Bo is popped.")

        follow(operator, link)
        go(operator, "Backup")
        backup, seat = download(operator, "Download a backup"), urlsplit(bo.url).path
        bo.goto("about:blank")
        assert "running already" in laptop.run("open")
        assert laptop.workers()
        go(operator, "Your games")
        operator.on("dialog", lambda dialog: dialog.accept())
        tap(operator, "Stop the server")
        sees(operator, "dustup has stopped")
        assert laptop.process.wait(60) == 0

    laptop.env["DUSTUP_DB"] = "another laptop.db"
    with laptop.serving() as link:
        follow(operator, link)
        go(operator, "Restore")
        operator.get_by_label("Your backup").set_input_files(backup)
        tap(operator, "Look inside")
        tap(operator, "Restore the ticked games")
        sees(operator, "From nothing")
        bo.goto(urljoin(link, seat))
        sees(bo, "OV 3 against DV 2 Bo is popped.")
        assert laptop.workers()


def test_with_arguments_it_is_the_command_line(laptop):
    assert re.search(r"version \d", laptop.run("--version"))
    cast = {"system": "edge", "characters": [{"name": "Łukasz", "ov": 1, "dv": 1}]}
    (laptop.home / "cast.json").write_text(json.dumps(cast))
    assert "Łukasz" in laptop.run("new", "cast.json")
    # The demo's kit has a picture, and is long enough to be made in parts.
    made = json.loads(
        laptop.run("new", ROOT / "src/dustup/games/edge/demo.yaml", "--json").splitlines()[-1]
    )
    laptop.run("print", made["game"], "--url", "http://192.168.1.20:8040", "-o", "kit.pdf")
    laptop.run("backup", "-o", "copy.db")
    laptop.run("verify", "--db", "copy.db")
    # Each of these loads parts by name: the readers of old files, and both games' rules.
    laptop.run("check", SAMPLES / "edge/excel-windows")
    book = xlwt.Workbook()
    sheet = book.add_sheet("Characters")
    for column, cells in enumerate(cast["characters"][0].items()):
        for row, cell in enumerate(cells):
            sheet.write(row, column, cell)
    book.save(laptop.home / "cast.xls")
    laptop.run("check", "cast.xls")
    laptop.run("simulate", "--seed", 1, "--commands", 30, "--jobs", 2)
