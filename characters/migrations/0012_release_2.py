import django.core.validators
from django.db import migrations, models

import characters.models.character
from characters.models.ids import OpaqueIdField
from characters.models.names import WordsField

MODELS = ["character", "journalpage", "pageversion", "picture"]
HOLDERS = ["campaign", "character", "journalpage", "pageversion"]


class Migration(migrations.Migration):
    """Stored rows keep their ids. Their null bindings have their texts upgraded after migrating."""

    dependencies = [("characters", "0011_new_stock_dismissed")]
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.AlterField(name, "id", OpaqueIdField()) for name in MODELS]
        ),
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
        migrations.AddField(
            model_name="campaign",
            name="coin_singular",
            field=models.CharField(blank=True, max_length=30, verbose_name="name of one coin"),
        ),
        migrations.AddField(
            model_name="character",
            name="opened",
            field=models.BooleanField(
                default=False, verbose_name="its player can change levels and equipment"
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="emblem",
            field=models.CharField(
                blank=True, max_length=20, validators=[characters.models.character.validate_emblem]
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="prices_on_offer",
            # Every campaign that exists is older than the prices.
            field=models.BooleanField(default=True, editable=False),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="prices_on_offer",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="campaign",
            name="shop_open",
            field=models.BooleanField(default=True, editable=False),
        ),
        migrations.AddField(
            model_name="campaign",
            name="shop_wares",
            field=models.JSONField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="journalpage",
            name="adventure",
            field=models.CharField(
                blank=True,
                max_length=12,
                validators=[django.core.validators.RegexValidator("\\A[0-9a-f]{12}\\Z")],
            ),
        ),
        migrations.AddField(
            model_name="journalpage",
            name="played",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="journalpage",
            name="position",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="journalpage",
            name="kind",
            field=models.CharField(
                choices=[
                    ("session", "Session"),
                    ("place", "Place"),
                    ("person", "Person"),
                    ("handout", "Handout"),
                    ("note", "Note"),
                    ("adventure", "Adventure"),
                    ("scene", "Scene"),
                ],
                default="note",
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="journalpage",
            index=models.Index(fields=["campaign", "adventure"], name="page_adventure"),
        ),
    ]
