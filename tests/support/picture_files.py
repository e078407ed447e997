"""Pictures for tests."""

import io

from PIL import Image


def picture(colour="red", size=(40, 30), kind="PNG", mode="RGB", **options):
    file = io.BytesIO()
    Image.new(mode, size, colour).save(file, kind, **options)
    return file.getvalue()


def opened(raw):
    return Image.open(io.BytesIO(raw))
