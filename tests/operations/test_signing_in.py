"""Guessing passwords is slow, and locks out nobody but the guesser."""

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

from museum.jobs import TASKS

PASSWORD = "a long walk indoors"
SCHOOL, ELSEWHERE = "203.0.113.9", "198.51.100.1"


@pytest.fixture(params=["/admin/login/", "/account/sign-in/"])
def sign_in(request, db):
    User.objects.create_superuser("ada", password=PASSWORD)

    def attempt(name, password, address):
        return Client().post(request.param, {"username": name, "password": password}, REMOTE_ADDR=address).status_code

    return attempt


def test_five_wrong_passwords_shut_that_name_from_that_address_for_a_while(sign_in):
    assert [sign_in(name, "guess", SCHOOL) for name in ("ada", "Ada", "ADA", "ada", "ada")] == [200] * 4 + [429]
    assert sign_in("ada", PASSWORD, SCHOOL) == 429
    assert sign_in("ada", PASSWORD, ELSEWHERE) == 302
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=16))
    assert sign_in("ada", PASSWORD, SCHOOL) == 302


def test_a_class_that_mistypes_locks_no_classmate_out(sign_in):
    for pupil in range(40):
        assert sign_in(f"pupil{pupil}", "guess", SCHOOL) == 200
    assert sign_in("ada", PASSWORD, SCHOOL) == 302


def test_one_ipv6_network_is_one_address(sign_in):
    assert [sign_in("ada", "guess", f"2001:db8::{host}") for host in range(1, 6)][-1] == 429
    assert sign_in("ada", PASSWORD, "2001:db8:1::1") == 302


def test_what_was_typed_as_a_password_is_not_kept(sign_in):
    sign_in("ada", "nearly the password", SCHOOL)
    assert "nearly" not in str(AccessAttempt.objects.values().get())


def test_only_ended_sessions_are_forgotten(db):
    for key, days in (("ended", -1), ("live", 1)):
        Session.objects.create(pk=key, expire_date=timezone.now() + timedelta(days=days))
    TASKS["sessions"].work("", print)
    assert Session.objects.get().pk == "live"


@pytest.mark.parametrize("weak", ["short one", "password123", "83749201837", "ada.lovelace"])
def test_weak_passwords_are_refused(weak):
    with pytest.raises(ValidationError):
        validate_password(weak, User(username="ada.lovelace"))
