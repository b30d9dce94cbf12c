"""Jobs, and tasks for the workers to import."""

import os
import time
from functools import partial
from pathlib import Path


def job(task, *args, times=1):
    return lambda run: run([partial(task, *args)] * times)


def process_id(check):
    return os.getpid()


def wait_for(path, check):
    while not Path(path).exists():
        check()
        time.sleep(0.01)
    return "finished"


def crash(check):
    os._exit(1)
