"""Both games, tried from the demo's front page, with the server killed in the middle."""

import sys

from playwright.sync_api import expect

from tests.cli.demos import demo
from tests.support.browsing import assert_accessible
from tests.support.serving import VENUE

DUSTUP = [sys.executable, "-m", "dustup"]


def seats(page):
    return [
        page.locator("iframe").nth(n).content_frame for n in range(page.locator("iframe").count())
    ]


def press(seat, name):
    seat.get_by_role("button", name=name).first.click()


def open_round(seat):
    seat.locator("#tab-bar a[href$='/round']").click()


def declare(seat, text, roll):
    seat.get_by_label("What the others see").first.fill(text)
    seat.get_by_label("Roll").first.select_option(label=roll)
    press(seat, "Declare")


def test_both_games_go_on_after_a_kill(person, tmp_path):
    with demo(DUSTUP, tmp_path / "demo.db") as (port, _):
        edge = person(f"http://{VENUE}:{port}")
        assert_accessible(edge)
        beater, victim, klinik, _ = seats(edge)
        beater.get_by_label("type any code").fill(edge.locator(".steps .code").inner_text())
        press(beater, "Look")
        press(beater, "Attack")
        press(victim, "Pass")
        expect(beater.get_by_role("button", name="Pass")).to_be_visible()

        paranoia = person(f"http://{VENUE}:{port}")
        paranoia.get_by_role("link", name="Paranoia").click()
        expect(paranoia.locator("iframe")).to_have_count(3)
        brisk, snitch, gm = seats(paranoia)
        open_round(brisk)
        open_round(snitch)
        declare(snitch, "It was Brisk!", "Attack Brisk-R-TEA with Laser Pistol")
        expect(brisk.locator("#company")).to_contain_text("attacks Brisk-R-TEA")

    expect(victim.locator("#offline")).to_be_visible()
    press(beater, "Pass")  # kept by the page until the server is back

    with demo(DUSTUP, tmp_path / "demo.db", port):
        expect(victim.locator("main")).to_contain_text("Go to the Klinik")
        press(klinik, "Finalize")
        expect(klinik.locator(".clock").first).to_contain_text("14:")

        declare(brisk, "Insubordination!", "Attack Snitch-R-UPP with Laser Pistol")
        expect(gm.get_by_role("button", name="Roll the dice")).to_be_visible()
        gm.get_by_text("Real dice, modifiers and order").click()
        gm.get_by_label("Brisk-R-TEA's die").fill("1")
        gm.get_by_label("Brisk-R-TEA's modifier").fill("9")
        gm.get_by_label("Snitch-R-UPP's die").fill("20")
        press(gm, "Roll the dice")
        press(gm, "Publish")
        expect(snitch.locator("#state")).to_contain_text("Killed")
        press(gm, "Send in Snitch-R-UPP's next clone")
        expect(snitch.locator("#state")).to_contain_text("clone 2")
