"""No way of writing a campaign's rows leaves a cache stale, or an open page out of date."""

import pytest
from django.db import transaction

from characters.models import Campaign, Character
from characters.signals import campaign_changed
from combat.campaign.game import game_of
from combat.models import Armour, Carried, Item
from tests.table import Table

pytestmark = pytest.mark.postgres


def names(campaign):
    return {item.name for item in game_of(campaign).items.values()}


def renamed(item):
    item.name = "Cleaver"
    return item


WRITES = {
    "update": lambda axes: axes.update(name="Cleaver"),
    "bulk_update": lambda axes: Item.objects.bulk_update(map(renamed, axes), ["name"]),
    "save": lambda axes: renamed(axes.get()).save(),
    "delete": lambda axes: axes.delete(),
    "delete one": lambda axes: axes.get().delete(),
}


@pytest.mark.parametrize("write", WRITES)
def test_a_campaign_already_in_hand_sees_any_write(table, write):
    assert "Axe" in names(table.campaign)
    WRITES[write](Item.objects.filter(key="axe"))
    assert "Axe" not in names(table.campaign)
    assert "Axe" not in names(Campaign.objects.get())


def test_rows_further_from_the_campaign_and_the_campaign_itself_count_too(table, hero):
    axe, told = Item.objects.get(key="axe"), []

    def listen(campaign_id, **_):
        told.append(campaign_id)

    campaign_changed.connect(listen)
    for write in (
        lambda: Carried.objects.bulk_create([Carried(character=hero, item=axe)]),
        lambda: hero.carried.update(equipped=False),
        lambda: Character.objects.update(dead=True),
        lambda: Campaign.objects.update(coin="crowns"),
    ):
        before = Campaign.objects.get().revision
        told.clear()
        write()
        assert Campaign.objects.get().revision != before
        assert told == [table.campaign.pk]


def test_each_campaign_gets_a_revision_of_its_own_and_the_untouched_keep_theirs(table):
    other, third = Table(slug="other").campaign, Table(slug="third").campaign
    before = third.revision
    Armour.objects.exclude(campaign=third).update(price=1)
    assert len({table.campaign.revision, other.revision, third.revision}) == 3
    assert Campaign.objects.get(slug="third").revision == before


def test_what_was_read_before_a_rollback_is_not_served_after_it(table):
    with transaction.atomic():
        Item.objects.filter(key="axe").update(name="Cleaver")
        assert "Cleaver" in names(table.campaign)
        transaction.set_rollback(True)
    assert "Cleaver" not in names(Campaign.objects.get())
