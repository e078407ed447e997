"""Where a page or an archive gets each picture from. `pages/pictures.py` guards the addresses."""

from base64 import b64encode
from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache
from urllib.parse import urlencode

from markupsafe import Markup

from dustup.core.history import Told
from dustup.core.pictures import picture_id
from dustup.prose.tree import FindPicture
from dustup.store import pictures
from dustup.store.pictures import Listed
from dustup.store.transaction import Transaction

_FULL_COPIES = 3  # of one picture in an archive; any more are small


@lru_cache(maxsize=4096)  # a page can show one picture thousands of times
def _address(base: str, id_: str, **query: str) -> str:
    return f"{base}picture/{id_}?{urlencode({k: v for k, v in query.items() if v})}"


class Pictures:
    """Each `in_` method gives what `prose` needs to show the pictures in one kind of text."""

    def __init__(self, key: str, listed: Mapping[str, Listed], base: str = "") -> None:
        self.key, self.listed, self._base = key, listed, base

    def in_entry(self, told: Told) -> FindPicture:
        """What is taken back keeps its words, crossed out, but loses its pictures."""
        ids = {} if told.undone else told.data.get("pictures", {})
        return lambda name: self.source(ids.get(name, ""), entry=told.id)

    def in_handout(self, handout: str) -> FindPicture:
        return self._named(handout=handout)

    def in_sheet(self, tag: str = "") -> FindPicture:
        """For a sheet in the seat's view, or the one that a scan of this tag shows."""
        return self._named(tag=tag)

    def portrait(self, id_: str, large: bool = False, tag: str = "") -> Markup:
        """It stands beside the character's name, so it needs no description."""
        source = self.source(id_, tag=tag, size="small")
        html = Markup('<img class="portrait{}" src="{}" alt="" loading="lazy">')
        return html.format(" large" if large else "", source) if source else Markup()

    def source(self, id_: str, **query: str) -> str | None:
        if id_ not in self.listed:
            return None
        # The digest makes a page that is open fetch a picture that has been replaced.
        return _address(self._base, id_, **query, v=self.listed[id_].digest[:8])

    def _named(self, **query: str) -> Callable[[str], str | None]:
        return lambda name: self.source(picture_id(self.key, name), **query)


class Embedded(Pictures):
    """For a file that needs nothing else. `style` must follow the last portrait in it."""

    def __init__(self, tx: Transaction) -> None:
        super().__init__(tx.record.key, pictures.catalogue(tx))
        self._tx = tx
        self._copies: Counter[str] = Counter()
        self._portraits: dict[str, None] = {}

    def source(self, id_: str, **query: str) -> str | None:
        self._copies[id_] += 1
        return self._data(id_, small=self._copies[id_] > _FULL_COPIES)

    def portrait(self, id_: str, large: bool = False, tag: str = "") -> Markup:
        """One can stand beside a thousand posts, so its bytes are in the style, once."""
        if id_ not in self.listed:
            return Markup()
        self._portraits[id_] = None
        return Markup('<span class="portrait{} of-{}"></span>').format(" large" * large, id_)

    def style(self) -> Markup:
        return Markup("").join(
            Markup(".of-{}{{background-image:url({})}}").format(id_, self._data(id_, small=True))
            for id_ in self._portraits
        )

    def _data(self, id_: str, *, small: bool) -> str | None:
        if id_ not in self.listed or not (found := pictures.fetch(self._tx, id_)):
            return None
        body = found.thumbnail if small else found.body
        return f"data:{found.media_type};base64,{b64encode(body).decode()}"
