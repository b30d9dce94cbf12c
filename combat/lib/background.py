"""Answers long questions in a pool of processes, so that they don't slow the server down.

`ask` starts the work if need be and never waits, so a page only has to keep asking.
"""

import ctypes
import gc
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import count, islice
from time import monotonic
from typing import Any, Generic, TypeVar

from cachetools import TTLCache

logger = logging.getLogger(__name__)

T = TypeVar("T")
# A piece of work for one process. It often calls its argument, which raises if it is to stop.
Task = Callable[[Callable[[], None]], T]
# Runs tasks, and yields their results in order. It may run ahead of those that are asked for.
Run = Callable[[Iterable[Task[Any]]], Iterator[Any]]

# The workers give way to the server, but still make progress on a busy machine.
NICENESS = 9
# Seconds.
TIME_LIMIT = 30
WORKERS = min(os.cpu_count() or 1, 8)
# Further questions wait for one of these to end.
MAX_JOBS = 16
_PAUSE = 0.1


@dataclass(frozen=True)
class Answer(Generic[T]):
    """The best `result` so far. It is `cut_short` if time ran out, and `failed` if it has none."""

    result: T | None = None
    done: bool = False
    cut_short: bool = False
    failed: bool = False


class _Stop(Exception):
    pass


@dataclass
class _Job:
    seconds: float
    attention: float
    patient: bool
    # Its place in the pool's `tickets`. A task goes on only while its own ticket is there.
    slot: int
    thread: threading.Thread
    began: float = field(default_factory=monotonic)
    asked: float = field(default_factory=monotonic)
    askers: set[Hashable] = field(default_factory=set)
    answer: Answer[Any] = Answer()
    dropped: bool = False

    def check(self) -> None:
        with _lock:
            self.dropped = not self.askers or monotonic() > self.asked + self.attention
        if self.dropped or monotonic() > self.began + self.seconds:
            raise _Stop

    def run(self, tasks: Iterable[Task[Any]]) -> Iterator[Any]:
        """A job has one run at a time: beginning another stops what is left of the last."""
        with _lock:
            pool, tickets = _pool()
        tickets[self.slot] = ticket = next(_serial)
        waiting, running = iter(tasks), deque[Future[Any]]()
        try:
            while True:
                self.check()
                # One more than there are workers, so that none waits for this thread.
                most = WORKERS + 1
                if self.patient:
                    is_alone = all(each.patient for each in list(_jobs.values()))
                    most = WORKERS if is_alone else 1
                for task in islice(waiting, max(most - len(running), 0)):
                    running.append(pool.submit(_work, task, self.slot, ticket))
                if not running:
                    return
                if wait([running[0]], _PAUSE).done:
                    yield running.popleft().result()
        finally:
            if tickets[self.slot] == ticket:
                tickets[self.slot] = 0


_lock, _serial = threading.Lock(), count(1)
_jobs: dict[Hashable, _Job] = {}
_answers: TTLCache[Hashable, Answer[Any]] = TTLCache(256, 600)
# A failure or a lack of time is forgotten soon, so that the question can be tried again.
_failures: TTLCache[Hashable, Answer[Any]] = TTLCache(256, 10)


def ask(
    question: Hashable,
    job: Callable[[Run], Iterator[T]],
    asker: Hashable,
    *,
    seconds: float = TIME_LIMIT,
    attention: float = TIME_LIMIT,
    patient: bool = False,
) -> Answer[T]:
    """Return the answer so far. `job` yields better and better results; equal questions share one.

    An asker's newer question overtakes their older one. A `patient` job keeps to one worker while
    there are others. Work stops after `seconds`, or once nobody has asked for `attention` seconds.
    """
    with _lock:
        for each in _jobs.values():
            each.askers.discard(asker)
        if known := _answers.get(question) or _failures.get(question):
            return known
        if question not in _jobs:
            free = set(range(MAX_JOBS)) - {each.slot for each in _jobs.values()}
            if not free:
                return Answer()
            thread = threading.Thread(target=_answer, args=(question, job), name="forecast")
            _jobs[question] = _Job(seconds, attention, patient, min(free), thread)
            thread.start()
        running = _jobs[question]
        running.askers.add(asker)
        running.asked = monotonic()
        return running.answer


def stop() -> None:
    """Drop every job, and wait for them to end. Otherwise the server's exit would wait for them."""
    with _lock:
        ending = list(_jobs.values())
        for job in ending:
            job.askers.clear()
    for job in ending:
        job.thread.join()


def _answer(question: Hashable, work: Callable[[Run], Iterator[Any]]) -> None:
    job = _jobs[question]
    try:
        for result in work(job.run):
            job.answer = Answer(result)
        answer = replace(job.answer, done=True)
    except _Stop:
        answer = replace(job.answer, done=True, cut_short=True, failed=job.answer.result is None)
    except Exception as error:
        logger.exception("A forecast failed")
        answer = Answer(done=True, failed=True)
        if isinstance(error, BrokenProcessPool):
            _pool.cache_clear()
    with _lock:
        if not job.dropped:
            (_failures if answer.failed or answer.cut_short else _answers)[question] = answer
        del _jobs[question]


@cache
def _pool() -> tuple[ProcessPoolExecutor, Any]:
    """The workers, which start when first needed and then stay, and the tickets that they read."""
    context = multiprocessing.get_context("spawn")
    tickets = context.RawArray("q", MAX_JOBS)
    return ProcessPoolExecutor(WORKERS, context, _start_worker, (tickets, NICENESS)), tickets


_tickets: Any = None


def _start_worker(tickets: Any, niceness: int) -> None:
    global _tickets
    _tickets = tickets
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # Ctrl-C reaches every process, and it is the server that ends these.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_server, daemon=True).start()
    gc.set_threshold(50_000)
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), 0x4000)
    else:
        os.nice(niceness)


def _end_with_server() -> None:
    server = multiprocessing.parent_process()
    assert server
    server.join()
    os._exit(0)


def _work(task: Task[T], slot: int, ticket: int) -> T:
    def check() -> None:
        if _tickets[slot] != ticket:
            raise _Stop

    check()
    return task(check)
