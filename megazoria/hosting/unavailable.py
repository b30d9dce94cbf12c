"""The 503 that any request gets when the disk or the database fails it."""

import logging
import sys
from collections.abc import Callable
from typing import Any

from django.core.signals import got_request_exception
from django.db import DatabaseError
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers, patch_vary_headers
from django.utils.translation import gettext as _

from megazoria.hosting import health
from megazoria.hosting.failures import is_storage_failure

logger = logging.getLogger(__name__)

FAILED = "megazoria.storage_failed"


class StorageFailureMiddleware:
    """Say that nothing was saved: in a page to a browser, and in plain text to a script.

    Neither reads the database, which may refuse that too.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if request.META.get(FAILED):
            health.storage_failed.set()
            _explain(request, response)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not _is_refusal(request, error):
            return None
        logger.error("The disk or the database failed at %s", request.path, exc_info=error)
        request.META[FAILED] = True
        return HttpResponse(status=503)


@receiver(got_request_exception)
def _note_failure_outside_a_view(request: HttpRequest | None, **kwargs: Any) -> None:
    """Note a storage failure in other middleware, of which `process_exception` isn't told."""
    if request and (error := sys.exception()) and _is_refusal(request, error):
        request.META[FAILED] = True


def _is_refusal(request: HttpRequest, error: BaseException) -> bool:
    # Whatever makes the database refuse a form, its sender needs to know and to keep their work.
    refused_form = request.method == "POST" and isinstance(error, DatabaseError)
    return refused_form or is_storage_failure(error)


def _explain(request: HttpRequest, response: HttpResponse) -> None:
    """Rewrite the response in place, keeping the cookies and headers of other middleware."""
    if posted := request.method == "POST":
        notice = _("That couldn't be saved, so nothing has changed. Try again in a moment.")
    else:
        notice = _("The server's disk or database isn't working. Try again in a moment.")
    content_type = request.get_preferred_type(["text/plain", "text/html"]) or "text/plain"
    if content_type == "text/html":
        context = {"notice": notice, "posted": posted, "form": _form_to_resend(request)}
        response.content = render_to_string("site/unavailable.html", context)
    else:
        response.content = notice
    response.status_code = 503
    response["Content-Type"] = f"{content_type}; charset=utf-8"
    response["Content-Length"] = len(response.content)
    add_never_cache_headers(response)
    patch_vary_headers(response, ["Accept"])


def _form_to_resend(request: HttpRequest) -> dict[str, Any] | None:
    """What was posted. Passwords and files are left out, and asked for again."""
    # A form from another site must not get a good token, and one that was lost has no fields.
    if not getattr(request, "csrf_processing_done", False) or not request.POST:
        return None
    passwords = [name for name in request.POST if "password" in name]
    typed = request.POST.copy()
    typed["csrfmiddlewaretoken"] = get_token(request)
    return {
        "fields": [(name, values) for name, values in typed.lists() if name not in passwords],
        "passwords": [(name, _password_label(name)) for name in passwords],
        "files": list(request.FILES.items()),
    }


def _password_label(name: str) -> str:
    if name.endswith("2"):
        return _("Repeat the password")
    return _("New password") if name.startswith("new_") else _("Password")
