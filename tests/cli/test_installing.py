"""What is installed must be whole, and need nothing from the checkout."""

import os
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.cli.demos import demo

ROOT = Path(__file__).parents[2]


def pip(*arguments):
    subprocess.run(
        [sys.executable, "-m", "pip", *map(str, arguments), "-q", "--no-deps"], check=True
    )


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_copy_runs_the_demo_and_prints(way, tmp_path):
    source = f"git+{ROOT.as_uri()}"
    if way == "wheel":
        pip("wheel", ROOT, "--wheel-dir", tmp_path)
        [source] = tmp_path.glob("dustup-*.whl")
    pip("install", source, "--target", tmp_path / "site")
    away = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path / "site")}}
    where = [sys.executable, "-c", "import dustup; print(dustup.__file__)"]
    assert str(tmp_path) in subprocess.check_output(where, text=True, **away)

    dustup = [sys.executable, str(tmp_path / "site" / "bin" / "dustup")]
    with demo(dustup, "demo.db", **away) as (_, printed), httpx.Client(trust_env=False) as http:
        for link in re.findall(r"http://\S+", printed):
            page = http.get(link, follow_redirects=True).raise_for_status()
        for file in re.findall(r'"(/static/\S+?)"', page.text):
            http.get(page.url.join(file)).raise_for_status()
    game = re.search(r"Edge, game (\w+)", printed)[1]
    kit = "print", game, "--db", "demo.db", "--url", "http://venue.test", "-o", "kit.pdf"
    subprocess.run([*dustup, *kit], check=True, **away)
    assert (tmp_path / "kit.pdf").read_bytes().startswith(b"%PDF")
