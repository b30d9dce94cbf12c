"""A separate process for long calculations, so that they don't slow the server down.

It reads one pickled job from standard input: a callable that takes `progress`. It writes pickles to
standard output. Now and then it is ("running", the share of the work done, the result so far). The
last is ("ended", the share of a processor that it got, the result), with None if time ran out.
"""

import os
import pickle
import signal
import sys
from collections.abc import Callable
from time import monotonic, process_time
from typing import Any

from combat.odds.forecast import OutOfTime, Watcher

_REPORT_EVERY = 0.2


class _Reporter(Watcher):
    """Sends the progress now and then, and stops the work when time is up."""

    def __init__(self, seconds: float) -> None:
        self._due, self._deadline = monotonic(), monotonic() + seconds
        self._done, self._result = 0.0, None

    def __call__(self, done: float) -> None:
        self._done = float(done)
        if monotonic() > self._deadline:
            raise OutOfTime
        if monotonic() > self._due + _REPORT_EVERY:
            self._report()

    def offer(self, result: Callable[[], Any]) -> None:
        if monotonic() > self._due:
            self._result = result()
            self._report()

    def _report(self) -> None:
        self._due = monotonic() + _REPORT_EVERY
        _send(("running", self._done, self._result))


def work(job: Any, seconds: float) -> Any:
    try:
        return job(progress=_Reporter(seconds))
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
    job = pickle.load(sys.stdin.buffer)
    began, used = monotonic(), process_time()
    result = work(job, seconds=float(sys.argv[1]))
    _send(("ended", (process_time() - used) / max(monotonic() - began, 1e-6), result))
