"""Pages over HTTP under `serve`, beside the stock page on the same server."""

import os
import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from statistics import median

from benchmarks import load
from benchmarks.museums import WALKERS, Museum, token_of
from benchmarks.report import Row
from tests.support.processes import Site

CORRIDOR = "/corridors/for-you/"
WORKERS = min(os.cpu_count() or 1, 4)
ROUNDS, SECONDS = 3, 2


@contextmanager
def serving(museum: Museum, forgetting: str = "") -> Iterator[Site]:
    """`forgetting` names the caches that are emptied after each request."""
    before = museum.environment
    museum.environment = before | {"BENCHMARK_FORGETTING": forgetting}
    try:
        yield museum.serve("--workers", WORKERS)
    finally:
        museum.close()
        museum.environment = before


def walking(path: str, first: int = 0) -> load.Step:
    draw = random.Random(0)
    return lambda connection, number: connection.page(path, token_of(first + draw.randrange(WALKERS)))


def walking_in_two_languages(path: str) -> load.Step:
    """Half of the visitors read French."""
    draw = random.Random(0)

    def step(connection: load.Connection, number: int):
        visitor = draw.randrange(WALKERS)
        return connection.page("/fr" * (visitor % 2) + path, token_of(visitor))

    return step


def rates(site: Site, *steps: load.Step) -> list[float]:
    """Each step's median rate over rounds that take turns, after a warm-up."""
    for step in steps:
        served = 0
        while served < 5 * WALKERS * WORKERS:
            served += len(load.run(site.port, step, SECONDS).waits)
    rounds = [[load.run(site.port, step, SECONDS).per_second for step in steps] for _ in range(ROUNDS)]
    return [median(taken) for taken in zip(*rounds, strict=True)]


def corridor_rows(museums: dict[str, Museum]) -> Iterator[Row]:
    for forgetting, when in (("", ""), ("visits", ", each just after a rating")):
        for name, museum in museums.items():
            with serving(museum, forgetting) as site:
                stock, ours = rates(site, walking("/stock/"), walking(CORRIDOR))
                heavy = rates(site, walking(CORRIDOR, WALKERS)) if name in ("medium", "large") else []
                memory = max(process.memory_info().rss for process in site.with_children() if _is_web(process, site))
            if name == "small":
                at_small = ours
            if name == "large":
                yield Row(f"Corridor page, large{when}", ours, at_small, "/s", "at small", 0.5)
                if not forgetting:
                    yield Row("Web process, large", memory / 2**20, 400, "MB", "limit", 1)
            else:
                yield Row(f"Corridor page, {name}{when}", ours, stock, "/s", "stock page", 2)
            for rate in heavy:
                yield Row(f"Corridor page, {name}, 2,000 ratings{when}", rate, at_small, "/s", "at small", 0.5)


def language_rows(museums: dict[str, Museum]) -> Iterator[Row]:
    for name, museum in museums.items():
        museum.call("benchmarks.filling.offer_french", True)
        try:
            for forgetting, when in (("", ""), ("visits", ", each just after a rating")):
                with serving(museum, forgetting) as site:
                    stock, ours = rates(site, walking("/stock/"), walking_in_two_languages(CORRIDOR))
                yield Row(f"Corridor page, {name}, two languages{when}", ours, stock, "/s", "stock page", 2)
        finally:
            museum.call("benchmarks.filling.offer_french", False)


def _is_web(process, site: Site) -> bool:
    return process.pid != site.popen.pid and process.nice() == site.popen.nice()


def training_rows(museums: dict[str, Museum]) -> Iterator[Row]:
    for name, museum in museums.items():
        with serving(museum) as site:
            stock, ours = [], []
            for _ in range(ROUNDS + 1):
                stock.append(2 * load.run(site.port, walking("/stock/"), SECONDS / 2, 1).milliseconds())
                ours.append(_train(site))
        yield Row(
            f"Rate, then next training painting, {name}",
            median(ours[1:]),
            median(stock[1:]),
            "ms",
            "two stock pages",
            1,
        )


def _train(site: Site) -> float:
    """Newcomers train one after another. The median time from sending a rating to having the next painting."""
    waits = []

    async def newcomer(connection: load.Connection, number: int) -> None:
        token = (await connection.api("POST", "/visitors", "-"))["token"]
        asked = (await connection.api("GET", "/training", token))["painting"]
        while asked:
            began = time.perf_counter()
            answer = {"rating": 1 + (number + asked["id"]) % 5, "corridor": "training"}
            await connection.api("PUT", f"/ratings/{asked['id']}", token, answer)
            if asked := (await connection.api("GET", "/training", token))["painting"]:
                waits.append(time.perf_counter() - began)

    load.run(site.port, newcomer, SECONDS / 2, 1)
    return 1000 * median(waits)


def refit_rows(museum: Museum) -> Iterator[Row]:
    """The whole job, from reading the database to publishing the file."""
    cost = museum.call("recommender.model.fitting.publish_model")
    yield Row("Refit job, large", cost.seconds, 120, "s", "limit", 1)
    yield Row("Refit job's memory, large", cost.megabytes, 2048, "MB", "limit", 1)
    with serving(museum) as site, ThreadPoolExecutor(1) as pool:
        load.run(site.port, walking(CORRIDOR), SECONDS)
        before = museum.count("recommender_tastemodel")
        museum.enqueue("refit")
        refitted = pool.submit(_wait_for_model, museum, before)
        waits = []
        while not refitted.done():
            waits += load.run(site.port, walking(CORRIDOR), 1, 1).waits
        refitted.result()
    yield Row(
        "Corridor page during a refit, 99th percentile",
        load.Load(0, sorted(waits)).milliseconds(0.99),
        100,
        "ms",
        "limit",
        1,
    )


def _wait_for_model(museum: Museum, before: int) -> None:
    for _ in range(600):
        time.sleep(1)
        if museum.count("recommender_tastemodel") != before:
            return
    raise TimeoutError("No model was published.")
