"""Deletes expired sessions, which Django leaves to a scheduled job."""

from contextlib import suppress
from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.db import OperationalError, transaction


def clear_expired_sessions(**signal: Any) -> None:
    """Runs as the server starts and at each sign-in, which is when sessions are added."""
    # A full disk is no reason to refuse either.
    with suppress(OperationalError), transaction.atomic():
        SessionStore.clear_expired()
