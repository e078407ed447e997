"""Asides, conversations and the editor, with no script."""

import html
import json
import re

import pytest

from tests.games.paranoia.pages.party import last_entry, scenario, unread_counts
from tests.support.picture_files import picture
from tests.support.web import read, report_shown


@pytest.fixture
def game(server):
    game = server.new(scenario())
    game.do("GM", "open_scene", name="Vats")
    return game


def send(game, name, path, fields, given=None, files=None):
    with game.client(name) as client:
        csrf = re.search(r'name="_csrf" value="(\w+)"', client.get("").text)[1]
        data = {"_csrf": csrf, "_given": json.dumps({"do": "post", **(given or {})}), **fields}
        return client.post(path, data=data, files=files)


def conversations(game, name):
    """By its people, each conversation's address and whether it is unanswered."""
    found = re.findall(r'with=(\w+)"><b>With (.*?)</b>(.*?)</a>', notes(game, name), re.S)
    return {people: (id_, "unanswered" in rest) for id_, people, rest in found}


def notes(game, name, conversation=""):
    return read(game, name, thread="notes", **{"with": conversation})


def test_the_form_sends_asides_and_a_walk_ons_name(game):
    fields = {"text": "Papers, please.", "voice": ["The Computer", "A clerk"]}
    fields |= {"asides.0.to": ["Ada", "Bo"], "asides.0.text": "He winks.", "asides.1.text": ""}
    assert send(game, "GM", "compose", fields).status_code == 303
    post, aside = game.view("Ada")["history"][-2:]
    assert (post["author"], aside["author"], aside["text"]) == ("A clerk", "A clerk", "He winks.")
    assert "aside to Ada, Bo and the GM" in read(game, "Bo")
    assert last_entry(game, "Cy") == post


def test_whatever_becomes_of_an_aside_changes_no_page_of_anyone_else(game):
    def pages():
        asked = "?thread=ooc", "?thread=notes", "search?q=winks", "archive/file"
        own = f"archive/file?edition={game.seat('Cy').id}"
        found = [read(game, "Cy", path) for path in (*asked, own)]
        return [re.sub(r'(name="_nonce" value|data-now)="\w*"', "", page) for page in found]

    game.do("GM", "post", text="Hello.", asides=[{"to": ["Ada"], "text": "He winks."}])
    ref, before = last_entry(game)["ref"], pages()
    assert not any("He winks" in page for page in before)
    assert unread_counts(before[0]) == {"Vats": "2"}
    assert unread_counts(read(game, "Ada", thread="ooc")) == {"Vats": "3"}
    with game.client("Cy") as client:
        assert client.get("post", params={"ref": ref}).status_code == 404
    game.do("GM", "edit_post", post=ref, text="He winks twice.")
    assert "He winks twice." in read(game, "Ada", "post", ref=ref)
    assert pages() == before
    game.do("GM", "withdraw_post", post=ref)
    assert "winks" not in read(game, "Ada")
    assert pages() == before


def test_a_new_player_finds_neither_an_aside_nor_a_conversation(game):
    game.do("GM", "post", text="Hello.", asides=[{"to": ["Ada"], "text": "He winks."}])
    post = last_entry(game, "Bo")["ref"]
    game.do("Bo", "post", text="Psst.", to=["Ada"])
    id_, _ = conversations(game, "Ada")["Bo and the GM"]
    seat = game.seat("Ada").id
    assert send(game, "GM", f"seats/{seat}/replace", {"private": "none"}).status_code == 303
    assert "winks" not in read(game, "Ada") and "Hello." in read(game, "Ada")
    assert "With Bo" not in notes(game, "Ada", id_)
    game.do("GM", "withdraw_post", post=post)
    assert "withdrew a post" in read(game, "Ada") and "withdrew an aside" not in read(game, "Ada")


def test_each_set_of_people_has_one_conversation(game):
    game.do("Ada", "post", text="May I?", to=[])
    game.do("Ada", "post", text="Join me.", to=["Bo"])
    game.do("Bo", "post", text="Gladly.", to=["Ada"])
    game.do("GM", "post", text="Beep.", to=["Ada"], voice="Bot")
    game.do("Ada", "post", text="Hush.", to=["Bot"])
    game.do("GM", "edit", character="Bo", field="name", value="Boris")
    found = conversations(game, "GM")
    waiting = {people: unanswered for people, (_, unanswered) in found.items()}
    assert waiting == {"Ada": True, "Ada and Boris": False, "Ada and Bot": True}
    assert "2 unanswered" in read(game, "GM")
    page = notes(game, "GM", found["Ada and Bot"][0])
    assert "Beep." in page and "Hush." in page and "May I?" not in page
    assert '<option value="Bot" selected>' in page
    assert re.findall(r'type="hidden" name="to" value="(\w+)"', page) == ["Ada", "Bot"]
    assert conversations(game, "Cy") == {}
    assert "With" not in notes(game, "Cy", found["Ada"][0])


def test_a_note_waits_until_the_gm_answers_or_says_that_it_needs_no_answer(game):
    game.do("Ada", "post", text="May I?", to=[])
    asked, (id_, _) = last_entry(game), conversations(game, "GM")["Ada"]
    game.do("GM", "post", text="Your boots are untied.", to=["Ada"])
    assert "1 unanswered" in read(game, "GM")
    box = f'name="answers" value="{asked["ref"]}"'
    assert f"{box}>" in notes(game, "GM", id_)
    assert f"{box} checked>" in read(game, "GM", thread="notes", quote=asked["id"])
    send(game, "GM", "compose", {"text": "You may.", "answers": asked["ref"]}, {"to": ["Ada"]})
    assert "unanswered" not in read(game, "GM")
    game.do("Ada", "post", text="Thanks.", to=[])
    game.do("GM", "dismiss_question", question=last_entry(game)["ref"])
    assert "unanswered" not in read(game, "GM")
    game.do("Ada", "post", text="One more thing.", to=[])
    assert "1 unanswered" in read(game, "GM")


def test_a_note_forged_in_a_players_voice_is_listed_and_labelled_as_their_own(game):
    game.do("Bo", "post", text="Real.", to=["Ada"])
    real = last_entry(game, "Ada")
    game.do("GM", "post", text="Forged.", to=["Ada"], voice="bo")
    forged = last_entry(game, "Ada")
    [(people, (id_, _))] = conversations(game, "Ada").items()
    assert people == "Bo and the GM"
    assert "Real." in notes(game, "Ada", id_) and "Forged." in notes(game, "Ada", id_)
    assert "Forged." not in notes(game, "Bo", id_)
    game.do("GM", "post", text="Shown to Bo too.", to=["Ada", "Bo"], voice="Bo")
    for told in forged, last_entry(game, "Ada"):
        assert (told["author"], told["data"]) == (real["author"], real["data"])
    game.do("GM", "edit", character="Bo", field="name", value="Boris")
    game.do("GM", "edit_post", post=forged["ref"], text="Forged again.")
    assert last_entry(game, "Ada")["author"] == "Boris"
    assert list(conversations(game, "Ada")) == ["Boris and the GM"]


def test_reading_one_conversation_leaves_another_unread(game):
    game.do("Bo", "post", text="First.", to=["Ada"])
    id_, _ = conversations(game, "Ada")["Bo and the GM"]
    game.do("Bo", "post", text="Second.", to=["Ada"])
    game.do("Cy", "post", text="Third.", to=["Ada"])
    report_shown(game, "Ada", notes(game, "Ada", id_))
    assert unread_counts(read(game, "Ada")) == {"Private notes": "1"}


def test_a_picture_goes_with_its_post_to_those_who_read_it(game):
    files = {"_picture": ("Secret door.png", picture())}
    preview = send(game, "Ada", "preview", {"text": "**Look.**"}, files=files).text
    assert "<strong>Look.</strong>" in preview and 'src="data:image/' in preview
    assert "Look." not in read(game, "Ada")
    send(game, "Ada", "compose", {"text": "Look."}, {"to": ["Bo"]}, files)
    address = html.unescape(re.search(r'src="/s/\w+/(picture/[^"]*)"', notes(game, "Bo"))[1])
    for name, status in ("Bo", 200), ("Cy", 404):
        with game.client(name) as client:
            assert client.get(address).status_code == status
    assert 'src="data:image/' in read(game, "Bo", "archive/file", edition=game.seat("Bo").id)


def test_a_file_that_is_no_picture_loses_no_words(game):
    text = "A long post that took an hour to write."
    answer = send(game, "Ada", "compose", {"text": text}, files={"_picture": ("map.png", b"no")})
    assert answer.status_code == 400 and "map.png" in answer.text and text in answer.text
    assert text not in read(game, "Ada")


def test_an_aside_cannot_be_quoted_into_the_open(game):
    game.do("GM", "post", text="Welcome.", asides=[{"to": ["Ada"], "text": "Bo is a mutant."}])
    for name in "Ada", "GM":
        [entry] = re.findall(r'quote=([^"#]*)#compose" data-quote', read(game, name))
        [quote] = re.findall(r'<textarea id="write"[^>]*>([^<]*)', read(game, name, quote=entry))
        assert "Welcome." in quote and "mutant" not in quote
        page = read(game, name, quote=last_entry(game, name)["id"])
        assert not re.search(r"<textarea[^>]*>[^<]*mutant", page)
