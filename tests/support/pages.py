"""Someone who reads the pages and sends their forms, as a browser without scripts does."""

import html
import re

from django.test import Client

from visitors.models import Rating, Visitor
from visitors.tokens import digest_of

PASSWORD = "a long walk indoors"
# Those that any museum has.
VISITOR_PAGES = [
    "/",
    "/corridors/",
    "/corridors/?kind=colour",
    "/corridors/for-you/",
    "/corridors/for-you/?view=grid",
    "/artists/",
    "/training/",
    "/training/wish/",
    "/training/picks/",
    "/training/ratings/",
    "/search/",
    "/search/?q=1",
    "/search/?colour=%232b4a8f",
    "/gallery/",
    "/gallery/keep/",
    "/gallery/taste/",
    "/gallery/erase/",
    "/account/sign-in/",
    "/account/sign-up/",
    "/account/reset/",
    "/account/reset/x/y/",
    "/ticket/lapsed/",
    "/about/",
    "/privacy/",
    "/nowhere/",
]


def works_on(response):
    """The ids of the paintings that can be rated on a page, in order."""
    return [int(pk) for pk in re.findall(r'class="work" id="p(\d+)"', response.text)]


def link_in(response, marker):
    """The address of the first link whose tag contains `marker`, or None."""
    tag = next((tag for tag in re.findall(r"<a [^>]*>", response.text) if marker in tag), "")
    return html.unescape(found[1]) if (found := re.search(r'href="([^"]*)"', tag)) else None


def field_in(response, name):
    return html.unescape(re.search(rf'name="{name}" value="([^"]*)"', response.text)[1])


def ticket_of(guest, form=None):
    return re.search(r"/ticket/[\w-]+/", guest.send("/gallery/ticket/", form, follow=True).text)[0]


class PageVisitor(Client):
    def __init__(self, ratings=None):
        super().__init__(enforce_csrf_checks=True)
        self.get("/account/sign-in/")
        for painting, rating in (ratings or {}).items():
            assert self.rate(painting, rating).status_code == 302

    def send(self, path, fields=None, **options):
        return self.post(path, {"csrfmiddlewaretoken": self.cookies["csrftoken"].value, **(fields or {})}, **options)

    def rate(self, painting, rating, fields=None, **options):
        return self.send("/rate/", {"rating": f"{painting.pk}:{rating}", **(fields or {})}, **options)

    def sign_up(self, name, **more):
        return self.send("/account/sign-up/", {"username": name, "password1": PASSWORD, "password2": PASSWORD, **more})

    def sign_in(self, name, password=PASSWORD):
        return self.send("/account/sign-in/", {"username": name, "password": password})

    @property
    def visitor(self):
        token = self.cookies["visitor"].value if "visitor" in self.cookies else ""
        return Visitor.objects.filter(tokens=digest_of(token)).first()

    @property
    def ratings(self):
        return {rating.painting: rating.value for rating in Rating.objects.filter(visitor=self.visitor)}
