from django.db import migrations

from characters.models.names import FoldedNameField, SortKeyField


def fill(apps, schema_editor):
    """Saving an item works its new column out."""
    items = apps.get_model("combat", "Item").objects.using(schema_editor.connection.alias)
    for item in items.order_by("pk").iterator():
        item.save(update_fields=["sort_key"])


class Migration(migrations.Migration):
    dependencies = [("combat", "0001_initial")]

    operations = [
        migrations.AlterField("item", "folded_name", FoldedNameField(editable=False)),
        migrations.AddField("item", "sort_key", SortKeyField(default=b""), preserve_default=False),
        migrations.AlterModelOptions(
            "item",
            {
                "default_related_name": "items",
                "ordering": ["sort_key", "pk"],
                "verbose_name": "item",
                "verbose_name_plural": "items",
            },
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
