import django.core.validators
from django.db import migrations, models

from characters.models.ids import OpaqueIdField
from characters.models.picture import new_key

MODELS = ["checkroll", "encounter", "groupcheck", "item", "ledgerentry", "plainroll", "sheetentry"]


class Migration(migrations.Migration):
    """Stored rows keep their ids. Their null bindings have their texts upgraded after migrating."""

    dependencies = [("combat", "0010_days_and_checks")]
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.AlterField(name, "id", OpaqueIdField()) for name in MODELS]
        ),
        migrations.AddField(
            model_name="entry",
            name="shown_to",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("shown_to__isnull", False)),
                fields=["encounter", "seq"],
                name="shown_secrets",
            ),
        ),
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
                validators=[django.core.validators.RegexValidator("\\A[0-9a-f]{12}\\Z")],
            ),
        ),
        migrations.AddField(
            model_name="keptcopy",
            name="settled",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="keptcopy",
            name="taken",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="ledgerentry",
            name="settled",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="recap",
            name="settled",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="rangedweapon",
            name="ignores_cover",
            field=models.BooleanField(default=False, verbose_name="ignores cover"),
        ),
        migrations.AddField(
            model_name="rangedweapon",
            name="reach",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="Empty if it has no limit.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(1000),
                ],
                verbose_name="greatest range (m)",
            ),
        ),
        migrations.AlterField(
            model_name="ledgerentry",
            name="kind",
            field=models.CharField(
                choices=[
                    ("move", "Change"),
                    ("purchase", "Purchase"),
                    ("sale", "Sale"),
                    ("equipping", "Change of equipment"),
                    ("kit", "Starting equipment"),
                    ("award", "Award"),
                    ("raise", "Raise"),
                    ("spoils", "Spoils"),
                    ("reversal", "Reversal"),
                ],
                default="move",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="encounter",
            name="cue",
            field=models.CharField(blank=True, editable=False, max_length=20),
        ),
    ]
