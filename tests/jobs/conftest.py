import tempfile

import pytest


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    """The temporary folder, of this process and of those that it starts."""
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.setenv("TMPDIR", str(folder))
    return folder
