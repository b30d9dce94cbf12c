from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0010_coin"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="new_stock_dismissed",
            field=models.BooleanField(default=False, editable=False),
        ),
    ]
