from typing import Any

from axes.backends import AxesStandaloneBackend
from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from characters.models import User
from characters.text import caseless

# One of four queries in plain SQL, which together save a sixth of an action.
_ACTIVE_USER = "SELECT * FROM characters_user WHERE id = %s AND is_active"


def lockout_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """The name that django-axes counts failures under: one for all its spellings."""
    return caseless((credentials or request.POST).get("username") or "")


class LockoutBackend(AxesStandaloneBackend, ModelBackend):
    """Django's sign-in behind django-axes, as one backend so that `login()` needn't name it."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **options: Any,
    ) -> User | None:
        if request is not None:
            super().authenticate(request, username, password, **options)
        return ModelBackend.authenticate(self, request, username, password, **options)

    def get_user(self, user_id: int) -> User | None:
        return next(iter(User.objects.raw(_ACTIVE_USER, [user_id])), None)
