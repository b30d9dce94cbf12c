"""A throwaway PostgreSQL. `python -m tests.postgres COMMAND` runs a command with its URL set."""

import os
import secrets
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.programs import free_port, require

DEBIAN_FOLDERS = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
# PostgreSQL refuses to run as root.
USER = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        self.port = free_port()
        password = secrets.token_hex()
        self.url = f"postgres://megazoria:{password}@127.0.0.1:{self.port}/postgres"
        (folder / "password").write_text(password)
        if USER:
            for path in (folder, folder / "password"):
                shutil.chown(path, USER)
        options = "--username=megazoria --pwfile=password --auth=scram-sha-256 --encoding=UTF8"
        self.run("initdb", *options.split(), "--no-locale", "--no-sync")

    def run(self, program, *arguments):
        command = [require(program, *DEBIAN_FOLDERS), "--pgdata=data", *arguments]
        subprocess.run(command, cwd=self.folder, user=USER, stdout=subprocess.DEVNULL, check=True)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -c unix_socket_directories= -c fsync=off"
        self.run("pg_ctl", "start", "--log=log", "--options", options)

    def stop(self):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.run("pg_ctl", "stop", "--mode=fast")


@contextmanager
def cluster():
    with TemporaryDirectory(prefix="megazoria-postgres-") as folder:
        server = Cluster(Path(folder))
        try:
            server.start()
            yield server
        finally:
            server.stop()


if __name__ == "__main__":
    with cluster() as server:
        sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, "DATABASE_URL": server.url}))
