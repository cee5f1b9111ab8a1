import pytest
from django.contrib.auth.models import Group, User
from django.test import Client


def signed_in(user):
    client = Client()
    client.force_login(user, backend="enfilade.web.signing_in.ThrottledBackend")
    return client


@pytest.fixture
def curator(db):
    """A browser signed in as a member of Curators, who is no superuser."""
    user = User.objects.create_user("carla", is_staff=True)
    user.groups.add(Group.objects.get(name="Curators"))
    return signed_in(user)


@pytest.fixture
def administrator(db):
    return signed_in(User.objects.create_superuser("ada"))


@pytest.fixture
def powerless_staff(db):
    """Staff, with no permissions."""
    return signed_in(User.objects.create_user("dirk", is_staff=True))
