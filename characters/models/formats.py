import hashlib
import json
from typing import Any

from django.db import models

# The format in which this release writes JSON. `combat.encounters.formats` upgrades older ones.
FORMAT = 1


class HoldsJSON(models.Model):
    """A row whose JSON can change. Migrating the database brings it up to `FORMAT`."""

    format = models.PositiveSmallIntegerField(default=FORMAT, editable=False)

    class Meta:
        abstract = True


def digest_of(data: Any, format: int = 1) -> str:
    """Return a short digest of some JSON and its format, since its meaning depends on both."""
    text = json.dumps(data, sort_keys=True, separators=(",", ":"))
    salt = (format - 1).to_bytes(2)
    return hashlib.blake2b(text.encode(), digest_size=8, salt=salt).hexdigest()
