"""What a table says of rights."""

import pytest

from museum.licences import is_copyright
from tests.support.tables import read_text


@pytest.mark.parametrize(
    "rights",
    """© Estate of Mara Lind|(c) 2001 Tom Hart|In Copyright - Educational Use Permitted|Copyrighted|All rights reserved
    Not public domain|This work is not in the public domain.|http://rightsstatements.org/vocab/InC/1.0/
    https://rightsstatements.org/page/InC-EDU/1.0/?language=en|http://rightsstatements.org/vocab/CNE/1.0/
    Tous droits réservés|ADAGP, Paris|Urheberrechtlich geschützt|VG Bild-Kunst, Bonn|Auteursrechtelijk beschermd
    Todos los derechos reservados|Все права защищены|著作権保護期間中|© Mara Lind; photograph CC BY 4.0""".replace(
        "\n    ", "|"
    ).split("|"),
)
def test_copyright_is_recognised(rights):
    assert is_copyright(rights)


@pytest.mark.parametrize(
    "rights",
    """|Free of known restrictions under copyright law
    Public domain|CC0|CC BY-NC 4.0|© The Museum, CC BY 4.0|https://creativecommons.org/licenses/by-sa/4.0/
    No Copyright - United States|No known copyright restrictions|Out of copyright|Copyright expired|Unrestricted
    http://rightsstatements.org/vocab/NoC-US/1.0/|http://rightsstatements.org/vocab/NKC/1.0/|Gemeinfrei|Domaine public
    Kein Urheberrechtsschutz|Libre de droits d'auteur|Geen auteursrecht|著作権なし|Courtesy of Acme Inc.""".replace(
        "\n    ", "|"
    ).split("|"),
)
def test_a_free_image_is_not_taken_for_copyright(rights):
    assert not is_copyright(rights)


@pytest.mark.parametrize(
    ("headings", "cells", "rights"),
    [
        ("Is Public Domain", "False", "Not public domain"),
        ("Gemeinfrei", "ja", "Public domain"),
        ("Is Public Domain,Rights", "False,© Ann Lee", "© Ann Lee"),
        ("Is Public Domain,Rights", "False,Ask the museum", "Ask the museum; Not public domain"),
        ("Is Public Domain,Licence", "False,CC BY 4.0", "CC BY 4.0"),
        ("Is Public Domain,Licence", "True,CC0", "CC0"),
        ("Copyright", "yes", "In copyright"),
        ("Copyright", "no", ""),
        ("Copyright", "Hartley Family Trust", "© Hartley Family Trust"),
        ("Copyright", "Museum of Art & Design", "© Museum of Art & Design"),
        ("Copyright", "Public Domain", "Public Domain"),
        ("Copyright", "CC BY", "CC BY"),
        ("Copyright", "Not Evaluated", "Not Evaluated"),
        ("Rights holder", "Ann Lee", "© Ann Lee"),
        ("Rights holder", "unknown", ""),
        ("Licence,Copyright", ",© Ann Lee", "© Ann Lee"),
        ("Line for reproductions", "© Ann Lee", "© Ann Lee"),
        ("Credit line", "Gift of a friend. © Ann Lee", "© Ann Lee"),
        ("Credit line", "Gift of a friend", None),
    ],
)
def test_all_of_a_row_s_rights_columns_make_one_notice(tmp_path, headings, cells, rights):
    table = read_text(tmp_path, f"Title,{headings}\nHarbour,{cells}\n")
    assert (table.of("rights"), table.unused) == ([rights], {})


def test_a_curator_can_leave_the_rights_out(tmp_path):
    table = read_text(tmp_path, "Title,Rights,Public domain\nHarbour,© Ann Lee,no\n", rights="")
    assert (table.of("rights"), list(table.unused)) == ([None], ["Rights", "Public domain"])
