"""A painting in schema.org's terms."""

from typing import Any

from django.http import HttpRequest

from corridors.labels import is_qualified, web_address
from corridors.plan import FloorPlan
from museum.models import Painting
from museum.models.makers import Maker


def artwork(request: HttpRequest, plan: FloorPlan, painting: Painting, description: str) -> dict[str, Any]:
    """`description` is its own, as plain text."""
    address = request.build_absolute_uri
    exact = painting.year_from if painting.year_from == painting.year_to else None
    subjects = [corridor for corridor in plan.corridors_of(painting.pk) if corridor.kind.name == "subject"]
    return _filled(
        {
            "@context": "https://schema.org",
            "@type": "VisualArtwork",
            "name": painting.title,
            "url": address(painting.get_absolute_url()),
            "image": _one_or_all(
                [address(each.jpeg_url) for each in plan.images(painting) if each.allowed.other_sites]
            ),
            "artform": painting.object_type or "Painting",
            "identifier": painting.inventory_number,
            "creator": _one_or_all([_person(maker) for maker in plan.makers(painting)]),
            "dateCreated": f"{exact:04}" if exact and exact > 0 else painting.date,
            "artMedium": painting.medium,
            "genre": painting.genre,
            "about": [
                _filled({"@type": "Thing", "name": each.name, "url": each.size and address(each.url)})
                for each in subjects
            ],
            "keywords": [each.name for each in subjects],
            "description": description,
            "width": _length(painting.width_cm),
            "height": _length(painting.height_cm),
            "copyrightNotice": painting.rights,
            "creditText": painting.credit,
            "sameAs": painting.source_url,
        }
    )


def _person(maker: Maker) -> dict[str, Any]:
    """Whoever painted after Rubens is not the person of his link."""
    link = "" if is_qualified(maker) else web_address(maker.artist.link)
    return _filled({"@type": "Person", "name": str(maker), "sameAs": link})


def _length(centimetres: float | None) -> dict[str, Any] | None:
    return {"@type": "QuantitativeValue", "value": centimetres, "unitCode": "CMT"} if centimetres else None


def _one_or_all(values: list[Any]) -> Any:
    return values[0] if len(values) == 1 else values


def _filled(facts: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in facts.items() if value}
