"""Makes .venv from the lock files, unless it is up to date. `--dev` adds the test tools."""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(BIN / "python")


def must(*command: str) -> None:
    # Standard output is left to dustup, whose --json promises nothing else there.
    try:
        failed = subprocess.call(command, stdout=sys.stderr, cwd=ROOT)
    except KeyboardInterrupt:
        sys.exit("Set-up was interrupted. It will go on when you run this again.")
    if failed:
        sys.exit(f"Set-up stopped, because this failed: {' '.join(command)}")


def ready(*, dev: bool = False) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("dustup needs Python 3.11 or later.")
    lock = ROOT / ("requirements-dev.lock" if dev else "requirements.lock")
    wanted = lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    stamp = VENV / f"ready-{hashlib.sha256(wanted).hexdigest()[:16]}"
    if stamp.exists():
        return
    print("Installing what dustup needs into .venv. This happens once.", file=sys.stderr)
    if not any(BIN.glob("pip*")):
        must(sys.executable, "-m", "venv", str(VENV))
    pip = PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"
    must(*pip, "--no-deps", "--require-hashes", "--requirement", str(lock))
    must(*pip, "--no-deps", "--editable", str(ROOT))
    must(PYTHON, "-m", "compileall", "-q", "src")  # as pip does for what it installs
    stamp.touch()


def wait_for(*command: str) -> int:
    """Run a command that shares our terminal, and let it take its time over a Ctrl-C."""
    # Not SIG_IGN, which the command would inherit.
    signal.signal(signal.SIGINT, lambda *_: None)
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, lambda *_: None)
    return subprocess.call(command)


def become(*command: str) -> None:
    """Hand this process over, so that Ctrl-C and kill reach the command itself."""
    if os.name == "nt":
        sys.exit(wait_for(*command))
    os.execv(command[0], command)


if __name__ == "__main__":
    ready(dev="--dev" in sys.argv)
