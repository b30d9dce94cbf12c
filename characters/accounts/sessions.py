"""Keeps people signed in for as long as they go on visiting."""

from contextlib import suppress
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.signals import user_logged_in
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.middleware import SessionMiddleware
from django.db import OperationalError, transaction
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils import timezone


class RenewingSessionMiddleware(SessionMiddleware):
    """Saves a session in use once a day, where `SESSION_SAVE_EVERY_REQUEST` would each time.

    The key stays the same, so open live pages stay signed in.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session, today = request.session, timezone.now().toordinal()
        if session.accessed and SESSION_KEY in session and session.get("renewed") != today:
            only_renewing = not session.modified
            session["renewed"] = today
            if only_renewing:
                # The session may just have ended, or the disk be full. The page is still good.
                with suppress(SessionInterrupted, OperationalError):
                    return super().process_response(request, response)
                session.modified = False
        try:
            return super().process_response(request, response)
        except SessionInterrupted as error:
            # Django takes a full disk for a session that was deleted, and would answer 400.
            cause = error.__context__ and error.__context__.__context__
            if isinstance(cause, OperationalError):
                raise cause from cause.__cause__
            raise


@receiver(user_logged_in)
def clear_expired_sessions(**signal: Any) -> None:
    """Django leaves this to a scheduled job. Only a sign-in adds a session, so that will do."""
    # A full disk is no reason to refuse it.
    with suppress(OperationalError), transaction.atomic():
        SessionStore.clear_expired()
