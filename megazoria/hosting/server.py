import os
import signal
import socket
from contextlib import suppress
from ipaddress import IPv4Network

import uvicorn
from django.db import connection
from uvicorn.supervisors import Multiprocess

from megazoria.hosting.handler import THREADS
from megazoria.hosting.lock import workers_elsewhere

# Streams end as soon as the server is told to stop. This is for requests that don't.
GRACE_SECONDS = 2
LOCAL = "127.0.0.1,::1"
# One for each request thread, one to draw live pages and one to hear of other workers' changes.
CONNECTIONS_PER_WORKER = THREADS + 2


def workers_that_fit() -> int:
    """How many more workers this PostgreSQL has connections for, when all of them are busy."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT current_setting('max_connections')::int"
            " - current_setting('superuser_reserved_connections')::int"
        )
        connections: int = cursor.fetchone()[0]
    return max(1, connections // CONNECTIONS_PER_WORKER - workers_elsewhere())


def configuration(workers: int = 1) -> uvicorn.Config:
    return uvicorn.Config(
        "megazoria.asgi:application",
        workers=workers,
        lifespan="on",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        forwarded_allow_ips=trusted_proxies(),
        timeout_graceful_shutdown=GRACE_SECONDS,
        # A worker that is slow to start on a small machine isn't a hung one.
        timeout_worker_healthcheck=30,
    )


def trusted_proxies() -> str:
    """Return `FORWARDED_ALLOW_IPS`, plus its IPv4 addresses as a server on `::` sees them."""
    proxies = [each.strip() for each in os.environ.get("FORWARDED_ALLOW_IPS", LOCAL).split(",")]
    mapped = []
    for proxy in proxies:
        with suppress(ValueError):
            network = IPv4Network(proxy)
            mapped.append(f"::ffff:{network.network_address}/{96 + network.prefixlen}")
    return ",".join(proxies + mapped)


def run(listener: socket.socket, workers: int) -> None:
    # uvicorn raises the signal again once it has stopped. Exit normally, closing the database.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        if workers > 1:
            Multiprocess(configuration(workers), [listener]).run()
        else:
            uvicorn.Server(configuration()).run([listener])
