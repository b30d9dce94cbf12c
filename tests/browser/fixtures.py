"""Chromium against a real uvicorn that shares the test's database, so the ORM builds the data."""

import os
import re
import threading
import warnings
from urllib.parse import urlsplit

import pytest
import uvicorn
from django.conf import settings
from django.db import connection, connections
from django.test import Client
from playwright.sync_api import expect

from characters.models import User
from megazoria.hosting import network
from megazoria.hosting.server import configuration
from tests.browser.inspector import PHONE, Inspector
from tests.programs import find_chromium
from tests.waiting import wait_until

# Only a failure waits this long. Playwright's own five seconds are too few on a busy machine.
PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)
# Playwright clicks a button as soon as it is drawn, which can be before its scripts have run.
NO_CLICKS_WHILE_LOADING = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("body { pointer-events: none }");
  document.adoptedStyleSheets = [sheet];
  addEventListener("DOMContentLoaded", () => sheet.replaceSync(""));
}"""


@pytest.fixture(scope="session")
def orm_beside_playwright():
    """Playwright keeps an event loop on this thread, which Django takes for async code."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield


@pytest.fixture(scope="session")
def playwright(django_db_setup, orm_beside_playwright, playwright):
    # Django keeps other connections while a loop runs, and either set would outlive its use.
    yield playwright
    connections.close_all()


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, playwright):
    chromium = find_chromium(playwright)
    if chromium is None:
        notice = "NO BROWSER TESTS RAN: no Chromium was found or fetched. Set CHROMIUM to its path."
        if os.environ.get("CI"):
            pytest.fail(notice)
        warnings.warn(notice, stacklevel=1)
        pytest.skip(notice)
    # No page needs a graphics card, and imitating one takes a process of its own.
    plain = ["--disable-gpu", "--disable-software-rasterizer", "--in-process-gpu"]
    return {**browser_type_launch_args, "executable_path": chromium, "args": plain}


@pytest.fixture(scope="session")
def uvicorn_server(django_db_setup, django_db_blocker):
    """Django's `live_server` won't do: it buffers streams."""
    server = uvicorn.Server(configuration())
    with network.listen("127.0.0.1", 0) as listener:
        server.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        wait_until(lambda: server.started or not thread.is_alive())
        assert server.started
        yield server
        server.should_exit = True
        thread.join()
    if connection.vendor == "postgresql":
        # The server's threads keep their connections, and a database in use can't be dropped.
        with django_db_blocker.unblock(), connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                " WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )


@pytest.fixture
def server(transactional_db, uvicorn_server):
    """The site's address, with no final slash."""
    yield uvicorn_server.url
    # The database is emptied next, which must not happen under a request.
    wait_until(lambda: not uvicorn_server.server_state.tasks)


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args, uvicorn_server):
    return {**browser_context_args, "base_url": uvicorn_server.url}


class BrowserProblems:
    """Console errors, uncaught exceptions, CSP violations and requests to other hosts."""

    def __init__(self, server):
        self.host = urlsplit(server).netloc
        self.seen = []
        # A stale or refused action, and a network that the test took away.
        self.expected = [r"(status of|Status Error Code) (409|422)", "ERR_INTERNET_DISCONNECTED"]

    def expect(self, pattern):
        self.expected.append(pattern)

    def watch(self, context):
        context.on("console", self.on_console)
        context.on("weberror", lambda error: self.seen.append(f"Uncaught: {error.error}"))
        context.on("request", self.on_request)
        set_offline = context.set_offline

        def set_offline_on_purpose(offline):
            self.expect(r"net::ERR_|htmx:(sendError|afterRequest|sseError)|^(\[object )?Event")
            set_offline(offline)

        context.set_offline = set_offline_on_purpose

    def on_console(self, message):
        # Chromium reports CSP violations here, as errors.
        if message.type == "error":
            self.seen.append(f"{message.text} ({message.location['url']})")

    def on_request(self, request):
        url = urlsplit(request.url)
        if url.scheme not in ("data", "blob") and url.netloc != self.host:
            self.seen.append(f"Request to another host: {request.url}")

    def unexpected(self):
        return [text for text in self.seen if not re.search("|".join(self.expected), text)]


@pytest.fixture
def problems(server):
    """Fails the test on any problem. `problems.expect(regex)` allows one that is meant."""
    problems = BrowserProblems(server)
    yield problems
    assert problems.unexpected() == []


@pytest.fixture
def new_context(problems, new_context):
    def watched(**options):
        context = new_context(**{"locale": "en-GB", **options})
        context.set_default_timeout(PATIENCE_MS)
        if options.get("java_script_enabled", True):
            context.add_init_script(NO_CLICKS_WHILE_LOADING)
        problems.watch(context)
        return context

    return watched


@pytest.fixture
def page_for(server, new_context):
    """Opens a browser of its own, signed in as `user`. Options are Playwright's for a context."""

    def open_page(user=None, **options):
        context = new_context(**options)
        if user is not None:
            client = Client()
            client.force_login(user)
            cookie = client.cookies[settings.SESSION_COOKIE_NAME]
            context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": server}])
        return context.new_page()

    return open_page


@pytest.fixture
def inspect_as(server, page_for, demo):
    """Opens pages as the demo's users, and fails the test on any fault in them."""
    inspectors = []

    def open_as(username=None):
        user = username and User.objects.get(username=username)
        page = page_for(user, locale="es-ES", reduced_motion="reduce", **PHONE)
        inspectors.append(Inspector(page))
        return inspectors[-1]

    yield open_as
    assert [fault for each in inspectors for fault in each.faults] == []
