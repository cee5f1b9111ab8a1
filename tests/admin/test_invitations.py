from functools import partial

import pytest
from django.contrib.auth.models import Group, User
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from enfilade.curators.invitations import first_run_path
from enfilade.models import Invitation
from museum.models import Museum
from museum.models.bookkeeping import Receipt
from tests.support.curating import at_once
from tests.support.forms import Tab

COLLEAGUES = "/admin/enfilade/invitation/"


def join(client, link, username="nadia", password="three quiet herons", **more):
    return client.post(link, {"username": username, "password1": password, "password2": password, **more})


def invite(client, **fields):
    return client.post(COLLEAGUES, {"name": "Nadia", **fields}, follow=True).context["link"]


def test_the_first_link_creates_an_administrator_and_signs_them_in(db, client):
    link = first_run_path()
    assert "no curator yet" in client.get("/admin/", follow=True).text
    assert link.split("/")[-2] not in str(list(Invitation.objects.values()))
    assert client.get(link).status_code == client.get(link).status_code == 200

    assert join(client, link, museum="Musée Fabre").url == "/admin/"

    assert User.objects.get().is_superuser
    assert client.get("/admin/").status_code == 200
    assert Museum.load().name == "Musée Fabre"
    assert first_run_path() is None


def test_using_one_first_link_spends_them_all_for_good(db, client):
    earlier, later = first_run_path(), first_run_path()
    join(client, earlier)
    assert [join(Client(), link, "other").status_code for link in (earlier, later)] == [410, 410]
    User.objects.all().delete()
    assert client.get(later).status_code == 410


def test_the_first_link_dies_when_a_curator_is_made_another_way(db, client):
    link = first_run_path()
    User.objects.create_superuser("ada")
    assert join(client, link).status_code == 410


def test_a_visitors_account_is_no_curator_and_cannot_be_taken_over(db, client):
    User.objects.create_user("nadia")
    assert "username" in join(client, first_run_path()).context["form"].errors


@pytest.mark.parametrize("password", ["short", "password123", "1234509876543"])
def test_a_weak_password_is_refused_without_spending_the_link(db, client, password):
    link = first_run_path()
    assert join(client, link, password=password).context["form"].errors
    assert join(client, link).status_code == 302


def test_the_form_needs_its_csrf_token(db):
    assert join(Client(enforce_csrf_checks=True), first_run_path()).status_code == 403


def test_of_many_who_race_for_the_first_links_one_wins(transactional_db):
    Museum.load()
    links = [first_run_path(), first_run_path()] * 3
    replies = at_once(*(partial(join, Client(), link, f"racer{number}") for number, link in enumerate(links)))
    assert sorted(reply.status_code for reply in replies) == [302] + [410] * 5
    assert User.objects.count() == 1


def test_taps_at_once_on_a_link_all_sign_in_to_one_account(transactional_db):
    Museum.load()
    link, browsers = first_run_path(), [Client() for _ in range(4)]
    at_once(*(partial(join, browser, link) for browser in browsers))
    assert ([browser.get("/admin/").status_code for browser in browsers], User.objects.count()) == ([200] * 4, 1)


def test_a_spent_link_lets_nobody_in_without_the_password_and_limits_guesses(db):
    link = first_run_path()
    join(Client(), link)
    guesses = [join(Client(), link, password=f"guess number {n}").status_code for n in range(5)]
    assert (guesses[:4], join(Client(), link).status_code) == ([410] * 4, 429)


def test_a_second_tap_after_signing_in_is_not_taken_for_a_forgery(db):
    secret = "three quiet herons"
    for address in (first_run_path(), "/admin/login/?next=/admin/"):
        tab = Tab(Client(enforce_csrf_checks=True), address)
        for _ in range(2):
            page = tab.send(username="nadia", password=secret, password1=secret, password2=secret)
            assert (page.address, page.response.status_code) == ("/admin/", 200)
    forged = Client(enforce_csrf_checks=True).post("/admin/login/", {"username": "nadia", "password": secret})
    assert forged.status_code == 403


def test_sending_or_reloading_colleagues_shows_the_one_link_to_its_maker_only(curator, administrator):
    tab = Tab(curator, COLLEAGUES)
    first, second = tab.send(name="Nadia"), tab.send(name="Nadia")
    link = first.response.context["link"]
    assert (link in second.text, link in curator.get(first.address).text) == (True, True)
    assert Invitation.objects.count() == 1
    assert "/welcome/" not in administrator.get(first.address).text
    assert link.split("/")[-2] not in str([*Receipt.objects.values(), *Invitation.objects.values()])


def test_a_curator_can_invite_only_curators(curator, client):
    link = invite(curator, role="administrator")
    join(client, link, is_superuser="on", museum="Mine now")

    nadia = User.objects.get(username="nadia")
    assert (nadia.is_staff, nadia.is_superuser, nadia.groups.get().name) == (True, False, "Curators")
    assert Museum.load().name != "Mine now"
    assert join(Client(), link, "second").status_code == 410


def test_an_administrator_can_invite_another(administrator, client):
    join(client, invite(administrator, role="administrator"))
    assert User.objects.get(username="nadia").is_superuser


def test_a_link_uses_the_public_address_and_is_shown_once(curator, settings):
    settings.PUBLIC_URL = "https://museum.example"
    link = invite(curator)
    assert link.startswith("https://museum.example/admin/welcome/")
    assert link not in curator.get(COLLEAGUES).text


@pytest.mark.parametrize(
    "end",
    [
        lambda host: host.post(f"{COLLEAGUES}{Invitation.objects.get().pk}/revoke/"),
        lambda host: Invitation.objects.update(expires_at=timezone.now()),
        lambda host: User.objects.update(is_superuser=False),
        lambda host: User.objects.filter(username="ada").update(is_active=False),
    ],
    ids=["revoked", "expired", "host demoted", "host left"],
)
def test_an_invitation_can_end_unused(administrator, curator, client, end):
    link = invite(administrator, role="administrator")
    end(administrator)
    assert join(client, link).status_code == 410


def test_migrating_brings_the_group_up_to_date(transactional_db):
    group = Group.objects.get(name="Curators")
    group.permissions.clear()
    call_command("migrate", verbosity=0)
    assert group.permissions.filter(codename="change_painting").exists()
    assert not group.permissions.filter(content_type__app_label="auth").exists()
