"""Makers, as a table spreads them over its columns and rows."""

import pytest

from museum.importing.records import RecordMaker
from tests.support.tables import read_text


def test_columns_that_line_up_give_each_maker_their_own_parts(tmp_path):
    table = read_text(
        tmp_path,
        "Title,Artist Role,Artist Prefix,Artist Display Name,Artist Display Bio,Artist Suffix,Artist Alpha Sort,"
        "Artist ULAN URL,Artist Wikidata URL\n"
        'Feast,Artist|Framer,|Attributed to,Ann Lee|Tom Hart,1900–1950|,and Workshop|,"Lee, Ann|Hart, Tom",'
        "http://vocab.getty.edu/page/ulan/500000001|http://vocab.getty.edu/page/ulan/500000002,Q1|\n",
    )
    assert table.records[0].makers == [
        RecordMaker("Ann Lee", "and workshop", "", "1900–1950", "Lee, Ann", link="https://www.wikidata.org/wiki/Q1"),
        RecordMaker(
            "Tom Hart", "attributed to", "Framer", "", "Hart, Tom", link="https://vocab.getty.edu/page/ulan/500000002"
        ),
    ]
    assert not table.unused


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Artist,ArtistBio", '"Ulla Berg, Kaj Holm",(1900–1950) (1910–1960)'),
        ("Artist 1,Artist 1 dates,Artist 2,Artist 2 dates", "Ulla Berg,1900–1950,Kaj Holm,1910–1960"),
        ("Creator,Creator", '"Berg, Ulla, 1900–1950","Holm, Kaj, 1910–1960"'),
        ("Artist,Second artist", "Ulla Berg (1900–1950),Kaj Holm (1910–1960)"),
        ("creator,creator.date_of_birth,creator.date_of_death", "Ulla Berg$Kaj Holm,1900$1910,1950-03-01$1960"),
        ("Artist first name,Artist last name,Artist dates", "Ulla|Kaj,Berg|Holm,1900–1950|1910–1960"),
    ],
)
def test_two_makers_are_read_however_they_are_laid_out(tmp_path, headings, cells):
    (record,) = read_text(tmp_path, f"Title,{headings}\nGarland,{cells}\n").records
    assert [(maker.name, maker.dates) for maker in record.makers] == [
        ("Ulla Berg", "1900–1950"),
        ("Kaj Holm", "1910–1960"),
    ]


@pytest.mark.parametrize("dates", ["1900–1950", "Paris, 1900 ; Lyon, 1950"])
def test_one_life_beside_two_names_is_nobody_s_and_is_reported(tmp_path, dates):
    table = read_text(tmp_path, f'Title,Artist,Artist dates\nGarland,Ann Lee; Tom Hart,"{dates}"\n')
    assert [maker.dates for maker in table.records[0].makers] == ["", ""]
    assert dates in table.notes


@pytest.mark.parametrize(
    "content",
    [
        "ID,Title,DisplayName,Role\n1,Judge,Owen Pike,Sitter\n1,Judge,Mara Lind,Artist\n",
        "ID,Title,Artist\n1,Judge,Owen Pike (Sitter); Mara Lind\n",
        [
            {
                "title": "Judge",
                "people": [{"name": "Owen Pike", "role": "Sitter"}, {"name": "Mara Lind", "role": "Artist"}],
            }
        ],
    ],
)
def test_a_sitter_is_no_maker_and_is_kept_out_of_sight(tmp_path, content):
    table = read_text(tmp_path, content)
    assert (table.of("artist"), table.labels) == (["Mara Lind"], [{"Other people (private)": "Owen Pike (Sitter)"}])


def test_people_without_roles_are_not_taken_for_makers(tmp_path):
    table = read_text(tmp_path, "Title,People\nJudge,Owen Pike\n")
    assert (table.of("artist"), table.unused) == ([None], {"People": "Owen Pike"})


def test_a_role_may_be_a_qualifier(tmp_path):
    table = read_text(tmp_path, 'title,artist,artistRole\nA,"Blake, William",after\nB,"Blake, William",artist\n')
    assert table.of("artist") == ["After William Blake", "William Blake"]


def test_a_bio_in_sentences_is_a_biography(tmp_path):
    prose = "She painted <i>boats</i> from 1900 until she moved to the city."
    (maker,) = read_text(tmp_path, f"Title,Artist,Artist bio\nHarbour,Ann Lee,{prose}\n").records[0].makers
    assert (maker.dates, maker.biography) == ("", "She painted *boats* from 1900 until she moved to the city.")


def test_the_number_of_lives_tells_a_firm_and_its_town_from_two_makers(tmp_path):
    rows = [
        '"Ulla Berg, Kaj Holm",(1900) (1910)',
        '"Nikon, Tokyo",(1917)',
        '"Owings & Merrill, Kaj Holm",(1936) (1910)',
    ]
    table = read_text(tmp_path, "Title,Artist,ArtistBio\nA,Ann Lee,\n" + "".join(f"A,{row}\n" for row in rows))
    assert table.of("artist")[2:] == ["Nikon, Tokyo", "Owings & Merrill; Kaj Holm"]
