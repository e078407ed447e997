"""axe finds nothing, of any impact, on any page in the route tables."""

from urllib.parse import urljoin, urlsplit

import httpx
import pytest
from axe_playwright_python.sync_playwright import Axe
from starlette.routing import compile_path

from dustup.core.roles import Role
from dustup.games.registry import GAMES
from dustup.pictures import read_picture
from dustup.web.pages.routes import ROUTES
from tests.support.browsing import follow
from tests.support.handouts import scenario
from tests.support.picture_files import picture
from tests.support.printouts import ask
from tests.support.web import elements

SEATS = {
    "edge": ("Ada", "GM", "Klinik", "Wall display"),
    "paranoia": ("Ada", "GM"),
}
# These are no pages, or only lead to one.
NO_PAGE = {"news", "picture/{id}", "archive/file", "sheets/export", "printouts/{id}/file"}
NO_PAGE |= {"odds/balance.css", "odds/balance.html", "new/template"}

# Addresses at which a route has another screen.
OTHER_SCREENS = {
    ("edge", "Ada"): ("?tag={bo}",),
    ("edge", "GM"): ("character?name=Ada&edit=1", "act?name=Cy"),
    ("paranoia", "Ada"): ("?thread=notes",),
    ("paranoia", "GM"): ("?thread=notes",),
}

# Only colours differ between looks, so the other rules run once, and like looks are skipped.
CHECK = """async (seen) => {
    const found = [], sheet = document.querySelector("link[href^='/colour/']");
    const folds = document.querySelectorAll(".narrow main details:not(.drawer)");
    for (const fold of folds) fold.open = true;
    for (const own of sheet ? [true, false] : [false]) {
        if (sheet) sheet.media = own ? "all" : "not all";
        document.body.classList.toggle("own-colour", own);
        document.body.classList.toggle("own-look", own);
        const style = getComputedStyle(document.body);
        const look = ["--page", "--accent"].map((name) => style.getPropertyValue(name)).join();
        if (seen.includes(look)) continue;
        const only = seen.length ? { runOnly: ["color-contrast", "link-in-text-block"] } : {};
        const options = { resultTypes: ["violations"], preload: false, ...only };
        const { violations } = await axe.run(options);
        found.push(...violations.map((each) => `${each.id}: ${each.nodes[0].html.slice(0, 150)}`));
        seen.push(look);
    }
    return [found, seen];
}"""


@pytest.fixture(scope="module")
def games(site):
    look, sea = {"colour": "#ffee00", "banner": "sea"}, read_picture("sea.png", picture("navy"))
    edge = site.new(
        scenario("edge") | look | {"cards": [{"name": "Knife", "kind": "weapon", "ov": 1}]},
        pictures=[sea],
    )
    edge.do("Cy", "attack", victim=edge.tag("Dee"))
    paranoia = site.new(scenario("paranoia") | look, pictures=[sea])
    paranoia.do("GM", "open_scene", name="Briefing")
    paranoia.do("Ada", "post", text="Reporting for duty.")
    paranoia.do("Ada", "post", text="A question.", to=[])
    paranoia.do("GM", "open_round")
    paranoia.do("Bo", "declare", text="I kick the door.", skill="Violence")
    for game in edge, paranoia:
        game.do("GM", "announce", text="Something to undo.")
    return {"edge": edge, "paranoia": paranoia}


def addresses(client, base, routes, links=()):
    """For each route that is a page, an address. Those that need a query are found by links."""
    wanted = {route.path for route in routes if route.method == "GET"} - NO_PAGE
    found, links, tried = {}, [*links, *(base + p for p in sorted(wanted) if "{" not in p)], set()
    patterns = {path: compile_path(base + path)[0] for path in sorted(wanted, reverse=True)}
    for link in links:
        matching = [path for path, each in patterns.items() if each.match(urlsplit(link).path)]
        if not matching or matching[-1] in found or link in tried:
            continue
        tried.add(link)
        if (answer := client.get(link, follow_redirects=True)).status_code == 200:
            found[matching[-1]] = link
            hrefs = (each.get("href") for tag, each in elements(answer.text) if tag == "a")
            links += [urljoin(link, href) for href in hrefs if href]
    return found, wanted - found.keys()


def violations(page, urls):
    page.context.add_init_script(Axe().axe_script)
    found = {}
    for url in urls:
        assert page.goto(url).ok or url.endswith("/nowhere"), url
        seen = []
        for scheme in "light", "dark":
            page.emulate_media(color_scheme=scheme)
            faults, seen = page.evaluate(CHECK, seen)
            if faults:
                found.setdefault(url.split("/", 5)[-1], set()).update(faults)
    return "\n".join(f"/{path}: {sorted(faults)}" for path, faults in found.items())


@pytest.mark.parametrize(("system", "name"), [(s, name) for s in SEATS for name in SEATS[s]])
def test_every_page_of_a_game_is_accessible(site, games, person, system, name):
    game, pages = games[system], GAMES.pages[system]
    seat = game.seat(name)
    base, links = f"/s/{seat.id}/", []
    if seat.role is Role.GM:
        links.append(ask(game, "send-ahead", progress="on").headers["location"])
        links += [f"{base}void?fight={each['id']}" for each in game.view(name).get("fights", ())]
    routes = [route for route in (*ROUTES["seat"], *pages.routes) if seat.role in route.roles]
    with httpx.Client(base_url=site.url, cookies={"seat": seat.token}, trust_env=False) as client:
        found, missed = addresses(client, base, routes, links)
    others = (each.format(bo=game.tag("Bo")) for each in OTHER_SCREENS.get((system, name), ()))
    page = person(game.link(name), phone=seat.role is Role.PLAYER)
    links = [*found.values(), *(base + each for each in others)]
    assert violations(page, [site.venue + link for link in links]) == ""
    assert missed <= {"secrets"}  # which opens only after the game


def test_a_fight_is_accessible_on_a_phone(site, games, person):
    page = person(games["edge"].link("Dee"), phone=True)
    assert page.locator("#fight").count()
    assert violations(page, [page.url]) == ""


def test_the_operators_pages_and_the_public_ones_are_accessible(site, games, person):
    token, game = site.store.operator_token(), games["edge"]
    with httpx.Client(base_url=site.url, cookies={"operator": token}, trust_env=False) as client:
        found, missed = addresses(client, "/operator/", ROUTES["operator"])
    page = person("about:blank")
    public = ["/", "/join", "/nowhere", f"/t/{game.tag('Ada')}", f"/join/{game.seat('Ada').token}"]
    assert violations(page, [site.venue + link for link in public]) == ""
    follow(page, f"{site.venue}/join/{token}")
    assert violations(page, [site.venue + link for link in found.values()]) == ""
    assert missed <= {"demo"}  # which needs the demo games
