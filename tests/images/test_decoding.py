import struct
import threading
import zlib
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms, ImageOps

from museum.images import ImageError, decoding, limits, open_upright
from museum.images.decoding import decode

FORMATS = ["JPEG", "PNG", "TIFF", "WEBP", "AVIF", "HEIF", "JPEG2000", "GIF", "BMP"]
# Stored, since the decoder comes without an encoder: seeded noise of 96 × 96, and a square of BRICK.
HEIF = Path(__file__).with_name("heif")
BRICK = (180, 80, 60)


def saved(image, kind, **options):
    file = BytesIO()
    image.save(file, kind, **options)
    file.seek(0)
    return file


def patchwork(size=(120, 80)):
    cells = np.random.default_rng(0).integers(0, 256, (4, 6, 3), np.uint8)
    return Image.fromarray(cells).resize(size, Image.Resampling.BILINEAR)


def distance(one, other):
    return np.abs(np.asarray(one, float) - np.asarray(other, float)).mean()


def middle(file, **options):
    return decode(file, 100, **options).image.getpixel((4, 4))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_comes_out_upright(kind, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    tagged = patchwork()
    tagged.info["exif"] = exif.tobytes()
    upright = ImageOps.exif_transpose(tagged)
    decoded = decode(saved(patchwork(), kind, exif=exif), 30)
    assert decoded.shape == upright.size
    assert distance(decoded.image, upright.resize(decoded.image.size)) < 8


def test_reading_in_bands_leaves_no_seams(monkeypatch):
    whole = decode(saved(patchwork((1001, 703)), "PNG"), 100).image
    monkeypatch.setattr(decoding, "BAND_PIXELS", 20_000)
    assert distance(decode(saved(patchwork((1001, 703)), "PNG"), 100).image, whole) == 0
    assert distance(whole, patchwork(whole.size)) < 2


@pytest.mark.parametrize(("kind", "order"), [("PNG", "<"), ("TIFF", "<"), ("TIFF", ">"), ("JPEG2000", "<")])
def test_sixteen_bit_grey_is_scaled_not_clipped(kind, order):
    grey = Image.fromarray(np.full((40, 40), 100 * 257, f"{order}u2"))
    assert middle(saved(grey, kind)) == (100, 100, 100)


def grey_tiff(bits, sample, *, white_is_zero=False):
    """Eight pixels square, in depths that Pillow cannot write."""
    row = int(f"{sample:0{bits}b}" * 8, 2).to_bytes(bits) if bits == 12 else sample.to_bytes(bits // 8, "little") * 8
    tags = {256: 8, 257: 8, 258: bits, 259: 1, 262: not white_is_zero, 273: 8, 277: 1, 278: 8, 279: 8 * bits}
    directory = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
    return BytesIO(b"II*\0" + struct.pack("<I", 8 + 8 * bits) + row * 8 + b"\x09\0" + directory + bytes(4))


@pytest.mark.parametrize("bits", [8, 12, 16, 32])
@pytest.mark.parametrize("grey", [0, 100, 255])
def test_a_tiff_is_scaled_by_its_own_depth(bits, grey):
    assert middle(grey_tiff(bits, round((2**bits - 1) * grey / 255))) == (grey,) * 3


@pytest.mark.parametrize("bits", [8, 16])
def test_a_tiff_whose_zero_is_white_is_no_negative(bits):
    assert middle(grey_tiff(bits, 0, white_is_zero=True)) == (255, 255, 255)


@pytest.mark.parametrize("kind", ["HEIF", "AVIF"])
@pytest.mark.parametrize(
    ("primaries", "transfer", "shown"),
    [(1, 13, BRICK), (2, 2, BRICK), (12, 13, (194, 72, 52)), (9, 13, (219, 55, 52)), (1, 8, (219, 152, 133))],
    ids=["sRGB", "unspecified", "Display P3", "BT.2020", "linear"],
)
def test_colour_given_by_code_numbers_is_applied(kind, primaries, transfer, shown):
    content = (HEIF / "brick.heic").read_bytes() if kind == "HEIF" else plain_avif(BRICK)
    assert middle(with_codes(content, primaries, transfer)) == pytest.approx(shown, abs=4)


@pytest.mark.parametrize(("transfer", "white"), [(16, 148), (18, 191)], ids=["PQ", "HLG"])
def test_the_white_of_high_dynamic_range_is_not_grey_and_keeps_its_highlights(transfer, white):
    paper, glint = (middle(with_codes(plain_avif((level,) * 3), 9, transfer))[0] for level in (white, white + 20))
    assert 235 < paper < glint


def plain_avif(colour):
    return saved(Image.new("RGB", (16, 16), colour), "AVIF", quality=100).getvalue()


def with_codes(content, primaries, transfer):
    at = content.index(b"colrnclx") + 8
    return BytesIO(content[:at] + struct.pack(">HH", primaries, transfer) + content[at + 4 :])


def test_lab_becomes_srgb():
    to_lab = ImageCms.buildTransform(*map(ImageCms.createProfile, ["sRGB", "LAB"]), "RGB", "LAB")
    lab = to_lab.apply(Image.new("RGB", (9, 9), (40, 90, 200)))
    assert middle(saved(lab, "TIFF")) == pytest.approx((40, 90, 200), abs=3)


def test_cmyk_without_a_profile_looks_printed():
    assert middle(saved(Image.new("CMYK", (9, 9), (255, 0, 0, 0)), "TIFF")) == (0, 174, 239)
    assert middle(saved(Image.new("CMYK", (9, 9)), "TIFF")) == (255, 255, 255)


def test_a_camera_that_only_says_adobe_rgb_is_believed():
    exif = Image.Exif()
    exif[0x8769] = {0xA001: 0xFFFF, 0xA005: {1: "R03"}}
    file = saved(Image.new("RGB", (9, 9), (180, 80, 60)), "JPEG", exif=exif)
    assert middle(file) == pytest.approx((206, 79, 56), abs=3)


@pytest.mark.parametrize(
    "profile", [b"not a profile", ImageCms.ImageCmsProfile(ImageCms.createProfile("LAB")).tobytes()]
)
def test_an_unusable_profile_is_ignored(profile):
    assert middle(saved(Image.new("RGB", (9, 9), (9, 99, 199)), "PNG", icc_profile=profile)) == (9, 99, 199)


def test_transparency_lies_on_white_unless_it_is_wanted():
    clear = Image.new("RGBA", (9, 9))
    assert middle(saved(clear, "PNG")) == (255, 255, 255)
    assert middle(saved(clear, "PNG"), transparent=True)[3] == 0


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("share", [0.02, 0.5, 0.9])
def test_a_file_cut_short_is_refused(kind, share):
    noise = Image.fromarray(np.random.default_rng(1).integers(0, 256, (96, 96, 3), np.uint8))
    content = (HEIF / "noise.heic").read_bytes() if kind == "HEIF" else saved(noise, kind).getvalue()
    assert decode(BytesIO(content), 50).shape == (96, 96)
    with pytest.raises(ImageError, match="damaged"):
        decode(BytesIO(content[: int(len(content) * share)]), 50)


@pytest.mark.filterwarnings("ignore")
@given(st.sampled_from(["JPEG", "PNG", "TIFF", "WEBP", "GIF"]), st.integers(0, 200), st.integers(0, 255))
def test_a_damaged_header_gives_an_image_or_a_refusal(kind, place, value):
    content = bytearray(saved(patchwork(), kind).getvalue())
    content[place] = value
    try:
        assert decode(BytesIO(content), 50).image.mode == "RGB"
    except ImageError as error:
        assert "damaged" in str(error) or "limit" in str(error)


@pytest.mark.parametrize("kind", ["EPS", "PCX", "PDF"])
def test_other_formats_are_not_decoded(kind):
    with pytest.raises(ImageError, match="not an image"):
        decode(saved(patchwork(), kind), 50)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("side", [18_000, 100_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    content = bytearray(saved(patchwork(), "PNG").getvalue())
    content[16:24] = struct.pack(">II", side, side)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    with pytest.raises(ImageError, match="300 megapixels"):
        decode(BytesIO(content), 50)


def test_missing_empty_and_overlarge_files_are_named_as_such(tmp_path):
    path = tmp_path / "scan.jpg"
    with pytest.raises(ImageError, match="cannot be opened"):
        open_upright(path, 50)
    path.touch()
    with pytest.raises(ImageError, match="empty"):
        open_upright(path, 50)
    with path.open("wb") as file:
        file.truncate(limits.MAX_BYTES + 1)
    with pytest.raises(ImageError, match="limit is 2000 MB"):
        open_upright(path, 50)


def test_a_scan_waits_until_it_has_the_memory_to_itself():
    budget, entered = limits.MemoryBudget(10), threading.Event()

    def scan():
        with budget.reserve(99):
            entered.set()

    with budget.reserve(4), budget.reserve(4):
        threading.Thread(target=scan).start()
        assert not entered.wait(0.05)
    assert entered.wait(30)


def test_real_files_are_upright(shared):
    first, *others = (open_upright(shared / f"images/exif-orientation-{n}.jpg", 200) for n in range(1, 9))
    assert max(distance(first, other) for other in others) < 4
    assert open_upright(shared / "images/rotated.avif", 2000).size == (722, 1024)
    assert open_upright(shared / "images/iphone-p3.heic", 3313).size == (2566, 3313)


@pytest.mark.parametrize("name", ["prophoto-painting.jpg", "adobe-rgb-painting.jpg", "cmyk-swop.jpg"])
def test_real_profiles_are_applied(shared, name):
    with Image.open(shared / "images" / name) as source:
        profile = BytesIO(source.info["icc_profile"])
        true = ImageCms.profileToProfile(source, profile, ImageCms.createProfile("sRGB"), outputMode="RGB")
        shown = open_upright(shared / "images" / name, 2000)
        assert distance(shown, true) < min(distance(source.convert("RGB"), true) / 2, 3)


def test_a_jpeg_2000_profile_is_applied(shared):
    with Image.open(shared / "images/adobe-rgb-painting.jpg") as source:
        box = b"colr\x02\0\0" + source.info["icc_profile"]
    plain = saved(Image.new("RGB", (9, 9), (180, 80, 60)), "JPEG2000").getvalue()
    header, colours = plain.index(b"jp2h"), plain.index(b"colr")
    boxes = plain[header : colours - 4] + (len(box) + 4).to_bytes(4) + box
    tagged = plain[: header - 4] + (len(boxes) + 4).to_bytes(4) + boxes + plain[colours + 11 :]
    assert middle(BytesIO(tagged)) == pytest.approx((206, 79, 56), abs=3)
