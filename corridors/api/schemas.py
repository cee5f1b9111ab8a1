"""The shapes of requests and replies.

Replies are typed dictionaries that routes serialise themselves: validating our own output would cost more
than the rest of the request.
"""

from typing import Any, Literal, Self

from django.http import JsonResponse
from ninja import Field, Schema
from pydantic import BaseModel, model_validator
from typing_extensions import TypedDict

from corridors.plan import FloorPlan
from museum.images import PublicImage
from museum.models import Painting
from museum.search import LONGEST_QUERY


class Paging(BaseModel):
    limit: int = Field(24, ge=1, le=100)
    cursor: str = Field("", pattern=r"^([0-9]{1,18})?$", description="The `next` of the page before.")


class WalkPaging(BaseModel):
    limit: int = Field(24, ge=1, le=100)
    cursor: str = Field(
        "",
        pattern=r"^([0-9a-f-]{1,40}\.[0-9]{1,9})?$",
        description="The `next` of the page before. It keeps the order of the first page.",
    )


class PaintingQuery(Paging):
    q: str = Field("", max_length=LONGEST_QUERY, description="Words of the title, artist, style or description.")


class CorridorQuery(WalkPaging):
    kind: Literal["", "for-you", "exhibition", "style", "colour", "genre", "period", "artist"] = ""


class Ordered(BaseModel):
    order: int | None = Field(
        None,
        ge=1,
        le=10**14,
        description="When the visitor gave this answer, in milliseconds since 1970. It makes resending safe.",
    )


class UndoQuery(Ordered):
    painting: int | None = Field(None, ge=1, lt=10**9, description="The painting whose answer to take back.")

    @model_validator(mode="after")
    def _named_if_ordered(self) -> Self:
        if self.order and not self.painting:
            raise ValueError("an undo with an order must name its painting")
        return self


class RatingIn(Schema):
    rating: int = Field(..., ge=1, le=5, strict=True, description="1 terrible, 2 bad, 3 neutral, 4 good, 5 excellent")
    corridor: str = Field("", max_length=120, description="The slug of the corridor it was met in, or `training`.")


class SkipIn(Schema):
    painting: int = Field(..., ge=1, strict=True, description="The painting's id.")


class ImageOut(TypedDict):
    url: str
    thumbnail: str
    width: int
    height: int
    colour: str


class PaintingOut(TypedDict):
    id: int
    ref: str
    title: str
    artist: str
    style: str
    style_inferred: bool
    date: str
    year_from: int | None
    year_to: int | None
    genre: str
    medium: str
    dimensions: str
    description: str
    alt_text: str
    rights: str
    credit: str
    source_url: str
    url: str
    image: ImageOut


class HangingOut(PaintingOut):
    predicted: float
    rating: int | None
    reason: str


class CorridorOut(TypedDict):
    slug: str
    kind: str
    name: str
    size: int
    unseen: int
    swatch: str | None


class RatingOut(TypedDict):
    painting: PaintingOut
    rating: int


class PaintingPage(TypedDict):
    items: list[PaintingOut]
    next: str | None


class HangingPage(TypedDict):
    items: list[HangingOut]
    next: str | None


class CorridorPage(TypedDict):
    items: list[CorridorOut]
    next: str | None


class RatingPage(TypedDict):
    items: list[RatingOut]
    next: str | None


class TrainingOut(TypedDict):
    painting: PaintingOut | None
    answered: int
    total: int


class TokenOut(TypedDict):
    token: str


class Refusal(TypedDict):
    detail: str | list[dict[str, Any]]


def replies(success: dict[int, Any], *refusals: int) -> dict[int, Any]:
    return success | dict.fromkeys(refusals, Refusal)


def reply(body: object, status: int = 200) -> JsonResponse:
    return JsonResponse(body, status=status)


def painting_out(painting: Painting, plan: FloorPlan) -> PaintingOut:
    image = PublicImage(painting, plan.museum)
    return {
        "id": painting.pk,
        "ref": painting.ref,
        "title": painting.title,
        "artist": painting.artist.name if painting.artist else "",
        "style": painting.style.name if painting.style else "",
        "style_inferred": painting.style_inferred,
        "date": painting.date,
        "year_from": painting.year_from,
        "year_to": painting.year_to,
        "genre": painting.genre,
        "medium": painting.medium,
        "dimensions": painting.dimensions,
        "description": painting.description,
        "alt_text": painting.alt_text,
        "rights": painting.rights,
        "credit": painting.credit,
        "source_url": painting.source_url,
        "url": painting.get_absolute_url(),
        "image": {
            "url": image.url(1600),
            "thumbnail": image.url(400),
            "width": image.width,
            "height": image.height,
            "colour": image.colour,
        },
    }
