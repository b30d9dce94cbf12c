"""Like Django's GZipMiddleware, but quicker over the answers that a table is waiting for."""

import re
import secrets
from gzip import GzipFile
from io import BytesIO

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin

# Not event streams, which compression would stall.
COMPRESSIBLE = {"application/json", "image/svg+xml", "text/css", "text/html", "text/javascript"}
MIN_BYTES = 200
QUICK, SMALL = 2, 6


class CompressionMiddleware(MiddlewareMixin):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if not isinstance(response, HttpResponse) or not _is_worth_it(response):
            return response
        patch_vary_headers(response, ["Accept-Encoding"])
        if re.search(r"\bgzip\b", request.META.get("HTTP_ACCEPT_ENCODING", "")):
            level = SMALL if request.method == "GET" else QUICK
            response.content = _zipped(response.content, level)
            response["Content-Encoding"] = "gzip"
            response["Content-Length"] = len(response.content)
            if response.get("ETag", "").startswith('"'):
                response["ETag"] = f"W/{response['ETag']}"
        return response


def _is_worth_it(response: HttpResponse) -> bool:
    return (
        response.get("Content-Type", "").partition(";")[0] in COMPRESSIBLE
        and not any(map(response.has_header, ["Content-Range", "Content-Encoding"]))
        and len(response.content) >= MIN_BYTES
    )


def _zipped(content: bytes, level: int) -> bytes:
    buffer = BytesIO()
    # A file name of random length keeps the size from giving a page's secrets away (BREACH).
    with GzipFile("x" * secrets.randbelow(100), "wb", level, buffer, mtime=0) as file:
        file.write(content)
    return buffer.getvalue()
