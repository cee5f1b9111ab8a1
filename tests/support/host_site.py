"""A museum's own website, on which frames are shown."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.browsing import chromium_path

_PAGE = """<!DOCTYPE html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<link rel="icon" href="data:,"><title>Our website</title>
<main style="max-width: 60rem; margin: auto; padding: 0 1rem"><h1>Our website</h1>{}</main></html>"""


class HostSite:
    """Serves one page. Under the name 127.0.0.1 it is another site than a museum on localhost.

    Under the name localhost it is another origin of the same site, and so sends the museum's cookies.
    """

    def __init__(self, name="127.0.0.1", port=0):
        self.markup = ""
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.send_response(200)
                self.send_header("Content-Type", "text/html; charset=utf-8")
                self.end_headers()
                self.wfile.write(_PAGE.format(site.markup).encode())

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", port), Handler)
        self.origin = f"http://{name}:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()

    def show(self, page, snippet):
        """Open the site with this snippet pasted in, and give its frame. Pass `origin` to `device` as `elsewhere`."""
        self.markup = snippet
        page.goto(self.origin)
        return page.frame_locator("iframe")


def without_third_party_cookies(browser):
    """Another Chromium, which blocks them. Close it afterwards."""
    return browser.browser_type.launch(executable_path=chromium_path(), args=["--test-third-party-cookie-phaseout"])
