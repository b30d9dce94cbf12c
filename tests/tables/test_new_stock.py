"""A campaign from before some of the stock is offered it, and changes only if its GM accepts."""

from combat.campaign.catalogue import save_table, stock_tables
from combat.campaign.systems import Additions
from combat.models import RangedWeapon
from tests.tables.desk import text

BUTTON = "Add the new stock"


def age(desk, releases_kept=0):
    """Take from a new campaign all that came after the first release, or after a later one."""
    campaign = desk.campaign
    additions = Additions.together(desk.game.system.additions[releases_kept:])
    for table, keys in additions.rows.items():
        rows = getattr(desk.game.tables, table)
        save_table(campaign, table, tuple(row for row in rows if row.key not in keys))
    campaign.items.filter(key__in=additions.items).delete()
    RangedWeapon.objects.update(**dict.fromkeys(additions.columns))


def accept(desk):
    return text(desk.client.post(f"{desk.url}new-stock/", follow=True))


def figures(desk):
    return {item.key: (item.name, item.own_values()) for item in desk.game.items.values()}


def test_accepting_makes_an_old_campaign_like_a_new_one_and_is_safe_twice(any_desk):
    new = figures(any_desk)
    assert BUTTON not in any_desk.page(any_desk.url)
    age(any_desk)
    assert figures(any_desk) != new
    page = any_desk.page(any_desk.url)
    assert BUTTON in page
    assert "Edited: " not in page

    assert BUTTON not in accept(any_desk)
    assert "That would change nothing" in accept(any_desk)
    assert figures(any_desk) == new
    assert any_desk.game.tables == stock_tables(any_desk.campaign)


def test_a_campaign_with_the_grenades_or_the_bows_is_still_offered_the_venom(any_desk):
    new = figures(any_desk)
    age(any_desk, releases_kept=1)
    page = any_desk.page(any_desk.url)
    assert "Venomous bite" in page
    assert "Edited: " not in page
    accept(any_desk)
    assert figures(any_desk) == new
    assert any_desk.game.tables == stock_tables(any_desk.campaign)


def test_a_dismissed_offer_is_folded_away_and_can_still_be_accepted(desk):
    age(desk)
    old = figures(desk)
    assert "No, thanks" in desk.page(desk.url)
    page = desk.client.post(f"{desk.url}new-stock/", {"dismiss": "on"}, follow=True).text
    assert "No, thanks" not in page
    assert page.rindex("<details") < page.index(BUTTON)
    assert figures(desk) == old
    assert "Added: " in accept(desk)


def test_what_the_gm_made_edited_or_deleted_is_left_alone(desk):
    age(desk)
    RangedWeapon.objects.create(campaign=desk.campaign, name="gas grenade", life=1)
    RangedWeapon.objects.filter(key="handgun-.3x").update(shots=7, life=9)
    desk.campaign.items.filter(key="sickle").delete()
    accept(desk)

    assert desk.item("gas-grenade").name == "Gas grenade (2)"
    assert (desk.item("handgun-.3x").shots, desk.item("handgun-.3x").life) == (7, 9)
    assert desk.item("handgun-.4x").shots == 12
    assert "sickle" not in figures(desk)


def test_a_spreadsheet_gives_back_a_weapons_firefight_columns(desk):
    before, files = figures(desk), desk.export("ranged_weapons", language="es")
    RangedWeapon.objects.update(shots=1, radius=9, thrown=False, condition="held")
    desk.load("ranged_weapons", files)
    assert figures(desk) == before
    assert desk.item("gas-grenade").condition == "poisoned"
