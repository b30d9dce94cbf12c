"""Sessions last as long as they are used."""

from datetime import timedelta

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.table import client_for
from tests.web.test_live import feed_for, frames


@pytest.fixture
def let_pass(monkeypatch):
    now = timezone.now().replace(hour=0)
    monkeypatch.setattr(timezone, "now", lambda: now)

    def advance(days):
        nonlocal now
        now += timedelta(days=days)

    return advance


def days_left():
    return round((Session.objects.get().expire_date - timezone.now()) / timedelta(days=1))


def test_a_monthly_player_stays_signed_in_until_they_stop_coming(table, let_pass):
    client = client_for(table.player)
    for _month in range(12):
        let_pass(days=35)
        assert client.get(table.url).cookies["sessionid"]["max-age"] == 90 * 24 * 3600
    let_pass(days=91)
    assert "HX-Redirect" in client.get(table.url)


def test_a_deactivated_account_is_signed_out(table):
    client = client_for(table.player)
    table.player.is_active = False
    table.player.save()
    assert "HX-Redirect" in client.get(table.url)


@pytest.mark.parametrize(("days", "writes"), [(0.9, 0), (1.1, 1)])
def test_a_session_is_written_at_most_once_a_day(table, let_pass, days, writes):
    client = client_for(table.player)
    let_pass(days)
    with CaptureQueriesContext(connection) as queries:
        for _ in range(3):
            client.get(table.url)
    assert sum(query["sql"].startswith("UPDATE") for query in queries) == writes


def test_a_session_from_the_first_release_is_renewed(table):
    data = dict(client_for(table.player).session)
    del data["renewed"]
    Session.objects.all().delete()
    stored, fortnight = SessionStore().encode(data), timezone.now() + timedelta(days=14)
    Session.objects.create(session_key="a" * 32, session_data=stored, expire_date=fortnight)
    client = Client()
    client.cookies["sessionid"] = "a" * 32
    assert client.get(table.url).status_code == 200
    assert days_left() == 90


def test_a_page_opens_though_its_session_cannot_be_renewed(table, let_pass):
    def full_disk(execute, sql, *rest):
        if sql.startswith("UPDATE"):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    client = client_for(table.player)
    let_pass(days=30)
    with connection.execute_wrapper(full_disk):
        assert "Saga" in client.get(table.url).text
    assert days_left() == 60
    client.get(table.url)
    assert days_left() == 90


def test_opening_a_stream_renews_its_session_and_keeps_other_streams_open(table, let_pass, seat):
    client, feed = feed_for(seat, table.player)
    let_pass(days=89.99)
    client.get(f"{seat.url}events/")
    let_pass(days=1)
    assert "Íñigo" in frames(feed)[0].decode()
