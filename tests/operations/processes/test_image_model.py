"""Fetching and preparing the image model, with a tiny one on a mock of Hugging Face."""

import shutil
import sqlite3
import threading
import zipfile
from contextlib import closing

import pytest

from tests.support.image_model import MockHub
from tests.support.mock_site import Reply
from tests.support.processes import CHECKOUT
from tests.support.servers import wait_for

NOTICE = "To go without, set ENFILADE_EMBEDDINGS=off"
CAN_ENCODE = "from recommender.pictures.image_model import encode_texts; print(encode_texts(['a boat']) is not None)"
PREPARE = """
import resource
from recommender.pictures.model_files import ModelUnavailable, prepare
resource.setrlimit(resource.RLIMIT_FSIZE, ({limit}, -1))
try:
    prepare()
except ModelUnavailable as error:
    print(error)
"""


@pytest.fixture
def hub():
    with MockHub() as site:
        yield site


def switch_on(installation, hub):
    """With a cache of its own, which is returned."""
    cache = installation.folder / "cache"
    inherited = {name: value for name, value in installation.environment.items() if not name.startswith("HF_")}
    installation.environment = inherited | {
        "ENFILADE_EMBEDDINGS": "on",
        "TINY_IMAGE_MODEL": "yes",
        "HF_HOME": str(cache),
        "HF_ENDPOINT": hub.url,
        "HF_HUB_DOWNLOAD_TIMEOUT": "2",
        "NO_PROXY": "127.0.0.1",
    }
    return cache


def leftovers(cache):
    return [*cache.rglob("*.incomplete"), *cache.rglob("partial")]


def test_serve_announces_the_download_once_and_opens_without_waiting_for_it(museum, hub, hold):
    switch_on(museum, hub)
    preparing = hold(museum, "preparing")
    site = museum.serve()
    assert NOTICE in site.log
    preparing.reached()
    curator = site.first_curator()
    wait_for(lambda: "Preparing the image model" in curator.get("/admin/").text, "the step to be shown")
    preparing.release()
    museum.wait_for_model("embedded", 20)
    site.kill()

    assert NOTICE not in museum.serve().log
    assert hub.downloads() == ["model.safetensors", "tokenizer.model"]
    museum.run("backup", museum.folder / "backup.zip")
    with zipfile.ZipFile(museum.folder / "backup.zip") as archive:
        assert [name for name in archive.namelist() if name.endswith((".onnx", ".safetensors"))] == []


def test_a_download_outlasts_a_kill_a_stall_and_damage(museum, hub, hold):
    cache, over = switch_on(museum, hub), threading.Event()

    def stalling(content):
        def chunks():
            yield content[:1000]
            over.wait(60)

        return Reply(chunks(), headers={"Content-Length": len(content)})

    hub.reply = stalling
    fetching = museum.start("enfilade", "shell", "--command", PREPARE.format(limit=-1))
    wait_for(lambda: hub.downloads() and any(cache.rglob("*.incomplete")), "the download to begin")
    fetching.kill()

    replies = [stalling, lambda content: Reply(content[::-1])]
    hub.reply = lambda content: replies.pop(0)(content)
    assert "its model.safetensors arrived damaged" in museum.run("recompute")
    over.set()

    hub.reply, preparing = Reply, hold(museum, "preparing")
    killed = museum.start("enfilade", "shell", "--command", PREPARE.format(limit=-1))
    preparing.reached()
    killed.kill()
    preparing.release()
    assert "20 with embeddings" in museum.run("recompute")
    assert leftovers(cache) == []


def test_a_refused_download_and_a_full_disk_are_explained_and_leave_nothing(museum, hub):
    cache = switch_on(museum, hub)
    hub.reply = lambda content: Reply(status=403)
    assert "name that in ENFILADE_WEIGHTS" in museum.python(PREPARE.format(limit=-1))
    hub.reply = Reply
    assert "File too large" in museum.python(PREPARE.format(limit=400_000))
    museum.python(PREPARE.format(limit=-1))
    shutil.rmtree(cache / "assets")
    # Large enough for a tower's weights, but not for ONNX Runtime's second copy of them.
    assert "could not be prepared" in museum.python(PREPARE.format(limit=500_000))
    assert leftovers(cache) == []
    assert museum.python(CAN_ENCODE) == "False"


def test_a_web_machine_without_a_worker_prepares_its_own_copy(postgresql_museum, install, hub):
    worker, web = postgresql_museum, install()
    web.environment = worker.environment
    switch_on(worker, hub)
    cache = switch_on(web, hub)
    site = web.serve()
    assert hub.downloads() == []
    worker.run("recompute")
    wait_for(lambda: any(cache.glob("assets/enfilade/tiny-*")), "the web machine's copy")
    assert web.python(CAN_ENCODE) == "True"
    assert "Traceback" not in site.log


def test_an_upgraded_museum_keeps_its_vectors_until_it_has_studied_again(install, rigged, hub):
    museum = install(ENFILADE_VISITOR_IDLE_DAYS="100000", **rigged)
    shutil.unpack_archive(CHECKOUT / "tests/operations/released/0.1.0/home.zip", museum.home)
    with closing(sqlite3.connect(museum.home / "museum.sqlite3")) as database, database:
        database.execute("UPDATE recommender_features SET embedding = colour")
        before = set(database.execute("SELECT picture_id, 'dinov2-small', embedding FROM recommender_features"))
    assert "7 paintings (7 with embeddings)" in museum.run("recompute")
    assert set(museum.sql("SELECT picture_id, model, vector FROM recommender_embedding")) == before

    switch_on(museum, hub)
    museum.serve()
    wait_for(lambda: museum.sql("SELECT DISTINCT model FROM recommender_embedding") == [("tiny",)], "new vectors")
