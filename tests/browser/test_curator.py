"""A new curator's first ten minutes, against `serve` and its own worker."""

import re
import zipfile

from playwright.sync_api import expect

from tests.support.collection import image_bytes
from tests.support.processes import PASSWORD, Installation
from tests.support.servers import TIMEOUT_SECONDS

PAINTINGS = {
    "Harbour at Dawn": (220, 150, 90),
    "Harbour at Night": (20, 30, 80),
    "Été": (90, 170, 70),
    "Snow": (230, 230, 240),
}


def write_zip(path):
    rows = [f"{title};Morisot, Berthe;188{n};{n}.png" for n, title in enumerate(PAINTINGS)]
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("catalogue.csv", "\n".join(["Title;Artist;Date;Image", *rows]))
        for n, colour in enumerate(PAINTINGS.values()):
            archive.writestr(f"{n}.png", image_bytes(colour, (400, 300)))
    return path


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()


def test_a_new_curator_goes_from_the_first_link_to_a_published_exhibition(browser, tmp_path):
    with Installation(tmp_path) as installation, browser.new_context() as context:
        site = installation.serve("--collection", "sample")
        site.wait_for_output("/admin/welcome/")
        link = site.address + re.search(r"/admin/welcome/\S+", site.log)[0]
        context.set_default_timeout(TIMEOUT_SECONDS * 1000)
        page, complaints = context.new_page(), []
        page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(str(error)))

        page.goto(link)
        page.get_by_label("Name of the museum").fill("Harbour Gallery")
        page.get_by_label("Username").fill("ada")
        page.get_by_label("Password", exact=True).fill(PASSWORD)
        page.get_by_label("Password confirmation").fill(PASSWORD)
        press(page, "Create my account")
        page.get_by_text("Its paintings are generated").wait_for()
        assert site.client().get(link.removeprefix(site.address)).status_code == 410

        press(page, "Import paintings", "link")
        page.set_input_files("#id_files", write_zip(tmp_path / "collection.zip"))
        press(page, "Read the files")
        press(page, "Import 4 paintings")
        page.get_by_role("heading", name="Imported", exact=True).wait_for()

        press(page, "Paintings", "link")
        page.get_by_role("searchbox").fill("harbour morisot")
        press(page, "Search")
        page.wait_for_url(re.compile("q=harbour"))
        page.locator("#action-toggle").check()
        press(page, "Exhibit…")
        page.get_by_label("Title of a new exhibition").fill("Light on Water")
        press(page, "Continue")

        page.get_by_label("Wall text").fill("Three hours of one day.")
        page.get_by_label("Paintings", exact=True).fill("ete")
        press(page, "Add Été")
        exhibits = page.locator(".exhibits cite")
        expect(exhibits).to_have_text(["Harbour at Night", "Harbour at Dawn", "Été"])
        press(page, "Move Été earlier")
        page.locator(".exhibits li").last.drag_to(page.locator(".exhibits li").first)
        order = ["Harbour at Dawn", "Harbour at Night", "Été"]
        expect(exhibits).to_have_text(order)
        page.get_by_label("Published").check()
        press(page, "Save")

        press(page, "View on site", "link")
        page.get_by_text("Three hours of one day.").wait_for()
        walked = site.client().read("/api/v1/corridors/exhibition-light-on-water")["items"]
        assert [painting["title"] for painting in walked] == order
        assert len(site.client().paintings()) == len(PAINTINGS)
        assert "Light on Water" in site.client().get("/").text
        assert complaints == []
