"""A curator's correction, removal or rename holds against later imports and jobs."""

import pytest

from museum import bulk_edits, name_edits
from museum.importing.writing.undoing import undo
from museum.keywords import infer_styles
from museum.lifespans import different_people
from museum.models import Artist, Import, Painting, Source, Style
from museum.text import fold, text_key
from tests.support.catalogues import OURS, collection, counts, exported, painting, picture, run, saved, table, titles
from tests.support.collection import add_painting

pytestmark = pytest.mark.django_db


def catalogue(folder, *rows):
    """Each row is an artist, and perhaps a style."""
    rows = [[f"1962.{n}", f"Work {n}", *row.split("/"), ""][:4] for n, row in enumerate(rows)]
    return table(folder / "t.csv", rows, ["id", "title", "artist", "style"])


def labels():
    return list(Painting.objects.order_by("pk").values_list("artist__name", "artist__dates"))


def styles():
    infer_styles()
    return list(Painting.objects.order_by("pk").values_list("style__name", flat=True))


def test_a_spelling_is_corrected_in_an_export_and_can_be_undone(tmp_path):
    source = catalogue(tmp_path, "Cezanne (1839–1906)/post-impressionism", "Cezanne")
    run(source)
    assert counts(run(saved(tmp_path, [exported()[0] | {"artist": "Cézanne", "style": "Post-Impressionism"}]))) == (
        0,
        1,
        0,
    )
    assert counts(run(source)) == (0, 0, 2)
    assert (labels(), styles()[0]) == ([("Cézanne", "1839–1906")] * 2, "Post-Impressionism")
    undo(Import.objects.first())
    assert (labels(), styles()[0]) == ([("Cezanne", "1839–1906")] * 2, "post-impressionism")


def test_a_source_corrects_its_own_spelling_but_not_a_curators(tmp_path):
    run(catalogue(tmp_path, "Cezanne", "Durer"))
    Artist.objects.filter(name="Durer").update(name="Dürer")
    assert counts(run(catalogue(tmp_path, "Cézanne", "DURER"))) == (0, 1, 1)
    assert labels() == [("Cézanne", ""), ("Dürer", "")]


@pytest.mark.parametrize(
    ("cells", "dates"),
    [
        ({"artist": "Manet"}, ""),
        ({"artist": "Manet (1832–83)"}, "1832–83"),
        ({"artist": "Manet", "artist_dates": "1832–83"}, "1832–83"),
    ],
)
def test_a_new_artist_does_not_get_the_old_ones_dates(tmp_path, cells, dates):
    run(catalogue(tmp_path, "Monet (1840–1926)"))
    run(saved(tmp_path, [exported()[0] | cells]))
    assert labels() == [("Manet", dates)]
    Artist.objects.filter(name="Monet").delete()
    undo(Import.objects.first())
    assert labels() == [("Monet", "1840–1926")]


def test_nor_from_a_source_whose_column_of_dates_was_left_as_it_was(tmp_path):
    for name in "Monet", "Manet":
        run(
            table(
                tmp_path / "t.csv",
                [["1", "Pond", "1900", name, "1840–1926"]],
                ["id", "title", "date", "artist", "life dates"],
            )
        )
    assert labels() == [("Manet", "")]


def test_dates_in_an_older_export_do_not_go_to_an_artist_chosen_since(tmp_path):
    run(catalogue(tmp_path, "Monet (1840–1925)"))
    (row,) = exported()
    Painting.objects.update(artist=Artist.objects.create(name="Manet"))
    run(saved(tmp_path, [row | {"artist_dates": "1840–1926"}]))
    assert labels() == [("Manet", "")]


@pytest.mark.parametrize(
    ("one", "other", "differ"),
    [
        *(
            ("1525–1569", "1564–1638", True),
            ("Flemish, c. 1525/30 - 1569", "1526-69", False),
            ("b. 1930", "born 1962", True),
        ),
        *(
            ("1840–1926", "1940–1926", False),
            ("born 1930", "1930–2020", False),
            ("active 1600–1620", "1570–1650", False),
        ),
        *(("", "1525–1569", False), ("17th century", "1525–1569", False), ("died 1482", "1525–1569", True)),
    ],
)
def test_dates_tell_people_apart_only_if_nothing_agrees(one, other, differ):
    assert different_people(one, other) == different_people(other, one) == differ


def test_different_people_stay_apart(tmp_path):
    run(catalogue(tmp_path, "राम", "रीमा", "Brueghel (1525–1569)", "Brueghel (1564–1638)", "Brueghel (c. 1565–1637)"))
    assert labels() == [("राम", ""), ("रीमा", ""), ("Brueghel", "1525–1569"), *[("Brueghel", "1564–1638")] * 2]


def test_dates_that_come_later_part_namesakes_or_correct_one_artist(tmp_path):
    run(catalogue(tmp_path, "Brueghel", "Brueghel", "Ayre (1700–1760)", "Ayre (1700–1760)"))
    run(catalogue(tmp_path, "Brueghel (1525–1569)", "Brueghel (1564–1638)", *["Ayre (1900–1960)"] * 2))
    assert [dates for _name, dates in labels()] == ["1525–1569", "1564–1638", "1900–1960", "1900–1960"]
    assert Artist.objects.get(name="Ayre").slug == "ayre"


def test_namesakes_that_a_curator_merged_stay_one(tmp_path):
    rows = "Ayre (1700–1760)", "Ayre (1900–1960)"
    run(catalogue(tmp_path, *rows))
    name_edits.merge(Artist.objects.first(), Artist.objects.all())
    run(catalogue(tmp_path, *rows, *rows))
    assert labels() == [("Ayre", "1700–1760")] * 4


def test_folding_keeps_what_spells_a_word():
    assert len({fold(word) for word in ("राम", "रीमा", "ป่า", "ปี")}) == 4
    assert (fold("रवि वर्मा।"), fold("مُحَمَّد"), fold("Cézanne_—_l’été ❤️")) == ("रवि वर्मा", "محمد", "cezanne l ete")


def test_genres_in_any_script_have_addresses_of_their_own():
    genres = ["Пейзаж XIX века", "Портрет XIX века", "Исторический жанр, батальный", "Исторический жанр, бытовой"]
    assert len({text_key(genre) for genre in genres}) == 4
    assert (text_key("Still Life"), text_key("風景")) == ("still-life", "風景".encode().hex())


def test_a_renamed_or_merged_style_does_not_return(tmp_path):
    rows = "A/Barock", "B/Baroque", "C/Rokoko"
    run(catalogue(tmp_path, *rows))
    name_edits.merge(Style.objects.get(name="Baroque"), Style.objects.filter(name="Barock"))
    (rococo := Style.objects.get(name="Rokoko")).name = "Rocaille"
    name_edits.save(rococo)
    run(catalogue(tmp_path, *rows, *rows))
    add_painting(description="A rococo garden.")
    assert styles() == [*["Baroque", "Baroque", "Rocaille"] * 2, "Rocaille"]
    assert Style.objects.count() == 2


def test_a_merged_name_keeps_its_address_from_newcomers():
    titian, tiziano = (Artist.objects.create(name=name) for name in ("Titian", "Tiziano"))
    name_edits.merge(titian, [tiziano])
    name_edits.save(newcomer := Artist(name="Tiziano"))
    assert newcomer.slug != "tiziano" and Artist.objects.get(aliases__slug="tiziano") == titian


def test_a_deleted_name_stays_out_until_a_curator_adds_it(tmp_path):
    run(catalogue(tmp_path, "Unknown/Misc"))
    name_edits.delete([Artist.objects.get(), Style.objects.get()])
    run(catalogue(tmp_path, *["Unknown/Misc"] * 2))
    assert not (Artist.objects.exists() or Style.objects.exists())
    assert "Misc; Unknown" in Import.objects.first().notes[0]
    run(saved(tmp_path, [exported()[0] | {"artist": "Unknown", "style": "Misc"}]))
    assert (labels()[0], styles()) == (("Unknown", ""), ["Misc", None])


def remove_in_the_form(folder):
    (first := Painting.objects.get()).style = None
    first.save()


def empty_in_an_export(folder):
    bulk_edits.set_style(Painting.objects.all(), Style.objects.get())
    run(saved(folder, [exported()[0] | {"style": ""}]))


@pytest.mark.parametrize(
    "remove",
    [
        remove_in_the_form,
        empty_in_an_export,
        lambda folder: bulk_edits.set_style(Painting.objects.all(), None),
        lambda folder: name_edits.delete(Style.objects.all()),
    ],
)
def test_an_inferred_style_stays_removed(tmp_path, remove):
    add_painting(description="Painted long before the Cubists, or any Futurist.")
    assert styles() == ["Cubism"]
    remove(tmp_path)
    assert styles() == [None]


def test_a_deleted_style_is_not_inferred_for_later_paintings():
    add_painting(style="Cubism")
    name_edits.delete(Style.objects.all())
    add_painting(description="Long before the Cubists.")
    assert styles() == [None, None] and not Style.objects.exists()


def test_the_samples_styles_and_unpublished_ones_label_no_other_painting():
    add_painting(style="Ribbon", source=Source.objects.create(key=Source.SAMPLE))
    add_painting(style="Forgery", status="draft")
    add_painting(description="With a ribbon in his hair. No forgery.")
    assert styles() == ["Ribbon", "Forgery", None]
    bulk_edits.delete(Painting.objects.exclude(source=None))
    assert styles() == ["Forgery", None]


@pytest.mark.parametrize("kind", ["export", "table", "table without ids", "images"])
def test_a_deleted_painting_comes_back_only_when_asked_for(tmp_path, settings, kind):
    path = collection(tmp_path / "ours")
    if kind == "table without ids":
        table(path, [row[1:] for row in OURS], ["title", "artist", "date", "image"])
    elif kind == "images":
        path.unlink()
        path = path.parent
    run(path)
    before = titles()
    path = saved(tmp_path, exported()) if kind == "export" else path
    for remaining in 3, 0:
        bulk_edits.delete(Painting.objects.filter(title__in=before[remaining:]))
        result = run(path)
        assert (counts(result), len(result["problems"])) == ((0, 0, remaining), 4 - remaining)
    assert counts(run(path, "--restore-deleted", "--images", settings.MEDIA_ROOT)) == (4, 0, 0)
    assert titles() == before and counts(run(path)) == (0, 0, 4)


def test_another_work_may_take_a_deleted_paintings_number(ours):
    bulk_edits.delete(Painting.objects.filter(ref="4"))
    assert counts(run(collection(ours.parent, [*OURS[:3], ["4", "A Kitchen", "Di Dean", "1930", "4.png"]]))) == (
        1,
        0,
        3,
    )


def test_an_export_follows_a_painting_whose_ref_has_changed(tmp_path):
    first = add_painting(ref="7")
    (row,) = exported()
    first.ref = "1962.7"
    first.save()
    assert counts(run(saved(tmp_path, [row | {"title": "Named"}]))) == (0, 1, 0)
    assert painting("1962.7").title == "Named"


def test_an_edit_counts_once_but_can_be_made_again_in_a_fresh_export(ours, tmp_path):
    first = exported()[0] | {"status": "withdrawn"}
    run(saved(tmp_path, [first]))
    bulk_edits.publish(Painting.objects.all())
    run(saved(tmp_path, [exported()[0] | {"title": "Another edit"}]))
    assert counts(run(saved(tmp_path, [first]))) == (0, 0, 1)
    Painting.objects.filter(ref="1").update(title=first["title"])
    assert counts(run(saved(tmp_path, [exported()[0] | {"status": "withdrawn"}]))) == (0, 1, 0)


def test_one_matching_file_name_does_not_file_other_images_under_its_source(ours, tmp_path):
    picture(tmp_path / "new" / "1.png", OURS[0][1])
    for name in "abcde":
        picture(tmp_path / "new" / f"{name}.png", name)
    for outcome in (5, 0, 1), (0, 0, 6):
        assert counts(run(tmp_path / "new")) == outcome
    assert [source.paintings.count() for source in Source.objects.order_by("pk")] == [4, 5]
