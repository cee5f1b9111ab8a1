"""Enfilade beside its peers in one run: `make bench`, or `make bench BENCH="pages images"` for some parts."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import evaluating, everything, loading, lovers, memory, pages, searching
from benchmarks.museums import Museum
from benchmarks.report import HEADING, print_rows
from tests.support.processes import CHECKOUT
from tests.support.servers import PostgreSQL

PEERED = ("scoring", "pages", "searching", "images", "encoding", "meaning", "lovers", "memory", "loading", "evaluating")
REAL = CHECKOUT.parent / "shared/data/collection/catalogue.csv"
ABSTRACT = CHECKOUT.parent / "shared/data/taste/abstract"
HIGHLIGHTS = CHECKOUT.parent / "shared/data/met-highlights"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PEERED, help=f"Any of {', '.join(PEERED)} and everything.")
    parser.add_argument("--sizes", nargs="+", default=["small", "medium", "large"])
    parser.add_argument("--collection", type=Path, default=REAL, help="A real catalogue, measured if it is there.")
    parser.add_argument("--keep", type=Path, help="A folder that keeps the SQLite museums for the next run.")
    parser.add_argument("--databases", nargs="+", default=["sqlite", "postgresql"], help="For loading and everything.")
    parser.add_argument("--earlier", type=Path, help="An earlier release's `enfilade`, which `evaluating` needs.")
    options = parser.parse_args()
    if unknown := set(options.parts) - {*PEERED, "everything"}:
        parser.error(f"There is no part called {unknown.pop()}.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)).resolve()
        if set(options.parts) & set(PEERED):
            print(HEADING, flush=True)
        if "scoring" in options.parts:
            subprocess.run([sys.executable, "-m", "benchmarks.scoring", *options.sizes], check=True)
        if "pages" in options.parts:
            _pages(folder, options.sizes, options.collection)
        if "searching" in options.parts and "large" in options.sizes:
            large = Museum(folder / "large").furnish("large")
            print_rows([*searching.word_rows(large), *searching.crowd_rows(large)])
        if "images" in options.parts:
            print(Museum(Path(scratch, "images")).call("benchmarks.images.print_row").output, end="")
        if "encoding" in options.parts:
            museum = Museum(Path(scratch, "encoding"))
            museum.environment["ENFILADE_EMBEDDINGS"] = "on"
            print(museum.call("benchmarks.encoding.print_all", str(HIGHLIGHTS)).output, end="")
        if "meaning" in options.parts and HIGHLIGHTS.is_dir():
            museum = _studied(folder / "highlights", HIGHLIGHTS / "catalogue.csv")
            print(museum.call("benchmarks.search_quality.print_rows", str(HIGHLIGHTS)).output, end="")
        if "lovers" in options.parts and HIGHLIGHTS.is_dir():
            _lovers(folder)
        if "memory" in options.parts:
            _memory(folder, Path(scratch), options.sizes, options.collection)
        if "loading" in options.parts:
            _loading(Path(scratch), options.sizes[-1], options.databases)
        if "evaluating" in options.parts and options.earlier and ABSTRACT.is_dir():
            print_rows(evaluating.evaluate_rows(Museum(Path(scratch, "evaluating")), ABSTRACT, options.earlier))
        if "everything" in options.parts:
            _everything(folder, Path(scratch), [size for size in options.sizes if size != "medium"], options.databases)


def _pages(folder: Path, sizes: list[str], collection: Path) -> None:
    sources = {size: size for size in ["small", *sizes]}
    if collection.is_file():
        sources["real"] = str(collection.resolve())
    museums = {name: Museum(folder / name).furnish(source) for name, source in sources.items()}
    print_rows(pages.corridor_rows(museums))
    print_rows(pages.language_rows({name: museums[name] for name in museums if name != "large"}))
    print_rows(pages.training_rows(museums))
    if "large" in museums:
        print_rows(pages.refit_rows(museums["large"]))


def _studied(folder: Path, catalogue: Path) -> Museum:
    museum = Museum(folder)
    museum.environment["ENFILADE_EMBEDDINGS"] = "on"
    museum.measure("import_paintings", catalogue)
    museum.measure("recompute")
    return museum


def _lovers(folder: Path) -> None:
    museum = _studied(folder / "highlights", HIGHLIGHTS / "catalogue.csv")
    print(
        museum.call("benchmarks.lovers.print_rows", str(HIGHLIGHTS / "tags.csv"), "Object Number", "Tag").output, end=""
    )
    museum = _studied(folder / "genres", lovers.copy_without_genres(REAL, folder / "without-genres"))
    print(museum.call("benchmarks.lovers.print_rows", str(REAL), "id", "genre").output, end="")


def _memory(folder: Path, scratch: Path, sizes: list[str], collection: Path) -> None:
    if collection.is_file():
        real = Museum(folder / "real").furnish(str(collection.resolve()))
        print(memory.memory_row("real", real, scratch, workers=4), flush=True)
    if "large" in sizes:
        print(memory.memory_row("large", Museum(folder / "large").furnish("large"), scratch, workers=2), flush=True)


def _loading(scratch: Path, size: str, databases: list[str]) -> None:
    if "sqlite" in databases:
        print_rows(loading.import_rows(Museum(scratch / "loading-sqlite"), size, "SQLite"))
    if "postgresql" in databases:
        with PostgreSQL() as server:
            museum = Museum(scratch / "loading-postgresql", server.new_database())
            print_rows(loading.import_rows(museum, size, "PostgreSQL"))


def _everything(folder: Path, scratch: Path, sizes: list[str], databases: list[str]) -> None:
    columns = {}
    if "sqlite" in databases:
        for size in sizes:
            columns[f"SQLite, {size}"] = everything.time_museum(size, Museum(folder / size).furnish(size), lambda: "")
    if "postgresql" in databases:
        with PostgreSQL() as server:
            for size in sizes:
                museum = Museum(scratch / f"postgresql-{size}", server.new_database()).furnish(size)
                columns[f"PostgreSQL, {size}"] = everything.time_museum(size, museum, server.new_database)
    print()
    everything.print_table(columns)


if __name__ == "__main__":
    main()
