"""Whole sites, run as their owners run them: a data folder, a database and real processes."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from urllib.parse import urlsplit
from uuid import uuid4

import psutil
import psycopg

from tests.site.forking import Fork
from tests.waiting import wait_until

ROOT = Path(__file__).parents[2]
MANAGE = (sys.executable, str(ROOT / "manage.py"))
PASSWORD = "for-the-demo"
POSTGRES = url if (url := os.environ.get("DATABASE_URL", "")).startswith("postgres") else None


class Site:
    def __init__(self, folder, database_url=None, command=MANAGE, forks=False):
        self.folder = Path(folder)
        self.database_url = database_url
        self.command = command
        # Other systems can't fork, or not safely.
        self.forks = forks and psutil.LINUX
        theirs = ("MEGAZORIA_", "DJANGO_", "DATABASE_URL", "PYTHONPATH", "LC_", "LANG")
        self.env = {key: value for key, value in os.environ.items() if not key.startswith(theirs)}
        # Or each of the suite's many processes would compile the whole project again.
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)
        self.env |= {
            "MEGAZORIA_DATA_DIR": str(self.folder),
            "MEGAZORIA_DEMO_PASSWORD": PASSWORD,
            "DATABASE_URL": database_url or "",
            "LANG": "C.UTF-8",
        }

    def _start(self, arguments, env, log):
        command, env = [*self.command, *map(str, arguments)], self.env | env
        if self.forks:
            return Fork(command[1:], env, self.folder.parent, log.name)
        return subprocess.Popen(
            command,
            env=env,
            cwd=self.folder.parent,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=subprocess.STDOUT,
        )

    def _finish(self, arguments, env):
        with NamedTemporaryFile("w+", encoding="utf-8") as log:
            process = self._start(arguments, env, log)
            try:
                status = process.wait(600)
            finally:
                process.kill()
            log.seek(0)
            return log.read(), status

    def run(self, *arguments, **env):
        output, status = self._finish(arguments, env)
        assert status == 0, output
        return output

    def refuse(self, *arguments, **env):
        """The message of a command that must fail, and fail plainly."""
        output, status = self._finish(arguments, env)
        assert status != 0, output
        assert "Traceback" not in output, output
        return output

    def python(self, code):
        return self.run("shell", "--verbosity=0", "--command", code)

    def sql(self, statement):
        if self.database_url:
            return postgres_sql(self.database_url, statement)
        with closing(sqlite3.connect(self.folder / "megazoria.sqlite3")) as database, database:
            return database.execute(statement).fetchall()

    @contextmanager
    def serve(self, *arguments, **env):
        with NamedTemporaryFile(dir=self.folder.parent, suffix=".log", delete=False) as log:
            process = self._start(["serve", "--port=0", *arguments], env, log)
        server = Server(process, Path(log.name))
        try:
            # A new install has to compile itself and run every migration.
            wait_until(lambda: "Ctrl-C" in server.output or process.poll() is not None, 600)
            assert process.poll() is None, server.output
            yield server
        finally:
            server.kill()


class Server:
    def __init__(self, process, log):
        self.process = process
        self.log = log

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8", errors="replace")

    @property
    def url(self):
        return "http://" + re.search(r"127\.0\.0\.1:\d+", self.output)[0]

    def kill(self):
        """End it and its workers outright, with no chance to tidy up."""
        if self.process.poll() is None:
            parent = psutil.Process(self.process.pid)
            for process in (parent, *parent.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        self.process.wait()


def postgres_sql(url, statement):
    with psycopg.connect(url, autocommit=True) as database:
        cursor = database.execute(statement)
        return cursor.fetchall() if cursor.description else []


@contextmanager
def temporary_site(folder, postgres=POSTGRES, like=None):
    """A new site, or a copy of another, on SQLite or in its own database on that PostgreSQL."""
    if like:
        shutil.copytree(like.folder, folder)
    if not postgres:
        yield Site(folder, forks=True)
        return
    maintenance = urlsplit(postgres)._replace(path="/postgres")
    name = f"megazoria_test_{uuid4().hex}"
    template = urlsplit(like.database_url).path[1:] if like else "template0"
    postgres_sql(maintenance.geturl(), f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        yield Site(folder, maintenance._replace(path=f"/{name}").geturl(), forks=True)
    finally:
        postgres_sql(maintenance.geturl(), f"DROP DATABASE {name} WITH (FORCE)")
