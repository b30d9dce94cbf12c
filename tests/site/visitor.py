"""Someone using a running site over HTTP, by its public routes alone."""

import re
from contextlib import contextmanager

import httpx

from tests.site.harness import PASSWORD


class Visitor(httpx.Client):
    def __init__(self, url, **options):
        # Loopback needs no certificates, and loading them takes longer than most requests.
        super().__init__(base_url=url, timeout=120, trust_env=False, **{"verify": False, **options})

    def submit(self, path, headers=None, **fields):
        # After `elsewhere`, the jar may hold it twice: without a domain, and with one.
        csrf = next(each.value for each in self.cookies.jar if each.name == "csrftoken")
        token = {"X-CSRFToken": csrf, "Origin": str(self.base_url)}
        return self.post(path, data=fields, headers=token | (headers or {}))

    def sign_in(self, username="gm", password=PASSWORD):
        self.get("/accounts/login/")
        response = self.submit("/accounts/login/", username=username, password=password)
        assert response.status_code == 302, response.text
        return self

    def elsewhere(self, url=None):
        """The same person, on a connection of their own."""
        return Visitor(url or self.base_url, cookies=dict(self.cookies))

    def find_board(self, slug="demo-3d6"):
        """The demo's running encounter, as linked from its hub."""
        hub = self.get(f"/campaigns/{slug}/").text
        return re.search(rf"/campaigns/{slug}/encounters/\d+/", hub)[0]

    def seq(self, board):
        return seq_in(self.get(board).text)

    def act(self, board, seq, action="auto"):
        return self.submit(f"{board}{action}/", headers={"HX-Request": "true"}, seq=seq)

    def play(self, board, seq):
        """Make one more entry, whatever the dice have done, and return its number."""
        response = self.act(board, seq)
        if response.status_code == 422:
            response = self.act(board, seq, "undo")
        response.raise_for_status()
        return seq_in(response.text)

    @contextmanager
    def watch(self, board):
        """The sequence numbers that the board's live stream shows, as they arrive."""
        with self.stream("GET", f"{board}events/") as response:
            response.raise_for_status()
            yield _numbers(response.iter_lines())


def _numbers(lines):
    for line in lines:
        # A stream also looks for changes at each heartbeat, which would hide a lost signal.
        assert line != "event: ping", "No update came before the heartbeat."
        if (seq := seq_in(line)) is not None:
            yield seq


def seq_in(html):
    found = re.search(r'data-seq="(\d+)"', html)
    return int(found[1]) if found else None
