"""kill -9, at the worst moments."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from hashlib import sha256

import requests

from tests.support.processes import is_running
from tests.support.servers import wait_for

START_UPLOADED_IMPORT = """
from django.core.files import File
from museum.importing import jobs
from museum.models import Import
run = Import(name="Gift.zip")
jobs.open_preview(run, [File(open("Gift.zip", "rb"))])
jobs.start(run)
print(run.pk)
"""


def start_jobs(installation):
    """Whatever runs this installation's jobs."""
    if "REDIS_URL" not in installation.environment:
        return installation.serve()
    if not any("beat" in process.popen.args for process in installation.processes):
        installation.start("celery", "-A", "enfilade", "beat")
    return installation.start("celery", "-A", "enfilade", "worker", "--without-mingle")


def test_every_acknowledged_rating_survives(any_museum):
    any_museum.environment["ENFILADE_RATE_LIMITS"] = "off"
    site = any_museum.serve("--workers", 2)
    paintings, acknowledged = site.client().paintings(), []

    def rate_until_cut_off():
        with suppress(requests.RequestException):
            for _ in range(50):
                visitor = site.visitor()
                for painting in paintings:
                    assert visitor.rate(painting, painting % 5 + 1).status_code == 200
                    acknowledged.append((visitor.token, painting))

    with ThreadPoolExecutor(6) as pool:
        raters = [pool.submit(rate_until_cut_off) for _ in range(6)]
        wait_for(lambda: len(acknowledged) > 150, "ratings")
        site.kill()
        for rater in raters:
            rater.result()

    site = any_museum.serve()
    kept = {token: site.client(token).ratings() for token, _ in set(acknowledged)}
    assert all(kept[token].get(painting) == painting % 5 + 1 for token, painting in acknowledged)
    # Only the requests in flight can have been stored without an answer.
    assert 0 <= any_museum.count("recommender_rating") - len(acknowledged) <= 6


def test_a_killed_web_worker_is_replaced(museum):
    site = museum.serve()
    (worker,) = [p for p in site.with_children() if any(c.status == "LISTEN" for c in p.net_connections())]
    worker.kill()
    wait_for(lambda: not is_running(worker), "the worker to die")

    def answers():
        with suppress(requests.ConnectionError):
            return site.client().get("/").ok

    wait_for(answers, "a new worker")


def test_a_killed_refit_publishes_nothing_and_is_done_again(any_museum, hold):
    models, refit = any_museum.count("recommender_tastemodel"), hold(any_museum, "refit")
    any_museum.enqueue("refit")
    jobs = start_jobs(any_museum)
    refit.reached()
    jobs.kill()
    assert any_museum.count("recommender_tastemodel") == models

    refit.release()
    start_jobs(any_museum)
    wait_for(lambda: any_museum.count("museum_job WHERE kind = 'refit' AND state = 'done' AND attempts > 1"), "a refit")
    assert any_museum.count("recommender_tastemodel") > models


def test_a_job_that_always_crashes_ends_as_failed_and_others_go_on(any_museum):
    any_museum.enqueue("crash")
    any_museum.enqueue("linger")
    jobs = start_jobs(any_museum)
    site = any_museum.serve() if "REDIS_URL" in any_museum.environment else jobs
    wait_for(lambda: any_museum.count("museum_job WHERE kind = 'crash' AND state = 'failed'"), "the job to fail")
    wait_for(lambda: any_museum.count("museum_job WHERE kind = 'linger' AND state = 'done'"), "the other job")
    assert "stopped each time" in site.first_curator().get("/admin/museum/job/").text


def test_a_killed_first_import_resumes_and_doubles_nothing(install, rigged, hold, catalogue):
    fresh, source = install(PAUSE_AT_ORIGINAL="290", **rigged), catalogue(300)
    importing = hold(fresh, "import")
    site = fresh.start_site("--collection", source)
    importing.reached()
    wait_for(lambda: fresh.count("museum_painting"), "the first paintings")
    children = site.popen.children(recursive=True)
    site.popen.kill()
    wait_for(lambda: not any(map(is_running, children)), "the import to end with serve")
    assert fresh.count("museum_painting WHERE status = 'hung'") < 300
    assert_pictures_are_whole(fresh)

    importing.release()
    site = fresh.serve("--collection", source)
    assert fresh.count("museum_painting") == fresh.count("museum_painting WHERE status = 'hung'") == 300
    assert fresh.count("museum_picture") == 300
    assert_pictures_are_whole(fresh)
    colours = site.client().read("/api/v1/corridors?kind=colour")["items"]
    assert sum(corridor["size"] for corridor in colours) == 300


def test_an_import_whose_worker_is_killed_is_finished_by_the_next(any_museum, hold, catalogue):
    any_museum.environment["PAUSE_AT_ORIGINAL"] = "290"
    importing = hold(any_museum, "import")
    shutil.make_archive(any_museum.folder / "Gift", "zip", catalogue(300).parent)
    run = any_museum.python(START_UPLOADED_IMPORT)
    jobs = start_jobs(any_museum)
    importing.reached()
    wait_for(lambda: any_museum.count("museum_painting") > 20, "the first paintings")
    jobs.kill()

    importing.release()
    start_jobs(any_museum)
    wait_for(lambda: any_museum.count(f"museum_import WHERE id = {run} AND state = 'done'"), "the import")
    assert any_museum.count("museum_painting") == any_museum.count("museum_painting WHERE status = 'hung'") == 320
    assert any_museum.sql(f"SELECT created FROM museum_import WHERE id = {run}") == [(300,)]
    assert_pictures_are_whole(any_museum)


def test_a_preview_whose_worker_is_killed_is_made_by_the_next(any_museum, hold):
    previewing, site = hold(any_museum, "preview"), any_museum.serve()
    jobs = start_jobs(any_museum) if "REDIS_URL" in any_museum.environment else site
    curator, add = site.first_curator(), "/admin/museum/import/add/"
    table = "title,description\n" + "".join(f"Study {n},{'A long text. ' * 200}\n" for n in range(300))
    curator.get(add)
    waiting = curator.post(
        add, data={"csrfmiddlewaretoken": curator.cookies["csrftoken"]}, files={"files": ("t.csv", table)}
    )
    assert "in the background" in waiting.text
    previewing.reached()
    jobs.kill()

    previewing.release()
    jobs = start_jobs(any_museum)
    curator.address = getattr(jobs, "address", site.address)
    page = waiting.url.removeprefix(site.address)
    wait_for(lambda: "Import 300 paintings" in curator.get(page).text, "the preview")
    assert any_museum.sql("SELECT attempts FROM museum_job WHERE kind = 'preview_import'") == [(2,)]


def assert_pictures_are_whole(installation):
    for digest, original in installation.sql("SELECT digest, original FROM museum_picture"):
        assert sha256((installation.home / "media" / original).read_bytes()).hexdigest() == digest
