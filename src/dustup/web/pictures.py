"""Where a page or an archive gets each picture from. `pages/pictures.py` guards the addresses."""

from base64 import b64encode
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from urllib.parse import urlencode

from markupsafe import Markup

from dustup.core.history import Told
from dustup.core.pictures import picture_id
from dustup.pictures import on_a_ground
from dustup.prose.tree import FindPicture, InDocument
from dustup.store import pictures
from dustup.store.pictures import Listed
from dustup.store.transaction import Transaction

_FULL_COPIES, _COPIES = 3, 20  # of one picture in a preview: any more are small, and then blank
_BLANK = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7"


@lru_cache(maxsize=4096)  # a page can show one picture thousands of times
def _address(base: str, id_: str, **query: str) -> str:
    return f"{base}picture/{id_}?{urlencode({k: v for k, v in query.items() if v})}"


class Pictures:
    """Each `in_` method gives what `prose` needs to show the pictures in one kind of text."""

    def __init__(self, key: str, listed: Mapping[str, Listed], base: str = "") -> None:
        self.key, self.listed, self._base = key, listed, base

    def in_entry(self, told: Told) -> FindPicture:
        """What is taken back loses its pictures, even if its words are kept."""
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

    def _named(self, **query: str) -> FindPicture:
        return InDocument(lambda name: self.source(picture_id(self.key, name), **query))


class _Stored(Pictures):
    def __init__(self, tx: Transaction) -> None:
        super().__init__(tx.record.key, pictures.catalogue(tx))
        self._tx = tx

    def _data(self, id_: str, *, small: bool) -> str | None:
        if id_ not in self.listed or not (found := pictures.fetch(self._tx, id_)):
            return None
        body = on_a_ground(found.thumbnail if small else found.body)
        return f"data:{found.media_type};base64,{b64encode(body).decode()}"


class Previewed(_Stored):
    """For a post that is not sent yet. A page allows no style of its own, as `Embedded` needs."""

    def __init__(self, tx: Transaction) -> None:
        super().__init__(tx)
        self._copies: Counter[str] = Counter()

    def source(self, id_: str, **query: str) -> str | None:
        self._copies[id_] += 1
        if self._copies[id_] > _COPIES and id_ in self.listed:
            return _BLANK
        return self._data(id_, small=self._copies[id_] > _FULL_COPIES)


class Embedded(_Stored):
    """For a file that needs nothing else. `style` must follow the last picture in it.

    A picture can be shown a thousand times, so its bytes are in the style, once.
    """

    def __init__(self, tx: Transaction) -> None:
        super().__init__(tx)
        self._shown: dict[str, None] = {}
        self._portraits: dict[str, None] = {}

    def source(self, id_: str, **query: str) -> str | None:
        if id_ not in self.listed:
            return None
        self._shown[id_] = None
        return f"{_BLANK}#{id_}"

    def portrait(self, id_: str, large: bool = False, tag: str = "") -> Markup:
        if id_ not in self.listed:
            return Markup()
        self._portraits[id_] = None
        return Markup('<span class="portrait{} of-{}"></span>').format(" large" * large, id_)

    def style(self) -> Markup:
        rules = (
            (Markup('img[src$="#{}"]{{content:url({})}}'), self._shown, False),
            (Markup(".of-{}{{background-image:url({})}}"), self._portraits, True),
        )
        return Markup("").join(
            rule.format(id_, self._data(id_, small=small))
            for rule, ids, small in rules
            for id_ in ids
        )
