"""Lighthouse's mobile scores for the lobby, a corridor and a painting, under `serve`.

npm ci && python -m benchmarks.lighthouse CATALOGUE
"""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.museums import Museum
from tests.support.processes import CHECKOUT

CATEGORIES = ("performance", "accessibility", "best-practices", "seo")


def audit(address: str) -> list[float]:
    """The four scores, then the seconds to the largest paint and the kilobytes of script and style."""
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium") or ""
    command = [CHECKOUT / "node_modules/.bin/lighthouse", address, "--output=json", "--quiet"]
    command += ["--no-enable-error-reporting", "--chrome-flags=--headless --no-sandbox"]
    done = subprocess.run(command, env=os.environ | {"CHROME_PATH": chromium}, stdout=subprocess.PIPE, check=True)
    report = json.loads(done.stdout)
    audits = report["audits"]
    fetched = audits["network-requests"]["details"]["items"]
    weight = sum(item["transferSize"] for item in fetched if item.get("resourceType") in ("Script", "Stylesheet"))
    scores = [100 * report["categories"][category]["score"] for category in CATEGORIES]
    return [*scores, audits["largest-contentful-paint"]["numericValue"] / 1000, weight / 1000]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("catalogue", type=Path)
    parser.add_argument("--runs", type=int, default=3, help="each figure is the median of so many")
    parser.add_argument("--keep", type=Path, help="a folder for the museum, to use again")
    parser.add_argument("--french", action="store_true", help="offer French too, and measure its pages")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        museum = Museum((given.keep or Path(scratch)).resolve())
        museum.measure("import_paintings", given.catalogue.resolve())
        museum.call("benchmarks.filling.offer_french", given.french)
        museum.measure("recompute")
        site = museum.serve()
        try:
            painting = site.client().read("/api/v1/corridors/for-you?limit=1")["items"][0]["url"]
            print("| Page | Performance | Accessibility | Best practices | SEO | Largest paint | Script and style |")
            print("|---|---|---|---|---|---|---|")
            for name, path in {"Lobby": "/", "Corridor": "/corridors/for-you/", "Painting": painting}.items():
                runs = [audit(site.address + "/fr" * given.french + path) for _ in range(given.runs)]
                *scores, paint, weight = map(median, zip(*runs, strict=True))
                figures = [*(f"{score:.0f}" for score in scores), f"{paint:.1f} s", f"{weight:.0f} kB"]
                print(f"| {name} | {' | '.join(figures)} |", flush=True)
        finally:
            site.kill()


if __name__ == "__main__":
    main()
