"""Visitors rate while an import is undone: each rating is kept with its painting, or refused."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.catalogues import collection

PAINTINGS = 30
UNDO = """
from museum.importing.writing import undoing
from museum.models import Import
undoing.BATCH_ROWS = 3
undoing.undo(Import.objects.get())
"""


@pytest.mark.parametrize("database", ["SQLite", "PostgreSQL"])
def test_no_rating_fails_or_is_lost(tmp_path, database, install, request):
    rows = [[n, f"Work {n}", "Ann Ayre", "1900", f"{n}.png"] for n in range(PAINTINGS)]
    museum = install(ENFILADE_RATE_LIMITS="off")
    if database == "PostgreSQL":
        museum.environment["DATABASE_URL"] = request.getfixturevalue("postgresql").new_database()
    site = museum.serve("--collection", collection(tmp_path / "files", rows))
    visitors, paintings = [site.visitor() for _ in range(3)], sorted(site.client().paintings())
    undo = museum.start("enfilade", "shell", "--no-imports", "--command", UNDO)

    def rate_what_is_undone_next(visitor):
        replies = []
        while undo.popen.poll() is None:
            ((first,),) = museum.sql("SELECT min(painting_id) FROM museum_importedchange")
            painting = first or paintings[-1]
            replies.append((painting, visitor.rate(painting, 5).status_code))
        return replies

    with ThreadPoolExecutor() as pool:
        replies = {reply for each in pool.map(rate_what_is_undone_next, visitors) for reply in each}
    assert undo.popen.poll() == 0, undo.log
    assert {status for _painting, status in replies} <= {200, 404}
    rated = {painting for (painting,) in museum.sql("SELECT painting_id FROM recommender_rating")}
    assert rated == {painting for painting, status in replies if status == 200}
    assert sorted(museum.sql("SELECT id, status FROM museum_painting")) == [(pk, "withdrawn") for pk in sorted(rated)]
