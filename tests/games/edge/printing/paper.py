"""Reads a PDF the way its users do: by its words, and through a camera."""

import pypdfium2
import zxingcpp

POINTS_PER_MM = 72 / 25.4
AREA = (186, 252)
SCALE = 2.5  # 180 dots an inch, which is less than any printer


class Sheet:
    def __init__(self, page):
        self.page = page
        self.words = page.get_textpage()
        self.width, self.height = page.get_size()
        self.left = (self.width - AREA[0] * POINTS_PER_MM) / 2
        self.top = (22.5 if self.height > 800 else 16) * POINTS_PER_MM

    def _box(self, area):
        """From millimetres within the printed area to the page's left, bottom, right and top."""
        if area is None:
            return 0, 0, self.width, self.height
        x, y, width, height = (each * POINTS_PER_MM for each in area)
        top = self.height - self.top - y
        return self.left + x, top - height, self.left + x + width, top

    def text(self, area=None):
        return " ".join(self.words.get_text_bounded(*self._box(area)).split())

    def where(self, word):
        """The left, bottom, right and top of its first use."""
        start, count = self.words.search(word, match_case=True).get_next()
        first, last = (self.words.get_charbox(n) for n in (start, start + count - 1))
        return first[0], first[1], last[2], last[3]

    def scan(self, area=None):
        left, bottom, right, top = self._box(area)
        crop = (left, bottom, self.width - right, self.height - top)
        image = self.page.render(scale=SCALE, crop=crop, grayscale=True).to_pil()
        codes = zxingcpp.read_barcodes(image, formats=zxingcpp.BarcodeFormat.QRCodeModel2)
        return sorted(code.text for code in codes)


def pages_of(pdf):
    return [Sheet(page) for page in pypdfium2.PdfDocument(pdf)]


def sheets_of(pdf):
    """Without the blank backs."""
    return [page for page in pages_of(pdf) if page.words.count_chars()]


def squeezed(text):
    return "".join(text.split())
