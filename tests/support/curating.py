"""Using the admin's lists and forms as a browser would."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.utils import timezone

from museum.admin.display import list_url
from tests.support.collection import image_bytes
from visitors.models import Rating, Visitor


def act(client, action, rows, query="", **answers):
    """Tick the rows and press the action's button; with `answers`, also submit the page that asks for them."""
    address = list_url(type(rows[0])) + query
    across = answers.pop("select_across", 0)
    ticked = {"action": action, "index": 0, "select_across": across, "_selected_action": [row.pk for row in rows]}
    response = client.post(address, ticked, follow=True)
    if answers:
        carried = {}
        for name, value in response.context["selection"]:
            carried.setdefault(name, []).append(value)
        response = client.post(address, carried | {"answered": "yes"} | answers, follow=True)
    assert response.status_code == 200
    return response


def edit(client, address, **changes):
    """Open a form, change some fields, and save it."""
    form = client.get(address).context["adminform"].form
    shown = {field.name: field.value() for field in form if field.name not in ("image", "images", "makers")}
    data = {name: value for name, value in (shown | changes).items() if value is not None and value is not False}
    return client.post(address, data, follow=True)


def errors(response):
    return response.context["adminform"].form.errors if "adminform" in response.context else {}


def listed(client, model, **filters):
    return list(client.get(list_url(model, **filters)).context["cl"].result_list)


def upload(colour=(20, 90, 160)):
    return SimpleUploadedFile("scan.png", image_bytes(colour))


def add_visitor(
    ratings,
    *,
    corridor="for-you",
    predicted=4.2,
    far_back=False,
    ago=timedelta(0),
    apart=timedelta(seconds=10),
    **fields,
):
    """`ratings` is by painting. The first is the latest, and was given `ago`."""
    last = timezone.now() - ago
    visitor = Visitor.objects.create(active_at=last, **fields)
    Rating.objects.bulk_create(
        Rating(
            visitor=visitor,
            painting=painting,
            value=value,
            corridor=corridor,
            predicted=predicted,
            far_back=far_back,
            rated_at=last - n * apart,
        )
        for n, (painting, value) in enumerate(ratings.items())
    )
    return visitor


def at_once(*calls):
    """What each call returns, when all start together on connections of their own."""
    start = threading.Barrier(len(calls))

    def run(call):
        start.wait()
        try:
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))
