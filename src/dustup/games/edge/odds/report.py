"""The balance report as markup: a part for its page, and a whole file."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from dustup.games.edge.odds.balance import MARKS, Balance

MOST_IN_A_MAP = 200  # a browser labours over a table of more than 40,000 cells

_templates = Environment(
    loader=PackageLoader("dustup.games.edge.odds"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def _render(name: str, **values: object) -> Markup:
    return Markup(_templates.get_template(name).render(values))


def stylesheet() -> Markup:
    return _render("balance.css")


def balance_part(report: Balance) -> Markup:
    return _render("balance.html", report=report, marks=MARKS, most=MOST_IN_A_MAP)


def balance_file(report: Balance, part: Markup | None = None) -> str:
    """One HTML file that loads nothing. Pass its `part` if that is drawn already."""
    part = part or balance_part(report)
    return _render("file.html", title=report.title, css=stylesheet(), part=part)
