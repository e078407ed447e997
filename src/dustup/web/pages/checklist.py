"""From a blank game to its start. Each step is ticked by what has really happened."""

from dustup.web.http.addresses import is_loopback
from dustup.web.http.routes import PREFIX, ChecklistItem, Page, Preparation
from dustup.web.http.visit import SeatVisit

_SETTINGS = f"{PREFIX['operator']}settings"


def checklist(visit: SeatVisit) -> Page:
    site, url, store = visit.site, visit.site.url(visit.request), visit.host.store
    scenario = visit.system.export(visit.state)
    notes = store.notes(visit.seat.game)
    own = visit.pages.checklist(Preparation(visit.view, scenario, notes, url))
    written = any(getattr(scenario, table, ()) for table in ("groups", "handouts"))
    copying = bool(site.options.backups and not site.options.backups.trouble)
    connect = "Let phones in first." if is_loopback(url) else f"Open {url} on any phone."
    phones = [
        ChecklistItem("Let phones in", not is_loopback(url), f"{_SETTINGS}#phones"),
        ChecklistItem("Connect a phone", site.reached_at == url, "seats", connect),
    ]
    styled = bool(visit.view.banner or visit.view.colour)
    steps = [
        *(step for step in own if not step.late),  # the cast can name only what is written
        ChecklistItem("Write the cast", bool(scenario.characters), "table?of=characters"),
        ChecklistItem("Write groups and handouts", written, "handouts", optional=True),
        ChecklistItem("Choose a banner and a colour", styled, "look", optional=True),
        *(() if visit.system.by_post else phones),
        *(step for step in own if step.late),
        ChecklistItem("Keep automatic copies", copying, f"{_SETTINGS}#copies"),
    ]
    return Page("checklist.html", {"steps": steps})
