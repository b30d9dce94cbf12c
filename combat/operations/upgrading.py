"""Bringing the JSON that can change up to this release's format, when the database is migrated.

History never changes, so it stays as it was written and is upgraded as it is read.
"""

from typing import Any

from django.db import transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.transaction import get_connection

from characters.models import Campaign, Character
from characters.models.formats import FORMAT
from combat.campaign.systems import SYSTEMS
from combat.encounters.formats import StoredKind, upgraded
from combat.models import GameTable, Participant


def upgrade_rows(using: str, **signal: Any) -> None:
    """Bring stored JSON up to this release's format, after `migrate`.

    Each campaign is upgraded whole or not at all.
    """
    executor = MigrationExecutor(get_connection(using))
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return  # Only part of the way, so the tables aren't yet those of the models.
    for campaign in Campaign.objects.using(using):
        with transaction.atomic(using):
            for upgrade in _tables, _items, _characters, _participants:
                upgrade(campaign, using, {"format__lt": FORMAT})


def _tables(campaign: Campaign, using: str, old: dict[str, int]) -> None:
    rows = GameTable.objects.using(using).filter(campaign=campaign)
    if format := rows.filter(**old).values_list("format", flat=True).first():
        stored = dict(rows.values_list("key", "data"))
        tables = upgraded(stored, StoredKind.TABLES, format, campaign.system)
        rows.delete()
        rows.bulk_create(
            GameTable(campaign=campaign, key=key, data=data, format=FORMAT)
            for key, data in tables.items()
        )


def _items(campaign: Campaign, using: str, old: dict[str, int]) -> None:
    for kind in SYSTEMS[campaign.system].items.values():
        rows = kind.using(using).filter(campaign=campaign, **old)
        for item in list(rows):
            values = upgraded(item.own_values(), StoredKind.ITEM, item.format, campaign.system)
            rows.filter(pk=item.pk).update(**values, format=FORMAT)


def _characters(campaign: Campaign, using: str, old: dict[str, int]) -> None:
    rows = Character.objects.using(using).filter(campaign=campaign, **old)
    for pk, format, stats, health in list(rows.values_list("pk", "format", "stats", "health")):
        rows.filter(pk=pk).update(
            stats=upgraded(stats, StoredKind.STATS, format, campaign.system),
            health=upgraded(health, StoredKind.HEALTH, format, campaign.system),
            format=FORMAT,
        )


def _participants(campaign: Campaign, using: str, old: dict[str, int]) -> None:
    rows = Participant.objects.using(using).filter(encounter__campaign=campaign, **old)
    for row in list(rows):
        if before := row.before_closing:
            before["health"] = upgraded(
                before["health"], StoredKind.HEALTH, row.format, campaign.system
            )
        row.format = FORMAT
        row.save(using=using)
