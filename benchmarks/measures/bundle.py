"""The bundle's size, and its time from start to first page over that of `dustup serve`.

It builds the checkout's bundle, which takes minutes, unless the BUNDLE variable names the folder
of one. The two are started in turns, and the times are medians. The first start of each makes the
database and fills the caches, and is not counted.
"""

import os
import pty
import re
import subprocess
import sys
import tarfile
from pathlib import Path
from statistics import median
from time import perf_counter

import httpx

from benchmarks.driver.versions import ROOT, scratch
from benchmarks.figures import heading, row

STARTS = 7


def first_page(command, folder):
    """Seconds until the operator's page has arrived."""
    # No PATH and no display, so that no browser opens.
    env = {"HOME": folder, "PATH": "", "PYTHONPATH": str(ROOT / "src")}
    with httpx.Client(trust_env=False, verify=False, follow_redirects=True, timeout=60) as browser:
        start = perf_counter()
        ours, theirs = pty.openpty()  # only a terminal is given the link
        with os.fdopen(ours) as window, subprocess.Popen(command, env=env, stdout=theirs) as server:
            os.close(theirs)
            try:
                links = (re.search(r"http\S+/join/\S+", line) for line in window)
                browser.post(next(filter(None, links))[0]).raise_for_status()
                return perf_counter() - start
            finally:
                server.terminate()


async def measure(run):
    with scratch() as folder:
        bundle = Path(os.environ.get("BUNDLE", folder / "dustup")).absolute()
        if "BUNDLE" not in os.environ:
            build = [sys.executable, ROOT / "tools/bundle", "--into", folder]
            subprocess.run(build, check=True, stdout=sys.stderr)
        with tarfile.open(packed := folder / "dustup.tar.gz", "w:gz", compresslevel=6) as archive:
            archive.add(bundle, "dustup")
        files = (path for path in bundle.rglob("*") if not path.is_dir())
        heading("The bundle", "bundle", "dustup serve")
        row("size, MB", sum(path.lstat().st_size for path in files) / 1e6)
        row("to download, MB", packed.stat().st_size / 1e6)
        serve = [sys.executable, "-m", "dustup", "serve", "--db", folder / "own.db", "--port", "0"]
        starts = range(2 if run.quick else STARTS + 1)
        rounds = [[first_page(it, folder) for it in ([bundle / "dustup"], serve)] for _ in starts]
    row("until the first page, s", *map(median, zip(*rounds[1:], strict=True)))
