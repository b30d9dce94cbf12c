"""Wakes this process's open streams when their campaign changes."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.db import close_old_connections, connection

from characters.web.live import feeds
from characters.web.live.feeds import Feed

logger = logging.getLogger(__name__)


class Mailbox:
    """One stream's next frame. Only the newest is kept, so a slow viewer builds up no queue."""

    def __init__(self) -> None:
        self.frame = b""
        self.arrived = asyncio.Event()
        self.closed = asyncio.Event()
        self.expelled = False

    def deliver(self, frame: bytes | None) -> None:
        if frame is None:
            self.expelled = True
            self.closed.set()
        elif frame != self.frame:
            self.frame = frame
            self.arrived.set()


class Broker:
    """Tracks the open streams, and renders their pages again when they change.

    Any thread may call `publish`, `wake_all` and `close`. Call the rest on the event loop.
    """

    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._open: defaultdict[int, dict[Feed, Mailbox]] = defaultdict(dict)
        self._due: dict[int, dict[Feed, Mailbox]] = {}
        self._pump: asyncio.Task[None] | None = None
        self._closing = False
        # One thread and one database connection render for every stream.
        self._renderer = ThreadPoolExecutor(1, thread_name_prefix="live")

    def publish(self, campaign_id: int, encounter_id: int | None = None) -> None:
        self._on_loop(lambda: self._wake_campaign(campaign_id, encounter_id))

    def wake_all(self) -> None:
        self._on_loop(self._wake_every_campaign)

    def close(self) -> None:
        """End every stream, so that the server can stop. Browsers reconnect by themselves."""
        self._on_loop(self._close_all)

    def subscribe(self, feed: Feed) -> Mailbox:
        loop = asyncio.get_running_loop()
        if loop is not self._loop:
            self._loop, self._pump, self._closing = loop, None, False
        mailbox = self._open[feed.campaign_id][feed] = Mailbox()
        if self._closing:
            mailbox.closed.set()
        self.wake(feed, mailbox)
        return mailbox

    def unsubscribe(self, feed: Feed) -> None:
        del self._open[feed.campaign_id][feed]
        if not self._open[feed.campaign_id]:
            del self._open[feed.campaign_id]

    def wake(self, feed: Feed, mailbox: Mailbox) -> None:
        self._due.setdefault(feed.campaign_id, {})[feed] = mailbox
        if self._pump is None or self._pump.done():
            self._pump = asyncio.create_task(self._render_due())

    def _wake_campaign(self, campaign_id: int, encounter_id: int | None) -> None:
        for feed, mailbox in self._open.get(campaign_id, {}).items():
            if encounter_id is None or feed.page.encounter_id in (None, encounter_id):
                self.wake(feed, mailbox)

    def _wake_every_campaign(self) -> None:
        for campaign_id in self._open:
            self._wake_campaign(campaign_id, None)

    def _close_all(self) -> None:
        self._closing = True
        for mailboxes in self._open.values():
            for mailbox in mailboxes.values():
                mailbox.closed.set()

    async def _render_due(self) -> None:
        loop = asyncio.get_running_loop()
        while self._due:
            campaign_id = next(iter(self._due))
            due = self._due.pop(campaign_id)
            await loop.run_in_executor(self._renderer, self._render, campaign_id, due, loop)

    def _render(
        self, campaign_id: int, due: dict[Feed, Mailbox], loop: asyncio.AbstractEventLoop
    ) -> None:
        try:
            # Django does this before each request, in case the database has restarted.
            close_old_connections()
            for feed, frame in feeds.refresh(campaign_id, list(due)):
                loop.call_soon_threadsafe(due[feed].deliver, frame)
        except Exception:
            logger.exception("Could not refresh the live pages of campaign %s", campaign_id)
            connection.close()
            # End the streams, so that pages say "disconnected" and retry instead of going stale.
            for mailbox in due.values():
                self._on_loop(mailbox.closed.set)

    def _on_loop(self, callback: Callable[[], object]) -> None:
        if self._loop is not None:
            with suppress(RuntimeError):  # The loop has closed.
                self._loop.call_soon_threadsafe(callback)


broker = Broker()
