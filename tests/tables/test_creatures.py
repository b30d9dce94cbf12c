"""Bodies, shots and conditions, as the GM edits, exports and imports them."""

import re

from tests.table import client_for

SERPENT = {"body": "serpent", "hide": 2, "size": -1, "attacks": 3, "ammunition": 0, "speed": 9}


def test_a_body_that_the_gm_makes_is_played_and_gets_a_plain_diagram(pool_desk):
    pool_desk.edit_table("bodies", {"rows-3-name": "Spider"})
    row = len(pool_desk.game.tables.body_zones)

    def zone(index, name, highest):
        cells = {"name": name, "body": "spider", "highest": highest, "modifier": 0}
        return {f"rows-{row + index}-{column}": cell for column, cell in cells.items()}

    assert "one of them up to 12" in pool_desk.edit_table("body_zones", zone(0, "Fangs", 11))
    assert "Saved." in pool_desk.edit_table("body_zones", zone(0, "Fangs", 12) | zone(1, "Sac", 8))
    assert pool_desk.game.tables.chart("spider").by_total[9] == "spider.fangs"
    spider = pool_desk.table.character("Mother", stats={"body": "spider"}, kind="npc")
    page = client_for(pool_desk.table.gm).get(spider.get_absolute_url()).text
    assert len(re.findall(r'd="M10 \d+h40', page)) == 2
    assert "Fangs" in page


def test_a_creatures_figures_come_back_from_a_spreadsheet(pool_desk):
    serpent = pool_desk.table.character("Serpent", ["bite"], stats=SERPENT, kind="npc")
    exported, before = pool_desk.export("characters"), pool_desk.game.fighter(serpent).sheet
    serpent.delete()
    pool_desk.load("characters", exported)
    sheet = pool_desk.game.fighter(pool_desk.campaign.characters.get(name="Serpent")).sheet
    assert {name: getattr(sheet, name) for name in SERPENT} == SERPENT
    assert sheet.weapons == before.weapons


def test_a_weapons_shot_and_condition_come_back_from_a_spreadsheet(pool_desk):
    pool_desk.submit(pool_desk.item_url("crossbow"), {"name": "Arbalest", "condition": "bleeding"})
    exported, before = pool_desk.export("weapons"), pool_desk.item("crossbow").frozen()
    pool_desk.item("crossbow").delete()
    pool_desk.load("weapons", exported)
    [after] = [item.frozen() for item in pool_desk.game.items.values() if item.name == "Arbalest"]
    assert (after.missile, after.condition) == (before.missile, "bleeding")
    assert after.missile.reload == 2


def test_a_weapon_that_is_shot_needs_its_ranges_in_order(pool_desk):
    for changes in {"far": ""}, {"near": 50}:
        pool_desk.submit(pool_desk.item_url("simple_bow"), changes)
        assert (pool_desk.item("simple_bow").near, pool_desk.item("simple_bow").far) == (15, 100)
