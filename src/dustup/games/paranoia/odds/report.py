"""The Perversity chart as markup."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from dustup.games.paranoia.odds import chart
from dustup.games.paranoia.odds.chances import OUTCOMES, Shot

_templates = Environment(
    loader=PackageLoader("dustup.games.paranoia.odds"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def shot_chart(shot: Shot, *, alone: bool = False) -> Markup:
    """SVG that takes its ink from the page around it, unless it stands `alone`."""
    bars = chart.bars(shot)
    svg = _templates.get_template("chart.svg")
    return Markup(svg.render(shot=shot, bars=bars, chart=chart, outcomes=OUTCOMES, alone=alone))
