"""An uploaded file becomes new, upright bytes with no metadata, or a clear error."""

import io
import random
import struct
import zlib
from contextlib import suppress

import pytest
from PIL import Image, PngImagePlugin

from dustup.core.pictures import picture_id, pictures_in
from dustup.errors import BadInput
from dustup.pictures import MAX_FILE, on_a_ground, read_picture
from tests.support.picture_files import opened, picture

KINDS = "PNG", "JPEG", "GIF", "WEBP", "BMP"


@pytest.mark.parametrize("kind", KINDS)
def test_each_format_is_read_whatever_its_name_and_loses_what_follows_it(kind):
    found = read_picture("art/map.png", picture(kind=kind) + b"<script>")
    image = opened(found.body)
    assert (found.name, image.size, image.get_format_mimetype()) == (
        "map.png",
        (40, 30),
        found.media_type,
    )
    assert image.getpixel((5, 5))[0] > 240 and b"script" not in found.body


def test_a_photo_is_shrunk_and_turned_upright_and_loses_its_metadata():
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112], exif[0x010E] = 6, "at the murderer's house"
    image = Image.new("RGB", (3000, 1500), "blue")
    image.paste("red", (0, 0, 1500, 1500))
    image.save(file, "JPEG", exif=exif, comment="murderer", xmp=b"murderer")
    found = read_picture("photo.jpg", file.getvalue())
    kept = opened(found.body)
    assert kept.size == (found.width, found.height) == (1000, 2000)
    assert kept.getpixel((500, 100))[0] > 240 and kept.getpixel((500, 1900))[2] > 240
    assert b"murderer" not in found.body + found.thumbnail and not kept.getexif()
    assert opened(found.thumbnail).size == (200, 400)


def test_a_drawing_keeps_its_transparency_but_not_its_notes():
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Comment", "murderer")
    found = read_picture("seal.png", picture((255, 0, 0, 100), mode="RGBA", pnginfo=notes))
    assert opened(found.body).getpixel((0, 0)) == (255, 0, 0, 100) and b"murderer" not in found.body


def test_what_was_erased_in_a_drawing_is_gone():
    found = read_picture("seal.png", picture((200, 9, 9, 0), mode="RGBA"))
    assert opened(found.body).getpixel((0, 0)) == (0, 0, 0, 0)


def test_sixteen_bits_of_grey_stay_grey():
    found = read_picture("scan.png", picture(0x8000, mode="I;16"))
    assert opened(found.body).getpixel((0, 0)) == (128, 128, 128)


@pytest.mark.parametrize(("ink", "ground"), [(0, 255), (255, 34)])
def test_a_transparent_drawing_is_shown_on_a_ground_that_suits_its_ink(ink, ground):
    image, file = Image.new("RGBA", (90, 90)), io.BytesIO()
    image.paste((ink, ink, ink, 255), (10, 10, 80, 80))
    image.paste((255 - ink,) * 3 + (255,), (13, 13, 77, 77))  # a filling, which needs no ground
    image.save(file, "PNG")
    shown = opened(on_a_ground(read_picture("plan.png", file.getvalue()).body))
    assert (shown.getpixel((11, 11)), shown.getpixel((0, 0))) == ((ink,) * 3, (ground,) * 3)


@pytest.mark.parametrize(
    ("size", "kept"),
    [((1080, 9000), (1000, 8333)), ((5000, 400), (5000, 400)), ((100, 32_000), (50, 16_000))],
)
def test_a_long_picture_keeps_enough_to_be_read(size, kept):
    assert opened(read_picture("chat.png", picture(1, size, mode="1")).body).size == kept


def test_a_photo_is_turned_upright_though_another_of_its_tags_is_nonsense():
    turned, resolution_as_text = (0x0112, 3, 1, b"\6\0\0\0"), (0x011A, 2, 3, b"72\0\0")
    tags = b"".join(struct.pack("<HHI4s", *tag) for tag in (turned, resolution_as_text))
    exif = b"Exif\0\0II*\0\x08\0\0\0\2\0" + tags + bytes(4)
    found = read_picture("photo.jpg", picture(kind="JPEG", exif=exif, dpi=(72, 72)))
    assert (found.width, found.height) == (30, 40)


def claiming(width, height):
    raw = picture()
    header = b"IHDR" + struct.pack(">II", width, height) + raw[24:29]
    return raw[:12] + header + struct.pack(">I", zlib.crc32(header)) + raw[33:]


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "is empty"),
        (b"Dear GM", "is not a PNG"),
        (b'<?xml version="1.0"?><svg onload="x()"/>', "is an SVG"),
        (b"\0\0\0\x18ftypheic" + bytes(50), "is a HEIC"),
        (picture(kind="TIFF"), "is not a PNG"),
        (picture(size=(400, 400))[:200], "damaged or cut short"),
        (picture(size=(400, 400), kind="JPEG")[:900], "damaged or cut short"),
        (claiming(6_000, 6_000), "6,000 by 6,000 pixels"),
        (claiming(100_000, 100_000), "too many pixels"),
        (picture() + bytes(MAX_FILE), "over 20 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_its_name_and_the_cause(raw, cause):
    with pytest.raises(BadInput, match=f"^art/map.png: .*{cause}"):
        read_picture("art/map.png", raw)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", KINDS)
def test_any_damage_gives_a_picture_or_a_message(kind):
    chance, exif = random.Random(kind), Image.Exif()
    exif[0x0112] = 6
    for _ in range(150):
        raw = bytearray(picture(kind=kind, exif=exif))
        raw[chance.randrange(min(len(raw), 200))] = chance.randrange(256)
        with suppress(BadInput):
            opened(read_picture("x", bytes(raw)).body).load()


def test_a_name_is_matched_without_folder_case_or_ending_and_within_its_owner():
    assert picture_id("k", "Art\\Old%20Map.PNG") == picture_id("k", "old map")
    assert picture_id("k", "map") not in (picture_id("k", "map", "c1"), picture_id("j", "map"))


def test_a_quoted_line_names_no_picture():
    text = '> ![a guess](plans.png)\n![the map](map.png "North is up")'
    assert pictures_in("k", text) == {"map.png": picture_id("k", "map")}
