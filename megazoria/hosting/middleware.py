from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

# Not event streams, which compression would stall, nor files that are compressed already.
COMPRESSIBLE = {"application/json", "image/svg+xml", "text/css", "text/html", "text/javascript"}


class CompressionMiddleware(GZipMiddleware):
    """Compress pages, scripts and styles, unless only a range of their bytes is being sent."""

    def process_request(self, request: HttpRequest) -> None:
        # Compressing weakens an ETag, and WhiteNoise recognises only the strong one.
        if etag := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = etag.removeprefix("W/")

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        content_type = response.get("Content-Type", "").partition(";")[0]
        if content_type not in COMPRESSIBLE or response.has_header("Content-Range"):
            return response
        return super().process_response(request, response)
