"""What a worker does as it starts and stops."""

import gc
import signal
import tempfile
import threading
from contextlib import suppress
from types import FrameType

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable
from uvicorn.server import HANDLED_SIGNALS

from characters.web.live import postgres
from characters.web.live.broker import broker
from combat.lib import background


async def lifespan(receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
    await receive()
    # Python picks this folder on first use, and on a full disk reports that none exists.
    with suppress(OSError):
        tempfile.gettempdir()
    if threading.current_thread() is threading.main_thread():
        for number in HANDLED_SIGNALS:
            _end_streams_on(number)
        # What is loaded by now is never garbage, and scanning it would pause play for 100 ms.
        gc.freeze()
        # Short collections, and seldom the full one that walks every cache.
        gc.set_threshold(3_000, 5, 100)
    with postgres.listening():
        await send({"type": "lifespan.startup.complete"})
        await receive()
    background.stop()
    await send({"type": "lifespan.shutdown.complete"})


def _end_streams_on(number: int) -> None:
    """End live streams on this signal. uvicorn waits for open requests before it shuts down."""
    stop_server = signal.getsignal(number)
    if not callable(stop_server):
        return

    def stop(number: int, frame: FrameType | None) -> None:
        stop_server(number, frame)
        broker.close()

    signal.signal(number, stop)
