"""Finding each row's images among files, and reading images that come with no table."""

import pytest
from PIL import ExifTags, Image

from museum.models import Import, Painting
from tests.support.catalogues import picture, run, table
from tests.support.sources import opened

pytestmark = pytest.mark.django_db
TAGS = ExifTags.Base


def folder(tmp_path, *names, rows=None, header=("id", "title", "image")):
    for name in names:
        picture(tmp_path / name, name)
    if rows:
        table(tmp_path / "list.csv", rows, header)
    return opened(tmp_path)


def images(record, root):
    found = [record.image, *(each.image for each in record.further_images or [])]
    return [getattr(each, "identity", None) or each.relative_to(root).as_posix() for each in found if each]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("a.jpg, b.JPEG", ["a.jpg", "b.JPEG"]),
        ("a.jpg b.JPEG", ["a.jpg", "b.JPEG"]),
        ("['a.jpg', 'b.JPEG']", ["a.jpg", "b.JPEG"]),
        ("Sea, dawn.jpg;a.jpg|a.jpg", ["Sea, dawn.jpg", "a.jpg"]),
        ("File:Sea%2C%20dawn.jpg", ["Sea, dawn.jpg"]),
        ("a; b", ["a.jpg", "b.JPEG"]),
        ("a.jpg (front), b.JPEG (back)", ["a.jpg", "b.JPEG"]),
        ("Jug (1), lid.jpg", ["Jug (1), lid.jpg"]),
        ("https://x.example/1 https://x.example/2", ["https://x.example/1", "https://x.example/2"]),
        ("album/", ["album/2.png", "album/10.png"]),
        ("a.jpg (https://x.example/1),c.jpg (https://x.example/c_(2).jpg)", ["a.jpg", "https://x.example/c_(2).jpg"]),
        ("URL: https://x.example/a.jpg", ["https://x.example/a.jpg"]),
        ("<https://x.example/a.jpg>", ["https://x.example/a.jpg"]),
        ("www.x.example/a.jpg", ["https://www.x.example/a.jpg"]),
        ("https://x.example/full/800,/0/default.jpg", ["https://x.example/full/800,/0/default.jpg"]),
    ],
)
def test_every_image_in_a_cell_is_found(tmp_path, cell, expected):
    names = "a.jpg", "b.JPEG", "Sea, dawn.jpg", "Jug (1), lid.jpg", "album/10.png", "album/2.png"
    assert images(folder(tmp_path, *names, rows=[["1", "Harbour", cell]]).records[0], tmp_path) == expected


def test_numbered_columns_have_their_own_captions(tmp_path):
    header = "title", "Image 1", "Caption 1", "Image 2", "Caption 2"
    (work,) = folder(
        tmp_path, "a.png", "b.png", rows=[["Jug", "a.png", "Front", "b.png", "Back"]], header=header
    ).records
    assert (work.image_caption, [each.caption for each in work.further_images]) == ("Front", ["Back"])


@pytest.mark.parametrize(
    ("expected", "spare"),
    [
        ({"A1": ["A1.png", "A1_2.png", "A1 back.png"], "A10": ["A10.png"], "A1_3": ["A1_3.png"]}, []),
        ({"1985/1": ["1985_1.png"], "1985.2": ["1985.2a.png"]}, ["1985.2.7.png"]),
        ({"1": ["1/1.png", "1/2.png", "1/3.png"], "2": ["2/1.png"], "3": []}, []),
        ({"1": ["2019/1.png"], "2": ["2019/2.png"], "2019": []}, []),
        ({"A1": ["tif/A1.tif"], "B": ["B/B.png", "B/x.png"]}, ["A1_thumb.jpg", "jpg/A1.jpg"]),
    ],
)
def test_images_are_found_by_their_row_s_identifier(tmp_path, expected, spare):
    names = [name for each in expected.values() for name in each]
    source = folder(tmp_path, *names, *spare, rows=[[ref, "Study", ""] for ref in expected])
    assert {record.ref: images(record, tmp_path) for record in source.records} == expected
    assert list(source.files) == spare


def test_a_row_does_not_take_a_numbered_image_that_another_names(tmp_path):
    source = folder(tmp_path, "1 Jug.png", rows=[["1", "Harbour", ""], ["2", "Jug", "1 Jug.png"]])
    assert [bool(record.image) for record in source.records] == [False, True]


def test_clutter_is_ignored_and_every_other_file_is_named(tmp_path):
    table(tmp_path / "guests.csv", [["Ms", "Pat", "pat@example.org"]], ["Title", "Name", "Email"])
    (tmp_path / "Road.psd").write_bytes(b"8BPS")
    Image.new("L", (1, 1)).save(tmp_path / "spacer.gif")
    source = folder(tmp_path, "Jug.png", "@eaDir/Jug.png/thumb.jpg", "#recycle/Old.png")
    assert [record.title for record in source.records] == ["Jug"]
    assert list(source.files) == ["guests.csv", "Road.psd", "spacer.gif"] and "CSV" not in source.files["Road.psd"]


def test_small_images_are_reported(tmp_path):
    Image.new("RGB", (300, 200)).save(tmp_path / "Harbour.png")
    run(picture(tmp_path / "Jug.png", 1).parent)
    assert any(note.endswith("They are: “Jug.png” (64 px).") for note in Import.objects.get().notes)


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["03 Orchard - Copy (2).JPG"], ("Orchard", None, None)),
        (["Saint-Rémy.jpg"], ("Saint-Rémy", None, None)),
        (["water-lilies.jpg"], ("Water lilies", None, None)),
        (["harbour_at_dawn_1906.jpg"], ("Harbour at dawn", None, "1906")),
        (["1906 - Harbour.jpg"], ("Harbour", None, "1906")),
        (["Salon of 1866.jpg"], ("Salon of 1866", None, None)),
        (["Jan van Duren (1613–1687).jpg"], ("Jan van Duren (1613–1687)", None, None)),
        (["Ines Okafor, Jug, 2019, oil.jpg"], ("Jug", "Ines Okafor", "2019")),
        (["Jug by Claude Monet.jpg"], ("Jug", "Claude Monet", None)),
        (["After Hans Holbein the Younger/Jug.jpg"], ("Jug", "After Hans Holbein the Younger", None)),
        (["1984.jpg"], ("1984", None, None)),
        (["IMG_2019.jpg"], ("IMG 2019", None, None)),
        (["Harbour - Evening.jpg"], ("Harbour - Evening", None, None)),
        (["Monet - Water Lilies (c. 1906).jpg"], ("Water Lilies", "Monet", "c. 1906")),
        (["Haystacks - Claude Monet.jpg"], ("Haystacks", "Claude Monet", None)),
        (["Ines Okafor - Jug, 2019, oil on board.jpg"], ("Jug", "Ines Okafor", "2019")),
        (["Okafor_Ines_Blue_Jug_2019_oil_60x80cm.jpg"], ("Blue Jug", "Ines Okafor", "2019")),
        (["Ines Okafor/Jug.jpg", "Teo Brandt/Road.jpg"], ("Jug", "Ines Okafor", None)),
        (["Ann Lee/Big Sur/Jug.jpg", "Ann Lee/Cape Cod/Road.jpg"], ("Jug", "Ann Lee", None)),
        (["New Folder/Jug.jpg", "Still Life/Road.jpg"], ("Jug", None, None)),
    ],
)
def test_names_of_files_and_folders_give_title_artist_and_year(tmp_path, names, expected):
    work = folder(tmp_path, *names).records[0]
    assert (work.title, work.artist, work.date) == expected
    assert work.ref == names[0].rpartition("/")[2].rpartition(".")[0]


def test_a_curator_can_leave_a_guess_out(tmp_path):
    picture(tmp_path / "Ann Lee/Jug.png", 1)
    assert opened(tmp_path, mapping={"artist": ""}).records[0].artist is None


def test_a_verso_and_a_copy_make_no_paintings_of_their_own(tmp_path):
    source = folder(tmp_path, "Jug.tif", "Jug.jpg", "Jug verso.png", "Looking back.png", "U.jpg", "U.png")
    assert [(record.ref, images(record, tmp_path)) for record in source.records] == [
        ("Jug.tif", ["Jug.tif", "Jug verso.png"]),
        ("Looking back", ["Looking back.png"]),
        ("U.png", ["U.png"]),
        ("U.jpg", ["U.jpg"]),
    ]


def photograph(path, tags=(), xmp="", iptc=()):
    exif = Image.Exif()
    exif.update(dict(tags))
    packet = f"<xmpmeta><RDF><Description>{xmp}</Description></RDF></xmpmeta>".encode() if xmp else None
    fields = b"".join(bytes([0x1C, 2, key, 0, len(text)]) + text for key, text in iptc)
    block = b"Photoshop 3.0\x008BIM\x04\x04\0\0" + len(fields).to_bytes(4) + fields
    extra = b"\xff\xed" + (len(block) + 2).to_bytes(2) + block if fields else b""
    Image.new("RGB", (300, 200)).save(path, exif=exif, xmp=packet, extra=extra)


@pytest.mark.parametrize(
    ("metadata", "expected"),
    [
        (
            {"xmp": "<title><Alt><li>Été</li></Alt></title><creator>Ann Lee</creator><date>1906</date>"},
            ("Été", "Ann Lee", "1906"),
        ),
        (
            {
                "xmp": "<creator>Pat Lens</creator><DateCreated>2020-02-02T10:11</DateCreated><ArtworkOrObject>"
                "<Bag><li><AOTitle>Jug</AOTitle><AOCreator>Ann Lee</AOCreator></li></Bag></ArtworkOrObject>"
            },
            ("Jug", "Ann Lee", None),
        ),
        ({"iptc": [(5, "Été à Argenteuil".encode("cp1252")), (55, b"19060000")]}, ("Été à Argenteuil", None, "1906")),
        ({"tags": {TAGS.ImageDescription: "Road", TAGS.Artist: "Zoé Roux".encode()}}, ("Road", "Zoé Roux", None)),
        ({"tags": {TAGS.XPTitle: "Łąka\0".encode("utf-16-le")}}, ("Łąka", None, None)),
        (
            {"tags": {TAGS.Make: "X", TAGS.ImageDescription: "SONY DSC", TAGS.Artist: "Pat Lens"}},
            ("DSC 01", None, None),
        ),
        ({"tags": {TAGS.Artist: "Pat Lens", TAGS.Copyright: "Town Museum"}}, ("DSC 01", None, None)),
        ({"xmp": "<title>"}, ("DSC 01", None, None)),
    ],
)
def test_an_image_s_own_metadata_describes_the_work_and_not_the_photograph(tmp_path, metadata, expected):
    photograph(tmp_path / "DSC_01.jpg", **metadata)
    (work,) = opened(tmp_path).records
    assert (work.ref, work.title, work.artist, work.date) == ("DSC_01", *expected)


@pytest.mark.parametrize(("tag", "notice"), [("(c) Ann Lee", "(c) Ann Lee"), ("Ann Lee", "© Ann Lee")])
def test_an_embedded_copyright_notice_restricts_the_image(tmp_path, tag, notice):
    photograph(tmp_path / "Jug.jpg", {TAGS.Copyright: tag})
    run(tmp_path)
    assert Painting.objects.values_list("rights", "image_use").get() == (notice, "restricted")


def test_a_tiff_s_reduced_preview_is_passed_over(tmp_path):
    whole = Image.new("RGB", (300, 200))
    whole.encoderinfo = {"tiffinfo": {TAGS.NewSubfileType: 0}}
    Image.new("RGB", (15, 10)).save(tmp_path / "Jug.tif", tiffinfo={TAGS.NewSubfileType: 1}, append_images=[whole])
    run(tmp_path)
    assert Painting.objects.values_list("picture__width", "picture__height").get() == (300, 200)


@pytest.mark.parametrize(
    "names",
    [
        ["Lake Como - Morning.jpg", "Grand Parade - Noon.jpg"],
        ["Mary Magdalene - detail.jpg"],
        ["banner_1920.jpg", "Inv - 1456.jpg", "Scan_Jug_2048.jpg"],
        ["New York/Bridge.jpg", "Big Sur/Fog.jpg", "Notre Dame/Spire.jpg"],
        ["Dutch Interiors/Jug.jpg", "German Expressionism/Road.jpg", "Mary Smith Bequest/Hill.jpg"],
    ],
)
def test_places_topics_and_numbers_in_names_are_no_artists_or_years(tmp_path, names):
    assert {(work.artist, work.date) for work in folder(tmp_path, *names).records} == {(None, None)}


def test_one_artist_s_name_does_not_make_artists_of_other_words(tmp_path):
    source = folder(tmp_path, "Claude Monet - Poppies.jpg", "Sunset - Brighton.jpg")
    assert [work.artist for work in source.records] == ["Claude Monet", None]


def test_a_typed_name_overrules_the_photographer_whose_contacts_stay_private(tmp_path):
    tags = {TAGS.Copyright: "(c) Pat Lens, pat@example.org, Tel: +44 7700 900123"}
    xmp = "<title>Poppies</title><creator>Pat Lens</creator><DateCreated>2019-03-04</DateCreated>"
    photograph(tmp_path / "Claude Monet - Poppies (1873).jpg", tags, xmp)
    photograph(tmp_path / "DSC_01.jpg", {TAGS.Make: "X"}, f"{xmp}<AuthorsPosition>Photographer</AuthorsPosition>")
    assert [(work.artist, work.date, work.rights) for work in opened(tmp_path).records] == [
        ("Claude Monet", "1873", "(c) Pat Lens"),
        (None, None, None),
    ]


def test_images_in_a_private_folder_stay_drafts(tmp_path):
    for name in "Harbour.png", "Do not publish/Jug.png":
        picture(tmp_path / name, name)
    run(tmp_path)
    assert dict(Painting.objects.values_list("title", "status")) == {"Harbour": "hung", "Jug": "draft"}


def test_a_number_takes_neither_a_stranger_s_nor_a_private_image(tmp_path):
    spare = ["1 staff party.png", "1-private.png", "private/1.png"]
    source = folder(tmp_path, "1 Harbour.png", "1 verso.png", *spare, rows=[["1", "The Harbour", ""]])
    assert (images(source.records[0], tmp_path), list(source.files)) == (["1 Harbour.png", "1 verso.png"], spare)


def test_a_missing_image_is_not_replaced_by_another_row_s_namesake(tmp_path):
    source = folder(tmp_path, "a/front.png", rows=[["1", "Jug", "b/front.png"], ["2", "Road", "a/front.png"]])
    assert [bool(record.image) for record in source.records] == [False, True]


def test_a_web_site_s_resized_copies_are_one_picture(tmp_path):
    source = folder(tmp_path, "jug.png", "jug-150x150.png", "jug-scaled.png", "road-60x80.png", "road-90x120.png")
    assert [record.ref for record in source.records] == ["jug", "road-60x80", "road-90x120"]


def test_a_museum_s_renditions_are_not_listed_as_unused(tmp_path):
    for name in "originals/ab/ab.png", "renditions/ab/ab/300.png":
        picture(tmp_path / "media" / name, name)
    (tmp_path / "media/museum-id").write_text("1")
    table(tmp_path / "t.csv", [["Jug", "originals/ab/ab.png"]], ["title", "image"])
    source = opened(tmp_path / "t.csv", tmp_path / "media")
    assert source.records[0].image and not source.files
