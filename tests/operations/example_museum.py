"""A small museum with awkward values in it, and the archive of one that every later release must restore.

`python -m tests.operations.example_museum` writes that archive. Once a release has shipped, it is never written again.
"""

import tempfile
from pathlib import Path

import numpy as np

from tests.support.processes import CHECKOUT, PASSWORD, Installation

FIRST_ARCHIVE = Path(__file__).with_name("format-1.zip")
TOKEN = "T" * 43
TITLE = "Nuit étoilée, 星月夜"
AWKWARD = 'A tab\t, a "quote", a line\r\n\\N\n\\.\n100% %s 🎨'
FILL_MUSEUM = "from tests.operations.example_museum import fill_museum; fill_museum()"


def fill_museum():
    """Runs inside the museum, by way of `enfilade shell`."""
    from axes.models import AccessAttempt
    from django.contrib.auth.models import Group, User

    from museum.jobs.finishing import finish_urgent_jobs
    from museum.models import LabelField
    from tests.support.collection import add_painting
    from visitors import ratings
    from visitors.giving_hints import store_picks, store_wish
    from visitors.hints import Thing
    from visitors.models import Visitor
    from visitors.tokens import admit

    starry = add_painting(TITLE, "Vincent van Gogh", "Post-Impressionism", (20, 40, 120), description=AWKWARD)
    plain = add_painting("NA", height_cm=0.1 + 0.2, year_from=-300, imported={"title": AWKWARD, "year": None})
    record = {"further_makers": [("Paul Gauguin", "after", TITLE)], "further_images": [TITLE], "on_view": False}
    record["label_values"] = {LabelField.objects.create(name=TITLE).pk: AWKWARD}
    add_painting("Unrated", "Émile Bernard", colour=(200, 30, 30), subjects=["Night", TITLE], **record)
    add_painting("Deleted").delete()
    curator = User.objects.create_superuser("ada", password=PASSWORD)
    curator.groups.set(Group.objects.all())
    visitor = admit(TOKEN)
    Visitor.objects.filter(pk=visitor.pk).update(account=User.objects.create_user("ben", password=PASSWORD))
    for painting, value in ((starry, 3), (starry, 5), (plain, 1)):
        ratings.rate(visitor, painting.pk, value, predicted=10 / 3)
    store_picks(visitor, {starry.pk: True, plain.pk: None}, None)
    store_wish(visitor, AWKWARD, [Thing.found_in(TITLE, False, np.array([starry.pk]), np.array([3]))], "", None)
    AccessAttempt.objects.create(username="eve", ip_address="2001:db8::", failures_since_start=1)
    assert not finish_urgent_jobs(quiet=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        museum = Installation(Path(folder), PYTHONPATH=str(CHECKOUT), ENFILADE_SECRET_KEY="example " * 8)
        museum.python(FILL_MUSEUM)
        print(museum.run("backup", FIRST_ARCHIVE))
