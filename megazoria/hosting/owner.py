"""The link that creates the site's owner. It works for a day, and only while there is none."""

import secrets
from datetime import timedelta

from django.core.signing import BadSignature, TimestampSigner
from django.urls import reverse

from characters.models import User

LIFETIME = timedelta(days=1)
SALT = "megazoria.owner"


def owner_exists() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


def new_link() -> str:
    return reverse("setup", args=[TimestampSigner(salt=SALT).sign(secrets.token_hex(4))])


def is_usable(token: str) -> bool:
    try:
        TimestampSigner(salt=SALT).unsign(token, max_age=LIFETIME)
    except BadSignature:
        return False
    return not owner_exists()
