from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0015_emblems"),
    ]

    operations = [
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
    ]
