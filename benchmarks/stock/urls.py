import os

from django.core.signals import request_finished
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from corridors import cache
from enfilade import urls
from museum.models import Museum, Painting, Style

# Without `visits`, every request reads the visitor's ratings and predicts afresh, as the one after a rating does.
if forgotten := [getattr(cache, name) for name in os.environ.get("BENCHMARK_FORGETTING", "").split()]:
    request_finished.connect(lambda **signal_arguments: cache.forget(*forgotten), weak=False)


def stock(request: HttpRequest) -> HttpResponse:
    """Twenty-four cards in three queries, none of which grows with the collection."""
    paintings = Painting.objects.select_related("artist", "picture").defer("translations", "artist__translations")
    context = {
        "museum": Museum.objects.get(),
        "style": Style.objects.first(),
        "paintings": paintings.order_by("pk")[:24],
    }
    return render(request, "stock.html", context)


urlpatterns = [path("stock/", stock), *urls.urlpatterns]
