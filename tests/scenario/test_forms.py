"""The ways in which people fill in a sheet. Each is read rightly, or refused with its cause."""

import pytest

from tests.scenario.files import ada, data, errors, ods, upload, xls, xlsx

CAST = [["Name", "OV", "DV"], ["Ada", 3, 2], ["Bo", 1, 1]]


def names(table="characters", **files):
    return [row["name"] for row in data(**files)[table]]


def test_a_full_stop_does_not_make_another_trait():
    assert ada("traits", '"Dr., Astral."')["traits"] == ["Dr.", "Astral"]


def test_numbered_columns_keep_their_order():
    assert ada("Secret 2,Secret 1", "then,first")["secret"] == "first\nthen"


def test_a_column_that_could_be_secret_is_never_made_public():
    assert ada("Description", "A spy")["extra"] == {"Description": "A spy"}


def test_a_misspelt_column_is_kept_and_pointed_out():
    scenario, notices, _ = upload(characters="name,ov,dv,Secrte\nAda,3,2,A spy")
    assert scenario.characters[0].extra == {"Secrte": "A spy"}
    assert "cell D1: 'Secrte' is not a column that we know: did you mean 'secret'?" in notices[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('name,ov,dv\nAda,"1,000",2', "cell B2: Ada's ov is '1,000': that could be thousands"),
        ("name;ov;dv\nAda;2,5;2", "cell B2: Ada's ov is '2,5': write a whole number"),
        ("name,ov,dv,temp\nAda,1,2,maybe", "cell D2: Ada's temporary is 'maybe'"),
        ("name,ov,dv,traits\nAda,1,2,#REF!", "cell D2: Ada's traits is the error #REF!"),
        ("name,ov,dv,traits\nAda,1,2,Big,Bad", "cell E2: this row has 5 cells"),
        ("name,ov,dv,traits,secret\nAda,1,2,Big,Bad,\nBo,1,1,,", "cell F2: this row has 6 cells"),
        ('name,ov,dv,secret\nAda,1,2,"Owes\nBo,1,1,', "line 2: a quotation mark"),
        ("name,ov,dv,Offence\nAda,1,2,3", "cell D1: 'ov' in column B and 'Offence' could each"),
        ("name,ov,Defnce\nAda,1,2\nBo,1,1", "cell C1: 'Defnce' is not a column: did you mean"),
        ("name,ov\nAda,1\nBo,1", "row 1: there is no 'DV' column"),
        ("name,ov,dv\n,1,2", "cell A2: The name is missing"),
        ("name,secret\nAda,A spy", "the columns do not say which game"),
        ("name,ov,dv,cards\nAda,1,1,999999x Surprise", "cell D2: Ada's cards has over 200"),
        ('name,skills\nPat,"Violence, Stealth 6"', "cell B2: Pat's skills hold 'Violence, St"),
        ("name,skills\nPat,Violence 8 Stealth 6", "cell B2: Pat's skills hold"),
        ("name,Violence,skills\nPat,8,Violence 9", "cell C2: Pat's skills give 'Violence' twice"),
        ("name,npc,Skill: Knitting\nA,n,3\nB,n,4\nC,n,l2", "cell C4: C's skills: Knitting is 'l2'"),
    ],
)
def test_what_is_unclear_is_refused_once(text, expected):
    [message] = errors(characters=text)
    assert expected in message


def test_sums_comments_and_spare_tick_boxes_are_not_characters():
    text = "#,name,ov,dv,temp\n1,Ada,3,2,FALSE\n# later\n2,Bo,1,1,TRUE\n3,,,,FALSE\nTotal,,4,3,"
    assert names(characters=text) == ["Ada", "Bo"]
    assert names(characters="name,ov,dv\nAda,3,2\nTotal,9,9") == ["Ada", "Total"]


def test_tabs_need_no_quoting():
    assert names(characters='name\tov\tdv\n"Lucky" Luke\t1\t2') == ['"Lucky" Luke']


def test_one_file_can_hold_several_tables():
    text = "Cast\nname,ov,dv,items\nAda,3,2,Axe\n\nWeapons\nname,ov\nAxe,2\n"
    assert data(spring=text)["cards"] == [{"name": "Axe", "kind": "weapon", "ov": 2}]


def test_a_sheets_name_can_say_what_its_rows_are():
    sheets = {
        "Players": [["Name", "Email"], ["Sam", "sam@example.org"]],
        "Props": [["Name", "Type"], ["Stapler", "office"]],
        "Cast": CAST,
        "Temps": [CAST[0], ["Baboon", 2, 2]],
        "Conditions": [["Name", "DV"], ["Drunk", -1]],
        "House rules": [["Tie", "Nobody"], ["Minutes out", 7.5], ["Title", "Spring"]],
    }
    found = data(game_xlsx=xlsx(sheets))
    assert [row.get("temporary") for row in found["characters"]] == [None, None, True]
    assert found["cards"] == [{"name": "Drunk", "kind": "condition", "dv": -1}]
    assert (found["title"], found["house_rules"]) == (
        "Spring",
        {"tie": "nobody", "minutes_out": 7.5},
    )


def test_settings_can_run_along_a_row_and_are_checked():
    cast = "name,ov,dv\nAda,1,1"
    assert data(characters=cast, game="title,tie\nSpring,beater")["house_rules"] == {
        "tie": "beater"
    }
    assert errors(characters=cast, game="Setting,Value\nminuts out,5\ntie,draw") == [
        "game.csv, cell B2: there is no setting 'minuts out': did you mean 'minutes_out'?",
        "game.csv, cell B3: The tie is 'draw': write both, beater or nobody.",
    ]


def test_two_games_are_not_mixed():
    [message] = errors(cast="name,ov,dv\nAda,1,1", troubleshooters="name,skills\nPat,Violence 8")
    assert "keep one game" in message


def test_a_broken_formula_is_not_an_empty_cell():
    def cards(cell):
        return {"Cast": CAST, "Cards": [["Name", "Kind", "OV"], ["Axe", "weapon", cell]]}

    def break_xls(book):
        book.get_sheet(1).row(1).set_cell_error(2, "#REF!")

    failed = {"attributes": {"formula": "of:=#REF!"}, "text": "#REF!"}
    for book in xlsx(cards("#REF!")), xls(cards(""), break_xls), ods(cards(failed)):
        [message] = errors(game_book=book)
        assert "sheet 'Cards', cell C2: Axe's ov is the error #REF!" in message
    assert "formula with no result" in errors(game_xlsx=xlsx(cards("=1+1")))[0]


def test_a_number_shown_as_007_is_that_name():
    import xlwt

    def pad_xlsx(book):
        book["Cast"]["A2"].number_format = "000"

    def pad_xls(book):
        book.get_sheet(0).write(1, 0, 7, xlwt.easyxf(num_format_str="000"))

    padded = {"attributes": {"valuetype": "float", "value": 7}, "text": "007"}
    sheets = {"Cast": [CAST[0], [7, 1, 1]]}
    books = xlsx(sheets, pad_xlsx), xls(sheets, pad_xls), ods({"Cast": [CAST[0], [padded, 1, 1]]})
    assert [names(game_book=book) for book in books] == [["007"]] * 3


def test_a_merged_cell_belongs_to_each_of_its_rows():
    rows = [[*CAST[0], "Traits"], [*CAST[1], "Astral"], CAST[2]]
    book = xlsx({"Cast": rows}, lambda book: book["Cast"].merge_cells("D2:D3"))
    assert [row["traits"] for row in data(game_xlsx=book)["characters"]] == [["Astral"]] * 2


def test_a_hidden_draft_is_skipped_with_a_notice():
    def hide(book):
        book["Cast (old)"].sheet_state = "hidden"

    scenario, notices, _ = upload(game_xlsx=xlsx({"Cast": CAST, "Cast (old)": CAST}, hide))
    assert len(scenario.characters) == 2
    assert notices == ("game.xlsx, sheet 'Cast (old)': skipped, since it is hidden.",)


@pytest.mark.parametrize("cast", ["Name,Violence\nPat,8", "Name\nPat"])
def test_a_list_of_players_is_not_a_cast(cast):
    others = {"players": "Name,Email\nSam,sam@example.org", "weapons": "Name,Damage\nGun,W3K"}
    assert names(troubleshooters=cast, **others) == ["Pat"]
    assert names(troubleshooters="Name,Violence\nPat,8", players=others["players"]) == ["Pat"]


def test_half_an_edge_cast_is_not_a_paranoia_one():
    assert "no 'DV' column" in errors(characters="name,ov,weapons\nAda,3,")[0]


def test_a_header_of_two_rows():
    found = data(characters="Name,Values,,Secret\n,OV,DV,\nAda,3,2,A spy")["characters"]
    assert found == [{"name": "Ada", "ov": 3, "dv": 2, "secret": "A spy", "cards": []}]


def test_spaces_around_quoted_cells():
    assert ada("secret, traits", ' "Owes, a lot" , "A, B" ')["secret"] == "Owes, a lot"


def test_a_comment_is_not_its_cells_text():
    from odf.office import Annotation
    from odf.table import TableCell
    from odf.text import P

    def comment(book):
        note = Annotation()
        note.addElement(P(text="Really a spy"))
        book.getElementsByType(TableCell)[8].addElement(note)  # D2

    book = ods({"Cast": [[*CAST[0], "Public"], [*CAST[1], ""]]}, comment)
    assert "public" not in data(game_ods=book)["characters"][0]
