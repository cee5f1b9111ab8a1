"""Guessing passwords is slow, and locks out nobody but the guesser."""

from dataclasses import replace
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db.models import F
from django.test import Client
from django.utils import timezone

from enfilade.web import signing_in
from museum.jobs import TASKS
from visitors.models import EndedToken

PASSWORD = "a long walk indoors"
SCHOOL, ELSEWHERE = "203.0.113.9", "198.51.100.1"


@pytest.fixture(params=["/admin/login/", "/account/sign-in/"])
def sign_in(request, db):
    User.objects.create_superuser("ada", password=PASSWORD)

    def attempt(name, password, address):
        return Client().post(request.param, {"username": name, "password": password}, REMOTE_ADDR=address).status_code

    return attempt


def test_five_wrong_passwords_shut_that_name_from_that_address_for_a_while(sign_in):
    assert [sign_in("ada", "guess", SCHOOL) for _ in range(5)] == [200] * 4 + [429]
    assert sign_in("ada", PASSWORD, SCHOOL) == 429
    assert sign_in("ada", PASSWORD, ELSEWHERE) == 302
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=16))
    assert sign_in("ada", PASSWORD, SCHOOL) == 302


def test_a_class_that_mistypes_locks_no_classmate_out(sign_in):
    for pupil in range(40):
        assert sign_in(f"pupil{pupil}", "guess", SCHOOL) == 200
    assert sign_in("ada", PASSWORD, SCHOOL) == 302


def test_one_password_tried_against_many_names_shuts_that_network(sign_in, monkeypatch):
    monkeypatch.setattr(signing_in, "WRONG_PASSWORDS", replace(signing_in.WRONG_PASSWORDS, most=3, seconds=10**9))
    assert [sign_in("ada", PASSWORD, SCHOOL) for _ in range(5)] == [302] * 5
    assert [sign_in(f"pupil{number}", PASSWORD, SCHOOL) for number in range(4)] == [200] * 3 + [429]
    assert sign_in("ada", PASSWORD, SCHOOL) == 429
    assert sign_in("ada", PASSWORD, ELSEWHERE) == 302


def test_signing_in_under_a_similar_name_earns_no_more_guesses(sign_in):
    User.objects.create_superuser("ross", password=PASSWORD)
    User.objects.create_superuser("roß", password=PASSWORD)
    assert [sign_in("ross", "guess", SCHOOL) for _ in range(4)] == [200] * 4
    assert sign_in("roß", PASSWORD, SCHOOL) == 302
    assert sign_in("ross", "guess", SCHOOL) == 429


def test_one_ipv6_network_is_one_address(sign_in):
    assert [sign_in("ada", "guess", f"2001:db8::{host}") for host in range(1, 6)][-1] == 429
    assert sign_in("ada", PASSWORD, "2001:db8:1::1") == 302


def test_a_wrong_password_keeps_neither_it_nor_the_address_and_is_soon_forgotten(sign_in):
    sign_in("ada", "nearly the password", SCHOOL)
    assert "nearly" not in str(AccessAttempt.objects.values().get())
    assert SCHOOL not in str(AccessAttempt.objects.values().get())
    for minutes, left in ((1, 1), (16, 0)):
        AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=minutes))
        TASKS["sessions"].work("", print)
        assert AccessAttempt.objects.count() == left


def test_only_ended_sessions_are_forgotten(db):
    for key, days in (("ended", -1), ("live", 1)):
        Session.objects.create(pk=key, expire_date=timezone.now() + timedelta(days=days))
    TASKS["sessions"].work("", print)
    assert Session.objects.get().pk == "live"


def test_a_browser_s_old_number_is_forgotten_after_a_month_though_nobody_else_signs_out(db):
    for days in (30, 31):
        EndedToken.objects.create(digest=days, ended_on=timezone.localdate() - timedelta(days=days))
    TASKS["sessions"].work("", print)
    assert EndedToken.objects.get().digest == "30"


@pytest.mark.parametrize("weak", ["short one", "password123", "83749201837", "ada.lovelace"])
def test_weak_passwords_are_refused(weak):
    with pytest.raises(ValidationError):
        validate_password(weak, User(username="ada.lovelace"))


def test_a_new_password_forgets_the_guesses_at_its_own_name_alone(db):
    account = User.objects.create_user("Ada")
    User.objects.create_user("ADA")
    for name in ("Ada", "ada", "ADA"):
        AccessAttempt.objects.create(username=name, failures_since_start=5)
    account.set_password(PASSWORD)
    account.save()
    assert list(AccessAttempt.objects.values_list("username", flat=True)) == ["ADA"]
