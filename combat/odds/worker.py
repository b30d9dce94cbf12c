"""The process in which long work runs, so that it never holds the server's interpreter lock.

It reads one pickled job from its input: a callable that takes `progress`. It writes pickled
reports to its output: shares of the work done, and last the result, or None if out of time.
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
        # Behind play, but not so far behind that a busy machine starves it.
        os.nice(5)
    _send(work(pickle.load(sys.stdin.buffer), seconds=float(sys.argv[1])))
