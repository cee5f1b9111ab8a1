"""Stores a small museum as a release makes it: a home folder, an archive, an export, and its visitors' secrets.

`python -m tests.operations.released.store FOLDER NAME` builds the museum in the empty FOLDER, and writes the files
to a folder NAME beside this one. Run it before a change to how things are stored. The files are never written again.
"""

import csv
import json
import random
import re
import shutil
import sys
from pathlib import Path

from PIL import Image

from tests.support.processes import PASSWORD, Installation

HEADER = ["id", "title", "artist", "style", "date", "description", "image"]
BEQUEST = [
    ["1", "Water Lilies", "Claude Monet (1840–1926)", "Impressionism", "1906", "A pond.", "1.png"],
    ["2", "Haystacks", "C. Monet", "Impressionism", "1891", "", "2.png"],
    ["3", "The Milkmaid", "Johannes Vermeer", "Baroque", "c. 1660", 'A "quiet"\nroom.', "3.png"],
    ["4", "The Cradle", "Berthe Morisot", "", "1872", "Shown with the works of Impressionism.", "4.png"],
    ["5", "शकुंतला", "राजा रवि वर्मा", "", "1898", "", "5.png"],
    ["6", "Утро в лесу", "Иван Шишкин", "Пейзаж XIX века", "1889", "", "6.png"],
    ["7", "On loan", "Johannes Vermeer", "Baroque", "1665", "", "7.png"],
    ["8", "Not photographed", "", "", "", "", "absent.png"],
]
LOAN = [["L1", "Harbour", "J. M. W. Turner", "Romanticism", "1844", "", "L1.png"]]
CURATE = """
from corridors.models import Exhibition, Page
from museum import bulk_edits, name_edits
from museum.models import Artist, Museum, Painting

name_edits.merge(Artist.objects.get(name="Claude Monet"), Artist.objects.filter(name="C. Monet"))
bulk_edits.withdraw(Painting.objects.filter(ref="7"))
milkmaid = Painting.objects.get(ref="3")
milkmaid.alt_text = "A woman pours milk."
milkmaid.save()
Exhibition.objects.create(title="Light", wall_text="Three rooms.", published=True).hang([3, 1, 4])
Exhibition.objects.create(title="Next spring").hang([2])
Page.objects.create(kind="legal", text="Publisher\\n\\nThe trustees of the museum.")
museum = Museum.load()
museum.name = "The Bequest"
museum.save()
"""


def _import(museum, name, rows):
    for row in rows:
        if row[-1] != "absent.png":
            Image.frombytes("RGB", (8, 6), random.Random(row[-1]).randbytes(144)).save(museum.folder / row[-1])
    with (museum.folder / name).open("w", newline="") as file:
        csv.writer(file).writerows([HEADER, *rows])
    museum.run("import_paintings", name)


def _send(browser, path, **fields):
    reply = browser.post(path, data=fields | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]})
    assert reply.ok, reply.text
    return reply.text


def _browser(site, ratings):
    browser = site.client()
    browser.get("/account/sign-in/")
    for painting, rating in ratings:
        _send(browser, "/rate/", rating=f"{painting}:{rating}", **{"in": "for-you"})
    return browser


def _share(browser):
    return {
        "ticket": re.search(r"/ticket/[\w-]+/", _send(browser, "/gallery/ticket/"))[0],
        "favourites": re.search(r"/favourites/[\w-]+/", _send(browser, "/gallery/share/"))[0],
    }


def _visit(site):
    """Returns the secrets that only the visitors hold."""
    anonymous, its_phone = _browser(site, [(1, 2), (1, 5), (3, 1)]), _browser(site, [])
    _send(anonymous, "/training/", skip=4)
    secrets = {"anonymous": _share(anonymous)}
    _send(its_phone, secrets["anonymous"]["ticket"])

    member, sharer, friend = _browser(site, [(2, 5), (6, 4)]), _browser(site, [(4, 5)]), _browser(site, [])
    for browser, name in ((member, "Member"), (sharer, "sharer")):
        fields = {"username": name, "email": f"{name.lower()}@example.org"}
        _send(browser, "/account/sign-up/", **fields, password1=PASSWORD, password2=PASSWORD)
    secrets["sharer"] = _share(sharer)
    _send(friend, secrets["sharer"]["ticket"])

    program = site.visitor()
    assert program.rate(5, 3).ok
    browsers = {"anonymous": anonymous, "its phone": its_phone, "member": member, "sharer": sharer, "friend": friend}
    tokens = {name: browser.cookies["visitor"] for name, browser in browsers.items()}
    return secrets | {"tokens": tokens | {"program": program.token}}


def store(folder, into):
    with Installation(folder, ENFILADE_MAIL_URL="smtp://127.0.0.1:1") as museum:
        _import(museum, "bequest.csv", BEQUEST)
        _import(museum, "bequest.csv", [BEQUEST[0], [*BEQUEST[1][:-1], "2b.png"], *BEQUEST[2:]])
        _import(museum, "loan.csv", LOAN)
        museum.python(CURATE)
        site = museum.serve()
        curator = site.first_curator()
        assert curator.submit("/admin/enfilade/invitation/", name="A colleague", role="curator").ok
        secrets = _visit(site)
        site.popen.terminate()
        site.popen.wait(60)
        museum.run("recompute")
        into.mkdir()
        (into / "export.csv").write_text(museum.run("export_paintings"))
        museum.run("backup", into / "archive.zip")
    # The next start makes these again.
    (museum.home / "reserve").unlink()
    shutil.rmtree(museum.home / "static")
    (museum.home / "static.stamp").unlink()
    shutil.make_archive(into / "home", "zip", museum.home)
    (into / "secrets.json").write_text(json.dumps(secrets, indent=2) + "\n")


if __name__ == "__main__":
    store(Path(sys.argv[1]), Path(__file__).with_name(sys.argv[2]))
