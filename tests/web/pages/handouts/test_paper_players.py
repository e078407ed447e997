"""A handout that is in nobody's envelope must be taken to those who play on paper."""

from tests.support.handouts import scenario
from tests.web.pages.handouts.test_pages import page


def test_what_is_written_or_joined_in_play_calls_for_a_visit(site):
    game = site.new(scenario("edge"), wait=True)
    game.do("GM", "add_handout", title="Early", to=["everyone"])
    site.wait(60)
    game.do("GM", "start")

    def to_visit():
        text = page(game, "GM", "timeline")
        return [n for n in ("Ada", "Bo", "Cy", "Dee") if f"visit-{game.seat(n).character}" in text]

    assert to_visit() == []
    game.do("GM", "add_handout", title="Late", to=["Cy"])
    assert to_visit() == ["Cy"]
    game.do("GM", "edit_group", group="Smugglers", members=["Ada", "Bo", "Dee"])
    assert to_visit() == ["Cy", "Dee"]
    game.do("GM", "undo")
    assert to_visit() == ["Cy"]
