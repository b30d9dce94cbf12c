import re

import pytest
from django.utils import translation

from combat.campaign.catalogue import stock_tables
from combat.rules.playing import Auto
from combat.systems import SYSTEMS
from tests.soaking import some
from tests.table import Table
from tests.tables.desk import Controls, Desk, text

SKILLS = len(SYSTEMS["megazoria"].stock_tables().skills)
# One playable edit of every table.
EDITS = {
    "3d6": {
        "ranges": {"rows-0-value": 3},
        "ranged_defence": {"rows-5-up_to": 40, "rows-5-value": 9},
        "margin_life": {"rows-0-value": 2},
        "margin_stun": {"every": 3},
        "physique": {"rows-4-up_to": ""},
        "sizes": {"one_handed": 9},
        "multipliers": {"piercing-life": "0.7"},
        "encumbrance": {"adds": 2},
        "options": {"round_down": "on"},
        "conditions": {"rows-1-attack": -3, "rows-11-name": "Mareado", "rows-11-turns": 2},
        "firefights": {"aim": 4},
        "tactics": {"life_divisor": 2},
        "experience": {"skill": 4},
        "recovery": {"life": 3},
        "surprise": {"melee_defence": -6},
        "deeds": {"first_aid": 20},
        "budget": {"points": 70},
        "childhoods": {"rows-0-name": "Nowhere"},
        "youths": {"rows-1-characteristics": "Agility 3"},
        "trades": {"rows-0-kit": "Sword"},
        "hero_skills": {"rows-10-name": "Xenology"},
    },
    "megazoria": {
        "characteristics": {"rows-0-name": "Grace"},
        "skills": {f"rows-{SKILLS}-name": "Látigo", f"rows-{SKILLS}-speciality": "on"},
        "exchange": {"starting_distance": "long"},
        "unarmed": {"potency": 2},
        "locations": {"rows-0-zone": "head"},
        "zones": {"neck-modifier": -3},
        "designs": {"laminar-puncture": "", "mail-blunt": 2},
        "wounds": {"mortal-starts_at": 12},
        "harm": {"out_plus": 9},
        "fatigue": {"per_round": 2},
        "bodies": {"rows-3-name": "Spider"},
        "body_zones": {"rows-0-modifier": 3},
        "ranges": {"far-potency_lost": 2},
        "shots": {"count_ammunition": "on"},
        "conditions": {"rows-0-dice": -3},
        "tactics": {"side_down": 25},
        "experience": {"speciality": 1},
        "recovery": {"light": 2},
        "surprise": {"threshold": 5},
        "deeds": {"help": 1},
        "budget": {"purse": 50},
        "childhoods": {"rows-0-name": "Nowhere"},
        "youths": {"rows-1-characteristics": "Agility 3"},
        "trades": {"rows-0-kit": "Sword"},
    },
}


@pytest.mark.soak
def test_any_table_can_be_edited_compared_and_restored(any_desk):
    edits, stock = EDITS[any_desk.campaign.system], stock_tables(any_desk.campaign)
    assert list(edits) == list(stock.__struct_fields__)
    for key, changes in some(edits.items(), 5):
        assert "That would change nothing" in any_desk.edit_table(key, {})
        page = any_desk.edit_table(key, changes)
        assert "Saved." in page, key
        assert 'class="origin' in page
        url = f"{any_desk.url}tables/{key}/restore/"
        assert 'class="differs"' in any_desk.page(url), key
        assert getattr(any_desk.game.tables, key) != getattr(stock, key)
        any_desk.submit(url)
        assert any_desk.game.tables == stock


def test_what_is_typed_is_what_the_rules_read(desk):
    for key in ("ranged_defence", "multipliers"):
        desk.edit_table(key, EDITS["3d6"][key])
    assert [desk.game.tables.ranged_defence.at(n) for n in (30, 31, 40, 41)] == [4, 9, 9, 10]
    assert desk.game.tables.multipliers.piercing.life == 0.7


@pytest.mark.parametrize(
    ("system", "key", "changes", "message"),
    [
        ("3d6", "ranges", {"rows-1-up_to": 3}, "The bounds must rise: 3 comes after 4."),
        ("3d6", "conditions", {"rows-0-name": "PRÓNE"}, "Two conditions are called “Prone”."),
        ("3d6", "conditions", {"rows-0-days": 2}, "“Stunned” has days, so it must outlast"),
        ("3d6", "ranges", {"every": 1}, "multiplied by at least 2"),
        ("3d6", "ranges", {"rows-2-value": ""}, "Row 3, Base: This field is required."),
        ("3d6", "physique", {f"rows-{n}-up_to": "" for n in range(5)}, "at least one row"),
        ("3d6", "ranges", {"every": "1.000"}, "could be thousands or decimals. Type 1000"),
        (
            "3d6",
            "physique",
            {"rows-5-value": 7},
            "Row 6, Difference, up to: This field is",
        ),
        ("megazoria", "skills", {f"rows-{SKILLS}-speciality": "on"}, "Row 24, Name: This field is"),
        ("3d6", "multipliers", {"blunt-stun": "1,500"}, "could be thousands or decimals"),
        ("3d6", "multipliers", {"blunt-stun": "nan"}, "Blunt, Stun: “nan” is not a number."),
        ("megazoria", "locations", {"rows-7-up_to": ""}, "the last row must go up to 12"),
        ("megazoria", "wounds", {"serious-starts_at": 6}, "The bounds must rise"),
        ("megazoria", "unarmed", {"nearest": "long"}, "can't be beyond the farthest"),
        ("megazoria", "characteristics", {"rows-1-name": ""}, "can be renamed, but not removed"),
        ("megazoria", "skills", {f"rows-{SKILLS}-name": "sword"}, "repeats the name"),
        ("megazoria", "skills", {"rows-1-key": "Not a key"}, "can't be read"),
    ],
)
def test_a_table_that_could_not_be_played_is_refused(db, system, key, changes, message):
    desk = Desk(Table(system=system))
    assert message in desk.edit_table(key, changes)
    assert desk.game.tables == stock_tables(desk.campaign)


def test_a_refused_table_keeps_what_was_typed(desk):
    assert 'value="777"' in desk.edit_table("ranges", {"rows-1-up_to": 3, "rows-4-value": 777})


def test_a_spanish_campaign_is_stock_to_an_english_reader(db):
    with translation.override("es"):
        desk = Desk(Table(system="megazoria"))
    assert "Edited" not in desk.page(desk.url)


def test_a_removed_skill_is_reported_and_its_levels_return_with_it(pool_desk):
    stats = {"skills": {"fight": 2, "sword": 5}, "skill": "sword", "characteristic": "agility"}
    hero = pool_desk.table.character("Hero", ["sword"], stats=stats)
    foe = pool_desk.table.character("Foe", ["axe"])
    place = [row.key for row in pool_desk.game.tables.skills].index("sword")
    page = pool_desk.edit_table("skills", {f"rows-{place}-name": ""})
    assert "“Sword” is on these sheets: Hero." in page
    assert "Saved." in pool_desk.edit_table("characteristics", {"rows-0-name": ""})
    pool_desk.submit(pool_desk.item_url("sword"), {"grip": 4})
    pool_desk.page(hero.get_absolute_url())
    pool_desk.table.campaign.refresh_from_db()
    seat = pool_desk.table.running([hero], [foe])
    assert seat.post("auto").status_code == 200
    pool_desk.edit_table(
        "skills", {f"rows-{SKILLS - 1}-name": "sword", f"rows-{SKILLS - 1}-speciality": "on"}
    )
    assert pool_desk.game.tables.skills[-1].key == "sword"
    assert pool_desk.game.fighter(hero).sheet.level("sword") == 5
    assert pool_desk.item("sword").specialities == ["sword"]


def test_history_reads_the_same_after_everything_is_changed(any_desk):
    table = any_desk.table
    hero, foe = table.character("Hero", ["sword"]), table.character("Foe", ["sword"])
    seat = table.running([hero], [foe])
    while "Sword" not in seat.page(path="log/"):
        earlier = seat.scene
        seat.play(Auto())

    def log():
        return re.search(r'<ol class="log">.*</ol>', seat.page(path="log/"), re.S)[0]

    written, tables = log(), seat.scene.tables
    assert "Sword" in written
    # The life paths go first, since they name characteristics that are then renamed.
    for key, changes in reversed(EDITS[table.campaign.system].items()):
        assert "Saved." in any_desk.edit_table(key, changes), key
        assert getattr(any_desk.game.tables, key) != getattr(tables, key)
    any_desk.submit(any_desk.item_url("sword"), {"name": "Tizona"})
    any_desk.client.post(f"{hero.get_absolute_url()}archive/")
    assert any_desk.campaign.characters.get(archived=True) == hero

    assert log() == written
    assert seat.post("undo").status_code == 200
    assert seat.scene == earlier
    assert tables != any_desk.game.tables
    assert seat.post("act/take-in").status_code == 200
    assert seat.scene.tables == any_desk.game.tables
    assert seat["Hero"].sheet.weapons[0].name == "Tizona"


@pytest.mark.parametrize(
    ("typed", "saved"), [("0,5", 0.5), (" 1.25 ", 1.25), (",5", 0.5), ("0,125", 0.125)]
)
def test_a_multiplier_takes_a_comma_or_a_point(desk, typed, saved):
    desk.edit_table("multipliers", {"piercing-stun": 3})
    desk.edit_table("multipliers", {"piercing-stun": typed})
    assert desk.game.tables.multipliers.piercing.stun == saved


@pytest.mark.parametrize(("language", "shown"), [("en", "1.1250"), ("es", "1,1250")])
def test_a_multiplier_of_three_decimals_is_shown_so_that_it_saves_again(desk, language, shown):
    desk.edit_table("multipliers", {"piercing-life": "1.1250"})
    desk.client.cookies["django_language"] = language
    assert desk.form(f"{desk.url}tables/multipliers/")["piercing-life"] == [shown]
    desk.edit_table("multipliers", {"blunt-life": 7})
    saved = desk.game.tables.multipliers
    assert (saved.piercing.life, saved.blunt.life) == (1.125, 7)


def test_a_band_typed_at_the_foot_goes_where_its_bound_belongs(desk):
    rows = [(row.up_to, row.value) for row in desk.game.tables.ranges.rows]
    desk.edit_table("ranges", {f"rows-{len(rows)}-up_to": 5, f"rows-{len(rows)}-value": 99})
    saved = [(row.up_to, row.value) for row in desk.game.tables.ranges.rows]
    assert saved == [rows[0], (5, 99), *rows[1:]]


def test_a_new_row_goes_before_the_one_chosen(pool_desk):
    keys = [row.key for row in pool_desk.game.tables.skills]
    pool_desk.edit_table(
        "skills", {f"rows-{SKILLS}-name": "Whip", f"rows-{SKILLS}-before": 2, "rows-1-name": ""}
    )
    assert [row.key for row in pool_desk.game.tables.skills] == [keys[0], "whip", *keys[2:]]


def test_a_half_filled_row_is_refused_until_it_is_finished_or_emptied(desk):
    url = f"{desk.url}tables/physique/"
    refused = Controls(desk.submit(url, {"rows-5-value": 7}).text).values
    assert refused["rows-5-value"] == ["7"]
    assert "Nothing was saved" in text(desk.submit(url, {}, refused))
    assert "would change nothing" in text(desk.submit(url, {"rows-5-value": ""}, refused))


def test_a_sheets_default_choices_return_with_their_rows(pool_desk):
    tables = pool_desk.game.tables
    stats = {"skill": "sword", "characteristic": "agility", "skills": {"sword": 2}}
    scores = {row.key: 3 for row in tables.characteristics}
    hero = pool_desk.table.character("Hero", stats=stats | {"characteristics": scores})
    for key, gone in ("characteristics", "agility"), ("skills", "sword"):
        place = [row.key for row in getattr(tables, key)].index(gone)
        assert "Saved." in pool_desk.edit_table(key, {f"rows-{place}-name": ""})
    pool_desk.submit(f"{hero.get_absolute_url()}edit/", {"notes": "Tall"})
    for key in "characteristics", "skills":
        pool_desk.submit(f"{pool_desk.url}tables/{key}/restore/")
    hero.refresh_from_db()
    sheet = pool_desk.game.fighter(hero).sheet
    assert (hero.notes, sheet.characteristic, sheet.skill) == ("Tall", "agility", "sword")


def test_removing_a_condition_names_the_weapons_that_carry_it(desk):
    page = desk.edit_table("conditions", {"rows-5-name": ""})
    assert "Without “Poisoned”, these weapons carry no condition: Gas grenade." in page
