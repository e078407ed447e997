"""Paranoia's pages, and who may open each."""

from pathlib import Path

from dustup.core.roles import Role
from dustup.games.paranoia.discord import service, setting_up
from dustup.games.paranoia.pages import (
    checklist,
    editor,
    filters,
    gm,
    gm_receipts,
    layout,
    notes,
    odds,
    player,
    player_receipts,
    scene_lists,
    sheet,
    story,
    threads,
)
from dustup.games.paranoia.pages.turns import turn
from dustup.web.http.limits import MAX_UPLOAD
from dustup.web.http.routes import GamePages, SignIn, get, post
from dustup.web.pages.handouts.routes import HANDOUTS
from dustup.web.pages.routes import NOTICES

PLAYER, GM = Role.PLAYER, Role.GM

PAGES = GamePages(
    folder=Path(__file__).parent,
    checklist=checklist.steps,
    lines=layout.lines_of,
    sign_in=SignIn(
        how="Open the link that your GM sent you, or paste it here.",
        label="Your link, or the code from your GM",
        wrong="That opens nothing. Paste the whole link that your GM sent you, or ask for it.",
        again="Mail and chat apps often open links in a browser of their own, which does not know "
        "you. Choose “Open in browser” in that app's menu, or paste your link here once.",
    ),
    routes=[
        get("scenes", gm.scenes, GM, live=True, nav=(10, "Scenes")),
        get("cast", gm.cast_list, GM, live=True, nav=(15, "Cast")),
        get("character", gm.character, GM, live=True),
        get("armoury", gm.armoury, GM, live=True, nav=(20, "Armoury")),
        get("ledger", gm.ledger, GM, live=True, nav=(25, "Treason")),
        get("odds", odds.shot_page, GM, nav=(80, "Odds")),
        get("sheet", sheet.sheet, PLAYER, live=True, nav=(10, "Me")),
        post("portrait", sheet.portrait, PLAYER, max_body=MAX_UPLOAD),
        get("new", player.feed, PLAYER),
        get("round", player.my_round, PLAYER, live=True),
        get("how-to-play", player.how_to_play, PLAYER, nav=(85, "How to play")),
        post("away", sheet.away, PLAYER, GM),
        get("", story.story, PLAYER, GM, live=True, nav=(0, "Story")),
        get("earlier", scene_lists.earlier, PLAYER, GM),
        post("caught-up", scene_lists.caught_up, PLAYER, GM),
        get("post", story.post, PLAYER, GM),
        post("compose", editor.send, PLAYER, GM, max_body=MAX_UPLOAD),
        post("preview", editor.preview, PLAYER, GM, max_body=MAX_UPLOAD),
        post("attach", editor.attach, PLAYER, GM, max_body=MAX_UPLOAD),
        get("search", story.search, PLAYER, GM, nav=(30, "Search")),
        *NOTICES,
        *setting_up.ROUTES,
        *HANDOUTS,
    ],
    filters=filters.FILTERS | layout.FILTERS | {"pressing": notes.pressing},
    services=[service.keep_bridging],
    turn=turn,
    player_tabs="paranoia/frame/tabs.html",
    tab_counts=player.tab_counts,
    player_help="paranoia/frame/help.html",
    receipts=player_receipts.RECEIPTS | gm_receipts.RECEIPTS,
    sheets=sheet.documents,
    styles=["prose.css", "story.css", "paranoia.css"],
    archive_styles=["paranoia.css"],
    secrets_opened="They can also read everything that any character was told, "
    "private notes to and from you included.",
    chapters=threads.chapters,
)
