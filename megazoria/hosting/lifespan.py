"""What a worker does as it starts and stops."""

import gc
import signal
import threading
from types import FrameType

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable
from uvicorn.server import HANDLED_SIGNALS

from combat.live import postgres
from combat.live.broker import broker


async def lifespan(receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
    await receive()
    if threading.current_thread() is threading.main_thread():
        for number in HANDLED_SIGNALS:
            _end_streams_on(number)
        # What is loaded by now stays for good. Rescanning it would pause play for 100 ms at a time.
        gc.freeze()
        # Short collections, and seldom the full one that walks every cache.
        gc.set_threshold(3_000, 5, 100)
    with postgres.listening():
        await send({"type": "lifespan.startup.complete"})
        await receive()
    await send({"type": "lifespan.shutdown.complete"})


def _end_streams_on(number: int) -> None:
    """A server announces its shutdown only after its requests finish, and streams never do."""
    stop_server = signal.getsignal(number)
    if not callable(stop_server):
        return

    def stop(number: int, frame: FrameType | None) -> None:
        stop_server(number, frame)
        broker.close()

    signal.signal(number, stop)
