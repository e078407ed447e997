import logging
import shutil

import pytest

from dustup.games.paranoia.discord import bridge, progress, service
from tests.games.paranoia.discord.group import MISSION, Group
from tests.support.discord_stand_in import StandIn
from tests.support.serving import Running


@pytest.fixture
def discord(monkeypatch, caplog):
    stand_in = StandIn()
    monkeypatch.setenv("DUSTUP_DISCORD_API", stand_in.api)
    monkeypatch.delenv("DUSTUP_DISCORD_TOKEN", raising=False)
    monkeypatch.setattr(service, "LOOK_EVERY", 0.05)
    monkeypatch.setattr(bridge, "LOOK_EVERY", 0.02)
    monkeypatch.setattr(progress, "LAST_RETRY", 0.5)
    yield stand_in
    stand_in.stop()
    assert stand_in.mistakes == []
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    assert [each.getMessage() for each in errors if each.name == "dustup"] == []


@pytest.fixture
def new_group(discord, tmp_path, empty_db):
    """Gives a game that is not in Discord yet."""
    groups = []

    def make(scenario=MISSION, db=None):
        db = db or shutil.copy(empty_db, tmp_path / f"games-{len(groups)}.db")
        groups.append(Group(discord, Running(db).new(scenario), db))
        return groups[-1]

    yield make
    for each in groups:
        each.game.server.stop()


@pytest.fixture
def group(new_group):
    """They are all in the scene Lift."""
    made = new_group().set_up()
    made.gm("open_scene", name="Lift")
    return made
