"""Many requests at once, on SQLite."""

import threading
from concurrent.futures import ThreadPoolExecutor


def test_a_class_of_fifty_rates_during_an_import_and_a_refit(museum, catalogue, hold):
    museum.environment["PAUSE_AT_ORIGINAL"] = "1"
    site = museum.serve("--workers", 2)
    paintings = site.client().paintings()[:8]
    importing, refit = hold(museum, "import"), hold(museum, "refit")
    importer = museum.start("enfilade", "import_paintings", catalogue(200))
    museum.enqueue("refit")
    importing.reached()
    refit.reached()
    together = threading.Barrier(50, lambda: (importing.release(), refit.release()))

    def visit(number):
        together.wait()
        visitor = site.visitor()
        museum.enqueue("refit")
        return [
            reply.status_code
            for painting in paintings
            for reply in (visitor.rate(painting, (number + painting) % 5 + 1), visitor.get("/corridors/for-you/"))
        ]

    with ThreadPoolExecutor(50) as pool:
        assert {status for statuses in pool.map(visit, range(50)) for status in statuses} == {200}
    assert importer.popen.wait(120) == 0
    assert museum.count("recommender_rating") == 400
    assert museum.count("museum_painting WHERE status = 'hung'") == 220
    assert not museum.count("museum_job WHERE state IN ('failed', 'retrying')")
    assert "ERROR" not in site.log


def test_double_clicks_in_two_tabs_make_one_visitor_and_one_rating(any_museum):
    site = any_museum.serve("--workers", 2)
    painting, together = site.client().paintings()[0], threading.Barrier(4)

    def click(cookies):
        tab = site.client()
        tab.cookies.update(cookies)
        tab.headers["X-CSRFToken"] = cookies["csrftoken"]
        together.wait()
        reply = tab.rate(painting, 4)
        assert reply.status_code == 200
        return reply.cookies["visitor"]

    for newcomers in range(1, 6):
        cookies = site.client().get("/training/").cookies
        with ThreadPoolExecutor(4) as pool:
            assert len(set(pool.map(click, [cookies] * 4))) == 1
        assert any_museum.count("recommender_visitor") == any_museum.count("recommender_rating") == newcomers
