from django.db import migrations


def fill(apps, schema_editor):
    """Saving a character works its new columns out."""
    rows = apps.get_model("characters", "Character").objects.using(schema_editor.connection.alias)
    for character in rows.order_by("pk").iterator(100):
        character.save(update_fields=["words", "private_words", "gm_words"])


class Migration(migrations.Migration):
    dependencies = [("characters", "0007_journal_and_portraits")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
