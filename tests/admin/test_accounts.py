"""Roles, leaving, and the last administrator."""

from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import User
from django.test import Client

from enfilade.models import Invitation
from museum.models import Job
from museum.models.bookkeeping import Receipt
from tests.support.collection import add_painting
from tests.support.curating import add_visitor, at_once
from tests.support.forms import Tab, change_tab
from visitors.models import Rating

ACCOUNTS = "/admin/auth/user/"
COLLEAGUES = "/admin/enfilade/invitation/"
PASSWORD = "three quiet herons"
LAST = "needs an administrator"


def account(name):
    return User.objects.get(username=name)


def second_administrator():
    client = Client()
    client.force_login(User.objects.create_superuser("bea"), backend="enfilade.web.signing_in.ThrottledBackend")
    return client


def administrators():
    return User.objects.filter(is_superuser=True, is_staff=True, is_active=True).count()


def test_a_role_gives_what_it_says(administrator):
    marta, browser = User.objects.create_user("marta"), Client()
    for role, expected in {"curator": (200, 403), "administrator": (200, 200), "visitor": (302, 302)}.items():
        assert change_tab(administrator, marta).send(role=role).succeeded
        browser.force_login(marta, backend="enfilade.web.signing_in.ThrottledBackend")
        assert (browser.get("/admin/museum/painting/").status_code, browser.get(ACCOUNTS).status_code) == expected
        assert change_tab(administrator, marta).fields["role"] == [role]


def test_staff_who_may_do_nothing_are_not_called_curators(administrator, powerless_staff):
    assert "No role yet" in administrator.get(COLLEAGUES).text
    tab = change_tab(administrator, account("dirk"))
    assert not tab.send().succeeded
    tab.send(role="curator")
    assert powerless_staff.get("/admin/museum/painting/").status_code == 200


def test_an_older_form_does_not_reopen_a_closed_account(administrator, curator):
    tab = change_tab(administrator, account("carla"))
    change_tab(administrator, account("carla")).send(is_active=None, role="visitor")
    refused = tab.send(email="carla@example.org")
    assert "while this form was open" in refused.text
    refused.send()
    carla = account("carla")
    assert (carla.is_active, carla.is_staff, carla.email) == (False, False, "carla@example.org")


def test_a_name_that_differs_only_by_capitals_is_taken(administrator, curator):
    assert not change_tab(administrator, account("carla")).send(username="ADA").succeeded


@pytest.mark.parametrize(
    "step_down",
    [
        lambda client, user: change_tab(client, user).send(is_active=None),
        lambda client, user: change_tab(client, user).send(role="curator"),
        lambda client, user: change_tab(client, user).send(role="visitor"),
        lambda client, user: Tab(client, f"{ACCOUNTS}{user.pk}/delete/").send(answered="yes"),
        lambda client, user: Tab(client, ACCOUNTS).act("delete_selected", [user], answered="yes"),
    ],
    ids=["deactivated", "curator", "visitor", "deleted", "deleted from the list"],
)
def test_only_an_administrator_who_is_not_the_last_can_step_down(administrator, curator, step_down):
    User.objects.create_superuser("gone", is_active=False)
    assert LAST in step_down(administrator, account("ada")).text
    assert administrator.get(ACCOUNTS).status_code == 200

    second_administrator()
    assert step_down(administrator, account("ada")).response.status_code == 200
    assert administrators() == 1


def test_all_administrators_cannot_be_deleted_together(administrator):
    second_administrator()
    assert LAST in Tab(administrator, ACCOUNTS).act("delete_selected", User.objects.all(), answered="yes").text
    assert administrators() == 2


def test_of_two_administrators_who_step_down_at_once_one_stays(transactional_db, administrator):
    ada, bea = change_tab(administrator, account("ada")), change_tab(second_administrator(), account("bea"))
    at_once(lambda: ada.send(role="curator"), lambda: bea.send(is_active=None))
    assert administrators() == 1


def test_an_administrator_sets_a_password_but_cannot_turn_one_off(administrator, curator):
    for name in ("carla", "ada"):
        tab = Tab(administrator, f"{ACCOUNTS}{account(name).pk}/password/")
        assert not tab.send(usable_password="false", **{"unset-password": "1"}).succeeded
        assert tab.send(password1=PASSWORD, password2=PASSWORD).succeeded
        assert account(name).check_password(PASSWORD)
    assert (curator.get("/admin/").status_code, administrator.get("/admin/").status_code) == (302, 200)


@pytest.mark.parametrize(
    "leave",
    [
        lambda tab: tab.send(is_active=None),
        lambda tab: tab.send(role="visitor"),
        lambda tab: User.objects.filter(username="carla").update(is_active=False),
    ],
    ids=["deactivated", "made a visitor", "left before"],
)
def test_coming_back_revives_no_invitation_and_no_session(administrator, curator, client, leave):
    link = Tab(curator, COLLEAGUES).send(name="Nadia").response.context["link"]
    leave(change_tab(administrator, account("carla")))
    assert change_tab(administrator, account("carla")).send(is_active="on", role="curator").succeeded
    assert (client.get(link).status_code, curator.get("/admin/").status_code) == (410, 302)


def test_being_promoted_again_revives_no_invitation_to_administer(administrator):
    bea = second_administrator()
    for role in Invitation.Role.values:
        Tab(bea, COLLEAGUES).send(name="Nadia", role=role)
    for role in ("curator", "administrator"):
        change_tab(administrator, account("bea")).send(role=role)
    assert (Invitation.objects.get().role, bea.get("/admin/").status_code) == ("curator", 200)


@pytest.mark.parametrize("by_themselves", [True, False])
def test_an_erased_visitors_name_stays_nowhere(administrator, client, by_themselves):
    marta = User.objects.create_user("marta-old", password=PASSWORD)
    add_visitor({add_painting(): 5}, account=marta)
    change_tab(administrator, marta).send(username="marta-new")
    Job.objects.all().delete()
    if by_themselves:
        client.post("/account/sign-in/", {"username": "marta-new", "password": PASSWORD})
        client.post("/gallery/erase/", {"password": PASSWORD})
    else:
        assert Tab(administrator, f"{ACCOUNTS}{marta.pk}/delete/").send().succeeded

    assert (User.objects.count(), Rating.objects.count(), LogEntry.objects.exists()) == (1, 0, True)
    assert "marta" not in str([*LogEntry.objects.values(), *Receipt.objects.values()])
    assert Job.objects.filter(kind="refit").exists()


def test_the_upgrade_takes_erased_names_out_of_the_log(administrator):
    ada = account("ada")
    LogEntry.objects.log_actions(ada.pk, [ada, User(pk=999, username="marta")], CHANGE)
    import_module("enfilade.migrations.0002_forget_erased_names").forget_erased_names(apps, None)
    assert sorted(LogEntry.objects.values_list("object_repr", flat=True)) == ["#999", "ada"]
