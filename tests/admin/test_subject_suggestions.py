"""Reviewing suggested subjects, and extending the vocabulary."""

import re

import pytest
from django.utils.http import urlencode

from museum import bulk_edits, name_edits
from museum.admin.makers import makers_of
from museum.maker_edits import set_makers
from museum.models import Painting, Subject
from recommender.models import VocabularyChange
from recommender.search.vocabulary import VOCABULARY
from recommender.subjects.names import plain_form
from recommender.subjects.review import Review
from recommender.subjects.sensitive import SENSITIVE
from tests.support.forms import Tab, change_tab
from tests.support.image_model import hang_showing, hang_unrelated
from tests.support.jobs import run_jobs

LIST = "/admin/recommender/subjectsuggestion/"


@pytest.fixture
def dogs(db, tiny_model):
    hang_unrelated()
    paintings = [hang_showing("Dogs", f"Study {n}") for n in range(3)]
    run_jobs()
    return paintings


def waiting(name):
    return next((set(ids) for meaning, ids in Review().waiting().items() if meaning.name == name), set())


def ids(paintings):
    return {painting.pk for painting in paintings}


def having(name):
    return ids(Painting.objects.filter(subjects__name=name))


class Grid(Tab):
    def __init__(self, client, screen, **query):
        super().__init__(client, f"{LIST}{screen}/?{urlencode(query)}")
        self.fields["shown"] = re.findall(r'name="shown"\s+value="([^"]*)"', self.text)

    def press(self, button, paintings=(), **more):
        return self.send(ticked=[painting.pk for painting in paintings], **{button: ""}, **more)


def test_the_grid_names_every_maker(curator, dogs):
    set_makers({dogs[0].pk: makers_of([["Rubens", "workshop of", ""], ["Snyders", "", "dogs"]])})
    assert "Workshop of Rubens; Snyders" in Grid(curator, "review", subject="Dogs").text


def test_suggestions_are_private_until_accepted(client, curator, dogs):
    assert waiting("Dogs") == ids(dogs) and "Dogs" in curator.get(LIST).text
    assert "subject suggestions to look at" in curator.get("/admin/").text
    assert client.get(f"/api/v1/paintings/{dogs[0].pk}").json()["subjects"] == []
    assert client.get("/api/v1/paintings?q=dogs").json()["items"] == [] and not Subject.objects.exists()

    assert Grid(curator, "review", subject="Dogs").press("accept", dogs[:1]).succeeded
    assert client.get(f"/api/v1/paintings/{dogs[0].pk}").json()["subjects"] == ["Dogs"]
    assert waiting("Dogs") == ids(dogs[1:])


@pytest.mark.parametrize(("button", "accepted", "left"), [("decide", 1, 0), ("dismiss", 0, 2)])
def test_a_dismissed_suggestion_does_not_come_back(curator, dogs, button, accepted, left):
    Grid(curator, "review", subject="Dogs").press(button, dogs[:1])
    new = hang_showing("Dogs", "Arrival")
    run_jobs()
    assert having("Dogs") == ids(dogs[:accepted])
    assert waiting("Dogs") == ids([new, *dogs[3 - left :]])


def test_a_subject_that_a_curator_removed_does_not_come_back(curator, dogs):
    subject = name_edits.subject_called("Dogs")
    bulk_edits.set_subject(Painting.objects.filter(pk__in=ids(dogs[:2])), subject)
    bulk_edits.set_subject(Painting.objects.filter(pk=dogs[0].pk), subject, present=False)
    assert change_tab(curator, dogs[1]).send(subjects=None).succeeded
    run_jobs()
    assert having("Dogs") == set() and waiting("Dogs") == {dogs[2].pk}


def test_suggestions_follow_the_museums_spelling_renaming_merging_and_deleting(curator, dogs):
    subject = name_edits.subject_called("dog")
    dogs[0].subjects.add(subject)
    Grid(curator, "review", subject="dog").press("dismiss", dogs[1:2])
    assert waiting("dog") == {dogs[2].pk} and not waiting("Dogs")
    subject.name = "Hounds"
    name_edits.save(subject)
    assert waiting("Hounds") == {dogs[2].pk}
    name_edits.merge(pets := name_edits.subject_called("Pets"), [subject])
    assert waiting("Pets") == {dogs[2].pk}

    tab = Grid(curator, "review", subject="Pets")
    name_edits.delete([pets])
    run_jobs()
    assert "left alone" in tab.press("accept", dogs[2:]).text and not Subject.objects.exists()
    assert not any(map(waiting, ["Dogs", "dog", "Hounds", "Pets"]))


def test_a_page_sent_twice_or_late_changes_nothing_more(curator, dogs):
    first, second = (Grid(curator, "review", subject="Dogs") for _ in range(2))
    first.press("decide", dogs[:1])
    assert "more than once" in first.press("decide", dogs[:1]).text
    assert "3 suggestions had changed" in second.press("decide", dogs[1:]).text
    assert having("Dogs") == {dogs[0].pk}


def test_nothing_is_dismissed_without_a_tick(curator, dogs):
    assert "Tick some paintings first" in Grid(curator, "review", subject="Dogs").press("decide").text
    assert waiting("Dogs") == ids(dogs)


def test_a_subject_is_not_suggested_under_a_name_for_people_of_one_faith(dogs):
    name_edits.merge(name_edits.subject_called("Monks"), [name_edits.subject_called("Dogs")])
    assert not waiting("Monks") and not waiting("Dogs")


def test_a_subject_can_be_stopped_and_resumed(curator, dogs):
    curator.post(f"{LIST}vocabulary/", {"stop": "Dogs"})
    assert not waiting("Dogs") and 'name="resume"' in curator.get(LIST).text
    curator.post(f"{LIST}vocabulary/", {"resume": "Dogs"})
    assert waiting("Dogs") == ids(dogs) and not VocabularyChange.objects.exists()


def test_a_typed_word_is_ticked_and_then_suggested_for_later_arrivals(curator, dogs):
    right, wrong = (hang_showing("lanterns", f"Evening {n}") for n in range(2))
    run_jobs()
    tab = Grid(curator, "find", word="lanterns")
    assert set(map(int, tab.fields["shown"][0].split())) >= ids([right, wrong])
    more = tab.press("more", [right])
    assert more.fields["ticked"] == [str(right.pk)] and not having("Lanterns")
    assert len(more.fields["shown"][0].split()) == Painting.objects.count()

    tab.press("decide", [right], add_word="on")
    later = hang_showing("lanterns", "Arrival")
    run_jobs()
    assert having("Lanterns") == {right.pk} and later.pk in waiting("Lanterns") and wrong.pk not in waiting("Lanterns")
    name_edits.delete(Subject.objects.all())
    assert not waiting("Lanterns")


def test_a_word_for_origin_faith_or_health_is_only_ever_ticked(curator, dogs):
    ticked = hang_showing("blind people", "Parable of the Blind People")
    hang_showing("blind people", "Procession")
    run_jobs()
    tab = Grid(curator, "find", word="blind people")
    assert "will not suggest it" in tab.text and tab.fields["shown"][0].split() == [str(ticked.pk)]
    tab.press("accept", [ticked], add_word="on")
    assert having("Blind people") == {ticked.pk} and not VocabularyChange.objects.exists()

    VocabularyChange.objects.create(word="Blind people", suggested=True)
    hang_showing("blind people", "Arrival")
    run_jobs()
    assert not waiting("Blind people")


def test_the_vocabulary_has_no_such_word_and_none_twice():
    forms = set(map(plain_form, VOCABULARY))
    assert len(forms) == len(VOCABULARY) and forms.isdisjoint(map(plain_form, SENSITIVE))


@pytest.mark.parametrize("names", ["Dogs dog", "Churches church", "Babies Baby", "Harbours harbor", "Children child"])
def test_spellings_of_one_subject_agree(names):
    assert len(set(map(plain_form, names.split()))) == 1


@pytest.mark.parametrize("word", ["", "?!", "\0", "<b>" * 500, "猫"])
def test_any_text_can_be_typed(curator, dogs, word):
    for address in (f"find/?{urlencode({'word': word})}", f"review/?{urlencode({'subject': word})}"):
        assert "<b><b>" not in curator.get(LIST + address, follow=True).text
        sent = {"shown": f"x -1 {10**30} 999999", "ticked": ["x", "999999"], "decide": ""}
        assert curator.post(LIST + address, sent, follow=True).status_code == 200
    assert not Subject.objects.exists()


def test_without_the_model_the_screens_say_why(curator, db):
    assert all("switched off" in curator.get(LIST + screen).text for screen in ("", "find/?word=dogs"))


def test_staff_without_permission_are_refused(powerless_staff, dogs):
    for screen in ("", "find/?word=dogs", "review/?subject=Dogs", "vocabulary/"):
        assert powerless_staff.post(LIST + screen, {"stop": "Dogs"}).status_code == 403
