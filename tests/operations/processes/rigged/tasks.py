import os
import signal
import subprocess
import sys
import time
from datetime import timedelta
from itertools import count

from django.conf import settings
from django.db.migrations.recorder import MigrationRecorder

from enfilade.backups import tables
from museum.images import files
from museum.importing import pipeline
from museum.jobs import Task, running
from recommender.model import fitting
from recommender.pictures import model_files

running.LEASE = timedelta(seconds=5)


def pause(name):
    """While the file NAME.hold exists, wait here, and say so with NAME.held."""
    hold = settings.HOME.parent / f"{name}.hold"
    if hold.exists():
        hold.with_suffix(".held").touch()
    while hold.exists():
        time.sleep(0.05)


@Task("crash", "Take the process down")
def crash(argument, progress):
    os.kill(os.getpid(), signal.SIGKILL)


@Task("linger", "Wait, with a child process", takes_argument=True)
def linger(argument, progress):
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"])
    pause("linger")
    child.kill()
    child.wait()
    return "Lingered."


def _write_model(model, write=fitting.write_model):
    write(model)
    pause("refit")


_originals = count(1)


def _keep_original(name, content, keep=files.keep):
    if next(_originals) >= int(os.environ.get("PAUSE_AT_ORIGINAL", 5)):
        pause("import")
    keep(name, content)


def _record_applied(recorder, app, name, record=MigrationRecorder.record_applied):
    record(recorder, app, name)
    pause(f"{app}.{name}")


def _pausing(name, function):
    def paused(*arguments, **options):
        pause(name)
        return function(*arguments, **options)

    return paused


MigrationRecorder.record_applied = _record_applied
fitting.write_model, files.keep = _write_model, _keep_original
files.write, tables.write_rows = _pausing("files", files.write), _pausing("rows", tables.write_rows)
pipeline.preview = _pausing("preview", pipeline.preview)

if os.environ.get("TINY_IMAGE_MODEL"):
    from recommender.engine.siglip import conversion
    from tests.support.image_model import tiny_release

    model_files.RELEASE, model_files.ABANDONED_SECONDS = tiny_release(), 0
    conversion.pack_graph = _pausing("preparing", conversion.pack_graph)
