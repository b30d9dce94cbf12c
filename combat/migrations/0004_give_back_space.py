"""SQLite keeps the room that the uncompressed entries took, and every backup would copy it."""

from contextlib import suppress

from django.db import OperationalError, migrations


def vacuum(apps, editor):
    if editor.connection.vendor == "sqlite":
        # It needs spare disk, and the site works without it.
        with suppress(OperationalError):
            editor.execute("VACUUM")


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("combat", "0003_formats_and_compressed_history")]
    operations = [migrations.RunPython(vacuum, elidable=True)]
