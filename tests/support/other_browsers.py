"""WebKit and Firefox under Selenium, with their back-forward caches on, as Playwright's never are.

They run in a network namespace of their own, where only the test's server can be reached.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from selenium import webdriver

from tests.support.serving import VENUE

PROGRAMS = {
    "webkit": ["WebKitWebDriver", "xvfb-run", "unshare", "ip"],
    "firefox": ["geckodriver", "unshare", "ip"],
}
# WebKit resolves no name unless there is an interface besides loopback. The shell stays as
# the namespace's first process, since Xvfb would not tell that one when it is ready.
_SET_UP = """
ip link set lo up
ip link add name near type veth peer name far
ip address add 10.0.0.1/24 dev near
ip link set near up
ip link set far up
mount --bind "$HOME/hosts" /etc/hosts
"$@"
exit
"""
_UNSHARE = "unshare", "--map-root-user", "--net", "--mount", "--pid", "--kill-child", "--mount-proc"


def why_not(engine):
    """What keeps this browser from being run here, if anything."""
    if missing := [name for name in PROGRAMS[engine] if not shutil.which(name)]:
        return f"{', '.join(missing)} must be installed"
    tried = subprocess.run([*_UNSHARE, "true"], capture_output=True, text=True)
    return tried.stderr.strip() if tried.returncode else ""


def run_apart(module, engine, home):
    """Runs `python -m module engine` in the namespace. Its processes all end with it."""
    (home / "hosts").write_text(f"127.0.0.1 localhost {VENUE}\n")
    kept = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    display = ["xvfb-run", "--auto-servernum"] if engine == "webkit" else []
    return subprocess.run(
        [*_UNSHARE, "sh", "-ec", _SET_UP, "sh", *display, sys.executable, "-m", module, engine],
        cwd=Path(__file__).parents[2],
        env=kept | {"HOME": str(home), "SE_OFFLINE": "true", "SE_AVOID_STATS": "true"},
        capture_output=True,
        text=True,
        timeout=200,
    )


def start(engine):
    if engine == "webkit":
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
        options.add_argument("--automation")
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
        return webdriver.WebKitGTK(options=options, service=service)
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.add_argument("-headless")
    for name in "app.update.auto", "toolkit.telemetry.enabled":
        options.set_preference(name, False)
    service = webdriver.FirefoxService(shutil.which("geckodriver"))
    return webdriver.Firefox(options=options, service=service)
