"""Tells other processes about changes, through PostgreSQL's LISTEN and NOTIFY."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread
from typing import Any
from uuid import uuid4

from django.db import connection

from characters.web.live.broker import broker

logger = logging.getLogger(__name__)

CHANNEL = "megazoria_changes"
THIS_PROCESS = uuid4().hex
RETRY_SECONDS = 0.5
# A listener only reads, so without these it would never notice a server that vanished.
KEEPALIVE = {"keepalives_idle": 15, "keepalives_interval": 5, "keepalives_count": 3}


def notify(campaign_id: int, encounter_id: int | None) -> None:
    """Notify the other processes once the current transaction commits."""
    if connection.vendor == "postgresql":
        payload = json.dumps([THIS_PROCESS, campaign_id, encounter_id])
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, payload])


@contextmanager
def listening() -> Iterator[None]:
    """Forward other processes' notifications to the broker."""
    stop = Event()
    if connection.vendor == "postgresql":
        Thread(target=_listen, args=[stop], name="listener", daemon=True).start()
    try:
        yield
    finally:
        stop.set()


def _listen(stop: Event) -> None:
    import psycopg  # An optional dependency.

    parameters: dict[str, Any] = KEEPALIVE | connection.get_connection_params()
    reported = False
    while not stop.is_set():
        try:
            with psycopg.connect(**parameters, autocommit=True) as listener:
                listener.execute(f"LISTEN {CHANNEL}")
                reported = False
                # Notifications sent while disconnected are lost, so refresh every page.
                broker.wake_all()
                while not stop.is_set():
                    for notice in listener.notifies(timeout=1):
                        _forward(notice.payload)
        except psycopg.Error as error:
            if not reported and not stop.is_set():
                logger.warning("Live updates are waiting for the database: %s", error)
            reported = True
            stop.wait(RETRY_SECONDS)


def _forward(payload: str) -> None:
    sender, campaign_id, encounter_id = json.loads(payload)
    if sender != THIS_PROCESS:
        broker.publish(campaign_id, encounter_id)
