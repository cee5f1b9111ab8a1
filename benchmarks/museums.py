"""Museums to measure, each in a scratch folder and made on first use."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from tests.support.processes import CHECKOUT, Installation

WALKERS = 200
HEAVY_RATINGS = 2000
STOP_SECONDS = 60


def token_of(number: int) -> str:
    """Numbers below WALKERS have rated 20 paintings; the next WALKERS have rated many."""
    return f"{number:043d}"


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    output: str


class Museum(Installation):
    def __init__(self, folder: Path, database: str = "") -> None:
        settings = {"DJANGO_SETTINGS_MODULE": "benchmarks.stock.settings", "PYTHONPATH": str(CHECKOUT)}
        super().__init__(folder, DATABASE_URL=database, ENFILADE_RATE_LIMITS="off", **settings)

    def measure(self, *arguments: object) -> Cost:
        """Run a command to its end, and take its time and peak memory."""
        log = self.folder / "measured.log"
        with log.open("w") as output:
            began = time.perf_counter()
            command = [sys.executable, CHECKOUT / "manage.py", *map(str, arguments)]
            process = subprocess.Popen(command, env=self.environment, cwd=self.folder, stdout=output)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - began
        process.wait()
        if status:
            raise RuntimeError(f"{arguments} failed: {log.read_text()[-2000:]}")
        return Cost(seconds, usage.ru_maxrss / 1024, log.read_text())

    def call(self, function: str, *arguments: object) -> Cost:
        """Call a function, named by its dotted path, in a process of this museum."""
        code = f"import {function.rpartition('.')[0]}; {function}(*{arguments!r})"
        return self.measure("shell", "--no-imports", "--command", code)

    def furnish(self, source: str) -> "Museum":
        """With a generated size or a real catalogue, unless an earlier run has done so."""
        ready = self.folder / "ready"
        if not ready.exists():
            if Path(source).is_file():
                self.measure("import_paintings", source)
            else:
                self.call("benchmarks.filling.fill", source)
            self.call("benchmarks.filling.add_walkers")
            ready.touch()
        self.measure("recompute")
        return self

    def close(self) -> None:
        """Gently, since a job whose worker is killed three times is marked as failed."""
        while self.processes:
            process = self.processes.pop()
            with suppress(psutil.NoSuchProcess, psutil.TimeoutExpired):
                process.popen.terminate()
                process.popen.wait(STOP_SECONDS)
            process.kill()
