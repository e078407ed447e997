import contextlib
import random

import pytest

from dustup.errors import BadInput
from dustup.scenario.limits import MAX_BYTES
from dustup.scenario.spreadsheets import workbook
from tests.scenario.files import SAMPLES, errors, ods, upload, xls, xlsx, zipped
from tests.support.importing import load

CAST = {"Cast": [["Name", "OV", "DV"], ["Ada", 3, 2]]}


@pytest.fixture
def unopened(monkeypatch):
    """The refusal must come before the library is asked to allocate anything."""
    monkeypatch.setattr(workbook, "_open", lambda *_: pytest.fail("the workbook was opened"))


def test_a_huge_file(tmp_path):
    with (tmp_path / "cast.csv").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    for path in tmp_path, tmp_path / "cast.csv":
        with pytest.raises(BadInput, match="over 20 MB"):
            load(path)


def test_a_zip_that_unpacks_to_too_much():
    bomb = zipped({"cast.csv": bytes(MAX_BYTES + 1)})
    assert "over 20 MB" in errors(game_zip=bomb)[0]
    size = (MAX_BYTES + 1).to_bytes(4, "little")
    assert "damaged" in errors(game_zip=bomb.replace(size, (9).to_bytes(4, "little")))[0]
    assert "zip inside a zip" in errors(game_zip=zipped({"cast.csv": zipped({})}))[0]


@pytest.mark.parametrize("cell", ["A1000000", "XFD1", "XFD1048576"])
def test_a_far_cell_in_xlsx(cell, unopened):
    [message] = errors(game_xlsx=xlsx(CAST, lambda book: book["Cast"].__setitem__(cell, "x")))
    assert message.startswith("game.xlsx, sheet 'Cast': this reaches row")


def test_a_repeated_cell_in_ods(unopened):
    wide = {"attributes": {"valuetype": "string", "numbercolumnsrepeated": 10**9}, "text": "x"}
    assert "the limits are" in errors(game_ods=ods({"Cast": [[wide]]}))[0]


def test_a_far_cell_in_xls_or_csv():
    book = xls(CAST, lambda book: book.get_sheet(0).write(65_535, 255, "x"))
    assert "row 65,536 and column IV" in errors(game_xls=book)[0]
    assert "row 1,000,001" in errors(cast="name,ov,dv" + "\n" * 1_000_000 + "x")[0]


def test_far_formatting_is_not_a_far_cell():
    def paint(book):
        book["Cast"]["A1000000"].number_format = "0.0"

    assert len(upload(game_xlsx=xlsx(CAST, paint)).scenario.characters) == 1


def test_the_largest_cast():
    text = "name,ov,dv\n" + "".join(f"P{number},1,1\n" for number in range(5000))
    assert len(upload(cast=text).scenario.characters) == 5000
    assert "over 5,000 rows" in errors(cast=text + "Ada,1,1")[0]
    assert "4,000 more errors" in errors(cast=text.replace(",1\n", ",x\n"))[-1]


def test_a_damaged_workbook():
    for book in xlsx(CAST), xls(CAST), ods(CAST):
        assert "save it again" in errors(game_book=book[: len(book) // 3])[0]


def test_mangled_text_never_gives_another_kind_of_failure(cases):
    dice = random.Random(5)
    for path in sorted([*SAMPLES.glob("*/*/*.csv"), *SAMPLES.glob("*/*.yaml")]):
        for _ in range(cases(40)):
            raw = bytearray(path.read_bytes())
            for _ in range(dice.randint(1, 5)):
                at = dice.randrange(len(raw))
                raw[at : at + dice.randint(0, 3)] = [dice.choice(b'",;\t\n:[]{}-x0 \xff\0')]
            with contextlib.suppress(BadInput):
                assert upload(**{path.name.replace(".", "_"): bytes(raw)}).scenario.characters
