from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0004_formats_and_imports"),
    ]

    operations = [
        migrations.AddField(
            model_name="invite",
            name="used",
            field=models.BooleanField(default=False, editable=False),
        ),
    ]
