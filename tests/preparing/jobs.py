"""Jobs for the worker process to import."""

import os
import time
from pathlib import Path


def process_id(progress):
    return [os.getpid()]


def wait_for(path, progress):
    while not Path(path).exists():
        progress(0.5)
        time.sleep(0.01)
    return "finished"


def hang(progress):
    time.sleep(60)


def crash(progress):
    os._exit(1)
