"""From an uploaded file to a picture that is safe to serve: new bytes, upright, no metadata."""

import io
import struct
from functools import lru_cache
from hashlib import sha256
from typing import TYPE_CHECKING

from dustup.core.checks import shown
from dustup.core.pictures import Picture, safe_name
from dustup.errors import BadInput

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_FILE = 20 * 2**20
MAX_PIXELS = 25_000_000
MAX_JPEG_PIXELS = 110_000_000  # a JPEG is shrunk as it is read, so it takes less memory
MAX_SIDE = 2_000  # as it is kept
# A long picture, such as a screenshot of a chat, keeps enough of its shorter side to be read.
READABLE_SIDE, MAX_LONG_SIDE = 1_000, 16_000
THUMBNAIL_SIDE = 400
MAX_NAME = 200
_MAX_PNG = 2**20  # an opaque picture that is larger as a PNG is kept as a JPEG
_MAX_SCANS = 500  # each pass of a progressive JPEG goes over every pixel
_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "BMP")
_ORIENTATION = 0x0112
_PALE = 170  # of 255: paler ink cannot be read on white
_SAVE_AS = "save it as a PNG or JPEG"


def digest(raw: bytes) -> str:
    return sha256(raw).hexdigest()


def read_picture(path: str, raw: bytes, name: str = "") -> Picture:
    """By default it has its file's name. This can take a second.

    Raises `BadInput`, which begins with `path`.
    """
    from PIL import Image, UnidentifiedImageError

    name = safe_name(name or path)
    if not name or len(name) > MAX_NAME:
        raise BadInput(f"{shown(path)}: a picture's name must have 1 to {MAX_NAME} characters.")
    if len(raw) > MAX_FILE:
        raise BadInput(f"{path}: this is over {MAX_FILE // 2**20} MB: save a smaller copy.")
    try:
        with Image.open(io.BytesIO(raw), formats=_FORMATS) as opened:
            is_photo = opened.format in ("JPEG", "MPO")
            _check_size(path, opened, MAX_JPEG_PIXELS if is_photo else MAX_PIXELS)
            if is_photo and raw.count(b"\xff\xda") > _MAX_SCANS:
                raise ValueError
            image = _pixels_of(opened)
    except BadInput:
        raise
    except UnidentifiedImageError:
        raise BadInput(f"{path}: {_what_it_is(raw)}.") from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning, MemoryError):
        raise BadInput(f"{path}: this has far too many pixels: save a smaller copy.") from None
    except (OSError, ValueError, TypeError, SyntaxError, EOFError, struct.error):
        raise BadInput(f"{path}: this picture is damaged or cut short: save it again.") from None
    kind = "JPEG" if is_photo else "PNG"
    body = _encoded(image, kind)
    if kind == "PNG" and len(body) > _MAX_PNG and image.mode == "RGB":
        kind, body = "JPEG", _encoded(image, "JPEG")
    width, height = image.size
    image.thumbnail((THUMBNAIL_SIDE, THUMBNAIL_SIDE))
    media_type = f"image/{kind.lower()}"
    return Picture(name, media_type, width, height, body, _encoded(image, kind), digest(raw))


def on_a_ground(body: bytes) -> bytes:
    """A kept picture as it is shown. If it is transparent, it gets a ground that suits its ink."""
    from PIL import Image

    try:
        with Image.open(io.BytesIO(body), formats=["PNG"]) as image:
            return _grounded(body) if image.mode == "RGBA" else body
    except OSError:  # a JPEG, which is opaque
        return body


@lru_cache(maxsize=8)
def _grounded(body: bytes) -> bytes:
    from PIL import Image, ImageChops, ImageFilter, ImageStat

    image = Image.open(io.BytesIO(body))
    small = image.reduce(max(1, min(image.size) // THUMBNAIL_SIDE))
    alpha = small.getchannel("A")
    # Only the ink that borders on the ground needs to stand out from it.
    outline = ImageChops.subtract(alpha, alpha.filter(ImageFilter.MinFilter(3)))
    ink = ImageStat.Stat(small.convert("L"), outline if outline.getbbox() else alpha)
    is_pale = ink.count[0] and ink.mean[0] > _PALE
    ground = Image.new("RGB", image.size, "#222" if is_pale else "white")
    ground.paste(image, mask=image)
    return _encoded(ground, "PNG")


def _check_size(path: str, image: "Image", most: int) -> None:
    if image.width * image.height > most:
        size = f"{image.width:,} by {image.height:,} pixels"
        raise BadInput(
            f"{path}: this is {size}, over {most // 10**6} million: save a smaller copy."
        )


def _pixels_of(image: "Image") -> "Image":
    """Upright, no larger than is kept, and with nothing of the file but its pixels."""
    from PIL import Image, ImageOps

    short, long = sorted(image.size)
    scale = min(
        1,
        max(MAX_SIDE / long, READABLE_SIDE / short if long > 2 * short else 0),
        MAX_LONG_SIDE / long,
    )
    image.draft(None, (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
    exif = image.getexif()
    for tag in set(exif) - {_ORIENTATION}:  # turning writes them all again, and a bad one stops it
        del exif[tag]
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # 16 bits of grey, which converting would clip to white
        image = image.point(lambda value: value / 256)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((round(long * scale),) * 2)
    if image.mode == "RGBA" and image.getchannel("A").getextrema()[0] == 255:
        image = image.convert("RGB")
    elif image.mode == "RGBA":  # what was erased in an editor can still be there, unseen
        image = image.convert("RGBa").convert("RGBA")
    return Image.frombytes(image.mode, image.size, image.tobytes())


def _encoded(image: "Image", kind: str) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, quality=85)
    return file.getvalue()


def _what_it_is(raw: bytes) -> str:
    if not raw:
        return "this file is empty"
    if b"<svg" in raw[:2_000].lower():
        return f"this is an SVG drawing, which can hold a program: {_SAVE_AS}"
    if raw[4:8] == b"ftyp":
        return f"this is a HEIC or AVIF picture, or a film: {_SAVE_AS}"
    return f"this is not a PNG, JPEG, GIF, WebP or BMP picture, or it is damaged: {_SAVE_AS}"
