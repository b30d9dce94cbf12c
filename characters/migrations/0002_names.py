from django.db import migrations

from characters.models.names import CaselessNameField, FoldedNameField, SortKeyField


def fill(apps, schema_editor):
    """Saving a row works its new columns out."""
    columns = {
        "Campaign": ["sort_key"],
        "Character": ["sort_key"],
        "User": ["sort_key", "caseless_name"],
    }
    for model, names in columns.items():
        rows = apps.get_model("characters", model).objects.using(schema_editor.connection.alias)
        for row in rows.order_by("pk").iterator():
            row.save(update_fields=names)


class Migration(migrations.Migration):
    dependencies = [("characters", "0001_initial")]

    operations = [
        migrations.AlterModelManagers("user", []),
        migrations.AlterField("character", "folded_name", FoldedNameField(editable=False)),
        migrations.AddField(
            "campaign", "sort_key", SortKeyField(default=b""), preserve_default=False
        ),
        migrations.AddField(
            "character", "sort_key", SortKeyField(default=b""), preserve_default=False
        ),
        migrations.AddField("user", "sort_key", SortKeyField(default=b""), preserve_default=False),
        migrations.AddField(
            "user",
            "caseless_name",
            CaselessNameField(default="", editable=False, db_index=True),
            preserve_default=False,
        ),
        *(
            migrations.AlterModelOptions(
                model,
                {
                    "ordering": ["sort_key", "pk"],
                    "verbose_name": model,
                    "verbose_name_plural": f"{model}s",
                }
                | more,
            )
            for model, more in [
                ("campaign", {}),
                ("character", {"default_related_name": "characters"}),
                ("user", {}),
            ]
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
