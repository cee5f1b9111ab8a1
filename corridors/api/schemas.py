"""The shapes of requests and replies."""

from typing import Annotated, Any, Literal, NotRequired, Self

from ninja import Field, Schema
from pydantic import BaseModel, field_validator, model_validator
from typing_extensions import TypedDict

from corridors.kinds import KINDS
from corridors.search.address import COLOUR, LONGEST_KEY
from museum.models.fields import Shown, fields_shown
from museum.search.query import LONGEST_QUERY
from visitors.hints import MOST_SHOWN, clean_wish
from visitors.models import Wish

CATALOGUE = fields_shown(Shown.API)
_Id = Annotated[int, Field(ge=1, lt=10**9, strict=True)]


class Paging(BaseModel):
    limit: int = Field(24, ge=1, le=100)
    cursor: str = Field("", pattern=r"^([0-9]{1,18})?$", description="The `next` of the page before.")


class WalkPaging(Paging):
    cursor: str = Field(
        "",
        pattern=r"^([0-9a-f-]{1,44}\.[0-9]{1,9})?$",
        description="The `next` of the page before. It keeps the order of the first page.",
    )


class PaintingQuery(Paging):
    q: str = Field("", max_length=LONGEST_QUERY, description="Words of the label.")


def _filter(kind: str) -> Any:
    return Field("", max_length=LONGEST_KEY, description=f"The slug of a corridor, without its `{kind}-`.")


class SearchQuery(BaseModel):
    q: str = Field("", max_length=LONGEST_QUERY, description="Words of the label, or what the picture shows.")
    artist: str = _filter("artist")
    style: str = _filter("style")
    subject: str = _filter("subject")
    genre: str = _filter("genre")
    period: str = _filter("period")
    colour: str = Field("", pattern=f"^({COLOUR})?$", description="Such as `#b3312a`.")


class SearchPaging(SearchQuery, Paging):
    pass


class FilterQuery(SearchQuery):
    limit: int = Field(24, ge=1, le=100, description="The most of each kind.")


class CorridorQuery(WalkPaging):
    kind: Literal["", *KINDS] = ""  # type: ignore[valid-type]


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


class WishIn(Schema):
    text: str = Field(..., max_length=Wish.LONGEST, strict=True, description="Such as `the sea, and no portraits`.")

    @field_validator("text")
    @classmethod
    def _says_something(cls, text: str) -> str:
        if not (cleaned := clean_wish(text)):
            raise ValueError("a wish must say something; DELETE takes one back")
        return cleaned


class PicksIn(Schema):
    shown: list[_Id] = Field(..., max_length=MOST_SHOWN, description="The ids of the paintings in the grid.")
    picked: list[_Id] = Field(..., max_length=MOST_SHOWN, description="Those that the visitor tapped, if any.")

    @model_validator(mode="after")
    def _picked_were_shown(self) -> Self:
        if unshown := set(self.picked) - set(self.shown):
            raise ValueError(f"painting {min(unshown)} is in `picked` but not in `shown`")
        return self


class ImageOut(TypedDict):
    url: str
    thumbnail: str
    width: int
    height: int
    colour: str
    caption: str
    # To be shown wherever the image is.
    notice: str


class MakerOut(TypedDict):
    name: str
    role: str
    qualifier: str


class LabelFieldOut(TypedDict):
    name: str
    value: str


CatalogueOut = TypedDict("CatalogueOut", {field.name: field.value_type for field in CATALOGUE})  # type: ignore[misc]


class PaintingOut(CatalogueOut):
    id: int
    ref: str
    style_inferred: bool
    makers: list[MakerOut]
    description_html: str
    room: str
    on_view: bool | None
    label_fields: list[LabelFieldOut]
    url: str
    image: ImageOut | None
    images: list[ImageOut]
    # The language of each of its texts that is not in the reply's.
    lang: dict[str, str]


class RoomOut(TypedDict):
    number: int
    heading: str
    surprise: bool


class HangingOut(PaintingOut):
    # Null for a painting without an image.
    predicted: float | None
    rating: int | None
    reason: str
    # Null outside the rooms of `for-you`.
    hung_in: RoomOut | None


class MatchOut(PaintingOut):
    match: Literal["words", "picture"]


class FilterOut(TypedDict):
    filter: str
    value: str
    name: str
    size: int


class CorridorOut(TypedDict):
    slug: str
    kind: str
    name: str
    size: int
    unseen: int
    swatch: str | None
    description: str
    description_html: str
    link: str
    lang: dict[str, str]


class RatingOut(TypedDict):
    painting: PaintingOut
    rating: int


class PaintingPage(TypedDict):
    items: list[PaintingOut]
    next: str | None
    corrected: NotRequired[str]


class MatchPage(TypedDict):
    items: list[MatchOut]
    next: str | None
    corrected: NotRequired[str]


class FilterPage(TypedDict):
    items: list[FilterOut]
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


class ThingOut(TypedDict):
    text: str
    avoided: bool
    sure: bool
    size: int


class WishOut(TypedDict):
    text: str
    things: list[ThingOut]
    items: list[PaintingOut]


class TokenOut(TypedDict):
    token: str


class Refusal(TypedDict):
    detail: str | list[dict[str, Any]]


def replies(success: dict[int, Any], *refusals: int) -> dict[int, Any]:
    return success | dict.fromkeys(refusals, Refusal)
