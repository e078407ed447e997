"""The bundle's size, and its time from start to first page over `dustup serve`'s: at most 2."""

import os
import re
import statistics
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from time import perf_counter

import httpx

ROOT = Path(__file__).parents[1]
RUNS, TARGET = 7, 2


def first_page(command, folder):
    """Seconds until the operator's page has arrived."""
    # No PATH and no display, so that no browser opens.
    env = {"HOME": folder, "PATH": "", "PYTHONPATH": os.environ.get("PYTHONPATH", "")}
    with httpx.Client(trust_env=False, verify=False, follow_redirects=True, timeout=60) as browser:
        start = perf_counter()
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
            try:
                links = (re.search(r"http\S+/join/\S+", line) for line in server.stdout)
                browser.get(next(filter(None, links))[0]).raise_for_status()
                return perf_counter() - start
            finally:
                server.terminate()


def main():
    with tempfile.TemporaryDirectory() as folder:
        if sys.argv[1:]:  # a bundle that is built already
            bundle = Path(sys.argv[1])
        else:
            build = [sys.executable, ROOT / "tools/bundle", "--into", folder]
            subprocess.run(build, check=True, stdout=sys.stderr)
            bundle = Path(folder, "dustup")
        size = sum(path.lstat().st_size for path in bundle.rglob("*") if not path.is_dir())
        packed = Path(folder, "dustup.tar.gz")
        with tarfile.open(packed, "w:gz", compresslevel=6) as archive:
            archive.add(bundle, "dustup")
        print(f"size: {size / 1e6:.0f} MB, and {packed.stat().st_size / 1e6:.0f} MB to download")
        commands = [bundle / "dustup"], [sys.executable, "-m", "dustup", "serve", "--port", "0"]
        # In turns. The first round makes the database and fills the caches, and is not counted.
        rounds = [[first_page(each, folder) for each in commands] for _ in range(RUNS + 1)]
    ours, served = map(statistics.median, zip(*rounds[1:], strict=True))
    print(f"first page, median of {RUNS}: bundle {ours:.2f} s, dustup serve {served:.2f} s")
    print(f"ratio: {ours / served:.2f} (target: at most {TARGET})")
    return ours / served > TARGET


if __name__ == "__main__":
    sys.exit(main())
