from collections.abc import Sequence

import numpy as np
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from numpy.typing import NDArray

from museum.models.translations import OwnTexts
from recommender.engine.arrays import to_bytes

Packed = bytes | memoryview
PACKED = np.dtype("<f2")


class RecommenderSettings(models.Model):
    """The curator's choices for how the museum learns: a single row."""

    class Predictor(models.TextChoices):
        HYBRID = "hybrid", _("Hybrid: similar visitors, and what paintings look like (recommended)")
        PEARSON = "pearson", _("Pearson: similar visitors only")
        BASE = "base", _("Base: each painting's mean rating, the same for everyone")
        RANDOM = "random", _("Random")

    class Selector(models.TextChoices):
        INFORMED = "informed", _("Informed: whatever says most about this visitor (recommended)")
        VARIANCE = "variance", _("Variance: paintings that divide visitors")
        ENTROPY = "entropy", _("Entropy: paintings that tell visitors apart")
        RANDOM = "random", _("Random")

    class Opening(models.TextChoices):
        PICKS = "picks", _("A wish, grids of paintings to tap, and then half a batch of ratings (recommended)")
        BATCH = "batch", _("A plain batch of ratings")

    opening = models.CharField(_("first steps"), max_length=10, choices=Opening, default=Opening.PICKS)
    predictor = models.CharField(_("predictor"), max_length=10, choices=Predictor, default=Predictor.HYBRID)
    selector = models.CharField(_("training selector"), max_length=10, choices=Selector, default=Selector.INFORMED)
    decorrelate = models.BooleanField(
        _("decorrelate"),
        default=False,
        help_text=_("With variance or entropy: avoid training paintings that visitors rate alike."),
    )
    training_length = models.PositiveSmallIntegerField(
        _("paintings in a training batch"),
        default=8,
        validators=[MinValueValidator(1), MaxValueValidator(50)],
    )
    colour_corridors = models.PositiveSmallIntegerField(
        _("colour corridors"), default=10, validators=[MinValueValidator(1), MaxValueValidator(30)]
    )

    class Meta:
        verbose_name = verbose_name_plural = _("recommender settings")

    def __str__(self) -> str:
        return str(_("Recommender settings"))

    @classmethod
    def load(cls) -> "RecommenderSettings":
        return cls.objects.filter(pk=1).first() or cls(pk=1)

    @property
    def opens_with_picks(self) -> bool:
        return self.opening == self.Opening.PICKS

    @property
    def first_ratings(self) -> int:
        """How many the training's pages ask of a newcomer who takes every step."""
        return (self.training_length + 1) // 2 if self.opens_with_picks else self.training_length


class TasteModel(models.Model):
    """A published model file. The newest row is the one in use."""

    version = models.CharField(max_length=16, unique=True)
    predictor = models.CharField(max_length=10)
    began_at = models.DateTimeField()
    published_at = models.DateTimeField(default=timezone.now)
    paintings = models.PositiveIntegerField()
    embedded = models.PositiveIntegerField()
    visitors = models.PositiveIntegerField()
    ratings = models.PositiveIntegerField()
    # The id of the painting that the lobby shows to newcomers, if the ratings have chosen one.
    cover = models.BigIntegerField(null=True)


class ColourCorridor(OwnTexts):
    """A cluster of like-coloured paintings. The row, and so its address, outlives re-clustering."""

    translated_fields = standard_fields = ("given_name",)

    suggested_name = models.CharField(_("suggested name"), max_length=80, editable=False)
    given_name = models.CharField(
        _("name"), max_length=80, blank=True, help_text=_("Leave it empty to use the suggested name.")
    )
    swatch = models.CharField(_("swatch"), max_length=7, editable=False)
    centre = models.BinaryField()

    class Meta:
        verbose_name = _("colour corridor")
        verbose_name_plural = _("colour corridors")

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.given_name or gettext(self.suggested_name)


class Features(models.Model):
    """What a picture looks like, as packed arrays (see `pack`)."""

    picture = models.OneToOneField("museum.Picture", models.CASCADE, primary_key=True, related_name="features")
    colour_corridor = models.ForeignKey(ColourCorridor, models.SET_NULL, null=True, related_name="members")
    colour = models.BinaryField()
    texture = models.BinaryField()


class Embedding(models.Model):
    """One image model's vector of a picture. Rows are added and deleted, and never changed."""

    model = models.CharField(max_length=40)
    picture = models.ForeignKey("museum.Picture", models.CASCADE, related_name="embeddings")
    # Empty if the picture's files are lost, so that it does not hold up the rest.
    vector = models.BinaryField()
    # A row for each quarter of the picture (see `pack_directions`).
    quarters = models.BinaryField(default=b"")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["model", "picture"], name="one_embedding_by_model")]


class TextVector(models.Model):
    """The image model's vector of a title or a word, kept because making one takes 25 ms."""

    # A digest of the model's name and the text.
    key = models.CharField(max_length=32, primary_key=True)
    vector = models.BinaryField()


class PublishedIndex(models.Model):
    """Names the file by which pictures are searched: a single row."""

    version = models.CharField(max_length=32)
    published_at = models.DateTimeField(default=timezone.now)


class SubjectSuggestion(models.Model):
    """A painting that seems to show a word of the vocabulary, whether or not a curator has decided on it."""

    painting = models.ForeignKey("museum.Painting", models.CASCADE, related_name="+")
    word = models.CharField(max_length=255)
    score = models.FloatField()

    class Meta:
        verbose_name = _("subject suggestion")
        verbose_name_plural = _("subject suggestions")
        constraints = [models.UniqueConstraint(fields=["word", "painting"], name="one_suggestion_by_word")]


class RefusedSubject(models.Model):
    """It is not suggested for the painting, since a curator has dismissed, accepted or removed it."""

    painting = models.ForeignKey("museum.Painting", models.CASCADE, related_name="+")
    name = models.CharField(max_length=255)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["name", "painting"], name="one_refusal_by_name")]


class VocabularyChange(models.Model):
    """A word that a curator added to those that are suggested, or took out of them."""

    word = models.CharField(max_length=255, unique=True)
    suggested = models.BooleanField()


class StyleSuggestion(models.Model):
    painting = models.OneToOneField(
        "museum.Painting", models.CASCADE, related_name="style_suggestion", verbose_name=_("painting")
    )
    style = models.ForeignKey("museum.Style", models.CASCADE, related_name="+", verbose_name=_("style"))
    confidence = models.FloatField(_("confidence"))

    class Meta:
        verbose_name = _("style suggestion")
        verbose_name_plural = _("style suggestions")

    def __str__(self) -> str:
        return f"{self.painting}: {self.style}"


def pack(vector: NDArray[np.floating]) -> bytes:
    return vector.astype(PACKED).tobytes()


def unpack(rows: Sequence[Packed | None]) -> NDArray[np.float32]:
    """One matrix, with a row of zeros for each missing vector."""
    size = next((len(row) for row in rows if row), 0)
    joined = b"".join(row or bytes(size) for row in rows)
    return np.frombuffer(joined, PACKED).reshape(len(rows), size // 2).astype(np.float32)


def pack_directions(rows: NDArray[np.floating]) -> bytes:
    """A byte for each number. The rows' lengths are lost."""
    return to_bytes(rows)[0].tobytes()
