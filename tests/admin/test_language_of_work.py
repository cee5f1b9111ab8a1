"""Jobs, suggestions and mail, when curators read several languages."""

import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import User
from django.utils import translation

from enfilade.web.signing_in import _to_reset
from museum.jobs import enqueue
from museum.languages import gettext_in
from museum.models import Job, Museum, Subject
from recommender.models import ColourCorridor
from recommender.subjects.review import Review, accept, refuse
from tests.admin.test_evaluation import add_camps, evaluate
from tests.support.collection import add_painting
from tests.support.jobs import run_jobs

TIDIED = "Idle visitors forgotten: %(count)d."


def set_languages(main, *further, catalogue="en"):
    Museum.load()
    Museum.objects.update(main_language=main, further_languages=further, catalogue_language=catalogue)


def last_message():
    run_jobs()
    return Job.objects.filter(kind="tidy").latest("pk").message


def test_a_job_answers_in_the_language_of_whoever_asked_or_else_the_main_one(curator):
    set_languages("fr")
    enqueue("tidy")
    assert last_message() == gettext_in("fr", TIDIED) % {"count": 0} != TIDIED % {"count": 0}
    enqueue("tidy")
    curator.post("/admin/museum/job/start/", {"kind": "tidy"}, headers={"Accept-Language": "de"})
    enqueue("tidy")
    assert last_message() == gettext_in("de", TIDIED) % {"count": 0}


def test_the_jobs_that_a_job_causes_answer_in_its_language(db):
    add_painting()
    Job.objects.exclude(kind="features").delete()
    Job.objects.update(language="de")
    run_jobs()
    caused = Job.objects.exclude(kind="features")
    assert set(caused.values_list("language", flat=True)) == {"de"}


def test_an_accepted_subject_is_in_the_catalogues_language_with_its_translations(db):
    set_languages("fr", "nl", "en", catalogue="nl")
    with translation.override("de"):
        accept(Review().meaning_of("Dogs").name, [add_painting().pk])
    assert list(Subject.objects.values_list("name", "translations")) == [
        ("Honden", {"fr": {"name": "Chiens"}, "en": {"name": "Dogs"}})
    ]


def test_a_refusal_outlives_a_change_of_the_catalogues_language(db):
    painting = add_painting()
    set_languages("fr", catalogue="fr")
    refuse([Review().meaning_of("Dogs").name], [painting.pk])
    set_languages("fr", catalogue="nl")
    meaning = Review().meaning_of("Dogs")
    assert Review().decided([meaning]) == {meaning: {painting.pk}}


def test_no_colour_is_suggested_under_a_name_that_a_curator_gave_in_another_language(db):
    set_languages("fr")
    add_painting(colour=(194, 47, 39)), add_painting(colour=(39, 71, 143))
    run_jobs()
    first, second = ColourCorridor.objects.order_by("pk")[:2]
    first.given_name = gettext_in("fr", taken := second.suggested_name)
    first.save()
    run_jobs()
    assert taken not in ColourCorridor.objects.values_list("suggested_name", flat=True)


def test_a_curators_password_mail_is_in_their_language(client, db, settings, mailoutbox):
    settings.MAIL_IS_SET_UP = True
    set_languages("fr", "nl")
    User.objects.create_user("carla", "carla@example.org", "a long password", is_staff=True)
    with translation.override("nl"):
        address = _to_reset(client.get("/admin/login/").wsgi_request).url
    client.post(address, {"email": "carla@example.org"})
    assert "wachtwoord" in mailoutbox[0].subject
    assert "/nl/" in mailoutbox[0].body


def test_no_list_is_named_by_adding_an_english_s():
    options = [model._meta for model in apps.get_models() if admin.site.is_registered(model)]
    assert {each.label for each in options if "verbose_name_plural" not in each.original_attrs} == set()


@pytest.mark.slow
def test_an_evaluation_reads_in_each_curators_language(curator):
    add_camps([add_painting(colour=(n * 10, 90, 40)) for n in range(24)], 12)
    assert "Higher is better" in evaluate(curator)
    page = curator.get("/admin/evaluation/", headers={"Accept-Language": "de"})
    assert "Higher is better" not in page.text
    cells = [cell["text"] for row in page.context["measured"][0]["tables"][0]["rows"] for cell in row["cells"]]
    assert all("," in cell and "." not in cell for cell in cells)
