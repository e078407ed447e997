"""Scripts are served without their comments, and mean what they meant."""

import asyncio
from types import SimpleNamespace

from starlette.requests import Request

from dustup.web.http.static_files import StaticFiles


def test_a_scripts_strings_are_served_whole(tmp_path):
    strings = ['"a // b"', "'c /* d */'", "`e  // ${f}\n\n  g`"]
    (tmp_path / "static").mkdir()
    (tmp_path / "static" / "own.js").write_text(f"say({', '.join(strings)}); // a comment\n")
    files = StaticFiles([SimpleNamespace(folder=tmp_path)])
    request = Request({"type": "http", "headers": [], "path_params": {"path": "own.js"}})
    assert asyncio.run(files.serve(request)).body.decode() == f"say({','.join(strings)});"


def test_files_of_one_kind_are_served_joined(server):
    def get(names):
        return server.http.get(f"/static/{names}")

    assert get("base.css+frame.css").text == f"{get('base.css').text}\n{get('frame.css').text}"
    assert get("base.css+base.css").text == get("base.css").text
    for names in "base.css+live.js", "base.css+none.css", "base.css+":
        assert get(names).status_code == 404
