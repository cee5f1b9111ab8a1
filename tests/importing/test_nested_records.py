"""Nested records, as JSON has them, and folders with a file for each object."""

import json
import shutil

import pytest

from tests.support.catalogues import picture
from tests.support.sources import opened
from tests.support.xml_and_json import FLAT_RECORD, WORKS, labels, makers, written

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize("suffix", ["json", "xml"])
def test_a_file_for_each_object_is_one_catalogue(tmp_path, suffix, zipped):
    works = [*WORKS, ("009", "Road", "Ann Lee")]
    for ref, title, artist in works:
        record = {"id": ref, "title": title, "artist": artist, "exhibitions": [{"title": "Summer"}]}
        text = json.dumps(record) if suffix == "json" else FLAT_RECORD.format(ref, title, artist)
        written(tmp_path, text, f"in/{ref}/record.{suffix}")
    picture(tmp_path / "in/008/photo.png", 1)
    written(tmp_path, "{<", f"in/broken.{suffix}")
    written(tmp_path, '{"version": "2"}' if suffix == "json" else "<a><version>2</version></a>", f"in/about.{suffix}")
    written(tmp_path, "Name,Email\nPat,pat@example.org\n", "in/guests.csv")
    source = opened(shutil.make_archive(tmp_path / "z", "zip", tmp_path / "in") if zipped else tmp_path / "in")
    assert labels(source) == works and [bool(record.image) for record in source.records] == [False, True, False]
    assert list(source.files) == [f"about.{suffix}", f"broken.{suffix}", "guests.csv"]


def test_a_photo_library_s_sidecars_are_no_catalogue(tmp_path):
    for name in ("Harbour.png", "Jug.png"):
        picture(tmp_path / name, name)
        written(tmp_path, json.dumps({"title": name, "description": "", "url": "x"}), f"{name}.json")
    source = opened(tmp_path)
    assert ([record.title for record in source.records], len(source.files)) == (["Harbour", "Jug"], 2)


def test_people_in_json_keep_their_own_roles(tmp_path):
    people = [{"name": "Ann Lee"}, {"name": "Owen Pike", "role": "Sitter"}, {"name": "Tom Hart", "role": "frame maker"}]
    source = opened(written(tmp_path, json.dumps([{"title": "A judge", "people": people}]), "t.json"))
    assert makers(source.records[0]) == [("Ann Lee", "", ""), ("Tom Hart", "", "frame maker")]


@pytest.mark.parametrize("suffix", ["json", "xml"])
def test_works_take_their_group_s_name_and_privacy_but_not_its_id_or_date(tmp_path, suffix):
    works = [{"title": "Jug", "year": "1900"}, {"title": "Road", "year": "1901"}]
    groups = [{"id": "4", "name": "Ann Lee", "public": "yes"}, {"id": "5", "name": "Tom Hart", "public": "no"}]
    inner = "".join("<work><title>{title}</title><year>{year}</year></work>".format(**work) for work in works)
    group = f'<artist id="{{id}}" public="{{public}}"><name>{{name}}</name><works>{inner}</works></artist>'
    texts = {
        "json": json.dumps({"artists": [each | {"works": works} for each in groups]}),
        "xml": f"<all>{''.join(group.format(**each) for each in groups)}</all>",
    }
    records = opened(written(tmp_path, texts[suffix], f"t.{suffix}")).records
    assert [(each.ref, each.title, each.artist, each.visibility.status) for each in records[1:3]] == [
        ("", "Road", "Ann Lee", "hung"),
        ("", "Jug", "Tom Hart", "draft"),
    ]


def test_json_names_its_other_lists_and_leaves_out_a_private_image(tmp_path):
    images = [{"url": "https://example.org/a.jpg", "public": False}, {"url": "https://example.org/b.jpg"}]
    text = json.dumps({"paintings": [{"title": "Jug", "images": images}], "drawings": [{"title": "Road"}]})
    source = opened(written(tmp_path, text, "t.json"))
    (work,) = source.records
    assert (work.image_name, work.further_images) == (images[1]["url"], [])
    assert "drawings" in source.notes[0] and "left out as not for the web" in source.columns


def test_files_of_artists_make_no_paintings_and_a_tree_of_subjects_gives_its_leaves(tmp_path):
    subjects = {"name": "subject", "children": [{"name": "nature", "children": [{"name": "sea"}, {"name": "sky"}]}]}
    for n in range(3):
        written(tmp_path, json.dumps({"id": n, "fc": "Ann Lee", "date": "1762–1787", "url": "x"}), f"artists/{n}.json")
    for n in range(2):
        work = {"acno": f"A{n}", "title": "Jug", "all_artists": "Ann Lee", "medium": "Oil", "subjects": subjects}
        written(tmp_path, json.dumps(work), f"artworks/{n}.json")
    source = opened(tmp_path)
    assert [(work.ref, work.artist, work.subjects) for work in source.records] == [
        (ref, "Ann Lee", ["sea", "sky"]) for ref in ("A0", "A1")
    ]
    assert len(source.files) == 3
