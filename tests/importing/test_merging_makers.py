"""Several makers, and the texts of artists and styles, through importing again and undoing."""

import pytest

from museum import name_edits
from museum.models import Artist, FurtherMaker, Painting, Style
from tests.support.catalogues import counts, painting
from tests.support.feeds import makers, undo_last
from tests.support.records import add_maker, change

RUBENS, BRUEGHEL, SNYDERS = "Peter Paul Rubens", "Jan Brueghel", "Frans Snyders"
LINK = "https://www.wikidata.org/wiki/Q5599"


def maker(name=RUBENS, **parts):
    return {"name": name} | parts


def artist(name=RUBENS):
    return Artist.objects.get(name=name)


def test_makers_are_stored_in_order_with_their_parts(feed):
    given = [maker(role="figures", dates="1577–1640", link=LINK), maker(BRUEGHEL, qualifier="workshop of")]
    feed(feed.work(makers=given))
    assert makers() == [f"{RUBENS} / figures", f"{BRUEGHEL} / workshop of"]
    assert (artist().dates, artist().link) == ("1577–1640", LINK)
    assert counts(feed(feed.work(makers=given))) == (0, 0, 1)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ([BRUEGHEL, RUBENS], [BRUEGHEL, RUBENS]),
        ([BRUEGHEL], [BRUEGHEL]),
        ([RUBENS, SNYDERS, BRUEGHEL], [RUBENS, SNYDERS, BRUEGHEL]),
        ([SNYDERS, BRUEGHEL], [SNYDERS, BRUEGHEL]),
        ([RUBENS, maker(BRUEGHEL, qualifier="after", role="flowers")], [RUBENS, f"{BRUEGHEL} / after / flowers"]),
        ([maker(qualifier="after"), RUBENS], [f"{RUBENS} / after", RUBENS]),
        ([BRUEGHEL, SNYDERS], [BRUEGHEL, SNYDERS]),
        ([], []),
    ],
)
def test_a_correction_is_made_and_undone(feed, given, expected):
    feed(feed.work(makers=[RUBENS, BRUEGHEL]))
    assert counts(feed(feed.work(makers=given), options=["--dry-run"])) == (0, 1, 0)
    assert makers() == [RUBENS, BRUEGHEL]
    feed(feed.work(makers=given))
    assert makers() == expected
    undo_last()
    assert makers() == [RUBENS, BRUEGHEL]
    assert Artist.objects.count() == 2
    undo_last()
    assert not Artist.objects.exists()


def test_what_a_curator_added_or_corrected_outlasts_a_correction_and_its_undoing(feed):
    feed(feed.work(makers=[RUBENS, BRUEGHEL]))
    change(painting("1"), artist_qualifier="attributed to")
    add_maker(painting("1"), SNYDERS, position=5)
    feed(feed.work(makers=[maker(role="figures")]))
    assert makers() == [f"{RUBENS} / attributed to / figures", SNYDERS]
    undo_last()
    assert makers() == [f"{RUBENS} / attributed to", BRUEGHEL, SNYDERS]


def test_a_maker_whom_a_curator_took_away_stays_away(feed):
    feed(feed.work(makers=[RUBENS, BRUEGHEL]))
    FurtherMaker.objects.all().delete()
    feed(feed.work(makers=[RUBENS, maker(BRUEGHEL, role="flowers"), SNYDERS]))
    assert makers() == [RUBENS, SNYDERS]


def test_a_further_maker_who_was_renamed_is_still_corrected_and_dropped(feed):
    feed(feed.work(makers=[RUBENS, BRUEGHEL]))
    renamed = artist(BRUEGHEL)
    renamed.name = "Velvet Brueghel"
    name_edits.save(renamed)
    feed(feed.work(makers=[RUBENS, maker(BRUEGHEL, role="flowers")]), feed.work("2", makers=[SNYDERS, BRUEGHEL]))
    assert (makers(), makers("2")) == ([RUBENS, "Velvet Brueghel / flowers"], [SNYDERS, "Velvet Brueghel"])
    feed(feed.work(makers=[RUBENS]))
    assert makers() == [RUBENS]


def test_namesakes_on_one_painting_are_two_people(feed):
    given = [maker(BRUEGHEL, dates="1568–1625"), maker(BRUEGHEL, dates="1601–1678")]
    feed(feed.work(makers=given), feed.work("2", makers=[RUBENS, given[1]]))
    assert [each.artist.dates for each in painting("1").makers] == ["1568–1625", "1601–1678"]
    assert painting("2").makers[1].artist == painting("1").makers[1].artist


@pytest.mark.parametrize("kept", [0, 1])
def test_of_two_namesakes_the_one_who_is_dropped_goes(feed, kept):
    given = [maker(BRUEGHEL, dates="1568–1625", role="flowers"), maker(BRUEGHEL, dates="1601–1678", role="figures")]
    feed(feed.work(makers=given))
    before = painting("1").makers
    feed(feed.work(makers=[given[kept]]))
    assert painting("1").makers == [before[kept]]
    undo_last()
    assert painting("1").makers == before


def test_someone_listed_for_two_roles_is_one_maker(feed):
    feed(feed.work(makers=[maker(role="design"), maker(role="figures")]))
    assert makers() == [f"{RUBENS} / design, figures"]


def test_too_many_makers_and_a_link_that_is_no_address_are_reported(feed):
    result = feed(feed.work(makers=[maker(link="javascript:alert(1)"), *(f"Painter {n}" for n in range(60))]))
    assert (len(makers()), artist().link, len(result["problems"])) == (50, "", 2)


@pytest.mark.parametrize("part", ["sort_name", "biography", "link"])
def test_an_artists_text_is_filled_and_corrected_but_overrules_nobody(feed, part):
    def give(*texts):
        feed(*(feed.work(str(n), makers=[SNYDERS, maker(**{part: text})]) for n, text in enumerate(texts)))
        return getattr(artist(), part)

    first, second, own = (f"{LINK}{n}" for n in range(3))
    assert give("", "") == ""
    assert give(first, second) == first
    assert give("", second) == first
    assert give(second, second) == second
    undo_last()
    assert getattr(artist(), part) == first
    change(artist(), **{part: own})
    assert give(second, first) == own


def test_undoing_takes_back_the_texts_that_new_paintings_brought(feed):
    feed(feed.work(makers=[RUBENS], style="Baroque"))
    given = [maker(dates="1577–1640", biography="Of Antwerp.")]
    feed(feed.work("2", makers=given, style="Baroque", style_introduction="Drama."))
    assert (artist().biography, Style.objects.get().introduction) == ("Of Antwerp.", "Drama.")
    undo_last()
    assert (artist().dates, artist().biography, Style.objects.get().introduction) == ("", "", "")


def test_undoing_spares_an_artist_whose_biography_a_curator_wrote(feed):
    feed(feed.work(makers=[maker(biography="From the file."), maker(BRUEGHEL, biography="From the file.")]))
    change(artist(), biography="Mine.")
    undo_last()
    assert (Painting.objects.count(), list(Artist.objects.values_list("biography", flat=True))) == (0, ["Mine."])


def test_a_new_name_does_not_take_the_biography_that_was_left_beside_it(feed):
    feed(feed.work(makers=[maker(biography="Of Antwerp.")]))
    for _again in range(2):
        feed(feed.work(makers=[maker(SNYDERS, biography="Of Antwerp.")]))
        assert (makers(), artist(SNYDERS).biography) == ([SNYDERS], "")


def test_a_styles_introduction_is_filled_and_corrected_but_overrules_nobody(feed):
    def give(*texts):
        feed(*(feed.work(str(n), style="Baroque", style_introduction=text) for n, text in enumerate(texts)))
        return Style.objects.get().introduction

    assert give("First.", "Second.") == "First."
    assert give("Third.", "Second.") == "Third."
    undo_last()
    assert give("", "Second.") == "First."
    change(Style.objects.get(), introduction="Mine.")
    assert give("Fourth.", "Fifth.") == "Mine."
