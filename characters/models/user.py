from typing import ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import connection

from characters.models.names import CaselessNameField, DerivingQuerySet, NamedModel
from characters.text import caseless


class UserManager(auth.UserManager["User"]):
    use_in_migrations = False

    def get_queryset(self) -> DerivingQuerySet["User"]:
        return DerivingQuerySet(self.model, using=self._db)

    def named(self, username: str) -> "User | None":
        """The account with this name in any case. If several have it, only the exact one."""
        found = list(self.filter(caseless_name=caseless(username)))
        if len(found) == 1:
            return found[0]
        return self.filter(username=username).first()

    def get_by_natural_key(self, username: str | None) -> "User":
        """How Django finds the account that is signing in."""
        if user := self.named(username or ""):
            return user
        raise self.model.DoesNotExist

    def lock(self) -> None:
        """Keep others from making accounts until this transaction ends, as SQLite always does."""
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("LOCK TABLE characters_user IN SHARE ROW EXCLUSIVE MODE")


class User(auth.AbstractUser, NamedModel):
    """An account. The site's owner is a superuser; being a GM is a matter of `Membership`."""

    # Not unique, because an older site may have both Ñu and ñu.
    caseless_name = CaselessNameField(editable=False, db_index=True)

    objects: ClassVar[UserManager] = UserManager()

    class Meta(auth.AbstractUser.Meta):
        ordering = ["sort_key", "pk"]

    def clean(self) -> None:
        super().clean()
        if self.username and self.name_is_taken():
            raise ValidationError({"username": self.unique_error_message(User, ["username"])})

    def name_is_taken(self) -> bool:
        """Whether someone else has this name in any case. An account may keep the name it has."""
        namesakes = User.objects.filter(caseless_name=caseless(self.username))
        ids = namesakes.values_list("pk", flat=True)
        return bool(ids) and self.pk not in ids
