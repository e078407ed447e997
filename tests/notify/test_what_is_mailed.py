"""How much mail a player gets, and how they choose or stop it."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from dustup.backup.copies import back_up, restore
from dustup.games.paranoia.rules.history.posts import NEW_NOTE, NEW_POST
from dustup.games.registry import GAMES
from dustup.notify.addressing import TAKEN_BACK
from dustup.notify.subscriptions import subscription, subscriptions
from tests.games.paranoia.pages.party import unread_counts
from tests.notify.support import URL, courier_of, drain, page
from tests.support.serving import Running, Table
from tests.support.web import drawings, look, post, read, report_shown

OPENED, MOVED = "Round 1 has opened.", "The deadline of round 1 has moved."


@pytest.fixture
def scene(game, courier, mailbox):
    post(game, "GM", "notices/discord", webhook="")
    game.do("GM", "open_scene", name="Lobby")
    drain(courier)
    mailbox.got.clear()
    return game


def chat(game, courier, posts=1, **fields):
    for number in range(posts):
        game.do("Ada", "post", text=f"Post {number}", **fields)
        drain(courier)


def stop_link(mailbox, name):
    text = next(text for to, text in reversed(mailbox.got) if to == [f"{name}@example.org"])
    return re.search(r"Stop all mail.*\s+(http\S+)", text)[1].removeprefix(URL)


def test_sixty_posts_send_one_mail_until_the_player_has_looked(scene, courier, mailbox):
    chat(scene, courier, 60)
    assert [mailbox.lines(name) for name in ("Ada", "Bo", "Cy")] == [[], [NEW_POST], [NEW_POST]]
    look(scene, "Bo")
    look(scene, "Cy", "notices")
    look(scene, "GM", f"as/{scene.seat('Cy').id}/")
    chat(scene, courier, 2)
    assert [len(mailbox.lines(name)) for name in ("Bo", "Cy")] == [2, 1]
    scene.get("Cy", "history")
    chat(scene, courier, 2)
    assert [len(mailbox.lines(name)) for name in ("Bo", "Cy")] == [2, 2]


def test_a_post_that_is_seen_as_it_comes_sends_no_mail(scene, courier, mailbox):
    with drawings(scene, "Bo") as pages:
        next(pages)
        for text in "First words", "Second words":
            scene.do("Ada", "post", text=text)
            report_shown(scene, "Bo", next(each for each in pages if text in each))
            drain(courier)
    assert (mailbox.lines("Bo"), mailbox.lines("Cy")) == ([], [NEW_POST])


def test_a_note_sent_to_a_page_that_never_shows_it_is_unread_and_mailed(scene, courier, mailbox):
    with drawings(scene, "Bo", thread="notes") as pages:
        report_shown(scene, "Bo", next(pages))
        scene.do("Ada", "post", text="Meet me", to=["Bo"])
        next(each for each in pages if "Meet me" in each)
        drain(courier)
    assert mailbox.lines("Bo") == [NEW_NOTE]
    assert unread_counts(read(scene, "Bo")) == {"Private notes": "1"}


@pytest.mark.parametrize("how", ["undo", "withdraw_post"])
def test_a_note_that_is_taken_back_in_time_sends_no_mail(scene, courier, mailbox, how):
    scene.do("GM", "post", text="Read long ago", to=["Bo"])
    look(scene, "Bo", thread="notes")
    scene.do("GM", "post", text="Still unread", to=["Cy"])
    scene.do("GM", "post", text="A slip", to=["Ada", "Bo", "Cy"])
    named = {"post": scene.view("GM")["history"][-1]["ref"]}
    scene.do("GM", how, **({} if how == "undo" else named))
    drain(courier)
    assert [mailbox.lines(name) for name in ("Ada", "Bo", "Cy")] == [[], [], [NEW_NOTE]]
    chat(scene, courier, to=["Bo"])
    assert mailbox.lines("Bo") == [NEW_NOTE]


def test_rounds_deadlines_and_notes_go_although_posts_are_unread(server, scene, courier, mailbox):
    chat(scene, courier)
    chat(scene, courier, 3, to=["Bo"])
    scene.do("GM", "open_round")
    scene.do("GM", "extend", hours=1)
    scene.do("GM", "extend", hours=1)
    server.wait(25 * 3600)
    scene.view("GM")
    drain(courier)
    reminder = "The round closes soon, and is waiting for you."
    assert mailbox.lines("Bo") == [NEW_POST, NEW_NOTE, OPENED, MOVED, MOVED, reminder]


SHEET = "Your character's sheet has changed."


def test_an_undone_deadline_is_told_to_those_who_heard_of_it(game, courier, mailbox, channel):
    game.do("GM", "open_scene", name="Lobby", characters=["Ada"])
    game.do("GM", "open_round")
    game.do("GM", "extend", hours=5)
    game.do("GM", "undo", reason="MARKER")
    game.do("GM", "award", character="Ada", points=1)
    game.do("GM", "undo", reason="MARKER")
    drain(courier)
    assert mailbox.lines("Ada")[1:] == [OPENED, MOVED, TAKEN_BACK, SHEET]
    assert (len(mailbox.got), channel.got) == (5, [])


def test_each_player_chooses_what_they_get(scene, courier, mailbox):
    post(scene, "Bo", "notices/mail", address="Bo@example.org", choosing="1", topic=["rounds"])
    post(scene, "Cy", "notices/mail", address="Cy@example.org", choosing="1", topic=["posts"])
    chat(scene, courier)
    scene.do("GM", "announce", text="Hello")
    scene.do("GM", "open_round")
    drain(courier)
    assert (mailbox.lines("Bo"), mailbox.lines("Cy")) == ([OPENED], [NEW_POST])
    assert re.findall(r'value="(\w+)" checked', page(scene, "Bo")) == ["rounds"]


def test_the_link_in_a_mail_stops_it_without_signing_in(server, scene, courier, mailbox):
    scene.do("GM", "open_round")
    drain(courier)
    link, seat = stop_link(mailbox, "Bo"), scene.seat("Bo")
    assert not any(
        secret.encode() in raw for raw in mailbox.raw for secret in (seat.token, seat.code)
    )
    # Mail scanners open links, so only the button acts.
    assert "<form" in server.http.get(link).text
    assert server.http.post(link[:-1]).status_code == 404
    assert server.http.post(link.replace(seat.id, scene.seat("Cy").id)).status_code == 404
    assert server.http.post(link.replace(scene.id, "%00")).status_code == 404
    scene.do("GM", "extend", hours=1)
    drain(courier)
    scene.do("GM", "pause")
    for _ in range(2):
        answer = server.http.post(link, data={"List-Unsubscribe": "One-Click"})
        assert "has stopped" in answer.text and "set-cookie" not in answer.headers
    scene.do("GM", "resume")
    drain(courier)
    assert (mailbox.lines("Bo"), len(mailbox.lines("Cy"))) == ([OPENED, MOVED], 4)
    assert "Mail is off" in page(scene, "Bo")
    post(scene, "Bo", "notices/mail", address="Bo2@example.org")
    assert server.http.post(link).status_code == 404
    chat(scene, courier)
    assert mailbox.lines("Bo2") == [NEW_POST]


def test_a_new_player_starts_afresh_and_the_old_one_gets_nothing(server, scene, courier, mailbox):
    chat(scene, courier)
    link = stop_link(mailbox, "Bo")
    scene.do("GM", "open_round")
    post(scene, "GM", f"seats/{scene.seat('Bo').id}/replace")
    assert "Bo@example.org" not in page(scene, "Bo")
    post(scene, "Bo", "notices/mail", address="Heir@example.org")
    assert "has stopped" in server.http.get(link).text
    server.http.post(link)
    chat(scene, courier)
    assert (mailbox.lines("Bo"), mailbox.lines("Heir")) == ([NEW_POST], [NEW_POST])
    assert "handed over" in page(scene, "GM")


def test_another_server_knows_what_was_mailed_and_seen(server, scene, courier, mailbox):
    chat(scene, courier)
    second = Running(server.store.database.name, server.options)
    try:
        there = Table(second, scene.id)
        other = courier_of(second)
        look(there, "Bo")
        there.do("Ada", "post", text="Elsewhere")
        there.do("GM", "open_round")
        with ThreadPoolExecutor() as pool:
            list(pool.map(drain, [courier, other]))
    finally:
        second.stop()
    assert sorted(mailbox.lines("Bo")) == [OPENED, NEW_POST, NEW_POST]
    assert mailbox.lines("Cy") == [NEW_POST, OPENED]


def test_a_look_while_the_mail_is_on_its_way_counts(scene, courier, mailbox):
    mailbox.go.clear(), mailbox.arrived.clear()
    scene.do("Ada", "post", text="One", to=["Bo"])
    sender = threading.Thread(target=drain, args=[courier])
    sender.start()
    assert mailbox.arrived.wait(20)
    look(scene, "Bo")
    mailbox.go.set()
    sender.join()
    chat(scene, courier, to=["Bo"])
    assert mailbox.lines("Bo") == [NEW_NOTE, NEW_NOTE]


def test_a_backlog_with_a_notice_for_each_post_sends_one_mail(scene, courier, mailbox):
    seat = scene.seat("Bo").id
    scene.do("Ada", "post", text="The first of many")
    with courier.store.lock(scene.id) as tx:
        tx.post([(seat, "There is a new post.")] * 60 + [(seat, OPENED)], courier.clock())
    drain(courier)
    chat(scene, courier)
    assert mailbox.lines("Bo") == [NEW_POST, OPENED]


def test_a_restore_does_not_restart_mail_that_was_stopped(
    server, scene, courier, mailbox, tmp_path
):
    back_up(GAMES.systems, server.store, tmp_path / "copy.db")
    chat(scene, courier)
    server.http.post(stop_link(mailbox, "Bo"))
    post(scene, "Cy", "notices/mail", address="Cy2@example.org")
    restore(GAMES.systems, tmp_path / "copy.db", server.store.database.name, replace=True)
    mailbox.got.clear()
    scene.do("GM", "open_round")
    drain(courier)
    assert [to for to, _ in sorted(mailbox.got)] == [["Ada@example.org"], ["Cy2@example.org"]]


def test_a_commit_reads_all_the_subscriptions_in_one_statement(scene, server, courier, mailbox):
    statements = []

    @sa.event.listens_for(server.store.database.engine, "before_cursor_execute")
    def note(_connection, _cursor, statement, *_):
        if threading.current_thread().name.startswith("turn"):  # the heartbeat reads a note too
            statements.append(statement)

    scene.do("Ada", "post", text="One")
    scene.do("Ada", "post", text="Two")
    assert sum("FROM notes" in each for each in statements) == 2
    with server.store.read(scene.id) as tx:
        each = {seat.id: subscription(tx, seat.id) for seat in tx.seats()}
        assert subscriptions(tx) == {seat: wants for seat, wants in each.items() if wants.on}
    drain(courier)
    assert [mailbox.lines(name) for name in ("Ada", "Bo", "Cy")] == [[], [NEW_POST], [NEW_POST]]
