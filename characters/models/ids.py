"""Primary keys for the rows that can be secret."""

from datetime import UTC, datetime, timedelta
from random import SystemRandom
from threading import Lock
from typing import Any

from django.db import models

EPOCH = datetime(2026, 1, 1, tzinfo=UTC)
MEAN_STEP = 1000

_chance = SystemRandom()
_lock = Lock()


class OpaqueIdField(models.BigAutoField[int, int]):
    """An id that doesn't count rows, so a player can't tell how many secret ones lie between two.

    It is the time in microseconds plus a random step. It is also above every earlier id, whatever
    the clock says, so ordering by it is ordering by age. JavaScript's numbers can hold it.
    """

    _latest = 0

    def __init__(self, **options: Any) -> None:
        # With a default, even None, Django inserts a new row without trying an UPDATE first.
        super().__init__(primary_key=True, default=None, verbose_name="ID", **options)

    def deconstruct(self) -> Any:
        name, path, _args, _options = super().deconstruct()
        return name, path, [], {}

    def get_pk_value_on_save(self, instance: models.Model) -> int:
        stored = self.model._base_manager.aggregate(id=models.Max("pk", default=0))["id"]
        now = (datetime.now(UTC) - EPOCH) // timedelta(microseconds=1)
        step = 1 + int(_chance.expovariate(1 / MEAN_STEP))
        with _lock:
            # The rows of one `bulk_create` get their ids before any is stored.
            self._latest = max(now, stored, self._latest) + step
            return self._latest
