from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0014_fold_names_again"),
    ]

    operations = [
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
        migrations.AlterField(
            model_name="ledgerentry",
            name="kind",
            field=models.CharField(
                choices=[
                    ("move", "Change"),
                    ("purchase", "Purchase"),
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
    ]
