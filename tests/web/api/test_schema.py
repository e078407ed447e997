"""schemathesis sends whatever the OpenAPI schema allows, and much that it doesn't."""

import subprocess
import sys

import pytest

from tests.support.web import EDGE, PARANOIA

# Random names, stale tokens and repeated keys would stop nearly every command short of the rules.
HOOKS = """
import schemathesis

NAMES = {"character": "Ada", "victim": "Bo", "target": "Bo", "beater": "Ada", "card": "Crowbar"}
DROPPED = ("as", "turn", "expect")

@schemathesis.hook
def map_case(context, case):
    if isinstance(case.body, dict) and len(repr(case.body)) % 4:
        case.body = {key: NAMES.get(key, value) for key, value in case.body.items()}
        case.body = {key: value for key, value in case.body.items() if key not in DROPPED}
        if str(case.body.get("do")).startswith("add_") and "name" in case.body:
            case.body["name"] = f"Row {len(repr(case.body))}"
        if case.body.get("do") in ("attack", "pass", "reveal", "declare", "spend", "away"):
            case.body["as"] = "Ada"
        (case.headers or {}).pop("Idempotency-Key", None)
    return case
"""


@pytest.mark.parametrize("scenario", [EDGE, PARANOIA], ids=["edge", "paranoia"])
def test_nothing_gives_a_5xx_or_breaks_the_schema(server, scenario, tmp_path, cases):
    game = server.new(scenario)
    settings = f'hooks = "hooks"\n[parameters]\n"path.game" = "{game.id}"\n'
    (tmp_path / "schemathesis.toml").write_text(settings)
    (tmp_path / "hooks.py").write_text(HOOKS)
    run = subprocess.run(
        [
            *(sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/api/openapi.json"),
            *("--header", f"Authorization: {game.headers('GM')['Authorization']}"),
            *("--checks", "not_a_server_error,response_schema_conformance"),
            *("--exclude-path-regex", "stream", "--phases", "fuzzing"),
            *("--max-examples", str(cases(300)), "--seed", "1"),
            *("--suppress-health-check", "all"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout[-4000:] + run.stderr[-2000:]
    assert server.store.games()[0].head > 1 + cases(2), "too few commands got through to the rules"
