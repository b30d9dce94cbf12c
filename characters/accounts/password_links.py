"""The one-time link with which someone who forgot their password chooses a new one.

Nothing is stored: a link stops working when the password changes, when its owner signs in,
or after `PASSWORD_RESET_TIMEOUT`.
"""

from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse

from characters.models import User
from characters.text import number_in


def new_link(user: User) -> str:
    return reverse("reset-password", args=[f"{user.pk}-{default_token_generator.make_token(user)}"])


def account_of(token: str) -> User | None:
    """The account that a token names, whether or not the token works."""
    return User.objects.filter(pk=number_in(token.partition("-")[0]) or 0, is_active=True).first()


def is_usable(token: str, user: User | None) -> bool:
    return default_token_generator.check_token(user, token.partition("-")[2])
