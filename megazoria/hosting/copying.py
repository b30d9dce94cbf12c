"""Copying the site's database, whichever it is, to and from a SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.models import Model

from megazoria.hosting.environment import SQLITE
from megazoria.hosting.schema import Schema

FILE_ALIAS = "file"
BATCH = 200
# A picture's row can take megabytes.
PICTURES_BATCH = 5


@contextmanager
def attached(file: Path) -> Iterator[str]:
    """Let Django use a SQLite file, under the alias that this yields."""
    described = {DEFAULT_DB_ALIAS: {"ENGINE": SQLITE, "NAME": str(file)}}
    [options] = connections.configure_settings(described).values()
    connections[FILE_ALIAS] = DatabaseWrapper(options, FILE_ALIAS)
    connections.settings[FILE_ALIAS] = options
    try:
        yield FILE_ALIAS
    finally:
        connections[FILE_ALIAS].close()
        del connections[FILE_ALIAS], connections.settings[FILE_ALIAS]


def copy_out(file: Path) -> None:
    """Write the site, as it is at one instant, to a new file. Play goes on meanwhile."""
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with connection.wrap_database_errors, closing(sqlite3.connect(file)) as copy:
            connection.connection.backup(copy)
        return
    with attached(file) as alias, transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        schema = Schema()
        Schema(alias).build_like(schema)
        _replace_rows(schema.models(), source=DEFAULT_DB_ALIAS, target=alias)


def copy_in(file: Path) -> None:
    """Replace the site's data with the file's, all or nothing. The file must be fully migrated."""
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with connection.wrap_database_errors, closing(sqlite3.connect(file)) as copy:
            copy.backup(connection.connection)
        return
    call_command("migrate", verbosity=0, interactive=False)
    with attached(file) as alias:
        _replace_rows(Schema().models(), source=alias, target=DEFAULT_DB_ALIAS)


def _replace_rows(models: list[type[Model]], source: str, target: str) -> None:
    operations = connections[target].ops
    tables = [model._meta.db_table for model in models]
    # Foreign keys are checked at the commit, so the tables can go in any order.
    with transaction.atomic(using=target), connections[target].cursor() as cursor:
        for statement in operations.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in models:
            _copy_table(model, source, target)
        for statement in operations.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_table(model: type[Model], source: str, target: str) -> None:
    """Copy with plain SQL, since `bulk_create` resets timestamps and refuses inherited models."""
    database = connections[target]
    quote = database.ops.quote_name
    fields = model._meta.local_concrete_fields
    columns = ", ".join(quote(str(field.column)) for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    size = PICTURES_BATCH if model._meta.model_name == "picturefile" else BATCH
    rows = model._base_manager.using(source).order_by().values_list(*(f.attname for f in fields))
    values = (
        [field.get_db_prep_save(value, database) for field, value in zip(fields, row, strict=True)]
        for row in rows.iterator(size)
    )
    with database.cursor() as cursor:
        while batch := list(islice(values, size)):
            cursor.executemany(
                f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({blanks})", batch
            )
