"""Sessions that last as long as they are used. This module is the `SESSION_ENGINE`."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends import db
from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

RENEW_AFTER = timedelta(days=1)


# Django signs stored sessions with the name of this class, so it can't be renamed.
class SessionStore(db.SessionStore):
    """Django's database sessions, which also note when the stored row expires."""

    stored_expiry: datetime | None = None

    def _get_session_from_db(self) -> Any:
        row = super()._get_session_from_db()  # type: ignore[misc]
        self.stored_expiry = row.expire_date if row else None
        return row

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
            except SessionInterrupted:
                # Django's word for any failed save, such as on a full disk. A later one will do.
                session.modified = False
        return super().process_response(request, response)
