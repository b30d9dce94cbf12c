"""Runs `manage.py` in a fork of a process that has already imported the libraries.

That process has read no settings and opened no database, so each fork is a site of its own.
"""

import multiprocessing
import os
import runpy
import sys
from multiprocessing import forkserver
from threading import Lock
from unittest.mock import patch

from django.contrib.auth.hashers import PBKDF2PasswordHasher

PRELOADED = [
    __name__,
    *("chardet", "filelock", "jinja2", "markdown_it", "numpy", "openpyxl", "PIL.Image"),
    *("psycopg", "segno", "sqlparse", "uvicorn", "uvloop", "whitenoise", "zstandard"),
    *("django.contrib.admin", "django.db.migrations.executor", "django_stubs_ext"),
    *("django.core.handlers.asgi", "django.db.backends.sqlite3.base", "django.test"),
    *("combat.rules.pool", "combat.rules.three_d6", "megazoria.cli"),
]
_starting = Lock()


class Fork:
    """As much of `subprocess.Popen` as the tests use. All its output goes to the file `log`."""

    def __init__(self, argv, env, cwd, log):
        forkserver.set_forkserver_preload(PRELOADED)
        with _starting, patch.dict(os.environ):
            # So that an import that reads the settings fails, instead of keeping the tests' own.
            del os.environ["DJANGO_SETTINGS_MODULE"]
            forkserver.ensure_running()
        context = multiprocessing.get_context("forkserver")
        self._process = context.Process(target=_run, args=(argv, env, cwd, log))
        self._process.start()
        self.pid, self.kill = self._process.pid, self._process.kill

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if (status := self.poll()) is None:
            raise TimeoutError
        return status


def _run(argv, env, cwd, log):
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    output = os.open(log, os.O_WRONLY)
    for stream in sys.stdout, sys.stderr:
        os.dup2(output, stream.fileno())
    # A server hands its input on to its workers, who don't inherit the one that a fork is given.
    sys.stdin = None
    sys.argv = argv
    # Or each sign-in would take half a second.
    PBKDF2PasswordHasher.iterations = 1000
    runpy.run_path(argv[0], run_name="__main__")
