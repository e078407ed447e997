"""Word files, plain texts, embedded pictures, and a document for each character."""

from base64 import b64encode

import pytest

from dustup.core.documents import without_comments
from dustup.errors import BadInput
from dustup.prose.html import card_text
from dustup.scenario.questions import Questions
from dustup.scenario.reading import Running
from tests.scenario.files import zipped
from tests.scenario.test_attachments import errors, folder
from tests.scenario.word_files import PICTURE, docx, para, row, run
from tests.support.command_line import dustup
from tests.support.importing import read, read_upload
from tests.support.picture_files import picture

BARE = ("cast.csv", b"Name,OV,DV\nAda,1,1\nBo Li,1,1\n")


def naming(name):
    return {"cast.csv": f"Name,OV,DV,Secret\nAda,1,1,{name}\n".encode()}


def sheet(name, raw):
    return read_upload([*naming(name).items(), (name, raw)])


def secrets(reading):
    return [each.secret for each in reading.scenario.characters]


def test_a_word_file_keeps_its_structure_and_its_pictures():
    reading = sheet(
        "Ada.docx",
        docx(
            para(run("Goals"), style="H"),
            para(run("Be "), run("bo", "<w:b/>"), run("ld ", "<w:b/>"), run("[[Bo|him]]")),
            *(para(run("Key"), level=0), para(run("Brass"), level=1)),
            *(para(run("Then")), para(run("Door"), level=0)),
            f"<w:tbl>{row(para(run('a|b')), para(run('c')) + para(run('d')))}</w:tbl>",
            para(PICTURE),
        ),
    )
    [found] = reading.pictures
    assert secrets(reading) == [
        "# Goals\n\nBe **bold** [[Bo|him]]\n\n3. Key\n   - Brass\n\nThen\n\n4. Door\n\n"
        f"| a\\|b | c<br>d |\n| --- | --- |\n\n![]({found.name})"
    ]


@pytest.mark.parametrize(
    "typed", ["2*3*4 _a_ `b` \\", "1984. A year", "- 2", "# 1", "[a](b) ~~c~~ ==d=="]
)
def test_signs_in_a_word_file_stay_as_typed(typed):
    [text] = secrets(sheet("a.docx", docx(para(run(typed)))))
    assert card_text(text) == f"<p>{typed}</p>"


def test_words_quotation_style_is_a_quotation():
    verse = para(run("Row"), "<w:r><w:br/></w:r>", run("on"), style="Q")
    assert secrets(sheet("a.docx", docx(verse, para(run("Go"))))) == ["> Row\n> on\n\nGo"]


@pytest.mark.parametrize(("opens", "closes"), [("%%", "%%"), ("&lt;!--", "--&gt;")])
def test_a_comment_that_begins_in_a_quotation_hides_all_up_to_its_end(opens, closes):
    begun = para(run(f"{opens} HUSH"), style="Q")
    [text] = secrets(sheet("a.docx", docx(begun, para(run(f"HUSH {closes}")), para(run("Go")))))
    assert "HUSH" not in without_comments(text) and "Go" in without_comments(text)


def test_a_format_that_changes_within_a_reference_or_a_comment_breaks_neither():
    bold = "<w:b/>"
    runs = run("See [["), run("Ada", bold), run("]] "), run("%%a", bold), run(" b%% now")
    assert secrets(sheet("a.docx", docx(para(*runs)))) == ["See **[[Ada]]** %%a b%% now"]


def test_what_word_hides_is_left_out():
    hidden = docx(
        para(
            *(run("A"), run("HUSH", "<w:vanish/>"), run("HUSH", '<w:rStyle w:val="Note"/>')),
            *(f"<w:del>{run('HUSH')}</w:del>", f"<w:moveFrom>{run('HUSH')}</w:moveFrom>"),
            '<w:r><w:commentReference w:id="0"/></w:r>',
            PICTURE.replace("<w:r>", "<w:r><w:rPr><w:vanish/></w:rPr>"),
            *(f"<w:ins>{run('B')}</w:ins>", run("C", '<w:vanish w:val="0"/>')),
        ),
        para(run("HUSH"), style="Aside"),
        f"<w:tbl>{row(para(run('HUSH')), form='<w:del/>')}</w:tbl>",
    )
    reading = sheet("Ada.docx", hidden)
    assert (secrets(reading), reading.pictures) == (["ABC"], ())
    assert reading.notices == ("Ada.docx: its hidden text is left out.",)


@pytest.mark.parametrize(
    ("raw", "advice"),
    [
        (docx(para(run("a")))[:300], "damaged"),
        (docx("<w:p>"), "damaged"),
        (b"", "damaged"),
        (bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600), "password"),
        (docx(para(run("a" * 200_001))), "split it"),
        (docx("<w:p/>" * 400_001), "split it"),
    ],
    ids=range(6),
)
def test_a_word_file_that_cannot_be_read_is_named_with_what_to_do(raw, advice):
    [error] = errors(naming("Ada.docx") | {"Ada.docx": raw})
    assert error.startswith("cast.csv, cell D2: Ada.docx: ") and advice in error


@pytest.mark.parametrize("name", ["Ada.doc", "Ada Quill.PDF", "sheets/Ada.odt", "Ada.gdoc"])
def test_a_sheet_in_another_format_is_refused_with_advice(name):
    raw = b"%PDF-1.4" if "PDF" in name else bytes.fromhex("d0cf11e0") + bytes(600)
    files = naming(name) | ({name: raw} if name.endswith((".doc", ".PDF")) else {})
    [error] = errors(files)
    assert error.startswith(f"cast.csv, cell D2: '{name}' cannot be read") and ".docx" in error


def test_a_gms_note_may_name_any_file():
    cast = ("cast.csv", b"Name,OV,DV,GM notes\nAda,1,1,plot.pdf\n")
    assert read_upload([cast]).scenario.characters[0].gm_notes == "plot.pdf"


@pytest.mark.parametrize("name", ["ada sheet.txt", "texts/ada sheet.txt"])
def test_a_text_file_that_a_cell_names_is_no_table(tmp_path, name):
    files = naming("Ada sheet.txt") | {name: b"Name, OV, DV\ncharacters: all liars"}
    for reading in read(folder(tmp_path, files)), read_upload([("a.zip", zipped(files))]):
        assert (secrets(reading), reading.notices) == (["Name, OV, DV\ncharacters: all liars"], ())


def test_documents_named_after_characters_become_sheets_once_the_gm_agrees():
    files = [BARE, ("ada.docx", docx(para(run("One")))), ("Bo Li.txt", b"Two")]
    questions = Questions(for_players=())
    unasked = read_upload(files, None, questions)
    assert secrets(unasked) == ["", ""] and not any(e.to for e in unasked.scenario.handouts)
    agreed = read_upload(files, None, Questions(for_players=list(questions.doubts)))
    assert (secrets(agreed), agreed.scenario.handouts) == (["One", "Two"], ())
    assert secrets(read_upload([BARE], Running(agreed.scenario, ()))) == ["One", "Two"]


@pytest.mark.parametrize("name", ["Ada.md", "Ada.docx", "Ada.txt"])
def test_a_correction_without_a_sheets_file_is_refused(name):
    game = Running(sheet("a.md", b"You did it.").scenario, ())
    with pytest.raises(BadInput, match=f"cell D2: there is no file '{name}'"):
        read_upload(list(naming(name).items()), game)


@pytest.mark.parametrize("text", ["You wrote virus.txt", "You stole plans.pdf"])
def test_a_text_that_the_game_has_may_end_as_a_file_does(text):
    game = Running(sheet("a.md", text.encode()).scenario, ())
    assert secrets(read_upload(list(naming(text).items()), game)) == [text]


def test_a_title_comes_from_what_players_may_read():
    text = b"---\ngm: HUSH\n---\n# **Orders** %%HUSH%%\nGo."
    [handout] = read_upload([BARE, ("a.md", text)]).scenario.handouts
    assert handout.title == "Orders" and handout.text.count("HUSH") == 2


def test_a_zips_own_files_come_before_those_beside_it(tmp_path):
    packed = zipped(naming("a.md") | {"a.md": b"New"})
    path = folder(tmp_path, {"game.zip": packed, "a.md": b"Old"}) / "game.zip"
    assert secrets(read(path)) == ["New"]


def test_a_heading_that_repeats_the_gms_name_for_a_document_is_dropped():
    handouts = b"Title,To,Shown as,Text\nBo is the heir,Ada,A memory,a.md\nMap,Ada,,b.md"
    files = [BARE, ("handouts.csv", handouts), ("a.md", b"# Bo is the heir\nOne")]
    files += ("b.md", b"# North\nTwo"), ("Ada.md", b"---\na: b\n---\n# Ada\n\nThree")
    read_upload(files, None, asked := Questions(for_players=()))
    reading = read_upload(files, None, Questions(for_players=list(asked.doubts)))
    assert [each.text for each in reading.scenario.handouts] == ["One", "# North\nTwo"]
    assert secrets(reading)[0] == "---\na: b\n---\nThree"


def test_comments_and_embedded_pictures_go_out_and_come_back(tmp_path):
    data = b64encode(picture() + bytes(700_000)).decode()
    text = f"---\ngm: a\n---\nB %%c%%\n\n![][1]\n\n[1]: <data:image/png;base64,{data}>"
    first = read(folder(tmp_path / "game", naming("a.md") | {"a.md": text.encode()}))
    assert secrets(first) == [text.partition("data:")[0] + f"{first.pictures[0].name}>"]
    assert dustup("export", tmp_path / "game", "-o", tmp_path / "out.zip").exit_code == 0
    again = read(tmp_path / "out.zip")
    assert again.scenario == first.scenario and not again.notices
    assert [each.name for each in again.pictures] == [first.pictures[0].name]
