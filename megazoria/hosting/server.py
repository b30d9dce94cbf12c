import signal
import socket
from contextlib import suppress

import uvicorn
from uvicorn.supervisors import Multiprocess

# Streams end as soon as the server is told to stop. This is for requests that don't.
GRACE_SECONDS = 2


def configuration(workers: int = 1) -> uvicorn.Config:
    return uvicorn.Config(
        "megazoria.asgi:application",
        workers=workers,
        lifespan="on",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=GRACE_SECONDS,
        # A worker that is slow to start on a small machine isn't a hung one.
        timeout_worker_healthcheck=30,
    )


def run(listener: socket.socket, workers: int) -> None:
    # uvicorn passes a signal on once it has stopped. Dying of it would leave the database open.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        if workers > 1:
            Multiprocess(configuration(workers), [listener]).run()
        else:
            uvicorn.Server(configuration()).run([listener])
