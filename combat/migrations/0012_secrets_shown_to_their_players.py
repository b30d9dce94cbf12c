from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0011_opaque_ids"),
    ]

    operations = [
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
    ]
