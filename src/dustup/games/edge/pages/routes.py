"""Edge's pages, and who may open each."""

from pathlib import Path

from dustup.core.roles import Role
from dustup.games.edge.pages import (
    cast,
    checklist,
    fights,
    klinik,
    odds,
    outcomes,
    player,
    player_receipts,
    print_kit,
    search,
)
from dustup.games.edge.pages.how_to_play import how_to_play
from dustup.games.edge.pages.staff_receipts import STAFF_RECEIPTS
from dustup.games.edge.rules.model.staff import KLINIK
from dustup.games.edge.rules.views.scans import scan_tag
from dustup.web.http.routes import GamePages, SignIn, get, post
from dustup.web.pages.handouts.routes import HANDOUTS
from dustup.web.pages.routes import seat_basics

PLAYER, GM, WALL = Role.PLAYER, Role.GM, Role.WALL

PAGES = GamePages(
    folder=Path(__file__).parent,
    checklist=checklist.steps,
    filters={"upshot": outcomes.upshot},
    lines=outcomes.lines_of,
    form_sections={"cards": cast.CARD_SECTIONS},
    sign_in=SignIn(
        how="Scan the QR code on your slip, open the link from your GM, or type your code.",
        label="The code on your slip",
        wrong="That code opens nothing. Use the 10 characters on your slip, not your tag's.",
        again="Some scanners, such as the one in an iPhone's Control Centre, open a browser of "
        "their own that forgets you. Scan your slip and the tags with the Camera app instead, "
        "or go back to your page and type the tag's code there.",
    ),
    routes=[
        get("cast", cast.cast_list, GM, live=True, nav=(20, "Cast")),
        get("character", cast.character, GM, live=True),
        get("check-in", cast.check_in, GM, live=True, nav=(56, "Check-in")),
        get("cards", cast.cards, GM, live=True, nav=(25, "Cards")),
        get("card", cast.card, GM, live=True),
        get("", fights.tonight, GM, live=True, nav=(0, "Tonight")),
        get("act", fights.act, GM, live=True, nav=(10, "Act for…")),
        get("messages", fights.messages, GM, live=True, nav=(12, "Messages")),
        get("void", fights.void, GM),
        get("paper", fights.paper, GM, live=True),
        get("", klinik.desk, KLINIK, live=True),
        get("", klinik.wall, WALL, live=True),
        get("odds", odds.balance_page, GM, nav=(80, "Balance"), own_turn=True),
        get("odds/balance.html", odds.balance_download, GM, own_turn=True),
        get("odds/balance.css", odds.balance_style, GM),
        get("", player.home, PLAYER, live=True),
        get("me", player.me, PLAYER, live=True),
        get("hand", player.hand, PLAYER, live=True),
        get("write", player.write, PLAYER, live=True),
        get("history", player.history, PLAYER, KLINIK),
        get("print", print_kit.print_page, GM, nav=(60, "Print")),
        post("print", print_kit.make_kit, GM),
        get("how-to-play", how_to_play, PLAYER, nav=(85, "How to play")),
        *HANDOUTS,
        *seat_basics(KLINIK, WALL),
    ],
    turn=player.turn,
    player_receipt=player_receipts.receipt,
    player_tabs="edge/phone/tabs.html",
    tab_counts=player.tab_counts,
    player_help="edge/phone/help.html",
    sheets=search.documents,
    scanned=scan_tag,
    styles=["edge.css"],
    commands_with_codes={"attack", "give", "play", "take", "pay"},
    receipts=STAFF_RECEIPTS,
    has_paper_players=True,
    counter_flags={"loot": "The counter is looted like equipment"},
    offers_practice=True,
    secrets_opened="Private messages, and what happened to each character, stay private.",
)
