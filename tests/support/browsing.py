"""A visitor's devices, for tests in a real browser."""

import os
import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.skipping import skip_for_lack_of

PHONE = {"viewport": {"width": 390, "height": 760}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1366, "height": 800}}
DEVICES = {
    "phone": PHONE,
    "desktop": DESKTOP,
    "phone without scripts": PHONE | {"java_script_enabled": False},
    "desktop without scripts": DESKTOP | {"java_script_enabled": False},
}
TIMEOUT_MILLISECONDS = 20_000


def chromium_path():
    found = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    return found or skip_for_lack_of("Chromium: install the `chromium` package, or name a browser in CHROMIUM")


@contextmanager
def device(browser, address, name, *, elsewhere=(), **options):
    """A fresh browser's page. Any script error, breach of the security policy or request elsewhere fails the test.

    `elsewhere` holds the addresses of other sites that it may open.
    """
    expect.set_options(timeout=TIMEOUT_MILLISECONDS)
    context = browser.new_context(base_url=address, **{"reduced_motion": "reduce"} | DEVICES[name] | options)
    context.set_default_timeout(TIMEOUT_MILLISECONDS)
    faults = []

    def note_console_error(message):
        if message.type == "error" and "Failed to load" not in message.text:
            faults.append(message)

    def note_outside_request(request):
        if not request.url.startswith((address, *elsewhere, "blob:", "data:")):
            faults.append(request)

    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", note_console_error)
    context.on("request", note_outside_request)
    try:
        yield context.new_page()
    finally:
        context.close()
    assert not faults, faults


def order_on(page):
    return page.locator("#works .work").evaluate_all("works => works.map(work => work.id)")


def until(page, condition):
    """Poll the condition while Playwright goes on handling the page's events."""
    for _ in range(TIMEOUT_MILLISECONDS // 50):
        if condition():
            return
        page.wait_for_timeout(50)
    raise AssertionError("gave up waiting for the condition")


def all_sent(page):
    """Wait until the browser holds no unconfirmed answer."""
    until(page, lambda: page.evaluate("localStorage.length") == 0)


def card(page, painting):
    return page.locator(f"#p{painting.pk}")


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def rate(work, word):
    """Press a rating, and wait until the museum confirms it."""
    work.get_by_role("button", name=word).click()
    expect(work.locator(".why")).to_contain_text(f"You rated it {word.lower()}")


def train(page, word_for, total=8):
    """Answer every question with `word_for(alt text)`."""
    for number in range(1, total + 1):
        expect(page.locator("#progress")).to_have_text(f"{number} of {total}")
        # Slower than a double click, which is ignored.
        page.wait_for_timeout(50)
        page.get_by_role("button", name=word_for(page.locator(".stage img").get_attribute("alt"))).click()
    expect(page).to_have_title(re.compile("A portrait of your taste"))
