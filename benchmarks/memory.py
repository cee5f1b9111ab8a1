"""The whole museum's peak memory: the sum of PSS over all of `serve`'s processes, so that shared pages count once.

It starts with the image model unprepared, and is browsed and searched while it prepares, studies and refits.
"""

import shutil
import threading
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import psutil

from benchmarks import load
from benchmarks.museums import WALKERS, Museum, token_of
from benchmarks.pages import CORRIDOR
from benchmarks.report import Row
from tests.support.processes import Site

LIMIT = 2048
SAMPLE_SECONDS = 0.2
ROUNDS_AFTERWARDS = 10
THINGS = ("boat", "horse", "skull", "snow", "chien", "mountain", "candle", "violin", "lemon", "Brücke", "猫")


def memory_row(name: str, original: Museum, scratch: Path, workers: int) -> Row:
    museum = Museum(scratch / f"memory-{name}")
    shutil.copytree(original.home, museum.home, ignore=shutil.ignore_patterns("database-copies", "before-migration"))
    museum.environment |= {"ENFILADE_EMBEDDINGS": "on", "HF_ASSETS_CACHE": str(museum.folder / "assets")}
    museum.sql("DELETE FROM museum_job WHERE kind = 'embeddings'")
    site, samples, stop = museum.start_site("--workers", workers), [], threading.Event()

    def watch() -> None:
        while not stop.wait(SAMPLE_SECONDS):
            samples.append(_megabytes(site))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        site.opened()
        while not _has_finished(museum):
            _visit(site)
            stop.wait(2)  # Or the jobs, which give way to visitors, would get no time.
        for _ in range(ROUNDS_AFTERWARDS):
            _visit(site)
    finally:
        stop.set()
        watcher.join()
        museum.close()
        shutil.rmtree(museum.folder)
    return Row(f"Whole museum's peak, {name}, {workers} web processes", max(samples), LIMIT, "MB", "limit", 1)


def _has_finished(museum: Museum) -> bool:
    if failures := museum.sql("SELECT message FROM museum_job WHERE state = 'failed'"):
        raise RuntimeError(failures)
    studied = museum.count("museum_job WHERE kind = 'embeddings' AND state = 'done'")
    return bool(studied) and not museum.count("museum_job WHERE finished_at IS NULL")


def _visit(site: Site) -> None:
    """With new connections each time, so that every web process comes to hold all that it needs."""

    async def step(connection: load.Connection, number: int) -> None:
        token = token_of(number % WALKERS)
        await connection.page(CORRIDOR, token)
        await connection.page(f"/search/?q={quote(THINGS[number % len(THINGS)])}", token)

    load.run(site.port, step, 0.5, connections=3)


def _megabytes(site: Site) -> float:
    total = 0
    for process in site.with_children():
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total / 2**20
