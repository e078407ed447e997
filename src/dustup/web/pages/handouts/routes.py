"""A game whose system extends `BaseSystem` adds these to its own routes."""

from dustup.core.roles import Role
from dustup.web.http.limits import MAX_GM_BODY
from dustup.web.http.routes import get, post
from dustup.web.pages import printouts
from dustup.web.pages.handouts import editor, fields, library, timeline

PLAYER, GM = Role.PLAYER, Role.GM

HANDOUTS = [
    get("library", library.library, PLAYER, live=True, nav=(20, "Library")),
    get("library", editor.scanned, GM),
    get("library/{id}", library.handout, PLAYER, GM),
    get("secrets", library.secrets, PLAYER, GM),
    get("timeline", timeline.timeline, GM, live=True, nav=(35, "Timeline")),
    post("timeline/paper", timeline.set_paper, GM),
    post("timeline/delivered", timeline.delivered, GM),
    get("handouts", editor.handouts, GM, live=True, nav=(53, "Handouts")),
    get("handouts/edit", editor.editor, GM),
    post("handouts/edit", editor.editor, GM, max_body=MAX_GM_BODY),
    get("groups", fields.groups, GM, live=True, nav=(54, "Groups")),
    get("fields", fields.fields, GM, live=True, nav=(55, "Your own columns")),
    get("send-ahead", printouts.ahead_page, GM, nav=(62, "Send ahead")),
    post("send-ahead", printouts.make_ahead, GM),
    get("printouts/{id}", printouts.watch, GM),
    get("printouts/{id}/file", printouts.file, GM),
]
