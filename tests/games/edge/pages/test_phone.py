"""A player's page, under a thumb and on bad wifi."""

from playwright.sync_api import expect

from tests.games.edge.pages.island import ISLAND, number, scan, sees, sheet, tap, unfold


def test_with_scripts_off_a_plain_fight_is_two_taps_and_one(server, person):
    game = server.new(ISLAND | {"house_rules": {"self_service_klinik": True}})
    ada, bo = (person(game.link(n), phone=True, java_script_enabled=False) for n in ("Ada", "Bo"))
    scan(ada, game, "Bo")
    tap(ada, "Attack")
    sees(ada, "Waiting for Bo")
    bo.get_by_role("link", name="Refresh").click()
    tap(bo, "Pass")
    sees(bo, "Waiting for Ada")
    ada.get_by_role("link", name="See what has happened").click()
    tap(ada, "Pass")
    unfold(ada, "Show the sum")
    sees(ada, "OV 3 against DV 2: Bo is popped")
    tap(ada, "Finalize the fight")
    sees(ada, "free to roam")
    bo.reload()
    sees(bo, "You are out")


def test_secrets_and_cards_are_behind_a_tap(server, person):
    game = server.new(ISLAND)
    game.do("Ada", "attack", victim=game.tag("Bo"))
    bo = person(game.link("Bo"), phone=True)
    showing = bo.locator("body").inner_text()
    assert game.tag("Bo") in showing
    assert not [word for word in ("SECRET", "TRAIT", "Vest", "DV") if word in showing]
    unfold(bo, "My values and cards").get_by_role("link", name="My sheet").click()
    sees(bo, "SECRET-Bo")


def test_a_double_tap_and_a_retry_each_act_once(server, person):
    game = server.new(ISLAND)
    for _ in range(3):
        game.do("GM", "deal", card="Crowbar", to="Ada", reason="spares")
    ada = person(game.link("Ada"), phone=True, settling=True)

    scan(ada, game, "Cy")
    with ada.expect_navigation():
        unfold(ada, "Give a card").get_by_role("button", name="Give Crowbar").dblclick()
    sees(ada, "free to roam")
    assert sheet(game, "Cy")["cards"] == ["Crowbar"]

    sent = []

    def lose_the_first_answer(route):
        sent.append(route.request.post_data)
        if len(sent) > 1:
            route.continue_()
            return
        headers = {"content-type": "application/x-www-form-urlencoded"}
        assert game.client("Ada").post("do", content=sent[0], headers=headers).status_code == 303
        route.abort()

    scan(ada, game, "Cy")
    ada.route("**/do", lose_the_first_answer)
    with ada.expect_navigation():
        unfold(ada, "Give a card").get_by_role("button", name="Give Crowbar").click()
    assert len(sent) == 2
    assert sheet(game, "Cy")["cards"] == ["Crowbar", "Crowbar"]


def test_typing_and_open_folds_survive_an_update(server, person):
    game = server.new(ISLAND)
    ada = person(game.link("Ada"), phone=True)
    box = ada.get_by_label("type any code")
    box.press_sequentially("AB")
    game.do("GM", "announce", text="The bar is open")
    game.do("Bo", "give", card="Vest", to=game.tag("Ada"))
    sees(ada, "Bo gives you Vest")
    ada.keyboard.type("CD")
    expect(box).to_have_value("ABCD")
    ada.get_by_role("link", name="Me", exact=True).click()
    unfold(ada, "My values")
    game.do("GM", "edit", character="Ada", field="ov", value=9, reason="Training")
    sees(ada, "OV 9", "#mine")


def test_cards_are_taken_and_played_by_scanning(server, person):
    game = server.new(ISLAND)
    ada, bo = person(game.link("Ada"), phone=True), person(game.link("Bo"), phone=True)
    ada.goto(f"{server.venue}/c/{number(game, 'Bo', 'Vest')}")
    sees(ada, "Vest", "#scanned")
    assert sheet(game, "Bo")["cards"] == ["Vest"]  # looking changes nothing
    with ada.expect_navigation():
        tap(ada, "Yes, take it")
    sees(bo, "Vest", "#news")
    assert "Vest" in sheet(game, "Ada")["cards"]

    scan(ada, game, "Bo")
    with ada.expect_navigation():  # closing a page in mid-navigation can hang the browser
        unfold(ada, "Play a card").get_by_role("button", name="Play Oyster").click()
    sees(bo, "It tasted of Tuesday.")


def test_a_fight_puts_an_end_to_a_scan(server, person):
    game = server.new(ISLAND | {"house_rules": {"tie": "nobody"}})
    ada = person(game.link("Ada"), phone=True)
    scan(ada, game, "Bo")
    game.do("GM", "edit", character="Cy", field="ov", value=3, reason="For a tie")
    game.do("Cy", "attack", victim=game.tag("Ada"))
    tap(ada, "Pass")
    sees(ada, "Waiting for Cy")
    game.do("Cy", "pass")
    sees(ada, "OV 3 against DV 3: nobody is popped")
    sees(ada, "free to roam")


def test_a_refusal_is_shown_on_the_page(server, person):
    game = server.new(ISLAND)
    game.do("Cy", "attack", victim=game.tag("Bo"))
    ada = person(game.link("Ada"), phone=True)
    scan(ada, game, "Bo")
    tap(ada, "Attack")
    expect(ada.get_by_role("alert")).to_have_text(
        "That character is not available just now: try later, or ask a GM."
    )
    expect(ada.get_by_role("alert")).to_be_in_viewport()
