"""A default `evaluate` on `abstract`, beside an earlier release's. Each is timed from its start to its plot."""

import shutil
import subprocess
import time
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from benchmarks.museums import Museum
from benchmarks.report import Row

TARGET = 5


def evaluate_rows(museum: Museum, data: Path, earlier: Path) -> Iterator[Row]:
    """`earlier` is that release's `enfilade`."""
    kept = _own_cache(museum)
    files = ["--ratings", data / "ratings.csv", "--catalogue", data / "catalogue.csv", "--scale", "1", "9"]
    for experiment, model in product(["corridors", "newcomers"], ["off", "on"]):
        museum.environment["ENFILADE_EMBEDDINGS"] = model
        command = ["evaluate", experiment, *files]
        theirs = _time(museum, earlier, command)
        shutil.rmtree(kept, ignore_errors=True)
        for case in ["no image model"] if model == "off" else ["pictures new to it", "pictures studied before"]:
            ours = museum.measure(*command).seconds
            yield Row(f"`evaluate {experiment}`, {case}", ours, theirs, "s", "earlier release", TARGET)


def print_prepared_folder() -> None:
    from recommender.pictures.model_files import prepare

    print(prepare())


def _own_cache(museum: Museum) -> Path:
    """Give the museum this machine's prepared model, but no kept embeddings. Returns where it will keep its own."""
    museum.environment["ENFILADE_EMBEDDINGS"] = "on"
    prepared = Path(museum.call("benchmarks.evaluating.print_prepared_folder").output.strip())
    museum.environment["HF_ASSETS_CACHE"] = str(museum.folder)
    link = museum.folder / prepared.parent.name / prepared.name
    link.parent.mkdir()
    link.symlink_to(prepared)
    return Path(f"{link}-embeddings")


def _time(museum: Museum, program: Path, command: list[str | Path]) -> float:
    own = {name: value for name, value in museum.environment.items() if not name.startswith(("DJANGO_", "PYTHONPATH"))}
    began = time.perf_counter()
    subprocess.run([program.absolute(), *command], env=own, cwd=museum.folder, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began
