"""Django's ASGI handler, with each request run from start to end on one of a few lasting threads.

The stock handler starts a thread and opens a database connection for each request, and crosses
between that thread and the event loop twice for each middleware. Every view here is synchronous,
so that buys nothing: it costs more than a typical view, and puts no bound on connections.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import IO, Any, NoReturn

from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted, RequestDataTooBig
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from characters.models.picture import MEGABYTE
from megazoria.hosting.failures import UploadNotStored

THREADS = 16
# Above the largest file that any form takes, so that a near miss gets that form's own message.
MAX_UPLOAD = 64 * MEGABYTE
MAX_ARCHIVE_UPLOAD = 510 * MEGABYTE


class ThreadPoolHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        # The thread used last is used next: its connection and its memory are still warm.
        self.idle: asyncio.LifoQueue[ThreadPoolExecutor] = asyncio.LifoQueue()
        for _thread in range(THREADS):
            self.idle.put_nowait(ThreadPoolExecutor(1, thread_name_prefix="request"))

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.body_within_limit(scope, receive)
        except RequestAborted:
            return
        except RequestDataTooBig:
            await self.send_response(_too_large(scope), send)
            return
        thread = await self.idle.get()
        try:
            response = await asyncio.wrap_future(thread.submit(self.respond, scope, body))
        finally:
            self.idle.put_nowait(thread)
        await self.send_response(response, send)

    async def body_within_limit(self, scope: Any, receive: Any) -> Any:
        """Read the request's body, which Django would store whole before checking the sender.

        If the disk won't hold a large body, the request fails later, where it can say why.
        """
        limit, received, more_to_come = body_limit(scope), 0, True
        if int(dict(scope["headers"]).get(b"content-length", 0)) > limit:
            raise RequestDataTooBig

        async def receive_part() -> Any:
            nonlocal received, more_to_come
            message = await receive()
            received += len(message.get("body", b""))
            more_to_come = message.get("more_body", False)
            if received > limit:
                raise RequestDataTooBig
            return message

        try:
            return await self.read_body(receive_part)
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


def body_limit(scope: Any) -> int:
    if not dict(scope["headers"]).get(b"content-type", b"").startswith(b"multipart/form-data"):
        return int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    return MAX_ARCHIVE_UPLOAD if scope["path"] == reverse("import-campaign") else MAX_UPLOAD


def _too_large(scope: Any) -> HttpResponse:
    with translation.override(translation.get_language_from_request(ASGIRequest(scope, BytesIO()))):
        text = _("That is too large to send: over %(size)g MB.")
    size = {"size": body_limit(scope) / MEGABYTE}
    return HttpResponse(text % size, "text/plain; charset=utf-8", status=413)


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
