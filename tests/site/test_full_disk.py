"""A real server whose disk refuses to be written to."""

import random
import re
from contextlib import contextmanager
from html import unescape

import psutil
import pytest

from tests.site.harness import PASSWORD, POSTGRES
from tests.site.visitor import Visitor

BROWSER = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}
NOT_SAVED = "That couldn't be saved, so nothing has changed. Try again in a moment."
LOGIN = "/accounts/login/"
NOTES = '\r\nDebe 3 "coronas" a <Íñigo> & Co.'

pytestmark = pytest.mark.skipif(not psutil.LINUX, reason="Limits another process's files.")
sqlite_only = pytest.mark.skipif(bool(POSTGRES), reason="The limit doesn't reach PostgreSQL.")


@contextmanager
def files_limited(server, size=0):
    """The system refuses the server any write past that many bytes into a file."""
    process = psutil.Process(server.process.pid)
    limits = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, limits)


def kept_fields(page):
    pairs = re.findall(r'<input type="hidden" name="([^"]*)" value="([^"]*)">', page.text)
    return {name: unescape(value) for name, value in pairs}


@pytest.fixture
def running(site):
    with site.serve() as server:
        yield server


@pytest.fixture
def gm(running):
    with Visitor(running.url) as visitor:
        yield visitor.sign_in()


@sqlite_only
def test_pages_are_still_read_and_every_write_gets_503_until_there_is_room(site, running, gm):
    board, hub = gm.find_board(), "/campaigns/demo-3d6/"
    seq, archive = gm.seq(board), gm.get(f"{hub}export/").content
    [(character,), *_] = site.sql(
        "SELECT id FROM characters_character WHERE campaign_id ="
        " (SELECT id FROM characters_campaign WHERE slug = 'demo-3d6')"
    )
    token = {"X-CSRFToken": gm.cookies["csrftoken"]}
    writes = [
        lambda: gm.act(board, seq),
        lambda: gm.submit("/new-campaign/", name="Saga", system="3d6", submission="once"),
        lambda: gm.submit(f"{hub}characters/{character}/duplicate/"),
        lambda: gm.post("/import-campaign/", files={"archive": archive}, headers=token),
        lambda: gm.submit(LOGIN, username="player", password=PASSWORD),
    ]
    before = site.run("dumpdata")
    with files_limited(running):
        assert gm.get("/healthz").status_code == 503
        for write in writes:
            response = write()
            assert (response.status_code, response.text) == (503, NOT_SAVED)
        assert gm.seq(board) == seq
        assert gm.get(hub).status_code == 200
    assert gm.get("/healthz").status_code == 200
    assert site.run("dumpdata") == before
    assert [write().status_code for write in writes] == [200, 302, 302, 302, 302]


@sqlite_only
def test_a_browser_gets_a_page_that_sends_the_form_again_without_its_password(running, gm):
    with files_limited(running):
        page = gm.submit(LOGIN, BROWSER, username="player", password=PASSWORD, next="/", x=NOTES)
    assert page.status_code == 503
    assert "no-store" in page.headers["Cache-Control"]
    assert PASSWORD not in page.text
    assert '<input type="password" name="password" required>' in page.text
    kept = kept_fields(page)
    assert kept["x"] == NOTES
    assert gm.post(LOGIN, data=kept | {"password": PASSWORD}).headers["Location"] == "/"


@sqlite_only
def test_signing_in_gets_503_at_whichever_write_the_disk_fills(site, running, gm):
    log = site.folder / "megazoria.sqlite3-wal"
    for pages in range(40):
        with (
            Visitor(running.url) as guest,
            files_limited(running, log.stat().st_size + pages * 4096),
        ):
            guest.get(LOGIN)
            status = guest.submit(LOGIN, username="gm", password=PASSWORD).status_code
        if status != 503:
            break
    assert status == 302
    assert pages > 1


@pytest.mark.parametrize("room", [0, 2**20])
def test_an_upload_that_the_disk_will_not_hold_gets_503(running, gm, room):
    upload = {"files": {"archive": random.Random(0).randbytes(6 * 2**20)}}
    token = {"X-CSRFToken": gm.cookies["csrftoken"]}
    with files_limited(running, room):
        assert gm.post("/import-campaign/", headers=token, **upload).text == NOT_SAVED
        page = gm.post("/import-campaign/", headers=token | BROWSER, **upload)
    assert page.status_code == 503
    assert "Go back to the form" in page.text
    assert "a campaign archive" in gm.post("/import-campaign/", headers=token, **upload).text


def test_healthz_reports_a_full_postgresql_from_the_first_refusal(postgres, site, gm):
    site.sql(
        "CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS"
        " $$ BEGIN RAISE EXCEPTION USING ERRCODE = 'disk_full'; END $$;"
        "CREATE TRIGGER fail AFTER INSERT ON django_session FOR EACH ROW EXECUTE FUNCTION fail()"
    )
    assert gm.submit(LOGIN, username="player", password=PASSWORD).text == NOT_SAVED
    assert gm.get("/healthz").status_code == 503
    site.sql("DROP FUNCTION fail CASCADE")
    assert gm.get("/healthz").status_code == 200
