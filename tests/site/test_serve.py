import os
import re
import signal
import socket

import pytest

from megazoria import cli
from megazoria.demo import CAMPAIGNS
from tests.site.harness import POSTGRES, Site
from tests.site.visitor import Visitor

posix_only = pytest.mark.skipif(os.name != "posix", reason="Needs signals and file modes.")
OWNER = {"username": "ana", "password1": "a long walk home", "password2": "a long walk home"}


def test_a_first_start_gives_a_link_that_makes_the_owner_once(new_site):
    new_site.forks = False  # Starting is the subject here.
    with new_site.serve() as server, Visitor(server.url) as ana:
        link = re.search(r"/setup/\S+", server.output)[0]
        assert ana.get("/healthz").text == "ok\n"
        assert ana.get(link).status_code == 200
        assert ana.submit(link, **OWNER).status_code == 302
        assert ana.submit(link, **OWNER | {"username": "eve"}).status_code == 404
    with new_site.serve() as server, Visitor(server.url, cookies=dict(ana.cookies)) as ana:
        assert "/setup/" not in server.output
        assert ana.get("/admin/").status_code == 200
    assert new_site.sql("SELECT username, is_superuser FROM characters_user") == [("ana", True)]


def test_the_demo_is_made_once_with_a_printed_password_and_still_needs_an_owner(empty_site):
    with empty_site.serve("--demo", MEGAZORIA_DEMO_PASSWORD="") as server:
        password = re.search(r"Password: (\w+)", server.output)[1]
        assert "/setup/" in server.output
    with empty_site.serve("--demo") as server, Visitor(server.url) as gm:
        assert "same password as before" in server.output
        assert gm.sign_in("gm", password).get("/campaigns/demo-3d6/").status_code == 200
    assert empty_site.sql("SELECT count(*) FROM characters_campaign") == [(len(CAMPAIGNS),)]


@pytest.mark.parametrize(
    ("site_language", "terminal", "spoken"),
    [("en", "es_ES.UTF-8", "es"), ("es-es", "C.UTF-8", "es"), ("en", "fr_FR", "en")],
)
def test_commands_and_the_demo_speak_the_sites_language_or_else_the_terminals(
    settings, monkeypatch, site_language, terminal, spoken
):
    settings.LANGUAGE_CODE = site_language
    monkeypatch.setenv("LC_ALL", terminal)
    assert cli._language() == spoken


@posix_only
def test_the_data_folder_and_its_secrets_are_private(tmp_path):
    site = Site(tmp_path / "data", forks=True)
    site.run("check")
    for name in (".", "secret-key", "megazoria.sqlite3"):
        assert (site.folder / name).stat().st_mode & 0o077 == 0


@posix_only
@pytest.mark.parametrize("workers", [1, 2] if POSTGRES else [1])
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_being_told_to_stop_ends_open_streams_and_closes_the_database(site, stop, workers):
    site.forks = False  # A fork skips the end of an interpreter's exit.
    with site.serve("--workers", workers) as server, Visitor(server.url) as gm:
        with gm.sign_in().watch(gm.find_board()) as updates:
            next(updates)
            announcement = server.output
            server.process.send_signal(stop)
            list(updates)  # A stream that was cut instead of ended raises here.
        assert server.process.wait(30) == 0
        assert server.output == announcement
    assert not (site.folder / "megazoria.sqlite3-wal").exists()


def test_a_busy_port_gets_a_plain_message_in_the_terminals_language(new_site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in new_site.refuse("serve", "--port", port)
        assert "ya está ocupado" in new_site.refuse("serve", "--port", port, LANG="es_ES.UTF-8")


def test_a_second_server_on_the_same_data_is_refused(site):
    with site.serve():
        assert "already running" in site.refuse("serve", "--port=0")


def test_lan_prints_a_qr_code_and_answers_only_to_its_own_names(site):
    with site.serve("--lan", MEGAZORIA_LAN_ADDRESSES="table.test") as server:
        assert "http://table.test:" in server.output
        assert "█▀" in server.output
        with Visitor(server.url) as phone:
            for host in re.findall(r"  http://([^/]+)/\n", server.output):
                assert phone.get("/healthz", headers={"Host": host}).status_code == 200
            assert phone.get("/healthz", headers={"Host": "other.test"}).status_code == 400
        assert "'other.test'. If that name is this site's, set MEGAZORIA_URL" in server.output
        assert "Traceback" not in server.output


@pytest.mark.skipif(bool(POSTGRES), reason="Needs SQLite.")
def test_workers_on_sqlite_fall_back_to_one(site):
    with site.serve("--workers=3") as server:
        assert "Several workers need PostgreSQL" in server.output


def test_a_command_before_the_first_start_says_what_to_do(new_site):
    message = new_site.refuse("changepassword", "gm")
    assert "Run “megazoria serve” once" in message


def test_a_bad_setting_stops_any_command_plainly(new_site):
    new_site.forks = False  # A fork reads its settings before the command begins.
    assert "DATABASE_URL must be like" in new_site.refuse("serve", DATABASE_URL="mysql://x/y")


def test_an_error_is_logged_with_its_traceback_and_without_the_token(site):
    with site.serve() as server, Visitor(server.url) as guest:
        site.sql("ALTER TABLE characters_invite RENAME TO lost")
        assert guest.get("/join/very-secret/").status_code == 500
        assert "Internal Server Error: /join/***/\nTraceback" in server.output
        assert "very-secret" not in server.output


def test_a_body_past_the_limit_is_refused_whether_or_not_it_is_announced(site):
    with site.serve() as server, Visitor(server.url, headers={"Accept-Language": "es"}) as guest:
        megabyte = b"x" * 2**20
        for body in (megabyte * 3, iter([megabyte] * 3)):
            response = guest.post("/accounts/login/", content=body)
            assert response.status_code == 413
            assert "demasiado grande" in response.text
        # An upload may be far larger: this one gets as far as the CSRF check.
        assert guest.post("/accounts/login/", files={"file": megabyte * 51}).status_code == 403
        assert guest.post("/accounts/login/", files={"file": megabyte * 65}).status_code == 413


def test_no_more_workers_run_than_postgresql_has_connections_for(postgres, site):
    code = "from megazoria.hosting import server; print(server.workers_that_fit())"
    # Of the usual 100 connections, 3 are reserved, and a worker takes up to 18.
    assert site.python(code).strip() == "5"
    with site.serve("--workers=8") as server:
        assert "this server will use 5." in server.output


def test_expired_sessions_are_deleted_at_a_sign_in(site):
    def add(key, year):
        site.sql(f"INSERT INTO django_session VALUES ('{key}', '', '{year}-01-01 00:00:00')")

    def keys():
        return {key for (key,) in site.sql("SELECT session_key FROM django_session")}

    add("old", 2001)
    add("current", 2999)
    with site.serve() as server, Visitor(server.url) as gm:
        gm.sign_in()
        assert keys() & {"old", "current"} == {"current"}


def test_sqlite_flushes_the_drives_cache(site):
    pragma = "connection.cursor().execute('PRAGMA fullfsync').fetchone()"
    assert site.python(f"from django.db import connection; print({pragma})").strip() == "(1,)"
