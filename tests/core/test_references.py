"""References and pronouns, through renames, uploads and exports."""

import msgspec
import pytest

import dustup
from dustup.core.base.checks import likely_slips
from tests.support.handouts import Game, both_games, scenario

pytestmark = both_games

TEXT = "[[Ada]], [[ada|the captain]]: [[Ada:They]] told [[Ada:their]] [[Ada:son/daughter/child]]."


def written(system, text=TEXT, **secrets):
    data = scenario(system) | {"handouts": [{"title": "Note", "to": ["Bo"], "text": text}]}
    data["characters"][0]["pronouns"] = "she/her"
    for each in data["characters"]:
        each["secret"] = secrets.get(each["name"], "")
    return data


def note(game):
    return game.handouts("Bo")[0]["text"]


def test_texts_follow_a_recast_and_exports_keep_the_references(system):
    game = Game(written(system))
    assert note(game) == "Ada, the captain: She told her daughter."
    game.gm("edit", character="Ada", field="pronouns", value="xe/xem/xyr/xyrs/xemself")
    row = game.gm("edit", character="Ada", field="name", value="Eve")
    assert note(game) == "Eve, the captain: Xe told xyr child."
    assert game.export().handouts[0].text.startswith("[[Eve]], [[Eve|the captain]]: [[Eve:They]]")
    game.gm("undo", row=row)
    assert note(game).startswith("Ada, ")
    assert "five forms" in str(
        game.refused(None, "edit", character="Bo", field="pronouns", value="x")
    )


def test_a_file_can_rename_someone_and_keep_its_old_references(system):
    game, data = Game(written(system)), written(system, TEXT + " Again.")
    data["characters"][0]["name"] = data["groups"][0]["members"][0] = "Eve"
    for renames in {"Ada": "Eve"}, {}:
        game.gm("revise", scenario=msgspec.to_builtins(dustup.load(data)), renames=renames)
        assert note(game) == "Eve, the captain: She told her daughter. Again."


def test_groups_pictures_and_names_that_match_nothing(system):
    game = Game(written(system, "[[Smugglers]] [[Adda]] [[Adda:they]] <!-- [[Gone]] -->"))
    game.gm("edit_group", group="Smugglers", name="Traders")
    assert note(game) == "Traders Adda they"
    [slip] = [each for each in likely_slips(game.export()) if "refers to" in each]
    assert "[[Adda]]" in slip and "did you mean 'Ada'" in slip
    game.gm("edit_handout", handout="Note", text="![[old map.png|300]]")
    assert note(game) == "![](<old map.png>)"


def test_a_link_with_its_folder_or_ending_is_a_reference(system):
    game = Game(written(system, "[[Cast/Ada]], [[Ada.md]], [[a/b/Ada:them]], [[Cast/Ada#Goals]]"))
    game.gm("edit", character="Ada", field="name", value="Eve")
    assert note(game) == "Eve, Eve, her, Eve"


def test_any_pronoun_that_is_clear_follows_and_the_rest_get_a_notice(system):
    game = Game(
        written(system, "[[Ada:He]] [[Ada:him]] [[Ada:his]] [[Ada:thier]] ![[Bo]] Oh![[Cy]]")
    )
    assert note(game) == "She her his Ada Bo Oh!Cy"
    his, misspelt, embedded = (each for each in likely_slips(game.export()) if "[[" in each)
    assert "[[Ada:his]]" in his and "their or theirs" in his and "[[Ada:thier]]" in misspelt
    assert "![[Bo]], which shows only the name" in embedded


def test_a_rename_lists_plain_mentions_and_offers_to_make_them_references(system):
    game = Game(written(system, "Ada's Adam and [[Ada]].", Cy="You owe Ada."))
    game.gm("edit", character="Ada", field="name", value="Eve")
    [offer] = [each for each in game.history() if "plain words" in each["text"]]
    assert "Cy's sheet and the handout 'Note'" in offer["text"]
    game.apply(offer["data"]["command"])
    assert note(game) == "Eve's Adam and Eve."
    assert game.export().characters[2].secret == "You owe [[Eve]]."
    with pytest.raises(dustup.Refusal, match="No text has"):
        game.apply(offer["data"]["command"])


def test_the_gm_sees_who_mentions_whom(system):
    game = Game(written(system, Ada="[[Bo]] and Cy lie.", Bo="[[Ada:they]]", Cy="%% Ada %%"))
    found = game.view()["mentions"]
    assert found["Ada"] == {"mentions": ["Bo", "Cy"], "mentioned_by": ["Bo"], "one_sided": ["Cy"]}
    assert found["Cy"]["mentioned_by"] == ["Ada"] and "mentions" not in game.view("Ada")
