from collections.abc import Callable
from functools import cache

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin
from servestatic import ServeStatic


@cache
def _static_files(debug: bool) -> ServeStatic:
    """Scan the static folders once in a process, though every test client loads the middleware."""
    static = ServeStatic(None, autorefresh=debug, max_age=0 if debug else 60)
    folders = [
        storage.location
        for finder in get_finders()
        for storage in finder.storages.values()  # type: ignore[attr-defined]
    ]
    # The folder added last wins, where Django's first does.
    for folder in reversed(folders):
        static.add_files(folder, settings.STATIC_URL)
    return static


class StaticFilesMiddleware:
    """Serve static files with no `collectstatic`. ServeStatic's own middleware is async only."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response
        static = _static_files(settings.DEBUG)
        self.find = static.find_file if settings.DEBUG else static.files.get

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        file = self.find(request.path_info)
        if file is None:
            return self.get_response(request)
        # Compressing weakens an ETag, and ServeStatic only recognises the strong one.
        if etag := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = etag.removeprefix("W/")
        found = file.get_response(request.method or "", request.META)
        headers = {name: value for name, value in found.headers if value is not None}
        return HttpResponse(found.file or b"", status=found.status, headers=headers)


class ContentSecurityPolicyMiddleware(MiddlewareMixin):
    """Send the `CONTENT_SECURITY_POLICY` setting as a header.

    That setting is a string, which sites' own settings may extend. django-csp reads the same name
    and fails on anything but a dictionary, so it can't do this job.
    """

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # Django's debug page is built on inline styles and scripts.
        if not (settings.DEBUG and response.status_code in (404, 500)):
            response.headers.setdefault("Content-Security-Policy", settings.CONTENT_SECURITY_POLICY)
        return response


class VaryOnHtmxMiddleware(MiddlewareMixin):
    """htmx gets part of a page from the page's own address, and Back must not show that part."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        patch_vary_headers(response, ["HX-Request"])
        return response
