"""Undo, withdrawal, renames, hand-overs, practice, restores and deletion, as Discord sees them."""

from dustup.backup.copies import back_up, restore
from dustup.games.registry import GAMES
from dustup.store.copies.transfer import delete_if_unchanged
from tests.games.paranoia.discord.group import HOUR, MISSION
from tests.support.stored import eventually
from tests.support.web import post


def ref_of(group, text):
    return next(e["ref"] for e in group.game.view("GM")["history"] if e["text"] == text)


def test_withdrawing_deletes_and_undo_strikes_out_or_deletes(group):
    group.say("Ada", "Typed by Ada", "Lift")
    group.gm("withdraw_post", post=ref_of(group, "Typed by Ada"))
    assert "Typed by Ada" not in group.all_text("Bo")
    group.say("Ada", "Typed and kept", "Lift")
    group.gm("undo", keep_words=True)
    assert group.text("Bo", "Lift").count("Typed and kept") == 1
    assert "~~Typed and kept~~" in group.text("Bo", "Lift")
    group.gm("post", text="First wording")
    group.gm("edit_post", post=ref_of(group, "First wording"), text="Second wording")
    assert "reworded\n>>> Second" in group.text("Bo", "Lift")
    assert "First" not in group.all_text("Bo")
    group.gm("post", text="Kept words")
    group.gm("undo", keep_words=True)
    assert "~~Kept words~~" in group.text("Bo", "Lift")
    group.gm("post", text="Wrong reader", to=["Bo"])
    group.gm("undo")
    group.gm("announce", text="Too much")
    assert "Too much" in group.text("Bo", "Out of character")
    group.gm("withdraw", row=group.game.view("GM")["history"][-1]["row"])
    assert "Wrong reader" not in group.all_text("Bo") and "Too much" not in group.all_text("Bo")


def test_what_is_withdrawn_before_it_could_be_sent_never_goes(group):
    tried = []

    def drop_messages(method, _path):
        if method == "POST":
            tried.append(method)
            return "dropped"
        return None

    group.discord.mishap = drop_messages
    group.game.do("GM", "post", text="A slip")
    eventually(lambda: tried)
    group.game.do("GM", "withdraw_post", post=ref_of(group, "A slip"))
    last = group.thread("Ada", "Lift").last
    group.discord.mishap = lambda *_: None
    group.settle()
    assert group.thread("Ada", "Lift").last == last


def test_a_rename_a_corrected_handout_and_a_practice_are_followed(group):
    group.gm("add_handout", title="Orders", text="Go left", to=["Ada"])
    group.gm("edit_handout", handout="Orders", text="Go right")
    assert "Go right" in group.text("Ada") and "Go left" not in group.text("Ada")
    group.gm("edit", character="Ada", field="secret", value="Ada is a mutant.")
    assert "is a mutant" in group.text("Ada") and "hoards socks" not in group.text("Ada")
    group.gm("edit", character="Bo", field="name", value="Bo-R-ING")
    group.say("Ada", "!note bo: Hello")
    assert "Hello" in group.text("Bo", "Bo-R-ING (private)")
    group.gm("practice")
    group.say("Ada", "Only practising", "Lift")
    group.gm("start")
    assert "Only practising" not in group.all_text("Cy")
    assert "Practice is over" in group.text("Cy", "Out of character")


def test_a_new_player_gets_new_threads_and_none_of_the_old_players_notes(group):
    group.gm("post", text="In the open")
    group.gm("post", text="For the first player", to=["Bo"])
    old = group.threads("Bo")
    assert post(group.game, "GM", f"seats/{group.game.seat('Bo').id}/replace").status_code == 303
    group.game.do("GM", "post", text="For the second player", to=["Bo"])
    eventually(lambda: "Bo has a new link" in group.trouble())
    first, group.members["Bo"] = group.members["Bo"], group.discord.act(group.discord.join, "new")
    group.click("players", **group.choices())
    group.settle()
    assert all(each.locked and first not in each.members for each in old)
    assert "In the open" in group.text("Bo") and group.text("Bo").count("second player") == 1
    assert "first player" not in group.all_text("Bo")


def test_a_restored_game_waits_for_the_gm_and_goes_on_in_new_threads(group, tmp_path):
    group.gm("post", text="Before the backup")
    back_up(GAMES.systems, group.game.server.store, tmp_path / "copy.db")
    group.gm("move", character="Cy", out=True)
    old = list(group.discord.threads.values())
    restore(GAMES.systems, tmp_path / "copy.db", str(group.db), replace=True)
    eventually(lambda: "click Carry on in new threads" in group.trouble())
    assert list(group.discord.threads.values()) == old
    group.click("carry-on")
    group.settle()
    assert all(each.locked for each in old) and "Before the backup" in group.text("Cy")
    assert group.say("Cy", "Back again", "Lift").reactions == {"✅"}


def test_deleting_the_game_or_leaving_discord_ends_the_bridge_and_drops_the_token(new_group):
    for leaves in True, False:
        group = new_group().set_up()
        store = group.game.server.store
        file = store.local_path(f"discord-{group.game.id}")
        assert file.exists()
        if leaves:
            group.click("leave")
        else:
            delete_if_unchanged(store.database, store.games()[0])
        eventually(
            lambda file=file, discord=group.discord: not (discord.connected or file.exists())
        )


def test_a_corrected_scenario_and_a_pause_are_followed(group):
    ada, *others = MISSION["characters"]
    cast = [ada | {"secret": "Ada hoards spoons."}, *others]
    group.gm("revise", scenario=MISSION | {"characters": cast})
    assert "hoards spoons" in group.text("Ada") and "hoards socks" not in group.text("Ada")
    assert "spoons" not in group.all_text("Bo")
    group.gm("open_round")
    group.gm("pause")
    assert "Round 1 closes" not in group.text("Ada", "Lift")
    group.stop()
    group.pass_time(48 * HOUR)
    late = group.type("Ada", "!declare Still in time")
    group.start()
    group.gm("resume")
    assert late.reactions == {"✅"} and "Round 1 closes" in group.thread("Ada", "Lift").texts[-1]
    assert group.game.view("Dee")["scene"]["round"]["waiting"] == ["Bo", "Cy", "Dee"]


def test_a_second_gm_a_removal_and_the_opening_of_secrets_are_followed(new_group):
    group = new_group().set_up()
    game = group.game
    assert post(game, "GM", "seats", name="Helper", role="gm").status_code == 303
    game.do("Helper", "post", text="From the helper", to=["Ada"])
    old, removed = group.threads("Cy"), group.members.pop("Cy")
    group.gm("remove", table="characters", name="Cy")
    assert "**GM** · private note" in group.text("Ada") and "Helper" not in group.text("Ada")
    assert all(each.locked and removed not in each.members for each in old)
    group.gm("end", reveal=True)
    group.say("Bo", "!cast")
    assert "Ada hoards socks" in group.text("Bo") and "the helper" not in group.all_text("Bo")
    assert not group.trouble()
