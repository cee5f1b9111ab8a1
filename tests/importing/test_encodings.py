"""Tables and zips whose text is not Unicode."""

import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from museum.importing.tables import ENCODINGS, EncodingUnfit, read_table
from museum.importing.tables.encodings import decode
from tests.support.catalogues import picture
from tests.support.sources import opened


def read(tmp_path, data, encoding="", name="t.csv"):
    (tmp_path / name).write_bytes(data)
    table = read_table(tmp_path / name, lambda cell: cell in ("id", "title", "artist"), encoding)
    return table, [cells[1:] for _number, cells in table.rows]


@pytest.mark.parametrize(
    ("codec", "title", "artist", "word"),
    [
        ("cp1252", "Été à Argenteuil", "Hélène Roux", "Été"),
        ("cp1252", "The miller’s house", "Ann Lee", "miller’s"),
        ("cp1252", "Study, 80 × 60", "Ann Lee", "×"),
        ("mac-roman", "Été à Argenteuil", "Hélène Roux", "Été"),
        ("cp1250", "Żniwa pod lasem", "Józef Chełmoński", "Żniwa"),
        ("cp1251", "Грачи прилетели", "Алексей Саврасов", "Грачи"),
        ("cp1253", "Το κρυφό σχολειό", "Νικόλαος Γύζης", "Το"),
        ("gb18030", "山水图", "张大千", "山水图"),
        ("cp932", "神奈川沖の浪", "葛飾北斎", "神奈川沖の浪"),
    ],
)
def test_a_legacy_encoding_is_read_and_named_with_a_word(tmp_path, codec, title, artist, word):
    table, rows = read(tmp_path, f"id;title;artist\n1;{title};{artist}\n".encode(codec))
    assert (rows, table.encoding, table.accented_word) == ([[title, artist]], codec, word)


@pytest.mark.parametrize(
    "data", [b"id,title\n1,Plain\x1d", "id,title\n1,Été".encode(), "id,title\n1,É".encode("utf-16")]
)
def test_unicode_and_ascii_need_no_checking(tmp_path, data):
    table, rows = read(tmp_path, data)
    assert (len(rows), table.encoding, table.accented_word) == (1, "", "")


def test_an_accent_far_down_the_file_counts(tmp_path):
    assert read(tmp_path, b"id,title\n" + b"1,Harbour at dawn\n" * 20_000 + b"2,Caf\xe9\n")[1][-1] == ["Café"]


def test_a_stray_windows_byte_in_utf_8_is_named_by_its_row(tmp_path):
    data = 'id,title\n1,"Café\nd’été"\n2,The miller'.encode() + b"\x92s house\n"
    for chosen in ("", "utf-8"):
        with pytest.raises(EncodingUnfit, match=r"row 3, .* “2,The miller”"):
            read(tmp_path, data, chosen)
    assert read(tmp_path, data, "cp1252")[1][1] == ["The miller’s house"]


def test_a_chosen_encoding_is_used_in_any_spelling(tmp_path):
    table, rows = read(tmp_path, "id,title\n1,Forêt".encode("mac-roman"), "MacRoman")
    assert (rows, table.encoding) == ([["Forêt"]], "mac-roman")
    assert read(tmp_path, '[{"id": 1, "title": "Forêt"}]'.encode("cp850"), "cp850", "t.json")[1] == [["Forêt"]]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("klingon", "no encoding called"), ("zip", "no encoding called"), ("utf-8", "row 2"), ("utf-16", "UTF-16")],
)
def test_an_unknown_or_unfitting_encoding_is_refused(tmp_path, name, cause):
    with pytest.raises(EncodingUnfit, match=cause):
        read(tmp_path, b"id,title\n1,For\xeat\n", name)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.binary(max_size=40), st.sampled_from(["", *ENCODINGS]))
def test_any_bytes_decode_or_are_refused(data, chosen):
    try:
        text, encoding = decode(data, "t.csv", chosen)
    except EncodingUnfit as error:
        assert "t.csv" in str(error)
    else:
        assert data.decode(encoding.codec).endswith(text) and encoding.legacy in ("", *ENCODINGS)


def windows_zip(tmp_path, codec, name, table=""):
    """Python would mark the name as UTF-8, so one of the same length stands in for it."""
    raw = f"{name}.png".encode(codec)
    with zipfile.ZipFile(tmp_path / "z.zip", "w") as archive:
        archive.write(picture(tmp_path / "a.png", 1), "Q" * len(raw))
        if table:
            archive.writestr("list.csv", table)
    (tmp_path / "z.zip").write_bytes((tmp_path / "z.zip").read_bytes().replace(b"Q" * len(raw), raw))
    return tmp_path / "z.zip"


@pytest.mark.parametrize(
    ("codec", "name"), [("cp866", "Девятый вал"), ("cp850", "Fête à Créteil"), ("cp932", "夜の桜"), ("utf-8", "Żniwa")]
)
def test_a_zip_s_unmarked_names_are_read_and_the_guess_is_told(db, tmp_path, codec, name):
    source = opened(windows_zip(tmp_path, codec, name))
    assert [record.title for record in source.records] == [name]
    assert bool(source.encoding) == any("encoded" in note for note in source.notes) == (codec != "utf-8")


def test_an_encoding_chosen_for_a_zip_s_names_leaves_its_unicode_table_alone(db, tmp_path):
    source = opened(windows_zip(tmp_path, "cp775", "Rīga", "title,image\nRīga,Rīga.png\n"), encoding="cp775")
    assert (source.records[0].title, source.records[0].image_problem, source.encoding) == ("Rīga", "", "cp775")
