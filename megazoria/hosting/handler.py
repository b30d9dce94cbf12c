"""Django's ASGI handler, with each request run from start to end on one of a few lasting threads.

The stock handler starts a thread and opens a database connection for each request, and crosses
between that thread and the event loop twice for each middleware. Every view here is synchronous,
so that buys nothing: it costs more than a typical view, and puts no bound on connections.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse

THREADS = 16


class ThreadPoolHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        # The thread used last is used next: its connection and its memory are still warm.
        self.idle: asyncio.LifoQueue[ThreadPoolExecutor] = asyncio.LifoQueue()
        for _ in range(THREADS):
            self.idle.put_nowait(ThreadPoolExecutor(1, thread_name_prefix="request"))

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        thread = await self.idle.get()
        try:
            response = await asyncio.wrap_future(thread.submit(self.respond, scope, body))
        finally:
            self.idle.put_nowait(thread)
        await self.send_response(response, send)

    def respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        with body:
            signals.request_started.send(sender=type(self), scope=scope)
            request, refusal = self.create_request(scope, body)
            response = self.get_response(request) if request else refusal
            assert response is not None
            try:
                return _read_whole(response)
            finally:
                response.close()


def _read_whole(response: HttpResponseBase) -> HttpResponseBase:
    """Downloads are read here, so that a slow client doesn't hold a thread."""
    if not isinstance(response, StreamingHttpResponse):
        return response
    whole = HttpResponse(response.getvalue(), status=response.status_code, headers=response.headers)
    whole.cookies = response.cookies
    return whole
