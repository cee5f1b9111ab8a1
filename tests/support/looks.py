"""Choosing a look, and logos to choose."""

import re
from io import BytesIO

from django.core.files.base import ContentFile
from PIL import Image, ImageDraw

from museum.images import add_picture
from museum.models import Look

SCREEN = "/admin/museum/look/"


def choose(**fields):
    look = Look.load()
    for name, value in fields.items():
        setattr(look, name, value)
    look.save()
    return look


def logo_bytes(*colours):
    """A bar of each colour, side by side on a clear ground."""
    image, png = Image.new("RGBA", (100 * len(colours), 50)), BytesIO()
    for place, colour in enumerate(colours):
        ImageDraw.Draw(image).rectangle((100 * place + 10, 10, 100 * place + 90, 40), colour)
    image.save(png, "PNG")
    return png.getvalue()


def new_logo(*colours):
    return add_picture(ContentFile(logo_bytes(*colours)))


def stylesheet_in(html):
    return found[0] if (found := re.search(r'/images/look/[^"]+', html)) else None


def logos_in(html):
    """The addresses of the masthead's logo, by day and by night."""
    night, day = re.findall(r'/images/logo/[^"]+', re.search("<picture>.*?</picture>", html)[0])
    return day, night


def image_at(client, address):
    return Image.open(BytesIO(client.get(address).content)).convert("RGBA")
