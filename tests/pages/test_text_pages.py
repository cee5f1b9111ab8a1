import re

from corridors.models import Page
from tests.support.pages import PageVisitor

NOTICE = [
    "Publisher",
    "The Friends of the Museum",
    "12 Quay Street",
    "Bristol",
    "Telephone 0117 496 0000",
    "+44 117 496 0000",
    "2. Who hosts this site?",
    "The city does.",
    "Thank you",
]


def test_an_address_or_a_telephone_number_is_no_heading(db):
    Page.objects.create(kind="legal", text="\r\n\r\n".join(NOTICE))
    assert re.findall("<h2>(.*?)</h2>", PageVisitor().get("/legal/").text) == ["Publisher", "2. Who hosts this site?"]
