"""The link that creates the site's owner. It works for a day, and only while there is none."""

import secrets
from datetime import timedelta

from django.core.signing import BadSignature, TimestampSigner
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from characters.members.forms import SignUpForm
from characters.models import User

LIFETIME = timedelta(days=1)
SALT = "megazoria.owner"


def owners() -> QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_active=True)


def create(form: SignUpForm) -> User | None:
    """Save a valid form's account, unless a simultaneous request has made an owner."""
    user = form.save(commit=False)
    with transaction.atomic():
        User.objects.lock()
        return user if not owners().exists() and form.save_if_name_is_free() else None


def new_link() -> str:
    return reverse("setup", args=[TimestampSigner(salt=SALT).sign(secrets.token_hex(4))])


def is_usable(token: str) -> bool:
    try:
        TimestampSigner(salt=SALT).unsign(token, max_age=LIFETIME)
    except BadSignature:
        return False
    return not owners().exists()
