from io import BytesIO

import pytest
from django.contrib.admin.models import LogEntry
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import load_workbook

from museum.models import Artist, Painting, Source, Style
from tests.support.collection import add_painting
from tests.support.curating import act, add_visitor, edit, errors, listed, upload
from visitors.models import Rating

ADD = "/admin/museum/painting/add/"


def change(client, painting, **changes):
    response = edit(client, f"/admin/museum/painting/{painting.pk}/change/", **changes)
    painting.refresh_from_db()
    return response


def on_show(client):
    return {item["title"] for item in client.get("/api/v1/paintings").json()["items"]}


def test_an_uploaded_painting_hangs_at_once_with_its_years_and_size(curator):
    edit(curator, ADD, title="Harbour", image=upload(), date="1660–61", dimensions="10 × 20 in")
    painting = Painting.objects.get()
    assert on_show(curator) == {"Harbour"}
    assert (painting.year_from, painting.year_to) == (1660, 1661)
    assert (painting.height_cm, painting.width_cm) == pytest.approx((25.4, 50.8))


def test_a_painting_needs_an_image_to_be_published_but_not_to_be_a_draft(curator):
    assert list(errors(edit(curator, ADD, title="Harbour"))) == ["images"]
    edit(curator, ADD, title="Harbour", status="draft")
    assert on_show(curator) == set()
    change(curator, Painting.objects.get(), image=upload(), status="hung")
    assert on_show(curator) == {"Harbour"}


def test_a_damaged_image_is_refused_and_the_old_one_stays(curator):
    painting = add_painting()
    before = painting.picture
    assert "images" in errors(change(curator, painting, image=SimpleUploadedFile("scan.jpg", b"not an image")))
    assert painting.picture == before


def test_a_mistake_in_another_field_does_not_lose_the_upload(curator):
    refused = edit(curator, ADD, title="", image=upload())
    kept = refused.text.split('name="image-kept" value="')[1][:64]
    edit(curator, ADD, title="Harbour", **{"image-kept": kept})
    assert Painting.objects.get().picture.digest == kept


def test_replacing_the_image_keeps_the_ratings(curator):
    painting = add_painting()
    add_visitor({painting: 4})
    change(curator, painting, image=upload((20, 90, 160)))
    assert (painting.picture.colour, painting.ratings.count()) == ("#145aa0", 1)


def test_years_follow_the_date_unless_the_curator_types_them(curator):
    painting = add_painting(date="Edo period", year_from=1700, year_to=1750)
    change(curator, painting, title="Renamed")
    assert painting.year_from == 1700
    change(curator, painting, date="1888", year_from=1886, year_to=1889)
    assert (painting.year_from, painting.year_to) == (1886, 1889)
    change(curator, painting, date="undated")
    assert (painting.year_from, painting.year_to) == (None, None)


def test_saving_leaves_untouched_text_as_it_was(curator):
    painting = add_painting(description="One.\n\nTwo.", credit="Gift\n1921")
    response = change(curator, painting, description="One.\r\n\r\nTwo.", _continue="1")
    assert painting.description == "One.\n\nTwo."
    assert '<textarea name="credit"' in response.text


def test_only_choosing_a_style_ends_its_being_inferred(curator):
    painting = add_painting(style="Baroque", style_inferred=True)
    change(curator, painting, title="Renamed")
    assert painting.style_inferred
    change(curator, painting, style=Style.objects.create(name="Rococo").pk)
    assert (painting.style.name, painting.style_inferred) == ("Rococo", False)


def test_namesakes_are_offered_with_their_dates(curator):
    for dates in ("1525–1569", "1564–1638"):
        Artist.objects.create(name="Pieter Brueghel", dates=dates)
    found = curator.get("/admin/autocomplete/?app_label=museum&model_name=painting&field_name=artist&term=brueghel")
    assert [row["text"][-9:] for row in found.json()["results"]] == ["1525–1569", "1564–1638"]


def test_an_imported_reference_cannot_be_changed(curator):
    painting = add_painting(ref="11", source=Source.objects.create(key="a", name="a"))
    change(curator, painting, ref="12")
    assert painting.ref == "11"


@pytest.mark.parametrize("query", ["cezanne", "ETE paul", "Été", "fauv", "sk-a-12", "pommes"])
def test_search_is_blind_to_accents_and_case(curator, query):
    wanted = add_painting("L’été", "Paul Cézanne", "Fauvism", ref="SK-A-12", description="Des pommes.")
    add_painting("Winter", "Paul Klee")
    assert listed(curator, Painting, q=query) == [wanted]


def test_withdrawing_and_publishing_reach_visitors_at_once(curator):
    one, other, bare = add_painting("One"), add_painting("Other"), add_painting("Bare", picture=None, status="draft")
    add_visitor({one: 5})
    assert on_show(curator) == {"One", "Other"}

    assert "24 hours" in act(curator, "withdraw", [one, other]).text
    assert (on_show(curator), Rating.objects.count()) == (set(), 1)
    assert curator.get(one.get_absolute_url()).status_code == 410

    assert "1 painting has no image" in act(curator, "publish", [one, bare]).text
    assert on_show(curator) == {"One"}


def test_a_style_can_be_set_on_all_that_a_search_found(curator):
    seas = [add_painting(f"Sea {n}", style="Baroque", style_inferred=True) for n in range(3)]
    add_painting("Field")
    act(curator, "set_style", seas[:1], "?q=sea", select_across=1, new_style="Marine")
    assert set(Painting.objects.filter(style__name="Marine", style_inferred=False)) == set(seas)
    assert curator.get("/api/v1/corridors/style-marine").status_code == 200


def test_styles_are_removed_only_on_request(curator):
    painting = add_painting(style="Baroque")
    assert act(curator, "set_style", [painting], style="").context["form"].errors
    act(curator, "set_style", [painting], remove="on")
    assert Painting.objects.get().style is None


def test_deleting_withdraws_whatever_visitors_have_rated(curator):
    rated, unrated, simulated = add_painting("Rated"), add_painting("Unrated"), add_painting("Simulated")
    add_visitor({rated: 2}, excluded=True)
    add_visitor({simulated: 2}, simulated=True)

    asked = act(curator, "delete_selected", [rated, unrated, simulated])
    assert (asked.context["rated"], asked.context["unrated"], Painting.objects.count()) == (1, 2, 3)

    act(curator, "delete_selected", [rated, unrated, simulated], answered="yes")
    assert list(Painting.objects.values_list("title", "status")) == [("Rated", "withdrawn")]
    assert Rating.objects.get().painting == rated


def test_deleting_one_painting_spares_its_ratings_too(curator):
    painting = add_painting()
    add_visitor({painting: 2})
    curator.post(f"/admin/museum/painting/{painting.pk}/delete/", {"answered": "yes", "post": "yes"})
    assert (Painting.objects.get().status, Rating.objects.count()) == ("withdrawn", 1)


def test_lookalikes_are_flagged_until_one_is_withdrawn(curator):
    original, copy = add_painting("Original"), add_painting("Copy")
    add_painting("Unlike", colour=(0, 0, 255))
    assert listed(curator, Painting, needs="comparing") == [copy, original]
    assert "Original" in curator.get(f"/admin/museum/painting/{copy.pk}/change/").context["lookalikes"]
    act(curator, "withdraw", [copy])
    assert listed(curator, Painting, needs="comparing") == []


def test_a_selection_larger_than_a_batch_is_handled_whole(curator, monkeypatch):
    monkeypatch.setattr("museum.bulk_edits.BATCH", 2)
    paintings = [add_painting(f"Sea {n}") for n in range(5)]
    add_visitor({paintings[0]: 4, paintings[4]: 2})
    done = act(curator, "delete_selected", paintings, answered="yes").text
    assert "Deleted 3 paintings" in done and "Withdrew 2 paintings" in done
    assert (list(Painting.objects.values_list("status", flat=True)), LogEntry.objects.count()) == (["withdrawn"] * 2, 5)


def test_a_search_without_words_finds_only_a_reference(curator):
    odd = add_painting("Harbour", ref="#?")
    add_painting("Field")
    assert (listed(curator, Painting, q="#?"), listed(curator, Painting, q="??")) == ([odd], [])


def test_forms_link_to_the_site_only_while_visitors_can_see_the_page(curator):
    painting = add_painting("Harbour", "Paul Klee", "Expressionism")
    forms = [f"/admin/museum/{row._meta.model_name}/{row.pk}/change/" for row in (painting, painting.artist)]
    links = [curator.get(form).context["absolute_url"] for form in forms]
    assert links == [f"/paintings/{painting.pk}-harbour/", "/corridors/artist-paul-klee/"]
    act(curator, "withdraw", [painting])
    assert not any("viewsitelink" in curator.get(form).text for form in forms)


def test_ticked_paintings_can_be_exported(curator):
    chosen = add_painting("Harbour")
    add_painting("Field")
    _header, row = load_workbook(BytesIO(act(curator, "export", [chosen]).getvalue())).active.values
    assert "Harbour" in row


def test_actions_are_in_each_paintings_history(curator):
    paintings = [add_painting("Łódź " * 50), add_painting("100%")]
    for action, answers in ("withdraw", {}), ("delete_selected", {"answered": "yes"}):
        act(curator, action, paintings, **answers)
    for painting in paintings:
        withdrawn, deleted = LogEntry.objects.filter(object_id=painting.pk).order_by("pk")
        assert (withdrawn.get_change_message(), withdrawn.object_repr) == ("Withdrawn.", painting.title[:200])
        assert deleted.is_deletion() and deleted.content_type.model == "painting"
