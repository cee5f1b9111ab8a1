from django.db import connection
from django.test.utils import CaptureQueriesContext

from corridors.sitemaps import MuseumSitemap
from museum.models import Painting


def test_a_part_of_the_sitemap_reads_only_its_own_paintings(client, two_schools, monkeypatch):
    monkeypatch.setattr(MuseumSitemap, "limit", 10)
    client.get("/sitemap.xml")
    with CaptureQueriesContext(connection) as queries:
        assert client.get("/sitemap-paintings.xml?p=2").text.count("<loc>") == 10
    (titles,) = [query["sql"] for query in queries if '"title"' in query["sql"]]
    assert titles.endswith("LIMIT 10 OFFSET 10")


def test_a_crawler_s_copy_holds_until_the_museum_changes(client, two_schools):
    painting = Painting.objects.hung().first()
    held = {"If-None-Match": client.get("/sitemap.xml", headers={"Accept-Encoding": "br"})["ETag"]}
    assert client.get("/sitemap.xml", headers=held).status_code == 304
    painting.status = Painting.Status.WITHDRAWN
    painting.save()
    fresh = client.get("/sitemap.xml", headers=held)
    assert fresh.status_code == 200
    assert painting.get_absolute_url() not in fresh.text
