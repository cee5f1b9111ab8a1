"""A form that was opened before something changed does not overwrite the change."""

import pytest
from django.core.files.base import ContentFile

from corridors.models import Exhibition, Page
from museum import bulk_edits
from museum.images import add_picture
from museum.models import Museum, Painting, Style
from recommender.models import ColourCorridor, RecommenderSettings
from tests.support.collection import add_painting, image_bytes
from tests.support.curating import act, add_visitor, at_once, upload
from tests.support.forms import Tab, change_tab

REFUSED = "while this form was open"
PAINTINGS = "/admin/museum/painting/"
COLOURS = "/admin/recommender/colourcorridor/"


def test_an_older_form_does_not_republish_a_withdrawn_painting(curator):
    painting = add_painting("Harbour")
    tab = change_tab(curator, painting)
    act(curator, "withdraw", [painting])

    refused = tab.send(description="A long afternoon’s writing.")
    assert Painting.objects.values_list("status", "description").get() == ("withdrawn", "")
    assert all(words in refused.text for words in (REFUSED, "Status", "“Withdrawn”", "A long afternoon’s writing."))

    assert refused.send().succeeded
    assert Painting.objects.values_list("status", "description").get() == ("withdrawn", "A long afternoon’s writing.")


@pytest.mark.parametrize(
    ("address", "field", "stored"),
    [
        (PAINTINGS + "{p.pk}/change/", "title", lambda: Painting.objects.get().title),
        ("/admin/museum/artist/{p.artist_id}/change/", "name", lambda: Painting.objects.get().artist.name),
        ("/admin/museum/style/{p.style_id}/change/", "keywords", lambda: Style.objects.get().keywords),
        ("/admin/corridors/exhibition/{e.pk}/change/", "wall_text", lambda: Exhibition.objects.get().wall_text),
        ("/admin/museum/museum/", "welcome", lambda: Museum.load().welcome),
        ("/admin/corridors/page/about/", "text", lambda: Page.objects.get().text),
        (COLOURS, "form-0-given_name", lambda: ColourCorridor.objects.get().given_name),
        (
            "/admin/recommender/recommendersettings/",
            "training_length",
            lambda: str(RecommenderSettings.load().training_length),
        ),
    ],
)
def test_of_two_who_edit_one_field_the_second_sees_both_and_decides(curator, administrator, address, field, stored):
    ColourCorridor.objects.create(suggested_name="Red")
    address = address.format(p=add_painting(artist="A", style="S"), e=Exhibition.objects.create(title="Skies"))
    first, second = Tab(administrator, address), Tab(curator, address)
    assert first.send(**{field: "11", "_save": ""}).succeeded

    refused = second.send(**{field: "22", "_save": ""})
    assert (stored(), refused.fields[field]) == ("11", ["22"])
    assert REFUSED in refused.text
    assert "“11”" in refused.text

    assert refused.send(_save="").succeeded
    assert stored() == "22"


def test_making_the_same_change_as_a_colleague_is_no_conflict(curator):
    painting = add_painting()
    first, second = change_tab(curator, painting), change_tab(curator, painting)
    first.send(title="Harbour")
    assert second.send(title="Harbour", credit="Gift").succeeded


def test_what_a_job_or_an_import_wrote_is_kept(curator):
    painting = add_painting(height_cm=10.5, credit="Gift")
    tab = change_tab(curator, painting)
    newer = {
        "style": Style.objects.create(name="<b>Baroque").pk,
        "style_inferred": True,
        "picture": add_picture(ContentFile(image_bytes())).pk,
        "height_cm": None,
        "width_cm": 20.25,
        "credit": "Bequest\n1921",
    }
    Painting.objects.update(**newer)

    refused = tab.send(title="Harbour")
    assert "“&lt;b&gt;Baroque”" in refused.text
    assert refused.send().succeeded
    assert Painting.objects.values("title", *newer).get() == newer | {"title": "Harbour"}


def test_a_refusal_keeps_the_upload(curator):
    painting = add_painting()
    tab = change_tab(curator, painting)
    bulk_edits.withdraw(Painting.objects.all())
    tab.send(image=upload((20, 90, 160))).send()
    assert Painting.objects.values_list("status", "picture__colour").get() == ("withdrawn", "#145aa0")


def test_an_older_form_keeps_what_was_added_to_an_exhibition_and_taken_from_it(curator):
    a, b, c, added, mine = (add_painting(title) for title in ("A", "B", "Taken", "Added", "Mine"))
    show = Exhibition.objects.create(title="Skies", published=True)
    show.hang([a.pk, b.pk, c.pk])
    tab = change_tab(curator, show)
    change_tab(curator, show).send(paintings=[a.pk, b.pk], published=None)
    act(curator, "exhibit", [added], exhibition=show.pk)

    refused = tab.send(paintings=[b.pk, c.pk, mine.pk, a.pk])
    assert show.painting_ids() == [a.pk, b.pk, added.pk]
    assert all(words in refused.text for words in ("Added meanwhile: “Added”", "Taken out meanwhile: “Taken”"))

    refused.send()
    assert show.painting_ids() == [b.pk, mine.pk, a.pk, added.pk]
    assert not Exhibition.objects.get().published


def test_an_older_form_does_not_include_an_excluded_visitor_again(curator):
    visitor = add_visitor({add_painting(): 5})
    tab = change_tab(curator, visitor)
    act(curator, "exclude_visitors", [visitor])
    assert REFUSED in tab.send().text
    visitor.refresh_from_db()
    assert visitor.excluded


def test_what_was_typed_about_a_deleted_painting_can_still_be_copied(curator):
    painting = add_painting()
    tab = change_tab(curator, painting)
    painting.delete()
    refused = tab.send(description="A long afternoon’s <writing>.")
    assert "A long afternoon’s &lt;writing&gt;." in refused.text
    assert (refused.response.status_code, Painting.objects.count()) == (410, 0)


def test_names_stay_with_their_colours_when_the_corridors_were_sorted_again(curator):
    red, blue = (ColourCorridor.objects.create(suggested_name=name) for name in ("Red", "Blue"))
    tab = Tab(curator, COLOURS)
    red.delete()
    green = ColourCorridor.objects.create(suggested_name="Green")

    refused = tab.send(**{"form-0-given_name": "Embers", "form-1-given_name": "Sea", "_save": ""})
    assert "“Embers”" in refused.text
    assert refused.send(_save="").succeeded
    assert dict(ColourCorridor.objects.values_list("pk", "given_name")) == {blue.pk: "Sea", green.pk: ""}


def test_an_action_from_an_older_list_does_not_undo_a_later_decision(curator):
    painting, other = add_painting("Harbour", status="withdrawn"), add_painting(status="draft")
    tab = Tab(curator, PAINTINGS)
    asked = tab.act("set_style", [painting])
    act(curator, "publish", [painting])
    act(curator, "withdraw", [painting])

    for refused in (tab.act("publish", [painting, other]), asked.send(new_style="Baroque")):
        assert "opened the list: Harbour." in refused.text
    assert (Painting.objects.hung().count(), Style.objects.count()) == (0, 0)
    assert tab.act("publish", [other]).succeeded


def test_select_all_does_not_reach_paintings_that_came_later(curator):
    seen = add_painting(status="draft")
    tab = Tab(curator, PAINTINGS)
    asked = tab.act("delete_selected", [seen], select_across=1)
    add_painting(status="draft")
    for refused in (tab.act("publish", [seen], select_across=1), asked.send()):
        assert "The list has changed" in refused.text
    assert Painting.objects.filter(status="draft").count() == 2


def test_delete_names_the_exhibitions_that_lose_the_painting(curator):
    painting, other = add_painting(), add_painting()
    Exhibition.objects.create(title="Skies", published=True).hang([painting.pk])
    Exhibition.objects.create(title="Seas", published=True).hang([painting.pk, other.pk])
    Exhibition.objects.create(title="Fields").hang([other.pk])
    text = " ".join(Tab(curator, f"{PAINTINGS}{painting.pk}/delete/").text.split())
    assert ("Skies" in text, "Seas" in text, "Fields" in text) == (True, True, False)
    assert text.count("will close") == 1


def test_delete_asks_again_if_it_would_do_more_than_it_said(curator):
    painting = add_painting()
    visitor = add_visitor({painting: 4})
    asked = Tab(curator, f"{PAINTINGS}{painting.pk}/delete/")
    visitor.delete()

    again = asked.send()
    assert "deleted for good" in again.text
    Exhibition.objects.create(title="Skies").hang([painting.pk])
    last = again.send()
    assert ("Skies" in last.text, Painting.objects.count()) == (True, 1)
    assert (last.send().succeeded, Painting.objects.count()) == (True, 0)


def test_of_two_saves_at_once_one_is_refused(transactional_db, curator, administrator):
    painting = add_painting()
    first, second = change_tab(curator, painting), change_tab(administrator, painting)
    pages = at_once(lambda: first.send(title="One"), lambda: second.send(title="Two"))
    assert [page.succeeded for page in pages] == [Painting.objects.get().title == title for title in ("One", "Two")]
