import pytest

from museum import bulk_edits, name_edits
from museum.models import Museum, Painting, Subject
from tests.support.collection import add_painting

pytestmark = pytest.mark.django_db


def painting(title, *subjects):
    return add_painting(title, subjects=subjects)


def subjects():
    return {each.title: [str(subject) for subject in each.subjects.all()] for each in Painting.objects.all()}


def test_a_subject_is_added_to_and_taken_from_many_paintings():
    one, two = painting("One", "Boats", "Night"), painting("Two", "Dogs")
    boats, revision = name_edits.subject_called("BOATS"), Museum.load().revision

    assert bulk_edits.set_subject(Painting.objects.all(), boats) == [two.pk]
    assert subjects() == {"One": ["Boats", "Night"], "Two": ["Boats", "Dogs"]}
    assert Museum.load().revision != revision
    assert bulk_edits.set_subject(Painting.objects.all(), boats, present=False) == [one.pk, two.pk]
    assert subjects() == {"One": ["Night"], "Two": ["Dogs"]}


def test_merged_subjects_share_their_paintings_and_spellings():
    painting("One", "Boats", "Ships"), painting("Two", "Ships", "Dogs")
    boats = Subject.objects.get(name="Boats")

    name_edits.merge(boats, Subject.objects.filter(name="Ships"))

    assert subjects() == {"One": ["Boats"], "Two": ["Boats", "Dogs"]}
    assert name_edits.subject_called("ships") == boats
