"""Pictures that come inside a document. They are taken out, and kept like any other."""

import binascii
import re
from base64 import b64decode

from dustup.pictures import digest

_DATA = re.compile(r"(?<=[(< ])data:image/(png|jpeg|gif|webp|bmp);base64,([A-Za-z0-9+/]++=*+)")


class Embedded(dict[str, bytes]):
    def name(self, kind: str, raw: bytes) -> str:
        """It tells players nothing, and is the same when the document is uploaded again."""
        name = f"picture-{digest(raw)[:12]}.{kind}"
        self[name] = raw
        return name

    def taken_from(self, markdown: str) -> str:
        def take(found: re.Match[str]) -> str:
            try:
                return self.name(found[1], b64decode(found[2]))
            except binascii.Error:
                return found[0]

        return _DATA.sub(take, markdown)
