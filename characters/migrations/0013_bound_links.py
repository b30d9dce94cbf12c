from django.db import migrations, models

from characters.models.names import WordsField

HOLDERS = ["campaign", "character", "journalpage", "pageversion"]


class Migration(migrations.Migration):
    """Stored rows are left with null bindings, which has their texts upgraded after migrating."""

    dependencies = [("characters", "0012_opaque_ids")]

    operations = [
        *(
            migrations.AddField(
                model, "bindings", models.JSONField(blank=True, editable=False, null=True)
            )
            for model in HOLDERS
        ),
        migrations.AddField("character", "secret_words", WordsField("notes", "secret")),
        migrations.AddField(
            "character", "private_secret_words", WordsField("private_notes", "secret")
        ),
        migrations.AddField(
            "pagelink", "target", models.CharField(blank=True, db_index=True, max_length=60)
        ),
        migrations.SeparateDatabaseAndState(
            state_operations=[
                *(
                    migrations.AlterField(
                        model,
                        "bindings",
                        models.JSONField(blank=True, default=dict, editable=False, null=True),
                    )
                    for model in HOLDERS
                ),
                migrations.AlterField("character", "words", WordsField("notes", "open")),
                migrations.AlterField(
                    "character", "private_words", WordsField("private_notes", "open")
                ),
                migrations.AlterField("journalpage", "words", WordsField("text", "open")),
                migrations.AlterField("journalpage", "secret_words", WordsField("text", "secret")),
                migrations.AlterField(
                    "journalpage", "text", models.TextField(blank=True, max_length=250000)
                ),
            ]
        ),
    ]
