"""Search at 50,000 paintings: how long words take, and what a crowd of searchers does to a corridor."""

import random
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count, repeat
from statistics import median
from urllib.parse import quote_plus

from benchmarks import load
from benchmarks.labels import COMMON, invented_words
from benchmarks.museums import WALKERS, Museum, token_of
from benchmarks.pages import CORRIDOR, ROUNDS, serving, walking
from benchmarks.report import Row

RARE = invented_words()[3000]
QUERIES = {
    "a word on nearly every label": "harbour",
    "four such words": "paintings of women in a winter garden by the river",
    "a rare word": RARE,
    "a misspelt word": "orhcards",
    "a word and a century": "saint 17th century",
}
SEARCHERS, CROWD_SECONDS = 24, 10


def word_rows(museum: Museum) -> Iterator[Row]:
    """Without the image model. Each request searches afresh, and in the last rows turns to a page not shown before."""
    asked = {name: repeat(f"q={quote_plus(query)}") for name, query in QUERIES.items()}
    asked["paintings never shown"] = (f"q=harbour&page={page}&cursor={24 * page}" for page in count(2))
    with serving(museum, "searches") as site:
        load.run(site.port, walking("/search/?q=first"), 0.5)
        for name, queries in asked.items():
            paths = {"/stock/": repeat(""), "/search/": queries, "/api/v1/paintings": queries}
            rounds = [[_milliseconds(site.port, *each) for each in paths.items()] for _ in range(ROUNDS + 1)]
            stock, page, api = map(median, zip(*rounds[1:], strict=True))
            yield Row(f"Search page, large, {name}", page, 2 * stock, "ms", "two stock pages", 1)
            yield Row(f"Search by API, large, {name}", api, 2 * stock, "ms", "two stock pages", 1)


def _milliseconds(port: int, path: str, queries: Iterator[str]) -> float:
    def step(connection: load.Connection, number: int):
        return connection.page(f"{path}?{next(queries)}", token_of(number % WALKERS))

    return load.run(port, step, 0.4, 1).milliseconds()


def crowd_rows(museum: Museum) -> Iterator[Row]:
    """With the image model. Hardly any two queries are alike, and a refusal would end the run."""
    draw, words = random.Random(0), [*COMMON, *invented_words()[:300]]

    def searching(connection: load.Connection, number: int):
        return walking(f"/search/?q={'+'.join(draw.sample(words, 2))}")(connection, number)

    without = museum.environment
    museum.environment = without | {"ENFILADE_EMBEDDINGS": "on"}
    museum.enqueue("picture_index")
    museum.measure("recompute")
    with serving(museum) as site, ThreadPoolExecutor(1) as pool:
        assert site.client().read("/api/v1/search?q=skull")["items"][0]["match"] == "picture"
        load.run(site.port, searching, 2)
        load.run(site.port, walking(CORRIDOR), 4)
        alone = load.run(site.port, searching, 2, 1)
        crowd = pool.submit(load.run, site.port, searching, CROWD_SECONDS, SEARCHERS)
        # Four connections, so that every worker is likely to have one.
        walked = load.run(site.port, walking(CORRIDOR), CROWD_SECONDS, 4)
        searched = crowd.result()
    museum.environment = without
    name = f"Corridor page while {SEARCHERS} people search, large, 99th percentile"
    yield Row(name, walked.milliseconds(0.99), 100, "ms", "limit", 1)
    yield Row(
        f"Search page with pictures, large, {SEARCHERS} at once",
        searched.milliseconds(),
        alone.milliseconds(),
        "ms",
        "alone",
        None,
    )
