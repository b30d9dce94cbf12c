"""The thinnest of browsers, so that the time measured is the server's."""

import gzip
import time
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.test import Client as TestClient

from tests.site.visitor import seq_in

CSRF_TOKEN = "x" * 32


def cookie_of(user):
    client = TestClient()
    client.force_login(user)
    session = client.cookies[settings.SESSION_COOKIE_NAME]
    return f"{session.key}={session.value}; csrftoken={CSRF_TOKEN}"


def signed_in_page(user):
    """A function that opens a page as this user. Django can't query once Playwright runs."""
    cookies = [pair.split("=") for pair in cookie_of(user).split("; ")]

    def open_page(browser, server, width, height):
        page = browser.new_page(viewport={"width": width, "height": height})
        page.context.add_cookies(
            [{"name": name, "value": value, "url": server.url} for name, value in cookies]
        )
        return page

    return open_page


class Refused(Exception):
    """The rules refuse an action: by default choices, only once the fight is decided."""


class Client:
    def __init__(self, server, user):
        self.connection = HTTPConnection(urlsplit(server.url).netloc, timeout=60)
        self.headers = {
            "Cookie": cookie_of(user),
            "X-CSRFToken": CSRF_TOKEN,
            "Accept-Encoding": "gzip",
        }

    def reconnect(self):
        """The server closes a connection that has been idle for a few seconds."""
        self.connection.close()
        self.connection.connect()

    def timed(self, method, path, body=None, headers=()):
        """The milliseconds until the whole reply is in, and its text."""
        started = time.perf_counter()
        self.connection.request(method, path, body, self.headers | dict(headers))
        response = self.connection.getresponse()
        content = response.read()
        elapsed = (time.perf_counter() - started) * 1000
        if response.status == 422:
            raise Refused(path)
        assert response.status == 200, f"{path}: {response.status}"
        zipped = response.getheader("Content-Encoding")
        return elapsed, (gzip.decompress(content) if zipped else content).decode()

    def post(self, path, **fields):
        headers = {"HX-Request": "true", "Content-Type": "application/x-www-form-urlencoded"}
        return self.timed("POST", path, urlencode(fields).encode(), headers)

    def act(self, board, seq, action="auto", **fields):
        elapsed, html = self.post(f"{board}{action}/", seq=seq, **fields)
        assert seq_in(html) == seq + 1
        return elapsed
