import csv
import shutil

import pytest

from tests.support.collection import image_bytes
from tests.support.processes import CHECKOUT, Installation
from tests.support.servers import wait_for

RIGGED = {"DJANGO_SETTINGS_MODULE": "tests.operations.processes.rigged.settings", "PYTHONPATH": str(CHECKOUT)}


def _write_catalogue(folder, name, size):
    (folder / name).mkdir()
    rows = [("id", "title", "artist", "style", "date", "image")]
    for n in range(size):
        (folder / name / f"{n}.png").write_bytes(image_bytes((n * 67 % 256, n * 151 % 256, n * 29 % 256)))
        rows.append((f"{name}-{n}", f"{name} {n}", f"Painter {n % 4}", f"Manner {n % 3}", 1800 + n, f"{n}.png"))
    with (folder / name / f"{name}.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return folder / name / f"{name}.csv"


@pytest.fixture
def catalogue(tmp_path):
    """Writes a CSV catalogue of so many paintings, with their images."""
    return lambda size, name="Gift": _write_catalogue(tmp_path, name, size)


@pytest.fixture(scope="session")
def _twenty_paintings(tmp_path_factory):
    folder = tmp_path_factory.mktemp("twenty")
    with Installation(folder) as original:
        original.serve("--collection", _write_catalogue(folder, "Bequest", 20)).popen.terminate()
        original.processes[0].popen.wait(60)
        original.run("recompute")
        original.run("backup", folder / "backup.zip")
    return original


@pytest.fixture
def archive(_twenty_paintings):
    return _twenty_paintings.folder / "backup.zip"


@pytest.fixture
def museum(install, _twenty_paintings):
    """Twenty paintings on SQLite: a copy of one home folder."""
    copy = install(**RIGGED)
    shutil.copytree(_twenty_paintings.home, copy.home)
    return copy


@pytest.fixture
def postgresql_museum(install, archive, postgresql, redis):
    """The same paintings on PostgreSQL, with Redis."""
    installation = install(DATABASE_URL=postgresql.new_database(), REDIS_URL=redis.url, **RIGGED)
    installation.run("restore", archive)
    return installation


@pytest.fixture(params=["museum", "postgresql_museum"])
def any_museum(request):
    """Runs the test twice: on SQLite, and on PostgreSQL with Redis."""
    return request.getfixturevalue(request.param)


class Hold:
    """Keeps a process that runs with the RIGGED settings waiting at the named pause in rigged/tasks.py."""

    def __init__(self, installation, name):
        self.file = installation.folder / f"{name}.hold"
        self.file.touch()

    def reached(self):
        wait_for(self.file.with_suffix(".held").exists, self.file.name)

    def release(self):
        self.file.unlink()


@pytest.fixture
def hold():
    return Hold


@pytest.fixture
def rigged():
    return RIGGED
