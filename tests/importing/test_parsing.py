import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from museum.dates import read_years
from museum.dimensions import read_dimensions
from museum.importing.parsing.headings import field_named
from museum.importing.tables.cells import protect, unprotect

DATES = {
    (1870, 1870): "1870|vers 1870|um 1870|ca .1870|h. 1870|omstreeks 1870|1870 ca.|[1870?]|1870-03-05|5.3.1870|"
    "March 5, 1870|5 mars 1870|5. März 1870|03/1870|1870-06|1870, reworked 1890|1870.0|Summer 1870|5-Mar-1870",
    (1881, 1885): "1881–85|1881-5|1881/1885|entre 1881 et 1885|zwischen 1881 und 1885|1881 - ca. 1885|1881 or 85",
    (1899, 1902): "1899-02|1899–1902",
    (1920, 1929): "1920s|1920's|années 1920|1920er Jahre|jaren 1920|década de 1920|anni 1920|192x|[192-]",
    (1600, 1699): "17th century|17th c.|XVIIe siècle|17e siècle|17. Jahrhundert|17. Jh.|17de eeuw|siglo XVII|"
    "s. XVII|XVII secolo|sec. XVII|Seicento|seventeenth century|zeventiende eeuw|1600s|XVIIème siècle|C17th|17C",
    (1600, 1649): "first half of the 17th century|1ère moitié du XVIIe siècle|1. Hälfte 17. Jh.|"
    "eerste helft 17e eeuw|primera mitad del siglo XVII|prima metà del XVII secolo|sec. XVII, prima metà",
    (1625, 1649): "2e quart 17e siècle|second quarter of the 17th century",
    (1667, 1699): "late 17th century|fin XVIIe siècle|Ende 17. Jahrhundert|finales del siglo XVII",
    (1667, 1732): "late 17th-early 18th century|fin XVIIe - début XVIIIe",
    (1890, 1909): "1890s–1900s|1890-1900s",
    (1900, 1919): "1900s-1910s|1900s–10s",
    (1542, 1542): "1.542|1,542|Ming dynasty (1368–1644), dated 1542|16th century (1542)",
    (1368, 1644): "Ming dynasty (1368–1644)",
    (2000, 2099): "twenty-first century",
    (-500, -400): "500-400 BC|500–400 av. J.-C.|500-400 v. Chr.|500-400 a.C.",
    (-500, -401): "5th century BCE|Ve siècle av. J.-C.",
    (-146, 480): "146 BC-480 AD",
    (1867, 1877): "before 1877|avant 1877|vor 1877|ante 1877|not after 1877",
    (1654, 1655): "dated A.H. 1065 (AD 1654-1655)",
    (1750, 1759): "1750-talet|1750-luku|1750'erne|1750-е гг.|1750年代|δεκαετία 1750|lata 50. XVIII w.|18世纪50年代",
    (1800, 1899): "1800-talet|1800-tallet|XIX век|ХІХ ст.|19. století|século XIX|19世紀|19세기|19ος αιώνας|XIX w.",
    (1850, 1899): "2 poł. XIX w.|2:a hälften av 1800-talet|вторая половина XIX века|19世紀後半",
    (1900, 1909): "1900-е|1900年代",
    (1965, 1965): "昭和40年|昭和40年(1965)|民國54年|1965年3月5日|1965 г.|ok. 1965",
    (25, 220): "25-220|25–220 (Han period)",
    (None, None): "|n.d.|undated|s.d.|o. J.|6/17/71|Southern Song Dynasty|99999|0|44197",
}


@pytest.mark.parametrize(("text", "years"), [(t, years) for years, texts in DATES.items() for t in texts.split("|")])
def test_a_date_gives_its_years(text, years):
    assert read_years(text) == years


def test_real_dates_overlap_the_years_that_their_museums_give(shared):
    with (shared / "exports" / "dates.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["museum_begin"] and any(map(str.isdigit, row["text"]))]
    for row in rows:
        first, last = read_years(row["text"])
        # A copy "in the style of" another century is dated by when it was made.
        assert first <= int(row["museum_end"]) and int(row["museum_begin"]) <= last, row


PIECES = [
    *"0123456789 -/.,?()x",
    "19",
    "1850",
    "th",
    " century",
    " BC",
    "late ",
    "XV",
    "s",
    "cm",
    " in",
    "1/2",
    "H.",
    "W",
    "昭和",
    "世紀",
    "年代",
    "-talet",
    " w.",
    "frame",
    "х",
]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text())
def test_any_text_gives_ordered_years_and_a_positive_size_or_nothing(text):
    first, last = read_years(text)
    assert (first, last) == (None, None) or -30_000 <= first <= last <= 2100
    size = read_dimensions(text)
    assert size == (None, None) or min(size) > 0


@pytest.mark.parametrize(
    "text",
    [
        "73 × 92.4 cm",
        "73x92,4cm",
        "730 x 924 mm",
        "0,73 m x 0,924 m",
        "cm 73 x 92,4",
        "28 3/4 x 36 3/8 in. (73 x 92.4 cm)",
        "73 x 92.4 x 3 cm",
        "Framed: 40 × 50 in. (101.6 × 127 cm); Unframed: 73 × 92.4 cm",
        "101 x 127 cm (framed), 73 x 92.4 cm (canvas)",
        "H. 73 ; L. 92,4 cm",
        "hoogte 73 cm × breedte 92,4 cm",
        "Höhe: 73 cm, Breite: 92,4 cm",
        "h 73cm × w 92.4cm",
        "Alto: 73 cm; Ancho: 92,4 cm",
        "92.4 x 73 cm (W x H)",
        "92.4 (w) x 73 (h) cm",
        "101 x 127 cm mit Rahmen, 73 x 92,4 cm ohne Rahmen",
        "40 x 50 in. (101 x 127 cm) framed; 28 3/4 x 36 3/8 in. (73 x 92.4 cm) unframed",
        "support: 730 x 924 mm frame: 1010 x 1270 mm",
        "73 х 92,4 см",
        "73 × 92,4 εκ.",
        "縦73.0×横92.4cm",
        "wys. 73 cm, szer. 92,4 cm",
        "B 92,4 x H 73 cm",
        "92.4 cm wide x 73 cm high",
        "92,4 cm (largeur) x 73 cm (hauteur)",
        "L 73 x W 92.4 cm",
        "Ram 90 x 110 cm; Mått 73 x 92,4 cm",
        "Avec cadre : H. 90 cm ; L. 110 cm ; sans cadre : H. 73 cm ; L. 92,4 cm",
        "H. 73 cm ; L. 92,4 cm ; H. 90 cm ; L. 110 cm (avec cadre)",
    ],
)
def test_dimensions_give_height_and_width(text):
    assert read_dimensions(text) == (73, 92.4)


@pytest.mark.parametrize("text", ["1,200 x 900 mm", "1.200 x 900 mm", "1 200 × 900 mm", "1,200 x 0,900 m"])
def test_a_thousands_mark_in_millimetres_is_no_decimal_point(text):
    assert read_dimensions(text) == (120, 90)


@pytest.mark.parametrize(
    "text",
    [
        "frame: 29 1/4 × 23 in. (74.3 × 58.4 cm)",
        "21.5 cm Frame: 48.3 x 46.7 cm",
        "90 x 110 cm (framed)",
        "H. 90 cm ; L. 110 cm (avec cadre)",
        "Rahmen: Höhe 90 cm, Breite 110 cm",
        "в раме 90 х 110 см",
    ],
)
def test_a_frame_s_size_is_not_the_painting_s(text):
    assert read_dimensions(text) == (None, None)


def test_inches_and_feet_are_converted_and_bare_numbers_are_not_guessed():
    assert read_dimensions('10½ x 20"') == read_dimensions("10 1/2 × 1 ft. 8 in.") == (26.67, 50.8)
    assert read_dimensions("10'' x 20''") == read_dimensions('20"W x 10"H') == (25.4, 50.8)
    assert read_dimensions("73 x 92") == (None, None)


HEADINGS = {
    "title": "TITLE|Titre de l'œuvre|Titel|Título|Titolo dell'opera|dc:title|Dublin Core:Title|"
    "objectTitle|Titre / Title|Full title|title_en|Titel des Werks|Name of painting",
    "artist": "Artist's name|Nombre del artista|Nome dell'artista|Artist / Culture|"
    "Artist Display Name|Künstler|Künstler*in|Vervaardiger|Autor|Autore|dcterms:creator|Nom de l'artiste",
    "date": "Year of production|Fecha de ejecución|Anno di realizzazione|Année de réalisation|"
    "Object Date|Datation|Datierung|Datering|Fecha|Datazione|Année|DISPLAYDATE|Date de création",
    "ref": "Object ID|N° d'inventaire|Inv.-Nr.|Objectnummer|Nº de inventario|Numero di inventario|dc.identifier",
    "dimensions": "Maße|Dimensions (cm)|Afmetingen",
    None: "Artist Begin Date|Date acquired|Artist ID|Series title|Acquisition year|Department|Related artist|"
    "Date / place of birth",
}


@pytest.mark.parametrize(
    ("heading", "field"), [(h, field) for field, all_ in HEADINGS.items() for h in all_.split("|")]
)
def test_a_heading_names_its_field(heading, field):
    assert field_named(heading) == field


@given(st.text("'=+-@\t 1a"))
def test_protected_text_is_no_formula_and_comes_back_whole(text):
    cell = protect(text)
    assert unprotect(cell) == text
    assert not cell.startswith(("=", "+", "@", "\t"))
    assert not cell.startswith("-") or cell[1:].isdigit()
