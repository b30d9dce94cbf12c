"""Bringing the site's database up to this version, after a backup, completely or not at all."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from django.core.management import CommandError, call_command
from django.db import OperationalError, connection, transaction
from django.utils.translation import gettext as _

from megazoria.hosting import backups
from megazoria.hosting.lock import workers_elsewhere
from megazoria.hosting.schema import Schema


def upgrade(on_backup: Callable[[Path], None]) -> None:
    """Migrate if need be. An existing site is backed up first, and `on_backup` gets that file."""
    schema = Schema()
    schema.refuse_if_ahead()
    if not schema.is_behind:
        return
    if schema.holds_a_site:
        if workers_elsewhere():
            raise CommandError(
                _("An older Megazoria is using this database. Stop every server, then upgrade.")
            )
        on_backup(backups.keep_a_copy("before-upgrade"))
    _migrate_in_one_transaction()
    if schema.holds_a_site and connection.vendor == "sqlite":
        # This gives back the room of what was rewritten. It needs spare disk, and is optional.
        with suppress(OperationalError), connection.cursor() as cursor:
            cursor.execute("VACUUM")


def _migrate_in_one_transaction() -> None:
    """Run every migration in one transaction.

    Left to itself, Django may commit a migration and be killed before it records that.
    """
    # SQLite can switch these checks off only outside a transaction. Each migration then runs them.
    with connection.constraint_checks_disabled(), transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                # It won't alter a table whose rows have checks pending.
                cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        call_command("migrate", verbosity=0, interactive=False)
