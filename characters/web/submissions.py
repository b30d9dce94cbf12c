"""Makes a form safe to send twice: a repeat changes nothing, and gets the first one's answer.

A form opts in with `{% submission_id %}`. A repeat is the same id with the same content, so a
form that was changed after Back is a new submission. A refusal is not remembered.
"""

import json
from collections.abc import Callable
from contextlib import nullcontext
from datetime import timedelta
from hashlib import sha256
from secrets import token_urlsafe
from time import monotonic, sleep
from typing import Any, TypeVar

from django import template
from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from characters.models import Submission

FIELD = "submission"
REMEMBERED_FOR = timedelta(days=1)
# How long a repeat waits for a view that `commits_by_itself`, and how often it looks.
PATIENCE_SECONDS = 20
POLL_SECONDS = 0.1

View = TypeVar("View", bound=Callable[..., HttpResponseBase])

register = template.Library()


@register.simple_tag
def submission_id(*subject: object) -> SafeString:
    """A new id. Pushed HTML is shared, so it names a `subject` that each submission changes."""
    value = "-".join(map(str, subject)) or token_urlsafe(16)
    return format_html('<input type="hidden" name="{}" value="{}">', FIELD, value)


def commits_by_itself(view: View) -> View:
    """Keep a slow view out of one long transaction, which on SQLite would hold up every table."""
    view.commits_by_itself = True  # type: ignore[attr-defined]
    return view


class SubmissionMiddleware(MiddlewareMixin):
    """Calls the view itself, so it must be the last middleware with a `process_view`.

    A view has accepted a form if it redirects with no error message. One that answers in place
    says so by naming its page in a Content-Location header.
    """

    def process_view(
        self, request: HttpRequest, view: Callable[..., HttpResponseBase], args: Any, kwargs: Any
    ) -> HttpResponseBase | None:
        if request.method != "POST" or not request.POST.get(FIELD):
            return None
        content = _digest(_content(request))
        if not request.user.is_authenticated:
            # A change of password ends the session that its repeat comes with.
            first = Submission.objects.filter(content=content).exclude(location="").first()
            return _answer_again(request, first) if first else None

        with nullcontext() if hasattr(view, "commits_by_itself") else transaction.atomic():
            # A simultaneous repeat waits here until the first one's transaction ends.
            submission, is_new = _claim(request, content)
            if not is_new:
                return _answer_again(request, submission)
            earlier = _waiting_messages(request)
            try:
                response = view(request, *args, **kwargs)
            except Exception:
                if hasattr(view, "commits_by_itself"):
                    submission.delete()
                raise
            _record(submission, response, _waiting_messages(request)[len(earlier) :])
            return response


def _digest(value: object) -> str:
    """Return a digest that is keyed, because a form may hold a password."""
    return salted_hmac(__name__, json.dumps(value), algorithm="sha256").hexdigest()


def _content(request: HttpRequest) -> list[Any]:
    fields = sorted(each for each in request.POST.lists() if each[0] != "csrfmiddlewaretoken")
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            digest = sha256()
            for chunk in upload.chunks():
                digest.update(chunk)
            files.append([name, digest.hexdigest()])
            upload.seek(0)
    return [request.get_full_path(), fields, files]


def _claim(request: HttpRequest, content: str) -> tuple[Submission, bool]:
    """The record of this content, and whether this request is the first to send it."""
    assert request.user.pk
    deadline = monotonic() + PATIENCE_SECONDS
    while True:
        submission, is_new = Submission.objects.get_or_create(
            sender=request.user.pk, content=content, defaults={"form": _digest(request.POST[FIELD])}
        )
        if is_new or submission.location or monotonic() > deadline:
            return submission, is_new
        sleep(POLL_SECONDS)


def _record(submission: Submission, response: HttpResponseBase, said: list[list[Any]]) -> None:
    places = (response.get(name) for name in ("Location", "HX-Redirect", "Content-Location"))
    location = next(filter(None, places), "")
    if not location or any(level >= messages.ERROR for level, _html in said):
        submission.delete()
        return
    submission.location, submission.messages = location, said
    submission.leaves_page = response.has_header("HX-Redirect")
    submission.save()
    # Only a form's latest content is a repeat: someone may go Back to undo their last change.
    replaced = Q(sender=submission.sender, form=submission.form) & ~Q(pk=submission.pk)
    Submission.objects.filter(replaced | Q(time__lt=timezone.now() - REMEMBERED_FOR)).delete()


def _answer_again(request: HttpRequest, first: Submission) -> HttpResponseBase:
    if not first.location:
        advice = _(
            "This was already sent, and hasn’t finished. Wait a little. If it never shows up, "
            "reload the page and send it again."
        )
        return HttpResponse(advice, "text/plain; charset=utf-8", status=503)
    waiting = _waiting_messages(request)
    for level, html in first.messages:
        if [level, html] not in waiting:
            messages.add_message(request, level, SafeString(html))
    if first.leaves_page:
        return HttpResponseClientRedirect(first.location)
    return HttpResponseRedirect(first.location)


def _waiting_messages(request: HttpRequest) -> list[list[Any]]:
    """Those that the next page will show."""
    storage: Any = messages.get_messages(request)
    for each in storage:
        # Django turns a lazy message into text before storing it, but not once it has been read.
        each.message = str(each.message)
    waiting = [[each.level, conditional_escape(each.message)] for each in storage]
    storage.used = False
    return waiting
