import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from museum.importing.records import ImportRefused
from visitors.rating_files.reading import read_pairs, read_ratings
from visitors.rating_files.scales import Scale

EXPECTED = [("7", "012", 4.5), ("7", "NA", 1), ("Zoë", "012", 3)]


@pytest.fixture
def write(tmp_path):
    def write(text, name="ratings.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


def rows(file):
    return [(file.users[u], file.items[i], v) for u, i, v in zip(file.user, file.item, file.value, strict=True)]


@pytest.mark.parametrize(
    "text",
    [
        "user,item,rating\n7,012,4.5\n7,NA,1\nZoë,012,3\n",
        "Survey of May\r\n\r\nRATING (1-5);Painting ID;Visitor\r\n4,5;012;7\r\n;;\r\nTerrible;NA;7\r\nneutral;012;Zoë",
        "userId,movieId,rating,timestamp\n7,012,4.5,964982703\n7,NA,1.0,964982704\nZoë,012,3e0,964982705\n",
        "7\t012\t4.5\t881250949\n7\tNA\t1\t881250950\nZoë\t012\t3\t881250951\n",
        "7::012::4.5::978300760\n7::NA::1::978300761\nZoë::012::3::978300762\n",
        "id,user_id,item_id,score,note\n1,7,012,4.5,\n2,7,NA,1,dull\n3,Zoë,012,3,\n4,Zoë,NA,,\n",
        "user,item,rating\n7,012,2\n7,012,4.5\n7,NA,1\nZoë,012,3\nTotal,,10.5\n",
        "rating_id,User,Painting,Painting ID,Score\n1,7,Moor,012,4.5\n2,7,Sea,NA,1\n3,Zoë,Moor,012,3\n",
        "Besucher;Inventarnummer;Bewertung\n7;012;4,5\n7;NA;1\nZoë;012;3\n",
        "Survey of May\n7,012,4.5\n7,NA,1\nZoë,012,3\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_files_as_people_save_them_read_alike(write, text, encoding):
    assert rows(read_ratings(write(text, encoding=encoding))) == EXPECTED


def test_a_workbook_reads_like_its_csv(tmp_path):
    book = Workbook()
    for row in [("User", "Item", "Rating"), (7, "012", 4.5), *EXPECTED[1:]]:
        book.active.append(row)
    book.save(tmp_path / "ratings.xlsx")
    assert rows(read_ratings(tmp_path / "ratings.xlsx")) == EXPECTED


def test_a_first_row_that_resembles_headings_is_kept(write):
    assert len(read_ratings(write("user1,item1,5\nuser2,item1,4\n")).value) == 2


def test_words_mean_the_same_on_any_scale(write):
    file = read_ratings(write("user,item,rating\na,x,good\na,y,-10\na,z,0"), Scale(-10, 10))
    assert file.value.tolist() == [4, 1, 3]


@pytest.mark.parametrize(
    ("text", "scale", "message"),
    [
        ("user,item,rating\na,x,3\na,y,7", None, r"row 3: the rating 7 .* 1 to 5.* from 3 to 7.*--scale"),
        ("user,item,rating\na,x,0.5", None, "--scale"),
        ("user,item,rating\na,x,0", Scale(1, 9), r"1 to 9.*--scale"),
        ("user,item,rating\na,x,3\na,y,3,5", None, "row 3: It has more cells"),
        ("a,x,3,5\na,y,4,0", None, "Give it the headings"),
        ("user,item,rating\na,x,superb", None, "row 2: The rating 'superb' is neither"),
        ("user,item,rating\na,x,1e999", None, "is neither"),
        ("user,item,rating\n,x,3", None, "row 2: It has no user"),
        (f"user,item,rating\n{'a' * 300},x,3", None, "longer than 255"),
        ("user,item,rating\na,x,", None, "rating column .* is empty"),
        ("user,item,fold\na,x,3", None, "no rating column: its headings are 'user', 'item', 'fold'"),
        ("user,item,rating,Rating\na,x,3,4", None, "both 'rating' and 'Rating'"),
        ("", None, "is empty"),
    ],
)
def test_what_could_be_misread_is_refused(write, text, scale, message):
    with pytest.raises(ImportRefused, match=message):
        read_ratings(write(text), scale)


@pytest.mark.parametrize("text", ["ITEM;User;rating\nx;a;9\ny;b;\nx;a;9", "a,x\nb,y\na,x"])
def test_pairs_keep_every_row_in_order(write, text):
    pairs = read_pairs(write(text))
    found = [(pairs.users[user], pairs.items[item]) for user, item in zip(pairs.user, pairs.item, strict=True)]
    assert found == [("a", "x"), ("b", "y"), ("a", "x")]


@pytest.mark.parametrize(
    ("low", "high", "levels"),
    [(1, 5, "12345"), (0, 1, "15"), (1, 7, "1223445"), (1, 9, "112234455"), (1, 10, "1122244455")],
)
def test_other_scales_map_to_five_levels(low, high, levels):
    assert "".join(map(str, Scale(low, high).levels(range(low, high + 1)))) == levels


@given(st.integers(-100, 100), st.integers(1, 200))
def test_levels_keep_order_symmetry_and_the_side_of_neutral(low, span):
    scale, ratings = Scale(low, low + span), np.arange(low, low + span + 1)
    levels = scale.levels(ratings)
    assert (np.sign(levels - 3) == np.sign(ratings - (low + span / 2))).all()
    assert (np.diff(levels) >= 0).all() and (levels + levels[::-1] == 6).all()
    assert scale.from_five(scale.to_five(ratings)) == pytest.approx(ratings)


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ("2024-06-02 10:00:00", "2024-01-01 10:00:00"),
        ("1717322400", "999999999"),
        ("2024-06-02T10:00:00Z", "2024-06-02T11:00:00+02:00"),
        ("01/06/2024", "13/01/2024"),
        ("6/13/2024 1:00 PM", "6/13/2024 9:00 AM"),
        ("2024-06-02", ""),
    ],
)
def test_of_two_ratings_the_one_with_the_later_time_counts(write, later, earlier):
    file = read_ratings(write(f"user,item,rating,Timestamp\na,1,5,{later}\na,1,1,{earlier}\nb,1,2,\nb,1,3,\n"))
    assert rows(file) == [("a", "1", 5), ("b", "1", 3)]


def test_dates_that_could_come_in_either_order_are_refused(write):
    with pytest.raises(ImportRefused, match="day or the month"):
        read_ratings(write("user,item,rating,date\na,1,5,01/02/2024\na,1,1,02/01/2024\n"))
