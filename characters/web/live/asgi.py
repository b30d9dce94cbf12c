"""ASGI middleware that keeps a stream open after its view has returned."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

from characters.web.live import parts
from characters.web.live.broker import Mailbox, broker
from characters.web.live.feeds import SCOPE_KEY, Feed, frame

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[..., Awaitable[None]]

HEARTBEAT_SECONDS = 15
GOODBYE_SECONDS = 0.5


class Streams:
    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        held: list[Message] = []

        async def send_or_hold(message: Message) -> None:
            if SCOPE_KEY in scope and (held or message.get("status") == 200):
                held.append(message)
            else:
                await send(message)

        await self.application(scope, receive, send_or_hold)
        if held:
            headers = [pair for pair in held[0]["headers"] if pair[0].lower() != b"content-length"]
            await send({**held[0], "headers": headers})
            await _serve(scope[SCOPE_KEY], receive, send)


async def _serve(feed: Feed, receive: Receive, send: Send) -> None:
    mailbox = broker.subscribe(feed)
    tasks = [
        asyncio.create_task(_forward(feed, mailbox, send)),
        asyncio.create_task(_disconnection(receive)),
        asyncio.create_task(mailbox.closed.wait()),
    ]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        broker.unsubscribe(feed)
        for task in tasks:
            task.cancel()
    goodbye = {"type": "http.response.body", "body": frame(None) if mailbox.expelled else b""}
    with suppress(TimeoutError, OSError):
        await asyncio.wait_for(send(goodbye), GOODBYE_SECONDS)


async def _forward(feed: Feed, mailbox: Mailbox, send: Send) -> None:
    held: frozenset[bytes] = frozenset()
    with suppress(OSError):
        while True:
            try:
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await mailbox.arrived.wait()
            except TimeoutError:
                # This also picks up changes that sent no signal, such as another process's.
                broker.wake(feed, mailbox)
                body = b"event: ping\ndata:\n\n"
            else:
                mailbox.arrived.clear()
                body = mailbox.frame
                if feed.keeps_parts:
                    body, held = parts.without(body, held)
            await send({"type": "http.response.body", "body": body, "more_body": True})


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
