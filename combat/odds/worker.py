"""A separate process for long calculations, so that they don't slow the server down.

It reads one pickled job from standard input: a callable that takes `progress`. It writes pickles to
standard output: the share of the work done, now and then, and finally the result, which is None if
time ran out.
"""

import os
import pickle
import signal
import sys
from time import monotonic
from typing import Any

from combat.odds.forecast import OutOfTime

_REPORT_EVERY = 0.2


def work(job: Any, seconds: float) -> Any:
    reported = started = monotonic()

    def progress(done: float) -> None:
        nonlocal reported
        now = monotonic()
        if now - started > seconds:
            raise OutOfTime
        if now - reported > _REPORT_EVERY:
            reported = now
            _send(float(done))

    try:
        return job(progress=progress)
    except OutOfTime:
        return None


def _send(report: Any) -> None:
    try:
        pickle.dump(report, sys.stdout.buffer)
        sys.stdout.buffer.flush()
    except OSError:
        # The server has gone. A normal exit would try to flush again, and complain.
        os._exit(0)


if __name__ == "__main__":
    # Ctrl-C on the server reaches this process too, and should end it without a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        # A lower priority than the server, but high enough to make progress on a busy machine.
        os.nice(5)
    _send(work(pickle.load(sys.stdin.buffer), seconds=float(sys.argv[1])))
