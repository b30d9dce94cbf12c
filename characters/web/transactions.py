"""Lets a long task save its work in parts, while other people play."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def short_transaction() -> Iterator[None]:
    began = time.monotonic()
    with transaction.atomic():
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        # Its waiting writers only look now and then, so the lock is left free half of the time.
        time.sleep(min(time.monotonic() - began, 0.2))
