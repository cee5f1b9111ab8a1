"""A page's form, held open as a browser's tab holds it, to be sent later or twice."""

from html.parser import HTMLParser


class _Forms(HTMLParser):
    """What each form that posts would send, untouched."""

    def __init__(self, html):
        super().__init__()
        self.forms, self._fields, self._select, self._textarea = [], {}, None, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name, kind = attributes.get("name"), attributes.get("type")
        if tag == "form":
            self._fields = {}
            if attributes.get("method") == "post" and "logout" not in attributes.get("action", ""):
                self.forms.append(self._fields)
        elif tag == "input" and name and kind not in ("submit", "file"):
            ticks = kind in ("checkbox", "radio")
            if not ticks or "checked" in attributes:
                self._fields.setdefault(name, []).append(attributes.get("value", "on" if ticks else ""))
        elif tag == "select":
            self._select = name
        elif tag == "option" and "selected" in attributes:
            self._fields.setdefault(self._select, []).append(attributes["value"])
        elif tag == "textarea":
            self._textarea = name
            self._fields[name] = [""]

    def handle_data(self, text):
        if self._textarea:
            self._fields[self._textarea] = [text.removeprefix("\n").replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        self._textarea = None


class Tab:
    """The last form on a page. `send` leaves it open, and gives the page that follows as a new Tab."""

    def __init__(self, client, address, response=None):
        self.client, self.response = client, response or client.get(address)
        redirects = getattr(self.response, "redirect_chain", None)
        self.address = redirects[-1][0] if redirects else address
        self.text = self.response.text
        self.fields = [{}, *_Forms(self.text).forms][-1]

    def send(self, **typed):
        """None unticks a box."""
        data = {name: value for name, value in (self.fields | typed).items() if value is not None}
        return Tab(self.client, self.address, self.client.post(self.address, data, follow=True))

    def act(self, action, rows, **more):
        return self.send(action=action, _selected_action=[row.pk for row in rows], **more)

    @property
    def succeeded(self):
        return bool(self.response.redirect_chain) and '<li class="success">' in self.text


def change_tab(client, row):
    return Tab(client, f"/admin/{row._meta.app_label}/{row._meta.model_name}/{row.pk}/change/")
