"""Every route against every kind of visitor. A new route fails here until it is in the table."""

import re

import httpx
import pytest

from dustup.web.http.visit import csrf_token
from tests.support.web import EDGE, PARANOIA, post

ALL = "nobody player stranger revoked klinik wall gm operator"
SEATS = "player klinik wall gm"


def each(paths, edge, paranoia=None):
    return dict.fromkeys(paths.split(", "), (edge, edge if paranoia is None else paranoia))


def under(prefix, table):
    return {key.replace(" /", f" {prefix}/"): who for key, who in table.items()}


# Method and path, to who gets in: (in an Edge game, in a Paranoia game).
TABLE = {
    **each("GET /, GET /join, POST /join, GET /join/{token}, GET /t/{tag}, GET /c/{card}", ALL),
    **each("POST /join/{token}", ALL),
    **each("GET /healthz, GET /api/openapi.json, GET /static/{path}, GET /colour/{id}", ALL),
    **each("GET /operator, GET /s/{id}, GET /r/{sign}", ALL),
    **each("GET /stop/{game}/{id}/{key}, POST /stop/{game}/{id}/{key}", ALL),
    **each("GET /reach/{question}", ALL),
    **each("GET /demo", ""),
    **under(
        "/api/games/{game}",
        each("GET /view, GET /stream, GET /history, GET /handouts, POST /commands", SEATS),
    ),
    **under(
        "/operator",
        each("GET /, POST /again, GET /backup, POST /backup, POST /link", "operator")
        | each("POST /rename, POST /delete, POST /new/blank, GET /demo, POST /demo", "operator")
        | each("GET /restore, POST /restore, POST /restore/games, POST /stop", "operator")
        | each("GET /settings, POST /settings/phones, POST /settings/port", "operator")
        | each("POST /settings/mail, GET /settings/copies, POST /settings/copies", "operator")
        | each("POST /new/ready, POST /settings/public", "operator")
        | each("GET /new, POST /new, POST /new/start, GET /new/template", "operator"),
    ),
    **under(
        "/s/{seat}",
        each("GET /, POST /do, POST /cancel, POST /sign-out, GET /picture/{id}", SEATS)
        | each("GET /news, POST /seen", "player gm")
        | each("GET /library, GET /library/{id}, GET /secrets", "player gm")
        | each("GET /handouts, GET /handouts/edit, POST /handouts/edit, GET /seats/links", "gm")
        | each("GET /timeline, POST /timeline/paper, POST /timeline/delivered", "gm")
        | each("GET /groups, GET /fields", "gm")
        | each("GET /archive, GET /archive/file", "player gm")
        | each("GET /log, GET /undo, GET /practice, GET /cast, GET /character, GET /odds", "gm")
        | each("GET /seats, POST /seats, GET /seats/{id}, POST /seats/{id}/share", "gm")
        | each("POST /seats/{id}/remove, POST /seats/{id}/replace", "gm")
        | each("GET /pictures, POST /pictures, POST /pictures/remove", "gm")
        | each("GET /checklist, GET /table, POST /table, GET /look, POST /look", "gm")
        | each("GET /send-ahead, POST /send-ahead, GET /printouts/{id}", "gm")
        | each("GET /printouts/{id}/file", "gm")
        | each("GET /sheets, POST /sheets, POST /sheets/apply, GET /sheets/export", "gm")
        | each("GET /check-in", "gm", "")
        | each("GET /act, GET /card, GET /cards, GET /paper, GET /print, POST /print", "gm", "")
        | each("GET /messages, GET /void, GET /odds/balance.css, GET /odds/balance.html", "gm", "")
        | each("GET /history", "player klinik", "")
        | each("GET /me, GET /hand, GET /write", "player", "")
        | each("GET /armoury, GET /ledger, GET /scenes, POST /notices/discord", "", "gm")
        | each("GET /post, GET /search, GET /notices, POST /notices/mail", "", "player gm")
        | each("GET /earlier, POST /caught-up", "", "player gm")
        | each("GET /discord, POST /discord/token, POST /discord/server", "", "gm")
        | each("POST /discord/players, POST /discord/again", "", "gm")
        | each("POST /discord/carry-on, POST /discord/leave", "", "gm")
        | each("GET /sheet, GET /new, GET /round, POST /portrait", "", "player")
        | each("GET /how-to-play", "player")
        | each("POST /compose, POST /preview, POST /attach", "", "player gm")
        | each("POST /away", "", "player gm"),
    ),
    **under(
        "/s/{seat}/as/{other}",
        each("GET /, GET /news, GET /archive, GET /archive/file", "gm")
        | each("GET /picture/{id}, GET /how-to-play", "gm")
        | each("GET /new, GET /round", "", "gm")
        | each("GET /library, GET /library/{id}, GET /secrets", "gm")
        | each("GET /history, GET /me, GET /hand, GET /write", "gm", "")
        | each("GET /post, GET /search, GET /notices, GET /sheet, GET /earlier", "", "gm"),
    ),
}


@pytest.fixture(scope="module", params=[EDGE, PARANOIA], ids=["edge", "paranoia"])
def table(site, request):
    game, elsewhere = site.new(request.param), site.new(request.param)
    game.do("GM", "announce", text="Something to undo.")
    seats = {"revoked": game.seat("Bo"), "player": game.seat("Ada"), "gm": game.seat("GM")}
    assert game.view("Bo")  # so that the server has this token cached
    assert post(game, "GM", f"seats/{seats['revoked'].id}/replace").status_code == 303
    if request.param is EDGE:
        seats |= {"klinik": game.seat("Klinik"), "wall": game.seat("Wall display")}
    tokens = {name: seat.token for name, seat in seats.items()}
    tokens |= {"stranger": elsewhere.seat("Ada").token, "operator": site.store.operator_token()}
    seats["heir"] = game.seat("Bo")
    return game, seats, tokens | {"nobody": ""}, request.param is PARANOIA


def test_the_table_has_every_route(site):
    routes = {
        f"{method} {route.path_format}"
        for route in site.server.app.routes
        for method in getattr(route, "methods", None) or ["GET"]
        if method != "HEAD"
    }
    assert routes == set(TABLE)


def request_as(site, table, route, token, seat, **changes):
    game, seats, _, _ = table
    method, path = route.split()
    fills = {"game": game.id, "seat": seat.id, "other": seats["player"].id, "id": "none"}
    fills["question"] = "X"
    path = path.format(
        **fills, token=seats["heir"].token, key="X", tag="X", sign="X", card="1", path="base.css"
    )
    headers = {
        "Cookie": f"seat={token}; operator={token}",
        "Authorization": f"Bearer {token}".strip(),
    }
    form = {"_csrf": csrf_token(token), "code": seats["heir"].code} | changes
    data = form if method == "POST" else None
    site.http.cookies = httpx.Cookies()
    with site.http.stream(method, path, headers=headers, data=data) as answer:
        return answer.status_code, b"" if path.endswith("stream") else answer.read()


@pytest.mark.parametrize("route", TABLE)
def test_only_those_in_the_table_get_in(site, table, route):
    _, seats, tokens, paranoia = table
    for visitor, token in tokens.items():
        own = seats.get(visitor, seats["gm"])
        status, body = request_as(site, table, route, token, own)
        if visitor in TABLE[route][paranoia].split():
            assert status < 500 and status not in (401, 403), (visitor, status, body[-600:])
        else:
            assert status in ((404,) if route == "GET /demo" else (401, 403)), (visitor, status)
            assert not re.search(rb"Ada|Small|Crowbar", body), visitor
        if "{seat}" in route and visitor in ("player", "klinik", "wall"):
            assert request_as(site, table, route, token, seats["gm"])[0] == 401


@pytest.mark.parametrize("route", [each for each in TABLE if re.match("POST /(s|operator)/", each)])
def test_no_form_works_without_its_own_token(site, table, route):
    _, seats, tokens, paranoia = table
    for visitor in set(TABLE[route][paranoia].split()) & tokens.keys():
        for forged in "", "é", csrf_token(tokens["stranger"]):
            seat = seats.get(visitor, seats["gm"])
            assert request_as(site, table, route, tokens[visitor], seat, _csrf=forged)[0] == 403
