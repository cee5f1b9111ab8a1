"""Drawing an SVG file as a PNG. The SVG itself is never stored or served, so nothing in it reaches a browser."""

import re
import subprocess
import sys
from io import BytesIO
from xml.etree.ElementTree import Element, ParseError, tostring

from defusedxml import ElementTree
from django.utils.translation import gettext as _
from PIL import Image

from museum.images.limits import ImageError

MOST_BYTES = 2_000_000
MOST_DEPTH = 60
MOST_SECONDS = 10
SIZE = 2400
_SVG = "{http://www.w3.org/2000/svg}"
# Illustrator names its namespaces by entities. Any other kind is left undefined, and so refused.
_PLAIN_ENTITY = re.compile(r'<!ENTITY\s+(\w+)\s+"([^"&%<]{0,200})"\s*>')
_DOCTYPE = re.compile(r"<!DOCTYPE[^\[>]*+(?:\[[^\]]*+\]\s*)?>")
_EMBEDDED = re.compile(r"#[^/\\]*\Z|data:image/(png|jpe?g);base64,[\w+/=\s]*\Z")
# In a process of its own, since a few nested references or filters can take any amount of time and memory.
_DRAW = f"""
import contextlib, sys, resvg_py
with contextlib.suppress(ImportError, ValueError):
    import resource
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
svg = sys.stdin.buffer.read().decode()
sys.stdout.buffer.write(resvg_py.svg_to_bytes(svg, width={SIZE}, height={SIZE}, dpi=96, skip_system_fonts=True))
"""


def is_svg(content: bytes) -> bool:
    """No other image begins as markup does."""
    return _text(content[:1000]).lstrip().startswith("<")


def as_png(content: bytes) -> bytes:
    """Without the empty page round the drawing."""
    if len(content) > MOST_BYTES:
        raise ImageError(_("The SVG file is over the limit of %(limit)d MB.") % {"limit": MOST_BYTES / 1e6})
    root = _parse(_text(content))
    _clean(root, MOST_DEPTH)
    try:
        command = [sys.executable, "-P", "-c", _DRAW]
        drawn = subprocess.run(command, input=tostring(root), capture_output=True, timeout=MOST_SECONDS, check=True)
    except subprocess.SubprocessError as error:
        raise _unreadable() from error
    image, png = Image.open(BytesIO(drawn.stdout)), BytesIO()
    if not (box := image.getbbox()):
        raise ImageError(_("The SVG file draws nothing."))
    image.crop(box).save(png, "PNG")
    return png.getvalue()


def _text(content: bytes) -> str:
    return content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", "replace")


def _parse(text: str) -> Element:
    if doctype := _DOCTYPE.match(text, max(text.find("<!DOCTYPE"), 0)):
        entities = dict(_PLAIN_ENTITY.findall(doctype[0]))
        if text.count("&") * max(map(len, entities.values()), default=0) > MOST_BYTES:
            raise _unreadable()
        text = re.sub(r"&(\w+);", lambda name: entities.get(name[1], name[0]), text.replace(doctype[0], "", 1))
    try:
        root: Element = ElementTree.fromstring(text.lstrip(), forbid_dtd=True)
    except (ParseError, ValueError) as error:
        raise _unreadable() from error
    return root


def _clean(element: Element, depth_left: int) -> None:
    """Leaves only what draws, and refuses what could not be drawn as its designer saw it."""
    if not depth_left:
        raise _unreadable()
    name = element.tag.removeprefix(_SVG)
    element.tag = _SVG + name
    if name in ("text", "flowRoot") and "".join(element.itertext()).strip():
        raise ImageError(_("The SVG file has text that needs a font. Export it with the text as outlines."))
    for attribute in [each for each in element.attrib if each.rpartition("}")[2] == "href"]:
        if not _EMBEDDED.match(element.attrib[attribute]):
            if name != "a":
                raise ImageError(_("The SVG file refers to another file. Export it with its images embedded."))
            del element.attrib[attribute]
    for child in list(element):
        if (kind := child.tag.removeprefix(_SVG)) in ("script", "foreignObject", "metadata") or kind.startswith("{"):
            element.remove(child)
        else:
            _clean(child, depth_left - 1)


def _unreadable() -> ImageError:
    return ImageError(_("The SVG file is damaged or too intricate. Export it again as plain SVG, or as PNG."))
