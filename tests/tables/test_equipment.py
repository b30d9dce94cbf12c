import re

import pytest

from combat.models import Armour, MeleeWeapon, RangedWeapon
from tests.table import Table
from tests.tables.desk import Controls, Desk, text


def test_the_hub_leads_to_every_list_and_table(any_desk):
    assert f'href="{any_desk.url}"' in any_desk.page(any_desk.table.url)
    overview, system = any_desk.page(any_desk.url), any_desk.game.system
    lists = [any_desk.list_url(table) for table in system.items]
    for url in [*lists, *(f"{any_desk.url}tables/{key}/" for key in system.tables)]:
        assert f'href="{url}"' in overview
        assert "<b>Saga</b>" in any_desk.page(url)


def test_saving_any_item_or_list_untouched_changes_nothing(any_desk):
    before = [item.frozen() for item in any_desk.game.items.values()]
    for table, items in any_desk.game.system.items.items():
        first = items.filter(campaign=any_desk.campaign).first()
        assert any_desk.submit(any_desk.item_url(first.key)).redirect_chain
        listed = any_desk.submit(any_desk.list_url(table), {"_save": ""})
        assert listed.redirect_chain
        assert "successfully" not in text(listed)
    assert [item.frozen() for item in any_desk.game.items.values()] == before


def test_an_edit_reaches_sheets_and_no_other_campaign(desk):
    other = Desk(Table(slug="other"))
    hero = desk.table.character("Hero", ["kevlar"])
    response = desk.submit(desk.item_url("kevlar"), {"physical": 9})
    assert response.redirect_chain[-1][0] == desk.list_url("armours")
    assert desk.game.fighter(hero).sheet.armour.protection.physical == 9
    assert other.item("kevlar").physical == 3


def test_a_gm_of_two_campaigns_adds_to_the_one_in_view(desk):
    other = Desk(Table(slug="other"))
    url = other.list_url("armours", "add/")
    response = other.submit(url, {"name": "Barrel", "_addanother": ""})
    other.submit(response.redirect_chain[-1][0], {"name": "Bucket"})
    added = Armour.objects.filter(name__in=["Barrel", "Bucket"])
    assert [each.campaign.slug for each in added] == ["other", "other"]
    assert desk.client.get("/gm/combat/armour/add/").url == "/gm/"


def test_editing_in_the_list_keeps_what_someone_else_saved_meanwhile(desk):
    url = desk.list_url("armours") + "&q=industrial"
    opened = desk.form(url)
    desk.submit(desk.item_url("kevlar"), {"energy": 8})
    desk.submit(url, {"form-0-mental": 5, "form-1-physical": 6, "_save": ""}, opened)
    assert [desk.item(key).summary() for key in ("ceramic", "kevlar")] == ["4/2/5", "6/8/0"]


def test_two_edits_of_one_figure_are_not_settled_in_silence(desk):
    url = desk.item_url("kevlar")
    opened = desk.form(url)
    desk.submit(url, {"energy": 8})
    assert "Someone changed this meanwhile" in text(desk.submit(url, {"energy": 5}, opened))
    assert desk.item("kevlar").energy == 8


def test_the_list_refuses_a_weapon_with_no_kind(desk):
    url = desk.list_url("melee_weapons") + "&q=dagger"
    assert "at least one kind" in text(desk.submit(url, {"form-0-piercing": None, "_save": ""}))
    assert desk.item("dagger").piercing


def test_two_rows_of_a_list_are_saved_together_or_not_at_all(desk):
    changes = {"form-0-physical": 7, "form-1-physical": -1, "_save": ""}
    assert "Nothing was saved" in text(desk.submit(desk.list_url("armours"), changes))
    assert not Armour.objects.filter(physical=7)


def test_save_as_new_makes_a_copy_that_is_not_stock(desk):
    url = desk.item_url("sword")
    assert "already has equipment" in text(desk.submit(url, {"name": "SWÓRD", "_saveasnew": ""}))
    desk.submit(url, {"name": "Tizona", "_saveasnew": ""})
    copy = desk.item(name="Tizona")
    assert (copy.kinds, desk.item("sword").name) == (("piercing", "cutting"), "Sword")
    assert copy.key != "sword"


def test_every_kind_of_item_is_copied_whole(any_desk):
    for table, items in any_desk.game.system.items.items():
        original = items.filter(campaign=any_desk.campaign).first()
        any_desk.submit(any_desk.item_url(original.key), {"name": table, "_saveasnew": ""})
        assert any_desk.item(name=table).summary() == original.summary()


def test_a_name_is_refused_if_another_kind_of_item_has_it(desk):
    response = desk.submit(desk.list_url("armours", "add/"), {"name": "dagger"})
    assert "already has equipment called “Dagger”" in text(response)


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("q=SWÓRD", ["Greatsword", "Sword"]),
        ("q=sword&size__exact=two_handed", ["Greatsword"]),
        ("archived=yes", ["Cosh"]),
    ],
)
def test_the_list_is_searched_and_filtered(desk, query, names):
    MeleeWeapon.objects.filter(key="cosh").update(archived=True)
    response = desk.client.get(f"{desk.list_url('melee_weapons')}&{query}")
    assert [item.name for item in response.context["cl"].result_list] == names


def test_the_list_shows_stock_figures_and_carriers(desk):
    desk.table.character("<i>Hero</i>", ["kevlar"])
    desk.submit(desk.item_url("kevlar"), {"physical": 9})
    html = desk.client.get(desk.list_url("armours")).text
    assert "Stock: 3/1/0" in html
    assert "&lt;i&gt;Hero&lt;/i&gt;" in html


@pytest.mark.parametrize(
    ("family", "calibre", "figures"),
    [
        ("handgun", ".38", (5, 3, False)),
        ("assault", "7,62 mm", (9, 6, False)),
        ("precision", "12.7 mm", (14, 9, False)),
        ("shotgun", "12 gauge", (6, 4, False)),
        ("assault", "20 mm", (12, 8, True)),
    ],
)
def test_a_firearm_is_filled_in_from_class_and_calibre(desk, family, calibre, figures):
    changes = {"name": "Gun", "family": family, "calibre": calibre}
    desk.submit(desk.list_url("ranged_weapons", "add/"), changes)
    gun = RangedWeapon.objects.get(name="Gun")
    assert (gun.life, gun.stun, gun.needs_crew) == figures


def test_a_firearm_follows_the_campaigns_own_row_and_typed_figures(desk):
    desk.submit(desk.item_url("handgun-.3x"), {"life": 20})
    changes = {"name": "Gun", "family": "handgun", "calibre": "9mm", "stun": 0}
    desk.submit(desk.list_url("ranged_weapons", "add/"), changes)
    assert desk.item(name="Gun").summary() == "20 life, 0 stun · physical"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"family": "precision", "calibre": "30 mm"}, "It has these: 5,x · 7,x · 1x,x · 2x,x"),
        ({"family": "handgun", "calibre": "12 gauge"}, "It has these: .2x · .3x · .4x · .5x"),
        ({"calibre": ".38"}, "Choose the class"),
        ({"life": 3}, "Give a figure"),
    ],
)
def test_a_pairing_that_does_not_exist_is_refused(desk, changes, message):
    response = desk.submit(desk.list_url("ranged_weapons", "add/"), {"name": "Gun", **changes})
    assert message in text(response)
    assert not RangedWeapon.objects.filter(name="Gun")


def test_faces_that_leave_a_roll_without_a_result_are_refused(pool_desk):
    url = pool_desk.item_url("sword")
    assert "must cover the rolls" in text(pool_desk.submit(url, {"faces": "1-5 slash 2"}))
    pool_desk.submit(url, {"faces": "1-6 blunt 4"})
    assert pool_desk.item("sword").faces == [{"up_to": 6, "kind": "blunt", "potency": 4}]


def test_deleting_archives_what_is_in_use_and_says_where(desk):
    hero, foe = desk.table.character("Hero", ["sword"]), desk.table.character("Foe", ["axe"])
    desk.table.running([hero], [foe])
    foe.carried.all().delete()
    chosen = [desk.item(key).pk for key in ("sword", "axe", "maul")]
    url, action = desk.list_url("melee_weapons"), {"action": "remove", "_selected_action": chosen}
    assert "It will be deleted" in text(desk.client.post(url, action | {"index": 0}))
    assert desk.item("maul")
    page = text(desk.client.post(url, action | {"post": "yes"}, follow=True))
    assert "“Sword” is in use, so it was archived and not deleted. Carried by: Hero." in page
    assert (
        "“Axe” is in use, so it was archived and not deleted. In these encounters: Ambush" in page
    )
    left = MeleeWeapon.objects.filter(pk__in=chosen).values_list("key", "archived")
    assert list(left) == [("axe", True), ("sword", True)]
    assert desk.game.fighter(hero).sheet.wielded == "sword"


def test_an_archived_item_can_be_brought_back(desk):
    chosen = {"_selected_action": desk.item("kevlar").pk, "index": 0}
    desk.client.post(desk.list_url("armours"), chosen | {"action": "archive"})
    assert desk.item("kevlar").archived
    desk.client.post(desk.list_url("armours") + "&archived=yes", chosen | {"action": "bring_back"})
    assert not desk.item("kevlar").archived


def test_restoring_equipment_previews_and_keeps_the_gms_own(desk):
    hero = desk.table.character("Hero", ["axe"])
    for key, name in [("axe", "Spare"), ("mace", "Axe"), ("axe", "Mace")]:
        desk.submit(desk.item_url(key), {"name": name, "size": "small"})
    for key in ("maul", "cosh"):
        desk.submit(desk.item_url(key, "delete"), {"post": "yes"})
    MeleeWeapon.objects.create(campaign=desk.campaign, name="Cosh", cutting=True)
    url = f"{desk.url}melee_weapons/restore/"
    assert "What you added stays as it is: Cosh." in desk.page(url)
    assert desk.item("axe").name == "Mace"
    desk.submit(url)
    names = [desk.item(key).name for key in ("axe", "mace", "maul", "cosh")]
    assert names == ["Axe", "Mace", "Maul", "Cosh (2)"]
    assert desk.item(name="Cosh").cutting
    assert desk.game.fighter(hero).sheet.weapons[0].size == "one_handed"


def row_of(page, name):
    """The prefix of the boxes that stand beside a name."""
    return re.search(rf'>{name}</a>.*?name="(form-\d+)-', page, re.S)[1]


def test_a_refused_list_keeps_each_box_beside_its_own_name(desk):
    url = desk.list_url("melee_weapons")
    opened, mace = desk.form(url), row_of(desk.page(url), "Mace")
    desk.submit(desk.list_url("melee_weapons", "add/"), {"name": "Adze", "cutting": "on"})
    refused = desk.submit(url, {f"{mace}-blunt": None, "_save": ""}, opened)
    assert row_of(text(refused), "Mace") == mace
    desk.submit(url, {f"{mace}-cutting": "on", "_save": ""}, Controls(refused.text).values)
    assert (desk.item("mace").kinds, desk.item("maul").kinds) == (("cutting",), ("blunt",))


def test_saving_a_list_again_keeps_yours(desk):
    url = desk.list_url("armours") + "&q=kevlar"
    opened, row = desk.form(url), row_of(desk.page(url), "Industrial kevlar")
    desk.submit(desk.item_url("kevlar"), {"energy": 8, "name": "No longer found"})
    refused = desk.submit(url, {f"{row}-energy": 5, "_save": ""}, opened)
    assert "to “8”. Save again to keep yours" in text(refused)
    desk.submit(url, {"_save": ""}, Controls(refused.text).values)
    assert desk.item("kevlar").energy == 5


def test_a_list_that_lost_an_item_meanwhile_says_so_and_saves_the_rest(desk):
    url = desk.list_url("melee_weapons")
    opened, mace = desk.form(url), row_of(desk.page(url), "Mace")
    desk.submit(desk.item_url("axe", "delete"), {"post": "yes"})
    refused = desk.submit(url, {f"{mace}-cutting": "on", "_save": ""}, opened)
    assert "Someone deleted an item meanwhile" in text(refused)
    desk.submit(url, {"_save": ""}, Controls(refused.text).values)
    assert desk.item("mace").cutting


def test_a_clash_over_a_choice_is_told_in_its_words(desk):
    url = desk.item_url("sword")
    opened = desk.form(url)
    desk.submit(url, {"size": "two_handed"})
    assert "to “two-handed”" in text(desk.submit(url, {"size": "small"}, opened)).lower()


@pytest.mark.parametrize(
    ("typed", "price"),
    [("15 000", 15000), ("25,00 €", 25), ("$45", 45), ("12 crowns", 12), ("1.200,00", 1200)],
)
def test_a_price_reads_the_same_in_a_box_and_in_a_file(desk, typed, price):
    desk.table.campaign.coin = "crowns"
    desk.table.campaign.save()
    desk.submit(desk.item_url("kevlar"), {"price": typed})
    desk.load("armours", f"name;physical;price\nBarrel;1;{typed}")
    assert desk.item("kevlar").price == desk.item(name="Barrel").price == price


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("15.000", "could be thousands or decimals. Type 15000"),
        ("1,5", "is not a whole number"),
        ("€", "is not a number"),
    ],
)
def test_a_doubtful_price_is_refused_and_stays_in_its_box(desk, typed, cause):
    before = desk.item("kevlar").price
    page = text(desk.submit(desk.item_url("kevlar"), {"price": typed}))
    assert f"“{typed}” {cause}" in page
    assert f'value="{typed}"' in page
    assert desk.item("kevlar").price == before
