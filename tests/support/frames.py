"""Someone in a frame, who sends its forms as a browser without scripts or cookies does."""

import html
import re

from django.test import Client

from corridors.models import ListedSite
from tests.support.pages import field_in

SITE = "https://www.example.org"


def list_site(origin=SITE):
    return ListedSite.objects.create(origin=origin)


class Frame:
    def __init__(self, path="/embed/training/", client=None):
        self.client, self.path = client or Client(enforce_csrf_checks=True), path
        self.page = self.client.get(path)
        self.key = field_in(self.page, "frame")

    def send(self, **fields):
        """The page's own form, with its hidden fields."""
        action, form = re.search(r'method="post" action="([^"]*)"(.*?)</form>', self.page.text).groups()
        hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))
        self.last = self.path + html.unescape(action) if action.startswith("?") else action, hidden | fields
        return self.again()

    def again(self):
        self.page = self.client.post(*self.last, headers={"Origin": "http://testserver"})
        assert not self.page.cookies and "Location" not in self.page
        return self.page

    def rate(self, painting, value):
        return self.send(rating=f"{painting.pk}:{value}")

    def leave(self, browser, follow=True, **headers):
        """Press the first “Continue in the museum”, which opens a tab of that browser."""
        action = re.search(r'id="leave" method="post" action="([^"]*)"', self.page.text)[1]
        onward = html.unescape(re.findall(r'name="next" value="([^"]*)"', self.page.text)[-1])
        return browser.post(action, {"frame": self.key, "next": onward}, follow=follow, headers=headers)
