"""A double tap or a resend does the thing once, and reports what the first did."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from corridors.models import Exhibition
from museum.models import Artist, Painting
from museum.models.bookkeeping import Receipt
from tests.support.collection import add_painting, image_bytes
from tests.support.curating import at_once
from tests.support.forms import Tab, change_tab

PAINTINGS = "/admin/museum/painting/"
ADD_EXHIBITION = "/admin/corridors/exhibition/add/"


def test_saving_twice_adds_one_painting(curator):
    tab, scan = Tab(curator, f"{PAINTINGS}add/"), image_bytes()
    pages = [tab.send(title="<i>Harbour", image=SimpleUploadedFile("scan.png", scan)) for _ in range(2)]
    assert Painting.objects.count() == 1
    assert all(page.succeeded and "&lt;i&gt;Harbour</a>” was added" in page.text for page in pages)


def test_many_taps_at_once_add_one_exhibition(transactional_db, curator):
    sent = Tab(curator, ADD_EXHIBITION).fields | {"title": "Skies"}
    pages = at_once(*[lambda: curator.post(ADD_EXHIBITION, sent)] * 4)
    assert ([page.status_code for page in pages], Exhibition.objects.count()) == ([302] * 4, 1)


def test_a_form_opened_afresh_adds_another(curator):
    for _ in range(2):
        Tab(curator, ADD_EXHIBITION).send(title="Skies")
    assert Exhibition.objects.count() == 2


def test_correcting_a_form_whose_reply_was_lost_asks_before_adding_another(curator):
    tab = Tab(curator, ADD_EXHIBITION)
    tab.send(title="Skeis")
    asked = tab.send(title="Skies")
    assert ("has been saved once already" in asked.text, Exhibition.objects.count()) == (True, 1)
    assert (asked.send().succeeded, Exhibition.objects.count()) == (True, 2)


def test_a_form_with_a_mistake_is_not_taken_for_done(curator):
    tab = Tab(curator, ADD_EXHIBITION)
    assert [tab.send(title=title).succeeded for title in ("", "", "Skies")] == [False, False, True]


def test_an_artist_added_twice_from_a_paintings_form_is_handed_back_to_it(curator):
    tab = Tab(curator, "/admin/museum/artist/add/?_popup=1")
    first, second = (tab.send(name="Morisot").text for _ in range(2))
    assert (second, Artist.objects.count()) == (first, 1)
    assert "popup-response" in second


def test_a_late_copy_undoes_nothing_that_came_between(curator):
    painting = add_painting()
    form, paintings = change_tab(curator, painting), Tab(curator, PAINTINGS)
    form.send(title="Harbour")
    paintings.act("withdraw", [painting])
    change_tab(curator, painting).send(title="Port", status="hung")

    assert form.send(title="Harbour").succeeded
    assert "only the first time" in paintings.act("withdraw", [painting]).text
    assert Painting.objects.values_list("title", "status").get() == ("Port", "hung")


def test_a_resend_repeats_the_warnings_too(curator):
    drafts = [add_painting(picture=None, status="draft"), add_painting(status="draft")]
    tab = Tab(curator, PAINTINGS)
    for page in (tab.act("publish", drafts), tab.act("publish", drafts)):
        assert page.text.count("has no image") == 1


def test_exhibiting_twice_makes_one_exhibition(curator):
    painting = add_painting()
    asked = Tab(curator, PAINTINGS).act("exhibit", [painting])
    first, second = (asked.send(title="Skies") for _ in range(2))
    assert (second.succeeded, second.address, Exhibition.objects.count()) == (True, first.address, 1)


@pytest.mark.parametrize("address", [PAINTINGS + "{p.pk}/delete/", "/admin/museum/artist/{p.artist_id}/delete/"])
def test_deleting_twice_reports_success(curator, address):
    tab = Tab(curator, address.format(p=add_painting(artist="Morisot")))
    assert [tab.send().succeeded for _ in range(2)] == [True, True]


def test_merging_twice_reports_success(curator):
    artists = [add_painting(artist=name).artist for name in ("Morisot", "B. Morisot")]
    asked = Tab(curator, "/admin/museum/artist/").act("merge", artists)
    assert ([asked.send().succeeded for _ in range(2)], Artist.objects.count()) == ([True, True], 1)


def test_old_receipts_are_thrown_away(curator):
    Tab(curator, ADD_EXHIBITION).send(title="Skies")
    Receipt.objects.update(made_at=timezone.now() - timedelta(days=31))
    Tab(curator, ADD_EXHIBITION).send(title="Seas")
    assert Receipt.objects.count() == 1
