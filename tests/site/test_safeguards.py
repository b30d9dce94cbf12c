import gzip
import logging
import zlib
from datetime import timedelta
from pathlib import Path

import pytest
from axes.models import AccessAttempt
from django.contrib.staticfiles import finders
from django.db.models import F
from django.http import StreamingHttpResponse

from characters.models import User
from characters.web.throttle import Throttle, client_address
from megazoria.hosting import owner
from megazoria.hosting.logs import TokenHidingFormatter
from megazoria.hosting.middleware import CompressionMiddleware

LOGIN = "/accounts/login/"


def sign_in(client, username, password, address="192.0.2.1"):
    fields = {"username": username, "password": password}
    return client.post(LOGIN, fields, REMOTE_ADDR=address)


def test_wrong_passwords_lock_one_name_at_one_address_for_a_while(db, client):
    for name in ("ana", "bea"):
        User.objects.create_user(name, password="right")
    statuses = [sign_in(client, "ana", "wrong").status_code for _ in range(10)]
    assert statuses == [200] * 9 + [429]

    locked = sign_in(client, "ana", "right")
    assert locked.status_code == 429
    assert "Too many wrong passwords" in locked.text
    assert sign_in(client, "bea", "right").status_code == 302
    assert sign_in(client, "ana", "right", address="192.0.2.2").status_code == 302

    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=11))
    assert sign_in(client, "ana", "right").status_code == 302


def test_a_failed_sign_in_does_not_record_the_invite_it_came_from(db, client):
    fields = {"username": "ana", "password": "wrong", "next": "/join/secret/"}
    client.post(f"{LOGIN}?next=/join/secret/", fields)
    assert "secret" not in str(AccessAttempt.objects.values().get())


def test_the_throttle_allows_a_minutes_worth_at_once_and_then_a_trickle():
    now = 0
    throttle = Throttle(clock=lambda: now)
    assert [throttle.wait("here", per_minute=6) for _ in range(8)] == [0] * 6 + [10, 10]
    assert throttle.wait("there", per_minute=6) == 0
    now = 10
    assert [throttle.wait("here", per_minute=6) for _ in range(2)] == [0, 10]


@pytest.mark.parametrize(
    ("address", "counted_as"),
    [("192.0.2.1", "192.0.2.1"), ("::ffff:192.0.2.1", "192.0.2.1"), ("2001:db8::7", "2001:db8::")],
)
def test_a_household_is_one_address(rf, address, counted_as):
    assert client_address(rf.get("/", REMOTE_ADDR=address)) == counted_as


def test_a_public_page_asks_a_flood_to_slow_down(db, client, settings):
    settings.PUBLIC_REQUESTS_PER_MINUTE = 2
    responses = [client.get("/setup/guess/", REMOTE_ADDR="192.0.2.9") for _ in range(3)]
    assert [response.status_code for response in responses] == [404, 404, 429]
    assert 0 < int(responses[-1]["Retry-After"]) <= 30


def test_the_owner_link_expires_and_cannot_be_altered(db, client, monkeypatch):
    link = owner.new_link()
    assert client.get(link).status_code == 200
    assert client.get(link.replace("/setup/", "/setup/0")).status_code == 404
    monkeypatch.setattr(owner, "LIFETIME", timedelta(seconds=-1))
    assert client.get(link).status_code == 404


def test_the_owner_form_refuses_a_weak_password_and_keeps_the_name(db, client):
    response = client.post(
        owner.new_link(), {"username": "ana", "password1": "1", "password2": "1"}
    )
    assert "too short" in response.text
    assert 'value="ana"' in response.text
    assert not User.objects.exists()


@pytest.mark.parametrize(
    "line",
    [
        "Forbidden (CSRF cookie not set.): /join/s3-cr_et/",
        "Referer checking failed - http://other.test/screen/s3-cr_et/events/ does not match",
        "GET /accounts/login/?next=%2Fjoin%2Fs3-cr_et%2F",
        "Internal Server Error: /reset/7-s3-cr_et/",
        "Internal Server Error: /setup/ab:s3:cr_et/",
    ],
)
def test_tokens_stay_out_of_logs(line):
    text = TokenHidingFormatter().format(logging.makeLogRecord({"msg": "%s", "args": (line,)}))
    assert "***" in text
    assert "s3" not in text
    assert "cr_et" not in text


def test_pages_allow_nothing_inline_and_keep_their_address_from_other_sites(db, client):
    response = client.get(LOGIN)
    directives = set(response["Content-Security-Policy"].split("; "))
    assert directives > {"default-src 'none'", "script-src 'self'", "style-src 'self'"}
    assert "unsafe" not in response["Content-Security-Policy"]
    assert response["Referrer-Policy"] == "same-origin"


def test_pages_and_static_files_are_compressed_and_still_revalidate(db, client):
    client.defaults["HTTP_ACCEPT_ENCODING"] = "gzip"
    assert b"<html" in gzip.decompress(client.get(LOGIN).content)
    name = "admin/js/vendor/jquery/jquery.js"
    path = f"/static/{name}"
    style = client.get(path)
    # Unlike `gzip`, this stops at the end of the first member, as Chromium does.
    assert zlib.decompress(style.getvalue(), wbits=31) == Path(finders.find(name)).read_bytes()
    assert client.get(path, headers={"If-None-Match": style["ETag"]}).status_code == 304


def test_event_streams_are_never_compressed(rf):
    stream = StreamingHttpResponse([b"data: x\n\n" * 100], content_type="text/event-stream")
    response = CompressionMiddleware(lambda request: stream)(
        rf.get("/", headers={"Accept-Encoding": "gzip"})
    )
    assert not response.has_header("Content-Encoding")


def test_a_range_of_a_file_is_not_compressed(client):
    headers = {"Accept-Encoding": "gzip", "Range": "bytes=0-999"}
    part = client.get("/static/css/site.css", headers=headers).getvalue()
    assert part == Path(finders.find("css/site.css")).read_bytes()[:1000]


@pytest.mark.parametrize("htmx", ["true", "false"])
def test_answers_that_depend_on_htmx_say_so_to_caches(table, client, htmx):
    roster, headers = f"{table.url}characters/", {"HX-Request": htmx}
    assert "HX-Request" in client.get(roster, headers=headers)["Vary"]
    client.force_login(table.gm)
    seat = table.prepared([table.character("Ana")], [table.character("Troll", kind="npc")])
    for url in (roster, seat.url):
        assert "HX-Request" in client.get(url, headers=headers)["Vary"]
