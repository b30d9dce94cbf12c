from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0002_names"),
    ]

    operations = [
        migrations.CreateModel(
            name="Submission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sender", models.BigIntegerField()),
                ("form", models.CharField(max_length=64)),
                ("content", models.CharField(db_index=True, max_length=64)),
                ("time", models.DateTimeField(auto_now_add=True, db_index=True)),
                ("location", models.TextField(blank=True)),
                ("leaves_page", models.BooleanField(default=False)),
                ("messages", models.JSONField(default=list)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("sender", "content"), name="one_submission_of_a_form"
                    )
                ],
            },
        ),
    ]
