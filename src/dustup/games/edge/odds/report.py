"""The balance report as markup: a part for its page, and a whole file."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from dustup.games.edge.odds.balance import MARKS, Balance, Standing

MOST_IN_A_MAP = 200  # a browser labours over a table of more than 40,000 cells
MOST_ON_A_PAGE = 50  # victims, so that a page grows only in proportion to the cast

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


def _part(report: Balance, victims: list[Standing], *, titles: bool) -> Markup:
    values = {"victims": victims, "titles": titles, "most": MOST_IN_A_MAP}
    return _render("balance.html", report=report, marks=MARKS, **values)


def _mapped(report: Balance) -> list[Standing]:
    return report.standings if len(report.standings) <= MOST_IN_A_MAP else []


def balance_parts(report: Balance) -> list[Markup]:
    """One for each page. Each has the whole report, and its own columns of the map."""
    mapped = _mapped(report)
    starts = range(0, len(mapped) or 1, MOST_ON_A_PAGE)
    return [_part(report, mapped[at : at + MOST_ON_A_PAGE], titles=False) for at in starts]


def balance_file(report: Balance) -> str:
    """One HTML file that loads nothing."""
    part = _part(report, _mapped(report), titles=True)
    return _render("file.html", title=report.title, css=stylesheet(), part=part)
