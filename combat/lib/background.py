"""Runs long calculations in separate processes, shared by all the server's workers.

`ask` starts a job if need be, so a page only has to keep asking. Progress is kept in the data
folder, and file locks limit how many jobs run at once.
"""

import hashlib
import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from threading import Thread, Timer
from typing import Any

import msgspec
from django.conf import settings
from django.core.cache.backends.filebased import FileBasedCache
from filelock import FileLock, Timeout

logger = logging.getLogger(__name__)

TIME_LIMIT = 30
# A job checks its time limit between rounds. It is killed if it overruns by this much.
_GRACE = 15
_SLOTS = max((os.cpu_count() or 1) // 2, 1)
# Seconds in the cache. A failure expires soon, so that the job can be tried again.
_KEEP_RESULTS, _KEEP_OTHERS = 600, 10
# A page asks several times a second. After this many seconds, it is taken to be closed.
_ATTENTION = 1.5


class JobStatus(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    TOO_LONG = "too_long"
    FAILED = "failed"


@dataclass(frozen=True)
class Progress:
    status: JobStatus
    done: float = 0.0
    # While the job runs, this is the result so far, if it has one.
    result: Any = None
    # The share of one processor that the job got, once it has ended.
    processor: float = 1.0

    @property
    def starved(self) -> bool:
        """Whether the machine was too busy to give the job even half a processor."""
        return self.processor < 0.5

    @property
    def pending(self) -> bool:
        return self.status in (JobStatus.QUEUED, JobStatus.RUNNING)


def ask(question: Any, job: Callable[..., Any]) -> Progress:
    """Return the job's progress, starting it if need be. Equal questions share one job.

    A job is dropped if nobody is still asking for it while another waits its turn.
    """
    key = hashlib.blake2b(msgspec.json.encode(question), digest_size=16).hexdigest()
    folder = Path(settings.DATA_DIR) / "forecasts"
    cache = FileBasedCache(str(folder), {})
    progress: Progress = cache.get(key, Progress(JobStatus.QUEUED))
    if not progress.pending:
        return progress

    # A question always takes the same lock, so it can't be started twice.
    number = int(key, 16) % _SLOTS
    slot = FileLock(folder / f"{number}.lock", thread_local=False)
    cache.set_many({f"asked:{key}": True, f"asked:{number}": key}, _ATTENTION)
    try:
        slot.acquire(blocking=False)
    except Timeout:
        return progress
    progress = cache.get(key) or progress
    if not progress.pending:
        slot.release()
        return progress

    def publish(progress: Progress) -> None:
        cache.set(
            key, progress, _KEEP_RESULTS if progress.status is JobStatus.DONE else _KEEP_OTHERS
        )

    def is_in_the_way() -> bool:
        # The key of whichever question for this lock was asked last.
        is_awaited = cache.get(f"asked:{number}", key) != key
        return is_awaited and not cache.get(f"asked:{key}")

    def supervise() -> None:
        try:
            _run(job, publish, is_in_the_way)
        except Exception:
            logger.exception("A forecast failed")
            publish(Progress(JobStatus.FAILED))
        finally:
            slot.release()

    Thread(target=supervise, name="forecast", daemon=True).start()
    return Progress(JobStatus.RUNNING)


def _run(
    job: Callable[..., Any], publish: Callable[[Progress], None], is_in_the_way: Callable[[], bool]
) -> None:
    publish(Progress(JobStatus.RUNNING))
    with subprocess.Popen(
        [sys.executable, "-m", "combat.odds.worker", str(TIME_LIMIT)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=Path(__file__).resolve().parents[2],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    ) as worker:
        assert worker.stdin
        assert worker.stdout
        watchdog = Timer(TIME_LIMIT + _GRACE, worker.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            with worker.stdin:
                pickle.dump(job, worker.stdin)
            while (message := pickle.load(worker.stdout))[0] == JobStatus.RUNNING:
                if is_in_the_way():
                    publish(Progress(JobStatus.QUEUED))
                    return
                publish(Progress(JobStatus.RUNNING, *message[1:]))
        finally:
            watchdog.cancel()
            worker.kill()
    _, processor, result = message
    status = JobStatus.TOO_LONG if result is None else JobStatus.DONE
    publish(Progress(status, 1.0, result, processor))
