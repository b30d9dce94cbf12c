from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0013_bound_links"),
    ]

    operations = [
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
    ]
