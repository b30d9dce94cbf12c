from django.db import migrations


def keep_inline(apps, schema_editor):
    """PostgreSQL compresses rows past 2 kB, and a search would have to unpack every page."""
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute("ALTER TABLE characters_journalpage SET (toast_tuple_target = 8160)")


class Migration(migrations.Migration):
    dependencies = [("characters", "0008_fill_search_words")]

    operations = [migrations.RunPython(keep_inline, migrations.RunPython.noop)]
