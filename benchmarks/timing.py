"""Times every page, route and admin list without HTTP. Runs inside `enfilade shell`, and prints JSON."""

import json
import time
from statistics import median

from django.contrib import admin
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from benchmarks.museums import token_of
from museum.models import Painting

REPEATS = 5


def time_requests() -> None:
    painting = Painting.objects.hung().order_by("pk")[100]
    visitor, curator = Client(HTTP_HOST="localhost"), Client(HTTP_HOST="localhost")
    visitor.cookies["visitor"] = token_of(0)
    curator.force_login(User.objects.get_or_create(username="benchmark", is_staff=True, is_superuser=True)[0])
    pages = {
        "Lobby": "/",
        "Corridor": "/corridors/for-you/",
        "Painting": painting.get_absolute_url(),
        "Training, batch finished": "/training/",
        "Artists": "/artists/",
        "Search, common word": "/search/?q=harbour",
        "Search, colour": "/search/?colour=%232255aa",
        "My gallery": "/gallery/",
        "Sitemap": "/sitemap.xml",
    }
    routes = ["paintings", "paintings?q=harbour", "paintings/ID", "paintings/ID/similar", "corridors"]
    for route in [*routes, "corridors/for-you", "ratings"]:
        pages[f"`GET /{route}`"] = f"/api/v1/{route.replace('ID', str(painting.pk))}"
    pages["`GET /training`, batch finished"] = "/api/v1/training"
    lists = {"Dashboard": "/admin/", "Admin: search of paintings": "/admin/museum/painting/?q=harbour"}
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"
        lists[f"Admin: {model._meta.verbose_name_plural}"] = reverse(name)

    times = {name: _time(visitor.get, path, follow=True) for name, path in pages.items()}
    rating = f"/api/v1/ratings/{painting.pk}"
    times["`PUT /ratings/ID`"] = _time(visitor.put, rating, {"rating": 4}, "application/json")
    times["`DELETE /ratings/ID`, repeated"] = _time(visitor.delete, rating)
    times["`POST /training/skip`"] = _time(
        visitor.post, "/api/v1/training/skip", {"painting": painting.pk}, "application/json"
    )
    times["`POST /visitors`"] = _time(visitor.post, "/api/v1/visitors")
    print(json.dumps(times | {name: _time(curator.get, path, follow=True) for name, path in lists.items()}))


def _time(send, *arguments, **options) -> float:
    """The median in seconds, leaving out the first request, which warms the process."""
    taken = []
    for _ in range(REPEATS + 1):
        began = time.perf_counter()
        response = send(*arguments, **options)
        taken.append(time.perf_counter() - began)
        if response.status_code >= 400:
            raise RuntimeError(f"{arguments[0]} answered {response.status_code}.")
    return median(taken[1:])
