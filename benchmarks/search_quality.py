"""What search and suggested subjects find among the Met's highlights, whose tags are withheld as the answer key.

The tags are the work of the Met's cataloguers. They are incomplete, so some right answers count as wrong. Each tag of
three or more paintings is a query, but for Men and Women. The queries in search_queries.csv are model-translated, and
were written before any result was seen. Runs inside `enfilade shell`, in a museum of those paintings.
"""

import csv
from collections import defaultdict
from pathlib import Path
from statistics import mean

from django.test import Client

from museum.models import Painting
from recommender.search.vocabulary import VOCABULARY
from recommender.subjects.names import plain_form
from recommender.subjects.review import Review
from recommender.subjects.suggesting import LEAST_SCORE

QUERIES = Path(__file__).with_name("search_queries.csv")
TARGET, MOST_LOST = 0.6, 0.05

# The ids of each tag's paintings.
Tags = dict[str, set[int]]


def print_rows(folder: str) -> None:
    ids = dict(Painting.objects.values_list("ref", "pk"))
    tags: Tags = defaultdict(set)
    for row in _rows(Path(folder, "tags.csv")):
        tags[row["Tag"]].add(ids[row["Object Number"]])
    _print_search(tags)
    _print_suggestions(tags)


def _print_search(tags: Tags) -> None:
    queries, work = _rows(QUERIES), "Search, mean average precision"
    english, *others = queries[0]
    base, length = _precision([(row[english], tags[row[english]]) for row in queries])
    _print(f"{work}: {len(queries)} tags", f"{base:.3f}, in {length:.0f} results", "", f"{TARGET}", base >= TARGET)
    for language in others:
        value, length = _precision([(row[language], tags[row[english]]) for row in queries])
        ours, beside = f"{value:.3f}, in {length:.0f} results", f"{english}: {base:.3f}"
        _print(f"{work}: in {language}", ours, beside, f"within {MOST_LOST}", base - value <= MOST_LOST)
    rare = [(tag, paintings) for tag, paintings in tags.items() if len(paintings) < 3]
    value, length = _precision(rare)
    _print(f"{work}: {len(rare)} rarer tags", f"{value:.3f}, in {length:.0f} results")


def _precision(queries: list[tuple[str, set[int]]]) -> tuple[float, float]:
    """Mean average precision, in which a painting that is not found counts as 0, and the mean number of results."""
    precisions, lengths = [], []
    for query, right in queries:
        found = _search(query)
        ranks = [rank for rank, painting in enumerate(found, 1) if painting in right]
        precisions.append(sum(count / rank for count, rank in enumerate(ranks, 1)) / len(right))
        lengths.append(len(found))
    return mean(precisions), mean(lengths)


def _search(query: str) -> list[int]:
    client, asked, found = Client(HTTP_HOST="localhost"), {"q": query, "limit": "100"}, []
    while True:
        page = client.get("/api/v1/search", asked).json()
        found += [item["id"] for item in page["items"]]
        if not page["next"]:
            return found
        asked["cursor"] = page["next"]


def _print_suggestions(tags: Tags) -> None:
    """Over the subjects that are spelt as a tag is."""
    tagged = {plain_form(tag): paintings for tag, paintings in tags.items()}
    suggested = {meaning.form: set(paintings) for meaning, paintings in Review().waiting().items()}
    shared = tagged.keys() & map(plain_form, VOCABULARY)
    right = sum(len(tagged[form] & suggested.get(form, set())) for form in shared)
    precision = right / sum(len(suggested.get(form, ())) for form in shared)
    recall = right / sum(len(tagged[form]) for form in shared)
    work = f"Suggested subjects from a score of {LEAST_SCORE}: {len(shared)} that are also tags"
    _print(work, f"precision {precision:.2f}, recall {recall:.2f}")


def _print(work: str, ours: str, beside: str = "", target: str = "", met: bool = False) -> None:
    verdict = f"{target}, {'met' if met else '**missed**'}" if target else ""
    print(f"| {work} | {ours} | {beside} | | {verdict} |", flush=True)


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))
