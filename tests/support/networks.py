"""Visitors who come from a chosen address."""

from django.test import Client

from tests.support.visitors import ApiVisitor

SCHOOL = "203.0.113.7"


class VisitorFrom(ApiVisitor):
    def __init__(self, address, ratings=()):
        self.client = Client(REMOTE_ADDR=address)
        self.token = self.client.post("/api/v1/visitors").json()["token"]
        for painting in ratings:
            self.rate(painting, ratings[painting])


def crowd(count, ratings, address=SCHOOL):
    return [VisitorFrom(address, ratings) for _ in range(count)]


def strangers(count, ratings):
    """Each from a network of their own."""
    return [VisitorFrom(f"198.51.100.{n}", ratings) for n in range(count)]
