"""SVG logos as designers' programs write them, and files that must be refused."""

import base64
from io import BytesIO

import pytest
from PIL import Image

from museum.images import ImageError, svg
from tests.support.looks import logo_bytes

RED = (227, 6, 19, 255)
BAR = '<rect x="10" y="10" width="40" height="10" fill="#e30613"/>'


def drawing(body, before=""):
    names = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'{before}<svg {names} viewBox="0 0 100 100">{body}</svg>'.encode()


# Each is a red bar, four times as wide as it is high.
EXPORTS = {
    "Illustrator": b"""<?xml version="1.0" encoding="iso-8859-1"?>
        <!-- Generator: Adobe Illustrator, mus\xe9e -->
        <!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd" [
            <!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/">
            <!ENTITY ns_svg "http://www.w3.org/2000/svg">
        ]>
        <svg xmlns="&ns_svg;" xmlns:i="&ns_ai;" x="0px" y="0px" viewBox="0 0 80 20" xml:space="preserve">
        <style type="text/css"><![CDATA[ .st0{fill:#E30613;} ]]></style>
        <switch><foreignObject requiredExtensions="&ns_ai;" width="1" height="1"><i:pgfRef/></foreignObject>
        <g i:extraneous="self"><path class="st0" d="M0 0h80v20H0z"/></g></switch><i:pgf>eJz</i:pgf></svg>""",
    "Inkscape, on a page": b"""<svg width="210mm" height="297mm" viewBox="0 0 210 297"
        xmlns="http://www.w3.org/2000/svg" xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd">
        <sodipodi:namedview pagecolor="#ffffff"/><text x="1" y="1"><tspan/></text>
        <g transform="translate(9,40)"><rect style="fill:#e30613;stroke:none" width="80" height="20"/></g></svg>""",
    "Figma": b"""<svg width="80" height="40" viewBox="0 0 80 40" fill="none" xmlns="http://www.w3.org/2000/svg">
        <g clip-path="url(#clip0_1_2)"><path d="M0 0H80V40H0Z" fill="#E30613"/></g>
        <defs><clipPath id="clip0_1_2"><rect width="80" height="20" fill="white"/></clipPath></defs></svg>""",
    "no size and no namespace": f"<svg>{BAR}</svg>".encode(),
    "UTF-16": drawing(BAR).decode().encode("utf-16"),
    "with script and a link": drawing(
        f'<script>alert(1)</script><a href="javascript:alert(1)" onclick="x()">{BAR}</a>'
    ),
}


@pytest.mark.parametrize("content", EXPORTS.values(), ids=EXPORTS)
def test_it_is_drawn_without_its_empty_page(content):
    assert svg.is_svg(content)
    image = Image.open(BytesIO(svg.as_png(content)))
    assert image.width > 600
    assert image.width / image.height == pytest.approx(4, rel=0.03)
    assert image.getpixel((image.width // 2, image.height // 2)) == RED


def test_an_embedded_image_is_drawn_and_a_file_on_the_server_is_not(tmp_path):
    png = logo_bytes("#e30613")
    image = '<image width="100" height="50" xlink:href="{}"/>'
    drawn = svg.as_png(drawing(image.format(f"data:image/png;base64,{base64.b64encode(png).decode()}")))
    assert Image.open(BytesIO(drawn)).getpixel((900, 300)) == RED
    assert not svg.is_svg(png)

    (tmp_path / "private.png").write_bytes(png)
    for address in (tmp_path / "private.png", "data:image/svg+xml;base64,AAAA"):
        with pytest.raises(ImageError, match="refers to another file"):
            svg.as_png(drawing(image.format(address)))


def test_a_fragment_cannot_name_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "#").mkdir()
    (tmp_path / "private.png").write_bytes(logo_bytes("#e30613"))
    with pytest.raises(ImageError, match="refers to another file"):
        svg.as_png(drawing('<image width="100" height="50" href="#/../private.png"/>'))


NESTED_USES = "".join(f'<g id="a{n + 1}">' + f'<use href="#a{n}"/>' * 10 + "</g>" for n in range(9))
REFUSED = {
    "nested entities": (drawing("&b;", '<!DOCTYPE svg [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>'), "damaged"),
    "an outside entity": (drawing("&a;", '<!DOCTYPE svg [<!ENTITY a SYSTEM "other.xml">]>'), "damaged"),
    "a much repeated entity": (drawing("&a;" * 20_000, f'<!DOCTYPE svg [<!ENTITY a "{"a" * 200}">]>'), "intricate"),
    "nested references": (drawing(f'<g id="a0">{BAR}</g>{NESTED_USES}'), "intricate"),
    "too deep": (drawing("<g>" * 5000 + BAR + "</g>" * 5000), "intricate"),
    "too large": (drawing(BAR * 40_000), "limit of 2 MB"),
    "live text": (drawing('<text y="20">Museum</text>'), "outlines"),
    "only a foreign object": (drawing("<foreignObject><p>Museum</p></foreignObject>"), "draws nothing"),
    "cut short": (drawing(BAR)[:-9], "damaged"),
    "a web page": (b"<!DOCTYPE html><html><body/></html>", "damaged"),
}


@pytest.mark.parametrize(("content", "why"), REFUSED.values(), ids=REFUSED)
def test_it_is_refused_with_a_reason(content, why):
    with pytest.raises(ImageError, match=why):
        svg.as_png(content)
