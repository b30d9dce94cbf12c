"""A column of compressed JSON."""

from typing import Any

import msgspec
import zstandard
from django.db import models

# Higher levels take longer over every action, and make an entry no smaller.
LEVEL = 1


def compress(value: Any) -> bytes:
    """Encode plain JSON values, or the rules' structs, as compressed JSON."""
    return zstandard.compress(msgspec.json.encode(value), LEVEL)


def decompress(stored: bytes | memoryview) -> Any:
    return msgspec.json.decode(zstandard.decompress(stored))


def json_size(stored: bytes) -> int:
    """Return the length of the JSON before it was compressed."""
    return zstandard.frame_content_size(stored)


class CompressedJSONField(models.Field[Any, Any]):
    """Like a `JSONField`, but can't be queried. It also accepts bytes from `compress`."""

    def get_internal_type(self) -> str:
        return "BinaryField"

    def from_db_value(self, value: bytes | memoryview | None, *args: Any) -> Any:
        return None if value is None else decompress(value)

    def get_prep_value(self, value: Any) -> bytes | None:
        return value if value is None or isinstance(value, bytes) else compress(value)

    def value_to_string(self, obj: models.Model) -> Any:
        return self.value_from_object(obj)
