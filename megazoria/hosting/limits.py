"""A size limit on request bodies, which Django would store whole before checking the sender."""

from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

MEGABYTE = 1024 * 1024
# Above the largest file that any form takes, so that a near miss gets that form's own message.
MAX_UPLOAD = 64 * MEGABYTE
MAX_ARCHIVE_UPLOAD = 510 * MEGABYTE


class TooLarge(Exception):
    pass


class BodyLimit:
    def __init__(self, app: Any) -> None:
        self.app = app

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        limit = _limit(scope["path"], headers.get(b"content-type", b""))
        announced = int(headers.get(b"content-length", 0))
        received = 0

        async def receive_within_limit() -> Any:
            nonlocal received
            if announced > limit:
                raise TooLarge
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise TooLarge
            return message

        try:
            await self.app(scope, receive_within_limit, send)
        except TooLarge:
            await _refuse(scope, send, limit)


def _limit(path: str, content_type: bytes) -> int:
    if not content_type.startswith(b"multipart/form-data"):
        return int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    return MAX_ARCHIVE_UPLOAD if path == reverse("import-campaign") else MAX_UPLOAD


async def _refuse(scope: Any, send: Any, limit: int) -> None:
    with translation.override(translation.get_language_from_request(ASGIRequest(scope, BytesIO()))):
        text = _("That is too large to send: over %(size)g MB.") % {"size": limit / MEGABYTE}
    headers = [(b"content-type", b"text/plain; charset=utf-8")]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": text.encode()})
