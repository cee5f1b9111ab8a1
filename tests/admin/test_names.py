import pytest
from django.core.management import call_command

from museum.keywords import infer_styles
from museum.models import Artist, Painting, Style
from recommender.models import ColourCorridor, StyleSuggestion
from tests.support.collection import add_painting
from tests.support.curating import act, edit, errors, listed
from tests.support.jobs import run_jobs


def import_one(folder, artist):
    (folder / "more.csv").write_text(f"id,title,artist\n1,Later,{artist}\n")
    call_command("import_paintings", str(folder / "more.csv"))
    return Painting.objects.get(title="Later")


def test_merging_moves_the_paintings_and_later_imports_follow(curator, tmp_path):
    first, second, third = (add_painting(artist=name).artist for name in ("Tiziano", "Titien", "Titian"))
    Artist.objects.filter(pk=first.pk).update(dates="1488–1576")

    act(curator, "merge", [first, second], survivor=second.pk)
    act(curator, "merge", [second, third], survivor=third.pk)

    titian = Artist.objects.get()
    assert (titian.name, titian.dates) == ("Titian", "1488–1576")
    assert len(curator.get("/api/v1/corridors/artist-titian").json()["items"]) == 3
    assert import_one(tmp_path, "Tiziano").artist == titian


def test_a_renamed_artist_is_still_found_by_the_old_spelling(curator, tmp_path):
    artist = add_painting(artist="Rembrant").artist
    edit(curator, f"/admin/museum/artist/{artist.pk}/change/", name="Rembrandt")
    assert import_one(tmp_path, "Rembrant").artist == artist


def test_styles_are_merged_with_their_keywords_and_addresses(curator):
    baroque, barock = (add_painting(style=name).style for name in ("Baroque", "Barock"))
    Style.objects.filter(pk=barock.pk).update(keywords="tenebroso")
    act(curator, "merge", [baroque, barock], survivor=baroque.pk)
    assert Style.objects.values_list("keywords", "aliases__slug").get() == ("tenebroso", "barock")
    assert baroque.paintings.count() == 2 and listed(curator, Style, q="barock") == [baroque]


def test_a_namesake_can_be_added_with_other_dates(curator):
    Artist.objects.create(name="Pieter Brueghel", dates="1525–1569")
    assert "name" in errors(edit(curator, "/admin/museum/artist/add/", name="Pieter Brueghel", dates="1526–1569"))
    edit(curator, "/admin/museum/artist/add/", name="Pieter Brueghel", dates="1564–1638")
    assert Artist.objects.count() == 2


@pytest.mark.parametrize(
    ("screen", "change", "left"), [("painting", {"style": ""}, None), ("style", {"name": "Facets"}, "Facets")]
)
def test_an_inferred_style_that_is_removed_or_renamed_does_not_return(curator, screen, change, left):
    painting = add_painting(description="Painted long before the Cubists.")
    infer_styles()
    row = painting if screen == "painting" else Style.objects.get()
    edit(curator, f"/admin/museum/{screen}/{row.pk}/change/", **change)
    infer_styles()
    assert Painting.objects.values_list("style__name", flat=True).get() == left


def test_one_artist_is_too_few_to_merge(curator):
    assert "Tick from 2" in act(curator, "merge", [add_painting(artist="Alone").artist]).text


def test_a_name_cannot_be_added_twice(curator):
    artist = Artist.objects.create(name="Paul Cézanne")
    assert "name" in errors(edit(curator, "/admin/museum/artist/add/", name="paul cezanne"))
    assert listed(curator, Artist, q="CEZ") == [artist]


def test_deleting_a_style_keeps_its_paintings(curator):
    painting = add_painting(style="Baroque")
    StyleSuggestion.objects.create(painting=add_painting(), style=painting.style, confidence=1)
    curator.post(f"/admin/museum/style/{painting.style_id}/delete/", {"answered": "yes"})
    assert (Style.objects.count(), Painting.objects.hung().count()) == (0, 2)


def test_accepting_suggestions_never_overrides_a_style_given_since(curator):
    rococo, open_, labelled = Style.objects.create(name="Rococo"), add_painting(), add_painting(style="Baroque")
    suggestions = [StyleSuggestion.objects.create(painting=p, style=rococo, confidence=0.9) for p in (open_, labelled)]
    act(curator, "accept", suggestions)
    assert list(Painting.objects.order_by("pk").values_list("style__name", flat=True)) == ["Rococo", "Baroque"]
    assert listed(curator, StyleSuggestion) == []


def rename_colours(client, *names):
    data = {"form-TOTAL_FORMS": len(names), "form-INITIAL_FORMS": len(names), "_save": "Save"}
    for number, (corridor, name) in enumerate(zip(ColourCorridor.objects.order_by("pk"), names, strict=False)):
        data |= {f"form-{number}-id": corridor.pk, f"form-{number}-given_name": name}
    return client.post("/admin/recommender/colourcorridor/", data)


def test_a_colour_corridor_keeps_the_name_it_is_given(curator, two_schools):
    rename_colours(curator, "The Ember Room", "")
    run_jobs()
    corridors = curator.get("/api/v1/corridors?kind=colour").json()["items"]
    assert "The Ember Room" in [corridor["name"] for corridor in corridors]


def test_two_colour_corridors_cannot_share_a_name(curator, two_schools):
    assert "cannot share a name" in rename_colours(curator, "Ember", "ember").text
    assert not ColourCorridor.objects.exclude(given_name="").exists()
