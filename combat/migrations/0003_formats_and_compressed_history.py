"""Give all stored JSON a format and a kind, and compress the entries."""

import msgspec
from django.db import migrations, models
from django.db.models import Q

from combat.models.fields import CompressedJSONField

BATCH = 100


def name_snapshots(apps, editor):
    snapshots = apps.get_model("combat", "Snapshot").objects.using(editor.connection.alias)
    # Each system's tables had one of these, and no sheet had either.
    snapshots.filter(Q(data__has_key="ranges") | Q(data__has_key="locations")).update(kind="tables")


def compress_entries(apps, editor):
    encounters = apps.get_model("combat", "Encounter").objects.using(editor.connection.alias)
    for pk in list(encounters.values_list("pk", flat=True)):
        encounter = encounters.get(pk=pk)
        size = json_size(*encounter.snapshots.values_list("data", flat=True))
        for start in range(0, encounter.seq + 1, BATCH):
            batch = encounter.entries.filter(seq__range=(start, start + BATCH - 1))
            rows = batch.values_list("pk", "action", "old_events", "old_scene")
            for entry, action, events, scene in rows:
                encounter.entries.filter(pk=entry).update(events=events, scene=scene)
                size += json_size(action, events, scene)
        encounters.filter(pk=pk).update(size=size)


def json_size(*values):
    return sum(len(msgspec.json.encode(value)) for value in values)


def format_field():
    return models.PositiveSmallIntegerField(default=1, editable=False)


class Migration(migrations.Migration):
    dependencies = [("combat", "0002_item_sort_key")]

    operations = [
        migrations.AddField("gametable", "format", format_field()),
        migrations.AddField("item", "format", format_field()),
        migrations.AddField("participant", "format", format_field()),
        migrations.AddField("snapshot", "kind", models.CharField(default="sheet", max_length=10)),
        migrations.AddField(
            "encounter", "size", models.PositiveBigIntegerField(default=0, editable=False)
        ),
        migrations.RenameField("entry", "events", "old_events"),
        migrations.RenameField("entry", "scene", "old_scene"),
        migrations.AddField("entry", "events", CompressedJSONField(null=True)),
        migrations.AddField("entry", "scene", CompressedJSONField(null=True)),
        migrations.RunPython(name_snapshots),
        migrations.RunPython(compress_entries),
        migrations.RemoveField("entry", "old_events"),
        migrations.RemoveField("entry", "old_scene"),
        migrations.AlterField("entry", "events", CompressedJSONField(blank=True, default=list)),
        migrations.AlterField("entry", "scene", CompressedJSONField()),
    ]
