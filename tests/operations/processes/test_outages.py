"""Redis, PostgreSQL, the disk and the model file, each failing in turn."""

import shutil

import psutil
import pytest

from tests.support.servers import wait_for


def start_celery(installation, *options):
    installation.start("celery", "-A", "enfilade", "beat")
    installation.start("celery", "-A", "enfilade", "worker", "--without-mingle", *options)


def test_without_redis_visitors_carry_on_and_jobs_catch_up(postgresql_museum, redis):
    start_celery(postgresql_museum)
    visitor = postgresql_museum.serve().visitor()
    first, second, third = visitor.paintings()[:3]
    for count, (painting, fault) in enumerate([(first, None), (second, "flushed"), (third, "down")], 1):
        if fault == "down":
            redis.stop()
        assert visitor.rate(painting, 5).status_code == 200
        assert visitor.get("/corridors/for-you/").status_code == 200
        postgresql_museum.enqueue("refit")
        if fault == "flushed":
            redis.client.flushall()
        if fault == "down":
            postgresql_museum.processes[1].wait_for_output("Jobs are waiting")
            wait_for(lambda: visitor.read("/healthz")["jobs"] == "stalled", "/healthz to notice")
            redis.start()
        postgresql_museum.wait_for_model("ratings", count)
    wait_for(lambda: visitor.read("/healthz")["status"] == "ok", "/healthz to recover")


def test_busy_workers_leave_each_job_in_the_broker_once(postgresql_museum, redis, hold):
    lingering = hold(postgresql_museum, "linger")
    postgresql_museum.enqueue("linger", "first")
    start_celery(postgresql_museum, "--concurrency", 1)
    lingering.reached()
    postgresql_museum.enqueue("linger", "second")
    pulse, ticks, lengths = postgresql_museum.home / "beat-pulse", set(), set()

    def three_ticks_have_passed():
        lengths.add(redis.client.llen("enfilade"))
        ticks.add(pulse.stat().st_mtime)
        return len(ticks) > 3

    wait_for(three_ticks_have_passed, "beat")
    assert 1 <= max(lengths) <= postgresql_museum.count("museum_job WHERE state = 'queued'")
    lingering.release()
    wait_for(
        lambda: postgresql_museum.count("museum_job WHERE kind = 'linger' AND state = 'done' AND attempts = 1") == 2,
        "both",
    )


def test_the_site_and_its_jobs_recover_from_a_postgresql_restart(postgresql_museum, postgresql):
    start_celery(postgresql_museum)
    visitor = postgresql_museum.serve().visitor()
    first, second = visitor.paintings()[:2]
    assert visitor.rate(first, 5).ok

    # Nobody asks meanwhile, so the first request afterwards finds its connection dead.
    postgresql.stop()
    postgresql.start()
    assert visitor.ratings() == {first: 5}

    postgresql.stop()
    page, refused, health = visitor.get("/"), visitor.rate(second, 1), visitor.get("/healthz")
    assert page.status_code == refused.status_code == health.status_code == 503
    assert "<html" in page.text
    assert "database cannot be reached" in refused.json()["detail"]
    assert health.json()["database"] == "unreachable"

    postgresql.start()
    assert visitor.rate(second, 2).ok
    assert visitor.ratings() == {first: 5, second: 2}
    postgresql_museum.enqueue("refit")
    postgresql_museum.wait_for_model("ratings", 2)


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="needs Linux, to stop another process's writes")
def test_a_full_disk_refuses_ratings_clearly_and_loses_none(museum):
    site = museum.serve()
    visitor = site.visitor()
    first, second = visitor.paintings()[:2]
    assert visitor.rate(first, 5).ok

    # The kernel now refuses their writes as a quota would, which takes no privilege to arrange.
    for process in site.with_children():
        process.rlimit(psutil.RLIMIT_FSIZE, (4096, psutil.RLIM_INFINITY))
    refused = visitor.rate(second, 1)
    assert refused.status_code == 503
    assert "disk is full" in refused.json()["detail"]
    assert visitor.get("/corridors/for-you/").status_code == 200

    for process in site.with_children():
        process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))
    assert visitor.rate(second, 2).ok
    assert visitor.ratings() == {first: 5, second: 2}
    assert museum.sql("PRAGMA integrity_check") == [("ok",)]


def test_a_backup_that_runs_out_of_room_leaves_the_last_one_whole(museum, archive):
    target = shutil.copy(archive, museum.folder / "backup.zip")
    limited = f"ulimit -f {archive.stat().st_size // 1024}; exec enfilade backup {target}"
    backup = museum.start("sh", "-c", limited)
    assert backup.popen.wait(120) == 1
    assert "disk is full" in backup.log
    assert target.read_bytes() == archive.read_bytes()
    assert not list(museum.folder.glob(".*partial"))


def test_a_damaged_model_is_rebuilt_while_the_site_answers(museum):
    models = museum.count("recommender_tastemodel")
    for path in (museum.home / "media" / "models").iterdir():
        path.write_bytes(path.read_bytes()[:500])
    visitor = museum.serve().visitor()
    assert len(visitor.read("/api/v1/corridors/for-you")["items"]) == 20
    wait_for(lambda: museum.count("recommender_tastemodel") > models, "a new model")
    liked = visitor.paintings()[0]
    assert visitor.rate(liked, 5).ok
    assert len({item["predicted"] for item in visitor.read("/api/v1/corridors/for-you")["items"]}) > 2
