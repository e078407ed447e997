import pytest

from tests.support.importing import read_upload

EDGE = ("name,ov,dv,{}\nAda,1,1,Crowbar\n", "cards.csv", b"name,kind\nCrowbar,weapon\n", "Cards")
PARANOIA = (
    "name,Violence,{}\nAda,9,Laser\n",
    "weapons.csv",
    b"name,damage\nLaser,W3K\n",
    "Weapons",
)


@pytest.mark.parametrize(("cast", "name", "table", "header"), [EDGE, PARANOIA])
def test_a_cast_whose_kit_is_under_an_unknown_header_is_pointed_out(cast, name, table, header):
    def noticed(column):
        files = [("characters.csv", cast.format(column).encode()), (name, table)]
        return [each for each in read_upload(files).notices if f"head it '{header}'" in each]

    assert (len(noticed("Stuff")), noticed(header)) == (1, [])
