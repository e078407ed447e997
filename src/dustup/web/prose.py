"""What people type, as HTML that can neither run, load anything, nor pass for a result."""

from functools import lru_cache

import nh3
from markdown_it import MarkdownIt
from markupsafe import Markup

QUOTED = 300  # characters
_SCHEMES = ("http", "https", "mailto")


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(tuple(f"{scheme}:" for scheme in _SCHEMES))


# Fixed-width type, headings and rules across the page are kept for what the game itself says.
_markdown = _Markdown("zero", {"breaks": True}).enable(
    ["emphasis", "strikethrough", "blockquote", "list", "link", "autolink", "newline", "escape"]
)
_TAGS = {"p", "br", "em", "strong", "s", "blockquote", "ul", "ol", "li", "a"}


@lru_cache(maxsize=1024)
def prose(text: str) -> Markup:
    html = nh3.clean(
        _markdown.render(text),
        tags=_TAGS,
        attributes={"a": {"href"}, "ol": {"start"}},
        url_schemes=set(_SCHEMES),
        link_rel="noopener noreferrer nofollow",
    )
    return Markup(html)


def quotation(author: str, text: str) -> str:
    """The start of someone's own words, as Markdown to reply under."""
    own = " ".join(line for line in text.splitlines() if not line.lstrip().startswith(">"))
    words = " ".join(own.split())
    return f"> **{author}:** {words[:QUOTED]}{'…' if len(words) > QUOTED else ''}\n\n"
