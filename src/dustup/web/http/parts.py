"""The parts of a live page that seldom change. A stream draws and sends each only when it does.

In a template, `{% call part("name", a, b) %}...{% endcall %}` must list every value that its body
shows. Parts do not nest. `static/live/stream.js` puts the page together again.
"""

from collections.abc import Callable
from typing import Any

import jinja2
from markupsafe import Markup

from dustup.web.http.visit import SeatVisit


@jinja2.pass_context
def part(context: Any, name: str, *sources: object, caller: Callable[[], Markup]) -> Markup:
    visit: SeatVisit = context["visit"]
    if visit.parts_sent is None:
        return caller()
    # Countdowns, forms and pictures are drawn from these.
    sources += visit.view.clock, visit.view.stage, visit.here, visit.queue.game.pictures
    if visit.parts_sent.get(name) == sources:
        return Markup(f"<!--same {name}-->")
    drawn = Markup(f"<!--part {name}-->{caller()}<!--end-->")
    visit.parts_sent[name] = sources
    return drawn
