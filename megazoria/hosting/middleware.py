from collections.abc import AsyncIterator
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.middleware.gzip import GZipMiddleware
from django.utils.deprecation import MiddlewareMixin

COMPRESSIBLE = {
    "application/json",
    "image/svg+xml",
    "text/css",
    "text/html",
    "text/javascript",
}


class CompressionMiddleware(GZipMiddleware):
    """Compresses pages and static files, and leaves alone event streams, which it would stall."""

    def process_request(self, request: HttpRequest) -> None:
        # Compressing weakens an ETag, and ServeStatic only recognises the strong one.
        if etag := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = etag.removeprefix("W/")

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        kind = response.get("Content-Type", "").partition(";")[0]
        if kind in COMPRESSIBLE and not response.has_header("Content-Range"):
            if isinstance(response, StreamingHttpResponse) and response.is_async:
                response.streaming_content = _in_one_piece(response.streaming_content)
            return super().process_response(request, response)
        return response


async def _in_one_piece(chunks: Any) -> AsyncIterator[bytes]:
    """Django gzips each chunk of an async body apart, and Chromium reads only the first."""
    yield b"".join([chunk async for chunk in chunks])


class ContentSecurityPolicyMiddleware(MiddlewareMixin):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # Django's debug page is built on inline styles and scripts.
        if not (settings.DEBUG and response.status_code in (404, 500)):
            response.headers.setdefault("Content-Security-Policy", settings.CONTENT_SECURITY_POLICY)
        return response
