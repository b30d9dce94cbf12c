"""The thinnest of browsers, so that the time measured is the server's."""

import gzip
import time
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

from tests.site.visitor import seq_in

CSRF_TOKEN = "x" * 32


class Client:
    def __init__(self, url, session):
        self.address = urlsplit(url)
        self.cookies = {"sessionid": session, "csrftoken": CSRF_TOKEN}
        self.cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def send(self, path, body=None, headers=()):
        """Return the milliseconds until the whole reply is in, its status and its text."""
        own = {"Cookie": self.cookie, "X-CSRFToken": CSRF_TOKEN, "Accept-Encoding": "gzip"}
        connection = HTTPConnection(self.address.netloc, timeout=120)
        connection.connect()
        started = time.perf_counter()
        connection.request("GET" if body is None else "POST", path, body, own | dict(headers))
        response = connection.getresponse()
        content = response.read()
        elapsed = (time.perf_counter() - started) * 1000
        connection.close()
        zipped = response.getheader("Content-Encoding")
        return elapsed, response.status, (gzip.decompress(content) if zipped else content).decode()

    def get(self, path):
        elapsed, status, text = self.send(path)
        assert status == 200, f"{path}: {status}"
        return elapsed, text

    def seq(self, board):
        return seq_in(self.get(board)[1])

    def act(self, board, seq, action="auto", **fields):
        """Return the milliseconds that it took, or None if the fight is already decided."""
        headers = {"HX-Request": "true", "Content-Type": "application/x-www-form-urlencoded"}
        body = urlencode({"seq": seq, **fields}).encode()
        elapsed, status, html = self.send(f"{board}{action}/", body, headers)
        if status == 422 and action == "auto":
            return None
        assert (status, seq_in(html)) == (200, seq + 1), f"{board}{action}: {status}"
        return elapsed

    def undo_to(self, board, first):
        """Undo every action since entry `first`, so that the fight can be played again."""
        last = self.seq(board)
        for seq in range(last, 2 * last - first):
            self.act(board, seq, "undo")
