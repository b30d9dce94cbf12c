import os
import signal
import socket
from contextlib import suppress
from ipaddress import IPv4Network

import uvicorn
from uvicorn.supervisors import Multiprocess

# Streams end as soon as the server is told to stop. This is for requests that don't.
GRACE_SECONDS = 2
LOCAL = "127.0.0.1,::1"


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
    """`FORWARDED_ALLOW_IPS`, plus its IPv4 addresses as they appear to a server on `::`."""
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
