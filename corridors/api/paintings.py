"""A painting as the API gives it."""

from corridors import cache
from corridors.api.schemas import CATALOGUE, ImageOut, PaintingOut
from corridors.foreign_text import foreign_language
from corridors.labels import named_rows, public_room
from corridors.plan import FloorPlan
from museum.images import PublicImage
from museum.images.sizes import LARGEST_WHOLE, THUMBNAIL
from museum.models import Painting
from museum.rich_text import as_html, as_plain

_COLUMNS = [field for field in CATALOGUE if not field.several]


@cache.cached(cache.markup, worded=True)
def painting_out(painting: Painting, plan: FloorPlan) -> PaintingOut:
    """Kept because wording 24 of them takes as long as the rest of a corridor's reply."""
    images = [_image_out(image) for image in plan.images(painting)]
    texts = {name: getattr(painting, name) for name in painting.translated_fields}
    return {
        "id": painting.pk,
        "ref": painting.ref,
        **{field.name: field.value_of(painting) for field in _COLUMNS},  # type: ignore[typeddict-item]
        "artist": plan.byline(painting),
        "makers": [
            {"name": maker.artist.name, "role": maker.role, "qualifier": maker.qualifier}
            for maker in plan.makers(painting)
        ],
        "subjects": plan.subjects_of(painting.pk),
        "style_inferred": painting.style_inferred,
        "description": as_plain(painting.description),
        "description_html": as_html(painting.description),
        "room": public_room(painting),
        "on_view": painting.on_view,
        "label_fields": [{"name": name, "value": text} for name, text in named_rows(painting, plan.label_fields)],
        "url": painting.get_absolute_url(),
        "image": images[0] if images else None,
        "images": images,
        "lang": foreign_languages(style=painting.style and painting.style.name, **texts),
    }


def foreign_languages(**texts: object) -> dict[str, str]:
    return {name: code for name, text in texts.items() if (code := foreign_language(text))}


def _image_out(image: PublicImage) -> ImageOut:
    return {
        "url": image.url(LARGEST_WHOLE),
        "thumbnail": image.preview.url(THUMBNAIL),
        "width": image.width,
        "height": image.height,
        "colour": image.colour,
        "caption": image.caption,
        "notice": image.notice,
    }
