from django.core.validators import RegexValidator
from django.db import migrations, models

from characters.models.picture import new_key


def give_keys(apps, schema_editor):
    rows = apps.get_model("combat", "Encounter").objects.using(schema_editor.connection.alias)
    for id in list(rows.values_list("pk", flat=True)):
        rows.filter(pk=id).update(key=new_key())


class Migration(migrations.Migration):
    """Stored rows are left with null bindings, which has their notes upgraded after migrating."""

    dependencies = [("combat", "0012_secrets_shown_to_their_players")]

    operations = [
        migrations.AddField(
            "encounter", "bindings", models.JSONField(blank=True, editable=False, null=True)
        ),
        migrations.AlterField(
            "encounter",
            "bindings",
            models.JSONField(blank=True, default=dict, editable=False, null=True),
        ),
        migrations.AddField(
            "encounter",
            "key",
            models.CharField(
                default=new_key,
                editable=False,
                max_length=12,
                validators=[RegexValidator("\\A[0-9a-f]{12}\\Z")],
            ),
        ),
        migrations.RunPython(give_keys, migrations.RunPython.noop),
    ]
