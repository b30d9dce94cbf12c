from django.db import migrations

from characters.models.ids import OpaqueIdField

MODELS = ["character", "journalpage", "pageversion", "picture"]


class Migration(migrations.Migration):
    """The columns and the stored ids stay as they are. Only new rows get their ids another way."""

    dependencies = [("characters", "0011_new_stock_dismissed")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.AlterField(name, "id", OpaqueIdField()) for name in MODELS]
        )
    ]
