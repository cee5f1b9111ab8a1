"""Several images, their use and a painting's status, through importing again and undoing."""

import threading
from datetime import timedelta

import pytest

from museum import bulk_edits
from museum.images import file_digest, upkeep
from museum.models import FurtherImage, Import, Painting, Picture
from tests.support.catalogues import counts, exported, painting, picture, run, saved, table
from tests.support.feeds import images, undo_last
from tests.support.records import add_image, change

NOTICE = "© The artist's estate"


@pytest.fixture
def named(tmp_path):
    """The images that a painting has once it is given these."""

    def stored(*given):
        pairs = ((each, "") if isinstance(each, str) else each for each in given)
        return [(file_digest(picture(tmp_path / "named.png", name)), caption) for name, caption in pairs]

    return stored


def test_images_are_stored_in_order_and_fetched_once(feed, named):
    given = [("front", "Recto"), ("back", "Verso"), "frame"]
    feed(feed.work(images=given), options=["--dry-run"])
    assert not feed.fetched
    feed(feed.work(images=given))
    assert images() == named(*given)
    assert counts(feed(feed.work(images=given))) == (0, 0, 1)
    feed(feed.work(images=["frame", "detail", "front"]))
    assert sorted(feed.fetched) == ["back", "detail", "frame", "front"]


def test_one_paintings_images_are_fetched_side_by_side(feed):
    together, fetch = threading.Barrier(3, timeout=10), feed.fetch
    feed.fetch = lambda name, folder: (together.wait(), fetch(name, folder))[1]
    feed(feed.work(images=["left", "centre", "right"]))
    assert len(images()) == 3


@pytest.mark.parametrize(
    "given",
    [["back", "front"], ["front"], ["back"], ["front", "detail", "back"], ["rescan", "back"], ["front", ("back", "V")]],
)
def test_a_correction_is_made_and_undone(feed, named, given):
    feed(feed.work(images=["front", "back"]))
    assert counts(feed(feed.work(images=given), options=["--dry-run"])) == (0, 1, 0)
    feed(feed.work(images=given))
    assert images() == named(*given)
    undo_last()
    assert images() == named("front", "back")


def test_what_a_curator_added_removed_or_captioned_stays_so(feed, named):
    feed(feed.work(images=[("front", "Recto"), "back", "frame"]))
    change(painting("1"), image_caption="Mine")
    FurtherImage.objects.first().delete()
    own = add_image(painting("1"), "X-ray")
    change(own, position=9)
    before = images()
    feed(feed.work(images=[("rescan", "Recto"), "back", "frame", "detail"]))
    assert images() == [*named(("rescan", "Mine"), "frame", "detail"), (own.picture.digest, "X-ray")]
    undo_last()
    assert images() == before


def test_images_that_an_import_took_away_are_kept_for_its_undoing(feed, named, monkeypatch):
    feed(feed.work(images=["front", "back"]))
    feed(feed.work(images=["rescan"]))
    monkeypatch.setattr(upkeep, "GRACE", timedelta(minutes=-1))
    upkeep.sweep_pictures("", lambda done, total: None)
    undo_last()
    assert images() == named("front", "back")
    upkeep.sweep_pictures("", lambda done, total: None)
    assert Picture.objects.count() == 2


def test_an_image_that_cannot_be_had_is_reported_and_takes_its_place_when_it_comes(feed, named):
    result = feed(feed.work(images=["missing front", "back"]))
    assert (images(), painting("1").status, len(result["problems"])) == (named("back"), "hung", 1)
    feed(feed.work(images=["front", "back"]))
    assert images() == named("front", "back")
    feed(feed.work(images=["front", "missing rescan"]))
    assert images() == named("front", "back")


def test_the_same_file_twice_is_one_image_and_too_many_are_reported(feed):
    result = feed(feed.work(images=["a", "a"]), feed.work("2", images=list(map(str, range(102)))))
    assert (len(images()), len(images("2")), [each["row"] for each in result["problems"]]) == (1, 100, [2])


def use_after(feed, **values):
    feed(feed.work(**values))
    return painting("1").image_use


def test_a_copyright_work_is_restricted_until_its_source_frees_it(feed):
    assert [use_after(feed, rights=text) for text in (NOTICE, "Public domain", NOTICE, "")] == [
        *("restricted", "open", "restricted", "restricted")
    ]
    undo_last(), undo_last()
    assert painting("1").image_use == "open"


def test_a_stated_use_goes_before_the_notice_and_one_that_is_not_understood_does_not(feed):
    result = feed(feed.work(rights=NOTICE, image_use="This site only"), feed.work("2", rights=NOTICE, image_use="any"))
    assert [painting(ref).image_use for ref in "12"] == ["site only", "restricted"]
    assert [each["row"] for each in result["problems"]] == [2]


@pytest.mark.parametrize("own", ["site only", "restricted", "withheld"])
def test_an_import_never_loosens_what_a_curator_chose(feed, own):
    feed(feed.work(rights="Public domain"))
    change(painting("1"), image_use=own)
    assert use_after(feed, rights=NOTICE) == ("withheld" if own == "withheld" else "restricted")
    assert use_after(feed, rights="CC0") == own
    assert use_after(feed, rights="CC0", image_use="open") == own


@pytest.mark.parametrize("way", ["form", "list", "export"])
@pytest.mark.parametrize("undoes", [False, True])
def test_a_curator_who_chooses_what_the_source_said_keeps_it_so(feed, tmp_path, way, undoes):
    feed(feed.work(rights="Public domain"))
    feed(feed.work(rights=NOTICE))
    if way == "list":
        bulk_edits.set_image_use(Painting.objects.all(), "restricted")
    else:
        change(painting("1"), image_use="open")
    if way == "form":
        change(painting("1"), image_use="restricted")
    if way == "export":
        run(saved(tmp_path, [exported()[0] | {"image_use": "restricted"}]))
    if undoes:
        undo_last()
    assert use_after(feed, rights="CC0") == ("open" if undoes and way == "export" else "restricted")


def test_a_report_says_when_a_source_frees_a_work(feed):
    feed(feed.work(rights=NOTICE), feed.work("2", rights=NOTICE))
    feed(feed.work(rights=NOTICE), feed.work("2", rights="CC0"))
    assert Import.objects.first().notes == ["Works whose image use becomes freer: 1, such as “Work 2”."]


def test_a_curators_permission_outlasts_a_reworded_notice(feed):
    feed(feed.work(rights=NOTICE))
    change(painting("1"), image_use="open")
    assert use_after(feed, rights=f"{NOTICE}, 2020") == "open"


def test_an_undo_does_not_open_a_work_whose_notice_stays(feed):
    feed(feed.work(rights="Public domain"))
    feed(feed.work(rights=NOTICE))
    change(painting("1"), rights="© Somebody else")
    undo_last()
    assert painting("1").image_use == "restricted"


def test_a_work_that_needs_no_image_is_published_and_stays_so_when_its_image_is_undone(feed):
    feed(feed.work(needs_no_image=True), feed.work("2"))
    assert [painting(ref).status for ref in "12"] == ["hung", "draft"]
    feed(feed.work(images=["a"]), feed.work("2", images=["b"]))
    assert Painting.objects.hung().count() == 2
    undo_last()
    assert [painting(ref).status for ref in "12"] == ["hung", "draft"]
    assert counts(feed(feed.work(), feed.work("2"))) == (0, 0, 2)


def test_a_work_that_is_held_back_waits_for_a_curator_or_for_an_import_that_takes_it(feed):
    def teapots(**more):
        feed(*(feed.work(ref, images=[ref], **more) for ref in "12"))
        return [painting(ref).status for ref in "12"]

    held = {"object_type": "Teapot", "held_back": "It is a teapot."}
    assert teapots(**held) == ["draft", "draft"]
    bulk_edits.publish(Painting.objects.filter(ref="1"))
    assert teapots(**held) == teapots(description="From a sheet of descriptions.") == ["hung", "draft"]
    assert teapots(object_type="Teapot") == ["hung", "hung"]


def test_a_table_that_names_only_the_first_image_leaves_a_curators_others(ours):
    add_image(painting("1"), "Verso")
    picture(ours.parent / "1.png", "rescanned")
    run(table(ours, [["1", "Water Lilies", "Claude Monet", "1906", "1.png"]]))
    assert [caption for _digest, caption in images()] == ["", "Verso"]
    assert images()[0][0] == file_digest(ours.parent / "1.png")
