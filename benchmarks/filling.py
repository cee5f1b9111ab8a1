"""Fills an empty museum with generated paintings and ratings. Runs inside `enfilade shell`."""

import hashlib
from datetime import timedelta

import numpy as np
from django.db import connection, transaction
from django.utils import timezone

from benchmarks.generated import SIZES, generate
from benchmarks.labels import texts
from benchmarks.museums import HEAVY_RATINGS, WALKERS, token_of
from enfilade.backups.tables import write_rows
from museum.changes import announce_change
from museum.models import Artist, Museum, Painting, PaintingSubject, Picture, Source, Style, Subject
from recommender.engine.content import Content
from recommender.engine.kernels import unit_rows
from recommender.engine.picture_search import QUARTERS
from recommender.engine.ratings import Ratings
from recommender.models import Embedding, Features, TextVector, pack
from recommender.pictures.model_files import RELEASE
from recommender.search.text_vectors import key_of
from visitors.models import Rating, Visitor, VisitorToken
from visitors.tokens import digest_of

ROWS_AT_ONCE = 50_000


@transaction.atomic
def fill(size: str) -> None:
    """The pictures are rows and features only: no benchmark on these museums fetches an image."""
    ratings, content = generate(*SIZES[size], seed=7)
    hang(content)
    _rate(ratings)
    announce_change()


@transaction.atomic
def add_walkers() -> None:
    """Visitors with known tokens: 200 with 20 ratings each, and as many who have rated 2,000 paintings or all."""
    draw = np.random.default_rng(1)
    hung = list(Painting.objects.hung().values_list("pk", flat=True))
    for number in range(2 * WALKERS):
        count = 20 if number < WALKERS else min(HEAVY_RATINGS, len(hung) - 24)
        # Excluded, so that the model is that of the museum as it was generated.
        visitor = Visitor.objects.create(revision=count, excluded=True)
        VisitorToken.objects.create(digest=digest_of(token_of(number)), visitor=visitor)
        chosen = zip(draw.choice(hung, count, False).tolist(), draw.integers(1, 6, count).tolist(), strict=True)
        rows = [(visitor.pk, painting, value, "2027-01-01 12:00:00", "", 1) for painting, value in chosen]
        write_rows(Rating, ["visitor_id", "painting_id", "value", "rated_at", "corridor", "revision"], rows)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE" if connection.vendor == "postgresql" else "SELECT 1")


def hang(content: Content) -> None:
    titles, descriptions = texts(len(content), 2, 2, seed=1), texts(len(content), 40, 20, seed=2)
    source = Source.objects.create(key="generated", name="Generated")
    names = (Artist, "Studio", content.artist), (Style, "Manner", content.style), (Subject, "Motif", content.subjects)
    artists, styles, subjects = (
        model.objects.bulk_create(
            model(name=f"{noun} {n}", key=f"{noun} {n}".lower(), slug=str(n)) for n in range(codes.max() + 1)
        )
        for model, noun, codes in names
    )
    digests = [hashlib.sha256(str(n).encode()).hexdigest() for n in range(len(content.year))]
    pictures = Picture.objects.bulk_create(
        Picture(digest=digest, original=digest, width=3000, height=2200, colour="#806040") for digest in digests
    )
    paintings = []
    for n, picture in enumerate(pictures):
        year = int(content.year[n])
        painting = Painting(
            source=source,
            ref=str(n),
            status=Painting.Status.PUBLISHED,
            picture=picture,
            title=titles[n],
            description=descriptions[n],
            artist=artists[content.artist[n]],
            style=styles[content.style[n]],
            genre=f"genre {content.genre[n]}",
            date=str(year),
            year_from=year,
            year_to=year,
        )
        paintings.append(painting)
    Painting.objects.bulk_create(paintings, 1000)
    shown = zip(paintings, content.subjects.tolist(), strict=True)
    links = [(painting.pk, subjects[code].pk) for painting, codes in shown for code in codes if code >= 0]
    write_rows(PaintingSubject, ["painting_id", "subject_id"], links)
    measured = zip(pictures, content.colour, content.texture, strict=True)
    Features.objects.bulk_create((Features(picture=p, colour=pack(c), texture=pack(t)) for p, c, t in measured), 1000)
    _study(pictures, {painting.title for painting in paintings}, content)


def _study(pictures: list[Picture], titles: set[str], content: Content) -> None:
    """Vectors of the real size. Those of quarters and titles are noise."""
    draw, width = np.random.default_rng(0), content.embedding.shape[1] // 2
    halves = (pack(unit_rows(row.reshape(2, -1))) for row in content.embedding)
    studied = (
        Embedding(picture=picture, model=RELEASE.name, vector=vector, quarters=draw.bytes(QUARTERS * width))
        for picture, vector in zip(pictures, halves, strict=True)
    )
    Embedding.objects.bulk_create(studied, 1000)
    TextVector.objects.bulk_create((TextVector(key_of(title), draw.bytes(width)) for title in sorted(titles)), 1000)


def _rate(ratings: Ratings) -> None:
    paintings = np.array(Painting.objects.order_by("pk").values_list("pk", flat=True))
    visitors = np.array([v.pk for v in Visitor.objects.bulk_create((Visitor() for _ in range(ratings.visitors)), 1000)])
    # Over the past year, one visitor after another.
    days = [f"{timezone.now() - timedelta(days=365 - n):%Y-%m-%d} 12:00:00" for n in range(365)]
    order = np.argsort(ratings.visitor, kind="stable")
    predicted = ratings.value / 2 + np.random.default_rng(0).uniform(1, 2.5, len(order))
    names = ["visitor_id", "painting_id", "value", "predicted", "rated_at", "corridor", "revision"]
    for start in range(0, len(order), ROWS_AT_ONCE):
        part = order[start : start + ROWS_AT_ONCE]
        who = ratings.visitor[part].astype(int)
        columns = visitors[who], paintings[ratings.painting[part]], ratings.value[part].astype(int), predicted[part]
        rows = zip(*(c.tolist() for c in columns), (who * 365 // len(visitors)).tolist(), strict=True)
        write_rows(Rating, names, [(*row, days[day], "for-you", 0) for *row, day in rows])


def offer_french(offered: bool) -> None:
    """With a stand-in French title and description for each painting, or with neither."""
    paintings = list(Painting.objects.only("title", "description"))
    for painting in paintings:
        texts = {name: f"{text} (fr)" for name in ("title", "description") if (text := getattr(painting, name))}
        painting.translations = {"fr": texts} if offered else {}
    Painting.objects.bulk_update(paintings, ["translations"], 500)
    museum = Museum.load()
    museum.further_languages = ["fr"] if offered else []
    museum.save()
