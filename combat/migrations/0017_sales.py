from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0016_psychic_attacks"),
    ]

    operations = [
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
    ]
