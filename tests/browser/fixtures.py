"""Chromium against a real uvicorn that shares the test's database, so the ORM builds the data."""

import os
import re
import threading
import warnings
from contextlib import ExitStack, contextmanager
from unittest.mock import patch
from urllib.parse import urlsplit

import pytest
import uvicorn
from django.conf import settings
from django.db import connection, connections

from characters.models import User
from megazoria.hosting import network
from megazoria.hosting.server import configuration
from tests.browser.inspector import PHONE, Inspector
from tests.browser.tabs import Tabs
from tests.programs import find_chromium
from tests.table import session_key
from tests.waiting import wait_until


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


class BrowserProblems:
    """Console errors, uncaught exceptions, CSP violations and requests to other hosts."""

    def __init__(self, server):
        self.host = urlsplit(server).netloc
        self.seen = []
        # A stale or refused action, and a network that the test took away.
        self.expected = [r"(status of|Status Error Code) (409|422)", "ERR_INTERNET_DISCONNECTED"]
        # A preview that a newer one replaced.
        self.expected.append(r"^htmx:(sendAbort|afterRequest)")

    def expect(self, pattern):
        self.expected.append(pattern)

    @contextmanager
    def watching(self, context):
        set_offline = context.set_offline

        def set_offline_on_purpose(offline):
            self.expect(r"net::ERR_|htmx:(sendError|afterRequest|sseError)|^(\[object )?Event")
            set_offline(offline)

        with ExitStack() as stack:
            for event in "console", "weberror", "request":
                context.on(event, listener := getattr(self, f"on_{event}"))
                stack.callback(context.remove_listener, event, listener)
            stack.enter_context(patch.object(context, "set_offline", set_offline_on_purpose))
            yield

    def on_weberror(self, error):
        self.seen.append(f"Uncaught: {error.error}")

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


@pytest.fixture(scope="session")
def tabs(browser, uvicorn_server):
    return Tabs(browser, uvicorn_server.url)


@pytest.fixture
def page_for(server, tabs, problems):
    """Opens a browser of its own, signed in as `user`. Options are those of `Tabs.borrow`."""

    def open_page(user=None, **options):
        page = stack.enter_context(tabs.borrow(problems.watching, **options))
        if user is not None:
            cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session_key(user)}
            page.context.add_cookies([cookie | {"url": server}])
        return page

    with ExitStack() as stack:
        yield open_page


@pytest.fixture
def page(page_for):
    return page_for()


@pytest.fixture
def inspect_as(server, answers_at_once, page_for, demo):
    """Opens pages as the demo's users, and fails the test on any fault in them."""
    # A rough forecast looks like a precise one, which would run on behind every later page.
    answers_at_once(2)
    inspectors = []

    def open_as(username=None):
        user = username and User.objects.get(username=username)
        page = page_for(user, locale="es-ES", reduced_motion="reduce", **PHONE)
        inspectors.append(Inspector(page))
        return inspectors[-1]

    yield open_as
    assert [fault for each in inspectors for fault in each.faults] == []
