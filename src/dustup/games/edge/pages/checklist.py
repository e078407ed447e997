"""Edge's steps towards the night."""

from dustup.web.http.addresses import is_loopback
from dustup.web.http.routes import ChecklistItem, Preparation


def steps(game: Preparation) -> list[ChecklistItem]:
    printed = game.notes.get("printed_for")
    hint = (
        f"The last kit was printed for {printed}." if printed else "Its QR codes hold the address."
    )
    matches = printed == game.url and not is_loopback(game.url)
    deal = "Then deal them in the Cards column of the cast."
    return [
        ChecklistItem("Write the cards", bool(game.scenario.cards), "table?of=cards", deal),
        ChecklistItem("Print the kit for this address", matches, "print", hint, late=True),
    ]
