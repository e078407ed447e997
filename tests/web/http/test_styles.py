"""Style sheets are served without their comments and spare spaces."""

from dustup.games.registry import GAMES
from dustup.web.http.static_files import StaticFiles

# A browser writes rules out in one way, except in conditions and around variables.
RULES = """(text) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(text);
    return [...sheet.cssRules].map((rule) => rule.cssText.replace(/([,:]) /g, "$1"));
}"""


def test_a_browser_reads_the_same_rules_as_from_the_source(server, person):
    page, paths = person("about:blank"), StaticFiles(GAMES.pages.values()).paths
    sheets = {name: path.read_text("utf-8") for name, path in paths.items() if name.endswith("css")}
    assert "base.css" in sheets
    for name, source in sheets.items():
        served = server.http.get(f"/static/{name}").text
        assert len(served) < len(source)
        assert page.evaluate(RULES, served) == page.evaluate(RULES, source) != [], name
