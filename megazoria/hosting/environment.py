"""Settings read from the environment. A bad value stops the program with a plain message."""

import os
import secrets
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import dj_database_url
import idna
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port
from filelock import FileLock

SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "django.db.backends.postgresql"
# What `check --deploy` asks for.
SHORTEST_KEY = 50


def flag(name: str) -> bool:
    value = os.environ.get(name) or "0"
    if value not in ("0", "1"):
        raise ImproperlyConfigured(f"{name} must be 0 or 1, not {value!r}.")
    return value == "1"


def ascii_host(host: str) -> str:
    """The name as browsers send it: `año.test` is `xn--ao-zja.test`. An invalid one is kept."""
    with suppress(idna.IDNAError):
        return host if host.isascii() else idna.encode(host, uts46=True).decode()
    return host


def hosts(name: str) -> list[str]:
    listed = [ascii_host(host) for host in os.environ.get(name, "").replace(",", " ").split()]
    for host in listed:
        if host.startswith(".") or split_domain_port(host) != (host.lower(), ""):
            raise ImproperlyConfigured(
                f"{name} must list host names or addresses, with no port or wildcard, not {host!r}."
            )
    return listed


def data_dir() -> Path:
    chosen = os.environ.get("MEGAZORIA_DATA_DIR")
    folder = Path(chosen or platformdirs.user_data_dir("megazoria", appauthor=False))
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error) from error
    return folder


def chosen_secret_key() -> str:
    key = os.environ.get("MEGAZORIA_SECRET_KEY", "").strip()
    if key and len(key) < SHORTEST_KEY:
        raise ImproperlyConfigured(
            f"MEGAZORIA_SECRET_KEY must have at least {SHORTEST_KEY} characters. "
            "Use the text of the file secret-key, in the first server's data folder."
        )
    return key


def secret_key(folder: Path) -> str:
    """The data folder's own key, made on first use and readable by this user alone."""
    file = folder / "secret-key"
    try:
        if not file.exists():
            _write_key(file)
        key = file.read_text(encoding="ascii", errors="ignore").strip()
    except OSError as error:
        raise _unusable(folder, error) from error
    if not key:
        raise ImproperlyConfigured(
            f"The secret key in {file} is empty. Delete the file to get a new one."
        )
    return key


def _write_key(file: Path) -> None:
    draft = file.with_suffix(".new")
    # Two commands that start together must end up with the same key.
    with FileLock(file.with_suffix(".lock")):
        if not file.exists():
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_urlsafe(48), encoding="ascii")
            draft.replace(file)


def _unusable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Can't use {folder} as the data folder ({error.strerror}). "
        "Choose another with MEGAZORIA_DATA_DIR."
    )


def public_url() -> SplitResult | None:
    """Where people reach the site, when that is through a proxy or by a name."""
    text = os.environ.get("MEGAZORIA_URL")
    if not text:
        return None
    problem = ImproperlyConfigured(
        f"MEGAZORIA_URL must be like https://games.example.org, with no path, not {text!r}."
    )
    try:
        url = urlsplit(text.lower().rstrip("/"))
        host, colon, port = url.netloc.partition(":")
        url = url._replace(netloc=ascii_host(host) + colon + port)
        # Django answers 400 to any host that it can't split.
        has_host = url.port != 0 and split_domain_port(url.netloc)[0]
    except ValueError:
        raise problem from None
    if url.scheme not in ("http", "https") or not has_host or any(url[2:]):
        raise problem
    return url


def database(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    if not url:
        return _sqlite(folder / "megazoria.sqlite3")
    try:
        parsed = dict(dj_database_url.parse(url))
    except ValueError:
        parsed = {}
    if parsed.get("ENGINE") == POSTGRESQL and parsed["NAME"]:
        return _postgresql(parsed)
    if parsed.get("ENGINE") == SQLITE and parsed["NAME"] != ":memory:":
        return _sqlite(Path(str(parsed["NAME"])).resolve())
    # The value is left out of the message because it may hold a password.
    raise ImproperlyConfigured(
        "DATABASE_URL must be like postgres://USER:PASSWORD@HOST:PORT/NAME or sqlite:///FILE."
    )


def _sqlite(file: Path) -> dict[str, Any]:
    # SQLite would make it readable by everyone. If it can't be made, SQLite says so later.
    with suppress(OSError):
        file.touch(mode=0o600, exist_ok=False)
    return {
        "ENGINE": SQLITE,
        "NAME": str(file),
        "OPTIONS": {
            # Writers queue instead of failing, and an acknowledged action survives a power cut.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # On macOS that takes `fullfsync`, without which the drive may keep it in its cache.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        },
    }


def _postgresql(parsed: dict[str, Any]) -> dict[str, Any]:
    if not find_spec("psycopg"):
        raise ImproperlyConfigured(
            "PostgreSQL needs its driver: install Megazoria again with the [postgres] extra."
        )
    options = {"connect_timeout": 5, "application_name": "megazoria", **parsed.get("OPTIONS", {})}
    return {**parsed, "OPTIONS": options, "CONN_HEALTH_CHECKS": True}
