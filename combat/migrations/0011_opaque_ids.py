from django.db import migrations

from characters.models.ids import OpaqueIdField

MODELS = ["checkroll", "encounter", "groupcheck", "item", "ledgerentry", "plainroll", "sheetentry"]


class Migration(migrations.Migration):
    """The columns and the stored ids stay as they are. Only new rows get their ids another way."""

    dependencies = [("combat", "0010_days_and_checks")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.AlterField(name, "id", OpaqueIdField()) for name in MODELS]
        )
    ]
