"""Django's ASGI handler, with each request run from start to end on one of a few lasting threads.

The stock handler starts a thread and opens a database connection for each request, and crosses
between that thread and the event loop twice for each middleware. Every view here is synchronous,
so that buys nothing: it costs more than a typical view, and puts no bound on connections.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import IO, Any, NoReturn

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse

from megazoria.hosting.failures import UploadNotStored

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

    async def read_body(self, receive: Any) -> Any:
        """Read the request's body.

        If the disk won't hold a large body, the request fails later, where it can say why.
        """
        more_to_come = True

        async def receive_part() -> Any:
            nonlocal more_to_come
            message = await receive()
            more_to_come = message.get("more_body", False)
            return message

        try:
            return await super().read_body(receive_part)
        except OSError as error:
            # A browser reads no answer until it has sent everything.
            while more_to_come:
                await receive_part()
            return _LostBody(error)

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


class _LostBody(BytesIO):
    def __init__(self, error: OSError) -> None:
        self.error = error

    def read(self, size: int | None = None) -> NoReturn:
        # Django would take an OSError for a client that went away.
        raise UploadNotStored from self.error


def _read_whole(response: HttpResponseBase) -> HttpResponseBase:
    """Read a download into memory, so that a slow client doesn't hold a thread."""
    if not isinstance(response, StreamingHttpResponse):
        return response
    whole = HttpResponse(response.getvalue(), status=response.status_code, headers=response.headers)
    whole.cookies = response.cookies
    return whole
