import pytest

from museum import name_edits
from museum.admin.display import list_url
from museum.admin.subjects import MOST_IN_FILTER
from museum.models import Painting, Subject
from museum.name_edits import subject_called
from tests.support.collection import add_painting
from tests.support.curating import act, listed
from tests.support.forms import Tab, change_tab


def subjects(painting):
    return [subject.name for subject in painting.subjects.all()]


def test_the_form_takes_known_merged_and_new_names(curator):
    painting = add_painting(subjects=["Boats", "Night"])
    name_edits.merge(subject_called("Sea"), [subject_called("Ocean")])
    tab = change_tab(curator, painting)
    assert tab.fields["subjects"][:2] == ["Boats", "Night"]

    assert tab.send(subjects=["boats", "ocean", " Venice,  Italy ", "1889", "1889"]).succeeded

    assert subjects(painting) == ["1889", "Boats", "Sea", "Venice, Italy"]
    assert curator.get("/corridors/subject-venice-italy/").status_code == 200
    assert change_tab(curator, painting).send(subjects=None).succeeded
    assert subjects(painting) == []


def test_a_new_painting_can_have_subjects(curator):
    assert Tab(curator, "/admin/museum/painting/add/").send(title="Bay", status="draft", subjects=["Sea"]).succeeded
    assert subjects(Painting.objects.get()) == ["Sea"]


@pytest.mark.parametrize("typed", [{"title": ""}, {"subjects": ["Sea", "?!"]}, {"subjects": ["Sea", "x" * 256]}])
def test_a_refused_form_keeps_what_was_typed_and_makes_no_subject(curator, typed):
    refused = change_tab(curator, add_painting()).send(**{"subjects": ["Sea"]} | typed)
    assert (refused.succeeded, refused.fields["subjects"][0], Subject.objects.count()) == (False, "Sea", 0)


def test_a_form_left_open_shows_what_changed_and_then_saves_both(curator):
    painting = add_painting(subjects=["Boats", "Night"])
    late = change_tab(curator, painting)
    change_tab(curator, painting).send(subjects=["Boats", "Moon"])

    refused = late.send(subjects=["Boats", "Night", "Sea"])

    assert "Added meanwhile: Moon. Taken out meanwhile: Night." in refused.text
    assert refused.send().succeeded
    assert subjects(painting) == ["Boats", "Moon", "Sea"]


def test_a_form_left_open_does_not_bring_back_a_deleted_subject(curator):
    painting = add_painting(subjects=["Boats", "Men"])
    late = change_tab(curator, painting)
    name_edits.delete([subject_called("Men")])
    assert late.send(title="Bay").send().succeeded
    assert subjects(painting) == ["Boats"]


def test_typing_finds_a_subject_by_a_former_name_too(curator):
    name_edits.merge(subject_called("Sea"), [subject_called("Ocean")])
    asked = {"app_label": "museum", "model_name": "painting", "field_name": "subjects", "term": "oce"}
    assert curator.get("/admin/autocomplete/", asked).json()["results"] == [{"id": "Sea", "text": "Sea"}]


def test_many_paintings_gain_and_lose_subjects_at_once(curator):
    one, two = add_painting(subjects=["Ships", "Night"]), add_painting(subjects=["Ships"])
    other, ships = add_painting(subjects=["Night"]), subject_called("Ships")
    query = f"?subject__id__exact={ships.pk}"
    assert "Ships (2 paintings)" in act(curator, "set_subjects", [one, two], query).text

    done = act(curator, "set_subjects", [one], query, select_across=1, add=["Boats", "Sea"], remove=[ships.pk])

    assert "Changed the subjects of 2 paintings." in done.text
    assert [subjects(each) for each in (one, two, other)] == [["Boats", "Night", "Sea"], ["Boats", "Sea"], ["Night"]]
    assert "Changed Subjects." in curator.get(f"/admin/museum/painting/{one.pk}/history/").text


def test_the_action_says_when_nothing_is_chosen_or_a_subject_has_gone(curator):
    painting = add_painting(subjects=["Ships"])
    assert "Choose at least one subject." in act(curator, "set_subjects", [painting], add=[]).text
    asked = Tab(curator, list_url(Painting)).act("set_subjects", [painting])
    ships = painting.subjects.get().pk
    name_edits.delete(Subject.objects.all())
    assert "merged or deleted meanwhile" in asked.send(add=["Sea"], remove=[ships]).text


def test_the_filter_offers_the_commonest_and_takes_any(curator):
    assert "subject__id__exact" not in curator.get(list_url(Painting)).text
    common = [f"Common {n}" for n in range(MOST_IN_FILTER)]
    rare, _, bare = add_painting(subjects=[*common, "Aardvarks"]), add_painting(subjects=common), add_painting()
    page = curator.get(list_url(Painting)).text
    assert "Aardvarks" not in page and "Common 3" in page and "Another subject…" in page
    assert listed(curator, Painting, subject__id__exact=subject_called("Aardvarks").pk) == [rare]
    assert listed(curator, Painting, subject__id__exact="gone") == []
    assert listed(curator, Painting, needs="subject") == [bare]


def test_the_list_counts_paintings_and_sorts_by_them(curator):
    add_painting(subjects=["Boats", "Sea"]), add_painting(subjects=["Sea"]), subject_called("Air")
    counted = [(row.name, row.painting_count) for row in listed(curator, Subject, o=2)]
    assert counted == [("Sea", 2), ("Boats", 1), ("Air", 0)]


def test_addresses_outlast_a_renaming_and_a_merge(curator, client):
    painting = add_painting(subjects=["Boats", "Ships"])
    boats, ships = Subject.objects.all()
    assert change_tab(curator, boats).send(name="Vessels").succeeded
    assert "exists already" in change_tab(curator, ships).send(name="vessels").text
    assert "needs a letter or a digit" in change_tab(curator, ships).send(name="?").text

    act(curator, "merge", [boats, ships], survivor=boats.pk)

    assert subjects(painting) == ["Vessels"]
    moved = client.get("/corridors/subject-ships/")
    assert (moved.status_code, moved.url) == (301, "/corridors/subject-boats/")
    assert "Vessels" in client.get(moved.url).text


def test_deleting_a_subject_keeps_its_paintings(curator, client):
    painting = add_painting(subjects=["Boats", "Men"])
    Tab(curator, f"/admin/museum/subject/{subject_called('Men').pk}/delete/").send()
    assert subjects(painting) == ["Boats"]
    assert client.get("/corridors/subject-men/").status_code == 404


def test_deleting_says_that_the_paintings_stay(curator):
    painting = add_painting(subjects=["Boats", "Night", "Sea"])
    ticked = [subject_called("Boats"), subject_called("Night")]
    asked = act(curator, "delete_selected", ticked).text
    assert "Boats (1 painting)" in asked and "paintings stay" in asked and len(subjects(painting)) == 3
    assert "Deleted 2 names." in act(curator, "delete_selected", ticked, answered="yes").text
    assert subjects(painting) == ["Sea"]
