from itertools import count
from unicodedata import normalize

from django.db import migrations

from characters.models.picture import new_key

# Each model, its name's field, and the fields with which that must be unique.
NAMED = [
    ("characters.User", "username", None),
    ("characters.Campaign", "name", None),
    ("characters.JournalPage", "name", None),
    ("characters.Character", "name", ["campaign_id", "kind"]),
    ("combat.Item", "name", ["campaign_id"]),
    ("combat.Encounter", "name", None),
]


def give_keys(apps, schema_editor):
    rows = apps.get_model("combat", "Encounter").objects.using(schema_editor.connection.alias)
    for id in list(rows.values_list("pk", flat=True)):
        rows.filter(pk=id).update(key=new_key())


def is_affected(name):
    letters = normalize("NFKD", name.casefold())
    return letters != letters.casefold()


def fold_again(apps, schema_editor):
    """A folded name could keep a capital, as that of № did. Saving a row works its columns out."""
    alias = schema_editor.connection.alias
    folded = apps.get_model("combat.Item")._meta.get_field("folded_name").derive
    for label, source, scope in NAMED:
        model = apps.get_model(label)
        rows = model.objects.using(alias)
        columns = {source, "folded_name", "sort_key"} & {each.name for each in model._meta.fields}
        for id, name in list(rows.order_by("pk").values_list("pk", source)):
            if not is_affected(name):
                continue
            row = rows.get(pk=id)
            if scope:
                others = rows.filter(**{each: getattr(row, each) for each in scope}).exclude(pk=id)
                taken = set(others.values_list("folded_name", flat=True))
                names = (f"{name[:72]} ({number})" if number > 1 else name for number in count(1))
                row.name = next(each for each in names if folded(each) not in taken)
            row.save(using=alias, update_fields=columns)

    # A thing's key is its folded name.
    ledger = apps.get_model("combat.LedgerRow").objects.using(alias).filter(kind="thing")
    holdings = apps.get_model("combat.Holding").objects.using(alias).filter(kind="thing")
    for key in {key for key in ledger.values_list("key", flat=True) if key != folded(key)}:
        ledger.filter(key=key).update(key=folded(key))
        for held in holdings.filter(key=key):
            same = holdings.filter(campaign=held.campaign_id, character=held.character_id)
            for other in same.filter(key=folded(key)):
                held.quantity += other.quantity
                other.delete()
            held.key = folded(key)
            held.save()


class Migration(migrations.Migration):
    dependencies = [("combat", "0011_release_2"), ("characters", "0012_release_2")]
    operations = [
        migrations.RunPython(give_keys, migrations.RunPython.noop),
        migrations.RunPython(fold_again, migrations.RunPython.noop),
    ]
