"""Playing a script imports no more than it needs."""

import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).parents[1] / "scripts" / "edge-gang.yaml"
PLAY = """
import sys
from dustup.cli import main
try:
    main()
finally:
    print(*sys.modules, file=sys.stderr)
"""


def test_a_script_loads_its_own_game_and_no_server():
    command = [sys.executable, "-c", PLAY, "play", str(SCRIPT)]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stderr.split())
    assert "dustup.games.edge" in loaded
    assert not loaded & {"dustup.games.paranoia", "sqlalchemy", "starlette", "jinja2"}
