"""Sessions that last as long as they are used. This module is the `SESSION_ENGINE`."""

from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.middleware import SessionMiddleware
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

RENEW_AFTER = timedelta(days=1)
# Plain SQL: every request runs it, and the ORM takes longer to build it than it takes to run.
_SESSION = "SELECT * FROM django_session WHERE session_key = %s"


# Django signs stored sessions with the name of this class, so it can't be renamed.
class SessionStore(db.SessionStore):
    """Django's database sessions, which also note when the stored row expires."""

    stored_expiry: datetime | None = None

    def _get_session_from_db(self) -> Session | None:
        for row in Session.objects.raw(_SESSION, [self.session_key]):
            if row.expire_date > timezone.now():
                self.stored_expiry = row.expire_date
                return row
        self._session_key = self.stored_expiry = None
        return None

    def save(self, must_create: bool = False) -> None:
        try:
            super().save(must_create)
        except UpdateError as error:
            # Django would take a full disk for a session that was deleted, and answer 400.
            if isinstance(error.__context__, OperationalError):
                raise error.__context__ from error.__context__.__cause__
            raise

    def needs_renewing(self) -> bool:
        if self.stored_expiry is None:
            return False
        lifetime = timedelta(seconds=settings.SESSION_COOKIE_AGE)
        return self.stored_expiry < timezone.now() + lifetime - RENEW_AFTER


class RenewingSessionMiddleware(SessionMiddleware):
    """Saves a session in use once a day, where `SESSION_SAVE_EVERY_REQUEST` would each time.

    The key stays the same, so open live pages stay signed in.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        if isinstance(session, SessionStore) and not session.modified and session.needs_renewing():
            session.modified = True
            try:
                return super().process_response(request, response)
            except (SessionInterrupted, OperationalError):
                # The session has just ended, or the disk is full. The page is still good.
                session.modified = False
        return super().process_response(request, response)
