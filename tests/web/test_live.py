"""What each open stream is sent. The streams themselves are in the browser and site tests."""

import pytest

from characters.models import Campaign
from characters.web.live import feeds
from characters.web.live.broker import Mailbox
from characters.web.live.feeds import Credentials, Feed
from combat.board import drawing
from combat.board.views.board import BoardPage
from combat.board.views.screen import ScreenPage
from tests.table import client_for


def feed_for(seat, user, language="en"):
    client = client_for(user)
    credentials = Credentials(user.pk, client.session.session_key, user.password)
    return client, Feed(seat.table.campaign.pk, BoardPage(seat.id), language, credentials)


def frames(*open_feeds):
    sent = dict(feeds.refresh(open_feeds[0].campaign_id, open_feeds))
    return [sent[feed] for feed in open_feeds]


def test_a_board_is_rendered_once_for_each_distinct_view(table, seat, monkeypatch):
    rendered = []
    monkeypatch.setattr(drawing, "render", lambda visible: rendered.append(visible) or "board")
    viewers = [table.gm, table.gm, table.player, table.player, table.teammate]
    sent = frames(*(feed_for(seat, user)[1] for user in viewers), feed_for(seat, table.gm, "es")[1])
    assert (len(sent), len(rendered)) == (6, 4)


@pytest.mark.parametrize("event", ["removed", "signed out", "new password", "deactivated"])
def test_a_stream_ends_when_its_viewer_loses_access(table, seat, event):
    (client, feed), (_, other) = feed_for(seat, table.player), feed_for(seat, table.teammate)
    assert "Íñigo" in frames(feed)[0].decode()
    if event == "removed":
        table.player.memberships.all().delete()
    elif event == "signed out":
        client.post("/accounts/logout/")
    elif event == "new password":
        table.player.set_password("something else")
    else:
        table.player.is_active = False
    table.player.save()
    assert [frame is None for frame in frames(feed, other)] == [True, False]


def test_a_players_stream_ends_when_the_fight_is_undone_to_prepared(table, seat):
    open_feeds = [feed_for(seat, user)[1] for user in (table.player, table.gm)]
    seat.post("undo")
    assert [frame is None for frame in frames(*open_feeds)] == [True, False]


def test_the_table_screen_needs_no_account_until_its_link_is_revoked(table, seat, client):
    gm, url = client_for(table.gm), f"{table.url}members/screen/"
    gm.post(url)
    token = Campaign.objects.get().screen_token
    feed = Feed(table.campaign.pk, ScreenPage(), "en", Credentials(screen_token=token))
    assert "Waiting for Íñigo" in client.get(f"/screen/{token}/").text
    assert "Waiting for Íñigo" in frames(feed)[0].decode()
    gm.post(url, {"revoke": ""})
    assert client.get(f"/screen/{token}/").status_code == 404
    assert frames(feed) == [None]


def test_no_line_break_in_a_page_can_start_an_event_of_its_own():
    sent = feeds.frame("a\r\revent: end\r\n\nb")
    assert sent == b"event: page\ndata: aevent: end\ndata: \ndata: b\n\n"


def test_a_mailbox_keeps_only_the_newest_page_and_skips_a_repeat():
    mailbox = Mailbox()
    for page in (b"old", b"new"):
        mailbox.deliver(page)
    assert (mailbox.frame, mailbox.arrived.is_set()) == (b"new", True)
    mailbox.arrived.clear()
    mailbox.deliver(b"new")
    assert not mailbox.arrived.is_set()
