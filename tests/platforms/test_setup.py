"""Installing and starting on other systems."""

import json
import os
import re
import ssl
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from dustup.cli.process import find_certificates

ROOT = Path(__file__).parents[2]


def locked(lock, **machine):
    lines = re.findall(r"^(\w\S*==.*?) *\\$", (ROOT / lock).read_text(), re.M)
    return {
        each.name: next(iter(each.specifier)).version
        for each in map(Requirement, lines)
        if not each.marker or each.marker.evaluate(machine)
    }


@pytest.mark.parametrize("lock", ["requirements.lock", "requirements-dev.lock"])
def test_windows_on_arm_is_not_asked_for_psycopgs_binary(lock):
    assert "psycopg-binary" not in locked(lock, sys_platform="win32", platform_machine="ARM64")
    assert "psycopg-binary" in locked(lock, sys_platform="win32", platform_machine="AMD64")
    assert "psycopg-binary" in locked(lock, sys_platform="darwin", platform_machine="arm64")


def test_an_intel_mac_is_not_asked_for_cryptography_which_has_no_wheel_for_it():
    lock = "requirements-dev.lock"
    assert "cryptography" not in locked(lock, sys_platform="darwin", platform_machine="x86_64")
    assert "cryptography" in locked(lock, sys_platform="linux", platform_machine="x86_64")


def test_every_dependency_has_a_lower_bound_that_the_lock_meets():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needs = {each.name: each.specifier for each in map(Requirement, project["dependencies"])}
    versions = locked("requirements.lock", sys_platform="win32")
    versions |= locked("requirements.lock", sys_platform="linux")
    for name, bounds in needs.items():
        assert any(bound.operator == ">=" for bound in bounds) and versions[name] in bounds, name
    assert "0.15.1" not in needs["typst"]


def test_redirected_output_holds_any_name(tmp_path):
    cast = {"system": "edge", "characters": [{"name": "Łukasz", "ov": 1, "dv": 1}]}
    (tmp_path / "cast.json").write_text(json.dumps(cast))
    done = subprocess.run(
        [sys.executable, "-m", "dustup", "new", "cast.json", "--db", "games.db"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
    )
    assert (done.returncode, "Łukasz" in done.stdout.decode()) == (0, True), done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has a store of its own")
def test_a_python_with_no_root_certificates_is_given_some(monkeypatch, tmp_path):
    paths = ssl.get_default_verify_paths()
    monkeypatch.setenv("SSL_CERT_FILE", "the operator's own")
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    monkeypatch.setattr(
        ssl, "get_default_verify_paths", lambda: paths._replace(cafile=None, capath=None)
    )
    find_certificates()
    assert not ssl.create_default_context().get_ca_certs()
    monkeypatch.delenv("SSL_CERT_FILE")
    find_certificates()
    assert Path(os.environ["SSL_CERT_FILE"]).is_file()
    assert len(ssl.create_default_context().get_ca_certs()) > 50


def test_the_manual_tells_the_windows_launcher_which_python_to_use():
    """Without -3, an older launcher follows the script's first line to the Store."""
    manual = " ".join(page.read_text() for page in [ROOT / "README.md", *ROOT.glob("docs/*/*.md")])
    assert set(re.findall(r"`py (\S+)", manual)) == {"-3"}
