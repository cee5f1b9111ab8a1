"""Marks each test by its folder, fixtures and parameters, so that the Makefile can choose sets of tests."""

from pathlib import Path

PROCESSES = Path(__file__).parents[1] / "operations" / "processes"
# They commit transactions, start processes or servers, read the real data, or run the real image model.
SLOW_FIXTURES = {"transactional_db", "install", "postgresql", "redis", "s3", "shared", "real_model"}
MARKERS = {
    "browser": "uses Chromium",
    "processes": "is in tests/operations/processes, where real servers are started, stopped and killed",
    "real_model": "uses the real image model, and runs in `make test-model` alone",
    "database": "uses Django's test database",
    "later_case": "is parametrized, and this is not its first case",
    "slow": "uses Hypothesis or one of SLOW_FIXTURES, or takes seconds and so is marked by hand",
}


def pytest_configure(config):
    for name, meaning in MARKERS.items():
        config.addinivalue_line("markers", f"{name}: the test {meaning}")


def pytest_itemcollected(item):
    fixtures = set(item.fixturenames)
    if django_db := item.get_closest_marker("django_db"):
        fixtures.add("transactional_db" if django_db.kwargs.get("transaction") else "db")
    if "browser" in fixtures:
        item.add_marker("browser")
    if "real_model" in fixtures:
        item.add_marker("real_model")
    if item.path.is_relative_to(PROCESSES):
        item.add_marker("processes")
    if fixtures & {"db", "transactional_db", "live_server"}:
        item.add_marker("database")
    if hasattr(item, "callspec") and any(item.callspec.indices.values()):
        item.add_marker("later_case")
    if fixtures & SLOW_FIXTURES or hasattr(item.obj, "hypothesis"):
        item.add_marker("slow")
