import pytest

from museum.models import LabelField, Painting
from tests.support.collection import add_painting
from tests.support.curating import errors, listed
from tests.support.forms import Tab, change_tab

FIELDS = "/admin/museum/labelfield/"


def add_field(client, name):
    assert Tab(client, f"{FIELDS}add/").send(name=name).succeeded
    return LabelField.objects.get(name=name)


def test_a_field_is_added_filled_renamed_and_hidden(curator, client):
    painting, field = add_painting(), add_field(curator, "Framing")
    change_tab(curator, painting).send(**{f"label_{field.pk}": "Gilt oak"})
    change_tab(curator, field).send(name="Mount")
    page = client.get(painting.get_absolute_url()).text
    assert ("Mount" in page, "Gilt oak" in page, "Framing" in page) == (True, True, False)

    change_tab(curator, field).send(public=None)
    assert "Gilt oak" not in client.get(painting.get_absolute_url()).text
    assert change_tab(curator, painting).fields[f"label_{field.pk}"] == ["Gilt oak"]


@pytest.mark.parametrize("name", ["FRAME", "???", "Provenance"])
def test_a_name_that_is_taken_or_empty_is_refused(curator, name):
    add_field(curator, "Frame")
    assert list(errors(Tab(curator, f"{FIELDS}add/").send(name=name).response)) == ["name"]


def test_a_move_that_is_sent_twice_counts_once(curator):
    a, b, c = (add_field(curator, name) for name in "ABC")
    sent = Tab(curator, FIELDS).fields | {"way": "earlier"}
    for field in (c, c, a):
        curator.post(f"{FIELDS}{field.pk}/move/", sent)
    assert listed(curator, LabelField) == [a, c, b]


def test_an_older_form_keeps_the_text_of_a_newer_field(curator):
    painting = add_painting()
    tab, field = change_tab(curator, painting), add_field(curator, "Frame")
    change_tab(curator, painting).send(**{f"label_{field.pk}": "Oak"})
    assert tab.send(title="Harbour").succeeded
    assert Painting.objects.get().label_values == {str(field.pk): "Oak"}


def test_what_was_typed_for_a_field_that_was_deleted_meanwhile_is_shown(curator):
    field = add_field(curator, "Frame")
    typing, other = change_tab(curator, add_painting()), change_tab(curator, add_painting())
    box = f"label_{field.pk}"
    field.delete()
    assert other.send(title="Harbour").succeeded
    refused = typing.send(**{box: "Carved oak"})
    assert not refused.succeeded and "Carved oak" in refused.text
    assert refused.send().succeeded


def test_deleting_asks_again_if_more_texts_would_go_than_it_said(curator):
    frame, mount = add_field(curator, "Frame"), add_field(curator, "Mount")
    add_painting(label_values={str(frame.pk): "Oak", str(mount.pk): "Card"})
    asked = Tab(curator, f"{FIELDS}{frame.pk}/delete/")
    assert "1 text will be deleted" in asked.text
    add_painting(label_values={str(frame.pk): "Pine"})

    again = asked.send()
    assert "2 texts will be deleted" in again.text
    assert again.send().succeeded
    assert [painting.label_values for painting in Painting.objects.order_by("pk")] == [{str(mount.pk): "Card"}, {}]
    assert list(LabelField.objects.all()) == [mount]
