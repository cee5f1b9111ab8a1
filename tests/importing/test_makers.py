"""Makers, as one text and as a column spells them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from museum.importing.parsing.artists import label_of, makers_in, read_makers
from museum.importing.parsing.name_order import convention_of
from museum.importing.records import RecordMaker
from museum.qualifiers import attribution, split_qualifier


@pytest.mark.parametrize(
    ("text", "name", "qualifier", "label"),
    [
        ("Workshop of Rubens", "Rubens", "workshop of", None),
        ("Rubens and workshop", "Rubens", "and workshop", None),
        ("Peter Paul Rubens & Studio", "Peter Paul Rubens", "and studio", "Peter Paul Rubens and studio"),
        ("Rubens, Peter Paul (Werkstatt)", "Peter Paul Rubens", "Werkstatt", "Peter Paul Rubens (Werkstatt)"),
        ("Rubens, Peter Paul, circle of", "Peter Paul Rubens", "circle of", "Circle of Peter Paul Rubens"),
        ("After Rubens, Peter Paul", "Peter Paul Rubens", "after", "After Peter Paul Rubens"),
        ("BOUCHER François (d'après)", "François Boucher", "d'après", "D'après François Boucher"),
        ("Atelier d'Ingres", "Ingres", "atelier d'", None),
        ("toegeschreven aan Jan Steen", "Jan Steen", "toegeschreven aan", "Toegeschreven aan Jan Steen"),
        ("Follower of the Master of Flémalle", "Master of Flémalle", "follower of", None),
        ("Attributed to the workshop of Giotto", "Giotto", "attributed to the workshop of", None),
        ("Possibly after Titian", "Titian", "possibly after", None),
        ("Copy after Guido Reni", "Guido Reni", "copy after", None),
        ("Artist: Attributed to Jan Steen", "Jan Steen", "attributed to", "Attributed to Jan Steen"),
        ("Jan Steen (?)", "Jan Steen", "?", None),
        ("Jan Steen?", "Jan Steen", "?", "Jan Steen (?)"),
        ("Rembrandt, workshop", "Rembrandt", "workshop", "Rembrandt (workshop)"),
        ("Иван Шишкин (мастерская)", "Иван Шишкин", "мастерская", None),
        ("School of Paris", "School of Paris", "", None),
        ("Studio Ghibli", "Studio Ghibli", "", None),
        ("Flemish School", "Flemish School", "", None),
    ],
)
def test_a_qualifier_is_taken_out_of_the_name_and_reads_well(text, name, qualifier, label):
    (maker,) = read_makers(text)
    assert (maker.name, maker.qualifier, label_of([maker])) == (name, qualifier, label or text)
    assert split_qualifier(attribution(name, qualifier)) == (name, qualifier)


@pytest.mark.parametrize(
    ("text", "name", "dates"),
    [
        ("Monet, Claude", "Claude Monet", ""),
        ("Gogh, Vincent van", "Vincent van Gogh", ""),
        ("Van Gogh, Vincent Willem", "Vincent Willem Van Gogh", ""),
        ("Hondecoeter, Melchior d'", "Melchior d'Hondecoeter", ""),
        ("Monet, Claude, 1840-1926", "Claude Monet", "1840-1926"),
        ("Monet, Claude 1840-1926", "Claude Monet", "1840-1926"),
        ("Monet, Claude - French - 1840 - 1926", "Claude Monet", "1840 - 1926"),
        ("Claude Monet - 1840-1926", "Claude Monet", "1840-1926"),
        ("Monet, Claude – painter", "Claude Monet", ""),
        ("Claude Monet (French, 1840–1926), artist", "Claude Monet", "French, 1840–1926"),
        ("Claude Monet\nFrench, 1840-1926", "Claude Monet", "French, 1840-1926"),
        ("Claude Monet, French, 1840-1926", "Claude Monet", "1840-1926"),
        ("Claude Monet 1840–1926", "Claude Monet", "1840–1926"),
        ("Douglas Allen, United States, b. 1935", "Douglas Allen", "b. 1935"),
        ("Brueghel, Pieter, the Elder", "Pieter Brueghel the Elder", ""),
        ("Holbein, Hans the Younger", "Hans Holbein the Younger", ""),
        ("Holbein the Younger, Hans", "Hans Holbein the Younger", ""),
        ("Cranach, Lucas d. Ä.", "Lucas Cranach d. Ä.", ""),
        ("Cooper, Colin Campbell Jr.", "Colin Campbell Cooper Jr.", ""),
        ("Smith, D. J.", "D. J. Smith", ""),
        ("Mander, Karel van (I)", "Karel van Mander (I)", ""),
        ("Millais, Sir John Everett, Bt", "Sir John Everett Millais Bt", ""),
        ("Barbieri, Giovanni Francesco, called Guercino", "Giovanni Francesco Barbieri, called Guercino", ""),
        ("French, Daniel Chester", "Daniel Chester French", ""),
        ("Peale, Rembrandt", "Rembrandt Peale", ""),
        ("monet, claude", "claude monet", ""),
    ],
)
def test_nothing_but_the_name_is_in_the_name(text, name, dates):
    assert [(maker.name, maker.dates) for maker in read_makers(text)] == [(name, dates)]
    assert [maker.name for maker in read_makers(name)] == [name]


@pytest.mark.parametrize(
    "text",
    """Smith & Sons|Currier and Ives|Gilbert & George|Tiffany & Co., New York|Tiffany Glass and Decorating Company
    Joos de Momper, II|Hans Holbein, the Younger|Italian, Florentine|Dutch, 17th century|Unknown, Flemish|Anonymous
    Unknown artist (Netherlandish or German)|Master of the Virgin and Child|Master of 1518|Claude Monet, Paris
    Master of Saint Cosmas and Saint Damian|Francisco de Goya y Lucientes|Jan Steen or Frans Hals|August (Ágost) Canzi
    Kollabs (Ann Lee and Tom Hart)|JMW Turner|Winslow Homer|Eames, Charles and Ray|山田花子|Group 1890|Tom Painter
    Katsushika Hokusai / 葛飾北斎|Skidmore Owings & Merrill""".replace("\n    ", "|").split("|"),
)
def test_a_firm_or_an_unsure_name_is_kept_as_it_is_written(text):
    assert read_makers(text) == [RecordMaker(text)]


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Peter Paul Rubens and Jan Brueghel the Elder", "Peter Paul Rubens; Jan Brueghel the Elder"),
        ("Rubens and Brueghel", "Rubens; Brueghel"),
        ("Ann Lee & Tom Hart", "Ann Lee; Tom Hart"),
        ("Ann Lee / Tom Hart", "Ann Lee; Tom Hart"),
        ("Ann Lee y Pablo Ruiz", "Ann Lee; Pablo Ruiz"),
        ("Ann Lee, Tom Hart, and Eva Berg", "Ann Lee; Tom Hart; Eva Berg"),
        ("Hull, John|Sanderson, Robert", "John Hull; Robert Sanderson"),
        ("Hull, John and Sanderson, Robert", "John Hull; Robert Sanderson"),
        ("Hull, John, 1624-1683, Sanderson, Robert, 1608-1693", "John Hull; Robert Sanderson"),
        ("Jan and Hubert van Eyck", "Jan van Eyck; Hubert van Eyck"),
        ("Giorgione, Titian", "Giorgione; Titian"),
        ("Ann Lee (Irish, 1900–1950), artist, Tom Hart (born 1920), artist", "Ann Lee; Tom Hart"),
        ("Ann Lee (after Frans Hals)", "Ann Lee; After Frans Hals"),
        ("Unknown artist, after Raphael", "Unknown artist; After Raphael"),
        ("Ann Lee and workshop of Tom Hart", "Ann Lee; Workshop of Tom Hart"),
        ("Ann Lee and Tom Hart and workshop", "Ann Lee; Tom Hart and workshop"),
        ("山田花子、佐藤一郎", "山田花子; 佐藤一郎"),
        ("Ann Lee; n/a; ANN LEE; non renseigné; ?; https://example.org/1", "Ann Lee"),
    ],
)
def test_several_makers_are_told_apart(text, label):
    assert label_of(read_makers(text)) == label == label_of(read_makers(label))


def test_a_name_gives_its_role_and_its_sort_name():
    assert read_makers("Rubens, Peter Paul (figures); Frame by Tom Hart") == [
        RecordMaker("Peter Paul Rubens", role="figures", sort_name="Rubens, Peter Paul"),
        RecordMaker("Tom Hart", role="frame"),
    ]


NATURAL = ["Claude Monet", "Edgar Degas", "Mara Lind"]
TURNED = ["Monet, Claude", "Degas, Edgar", "Lind, Mara"]


@pytest.mark.parametrize(
    ("cell", "others", "label"),
    [
        ("Rembrandt, Govert Flinck", NATURAL, "Rembrandt; Govert Flinck"),
        ("Bassano, Palma", [*NATURAL, "Ann Lee, Tom Hart"], "Bassano; Palma"),
        ("Bassano, Palma", NATURAL, "Bassano, Palma"),
        ("Morisot, Berthe", [*NATURAL, "Ann Lee, Tom Hart"], "Berthe Morisot"),
        ("Sargent, John Singer", NATURAL, "John Singer Sargent"),
        ("Mara Lind, Ulla Berg", NATURAL, "Mara Lind; Ulla Berg"),
        ("Burne Jones, Edward Coley", TURNED, "Edward Coley Burne Jones"),
        ("Jan Brueghel, Peter Paul Rubens", TURNED, "Jan Brueghel; Peter Paul Rubens"),
        ("Carracci Annibale", ["Reni Guido", "Matejko Jan"], "Annibale Carracci"),
        ("VIGÉE Louison", ["MONET Claude", "LE NAIN Louis"], "Louison Vigée"),
        ("Doris Lee", ["Ulla Martin", "Tom Hart"], "Doris Lee"),
        ("Lind, Mara, 1870–1940", [*NATURAL, "Ann Lee, Tom Hart"], "Mara Lind"),
        ("Augustin John", NATURAL, "Augustin John"),
    ],
)
def test_the_column_says_what_a_comma_means(cell, others, label):
    assert label_of(makers_in(cell, convention_of([cell, *others]))) == label


PIECES = [*",;|()[]?-/&:.\n ", " and ", " y ", "after ", "Jan", "Rubens", " van", "1850", "the Elder", "French", "by "]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text())
def test_any_text_gives_makers_with_tidy_names(text):
    convention_of([text])
    for maker in read_makers(text):
        assert maker.name == maker.name.strip() != "" and "\n" not in maker.name
