"""Characters in and out of files."""

from pathlib import Path

import pytest

from characters.models import Character
from combat.models import Item, SheetEntry
from combat.tables.spreadsheets import FileRefused
from tests.table import Table
from tests.tables.desk import Desk, in_each_format

FIRST_RELEASE = Path(__file__).parents[1] / "fixtures" / "first-release-spreadsheets"
CASTS = {
    "3d6": {
        "equipped": ["assault-7,x", "kevlar"],
        "spare": ["sword"],
        "stats": {
            "agility": 14,
            "natural": {"physical": 0, "energy": 1, "mental": 9},
            "skills": [
                {"name": 'Lore; "old", dark', "level": 3, "characteristic": "intuition"},
                {"name": "Haggle", "level": 0, "characteristic": "agility", "social": True},
            ],
        },
    },
    "megazoria": {
        "equipped": ["sword", "buckler", "plate_harness", "helmet"],
        "spare": ["knife"],
        "stats": {"characteristics": {"will": 7}, "skills": {"sword": 4}, "mounted": True},
    },
}


def sheets(desk):
    """Everything that a roster holds, as the sheet's own form reads it, with items by name."""
    found = {}
    for character in desk.campaign.characters.all():
        form = desk.open("characters")._form(character)
        stats = {name: form.in_words(name, form.stored[name]) for name in form.editable}
        found[character.kind, character.name] = stats
    return found


@in_each_format
def test_a_roster_imports_back_unchanged_and_into_another_campaign(any_desk, ending, language):
    table, system = any_desk.table, any_desk.campaign.system
    table.character("=Íñigo", **CASTS[system], notes="One\n-two", private_notes="Mine", locked=True)
    table.character("Twin", [], ["sword"], kind="npc", reveal="full", gm_notes="@secret")
    table.character("Twin", ["axe"], kind="template")
    content = any_desk.export("characters", ending, language)
    done = any_desk.load("characters", content)
    assert (len(done.rows), done.changes, done.warnings) == (3, [], [])
    twin = Desk(Table(system=system, slug="twin"))
    twin.load("characters", content)
    assert sheets(twin) == sheets(any_desk)
    assert not twin.load("characters", content).changes


def test_a_typed_roster_makes_sheets(desk):
    desk.load(
        "characters",
        "Nombre;Tipo;Fuerza;Habilidades;Armas cuerpo a cuerpo;Armadura\n"
        'Bandido;plantilla;12,0;"Sigilo, 3, agilidad; Trepar, 2";espada, daga;Industrial kevlar\n'
        "Ogro;;30;;;\n",
    )
    bandit, ogre = desk.campaign.characters.all()
    sheet = desk.game.fighter(bandit).sheet
    assert (bandit.kind, ogre.kind, ogre.reveal) == ("template", "npc", "hidden")
    assert (sheet.strength, sheet.agility, sheet.armour.name) == (12, 10, "Industrial kevlar")
    assert [(skill.name, skill.level) for skill in sheet.skills] == [("Sigilo", 3), ("Trepar", 2)]
    assert {weapon.key for weapon in sheet.weapons} == {"sword", "dagger"}


def test_an_import_keeps_the_player_the_wounds_and_other_columns_and_is_logged(desk):
    fields = {"owner": desk.table.player, "health": {"life_lost": 3}, "notes": "Tall"}
    hero = desk.table.character("Hero", ["sword", "kevlar"], **fields)
    done = desk.load("characters", "name,agility\nhero,15\n")
    assert done.changes[0].differences == [("agility", 10, 15)]
    assert Character.objects.filter(pk=hero.pk, uid=hero.uid, name="Hero", **fields)
    sheet = desk.game.fighter(Character.objects.get()).sheet
    assert (sheet.agility, sheet.wielded, sheet.armour.name) == (15, "sword", "Industrial kevlar")
    assert SheetEntry.objects.get().character == hero
    assert "was edited: agility" in desk.page(hero.get_absolute_url())


def test_archived_equipment_stays_with_its_carrier(desk):
    desk.table.character("Hero", ["kevlar"])
    Item.objects.filter(key="kevlar").update(archived=True)
    desk.table.character("Bare")
    assert not desk.load("characters", desk.export("characters")).changes


def test_a_skill_named_like_a_column_gets_a_heading_of_its_own(pool_desk):
    spare = len(pool_desk.game.tables.skills)
    pool_desk.edit_table("skills", {f"rows-{spare}-name": "Notes"})
    pool_desk.table.character("Bard", stats={"skills": {"notes": 5}}, notes="Sings")
    row = dict(zip(*pool_desk.open("characters").export(), strict=True))
    assert (row["skill-notes"], row["notes"]) == (5, "Sings")
    assert not pool_desk.load("characters", pool_desk.export("characters")).changes


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("name,agility\nNew,201", "Row 2, column “agility”: Ensure this value is less"),
        ("name,armour\nNew,Sword", "Row 2, column “armour”: “Sword” is none of these"),
        ("name,armour\nNew,Industrial kevlar", "Row 2, column “armour”: That is archived"),
        ('name,skills\nNew,"Swim, lots"', "Row 2, column “skills”: “lots” is not a number"),
        ("name,private notes\nNew,Hush", "This kind of character has no such thing"),
        ("name,agility\nTwin,3", "Several characters have this name"),
        ("name,agility\nNew,3\nNEW,4", "Row 3, column “name”: Row 2 has the same name"),
    ],
)
def test_a_bad_roster_is_refused_whole(desk, content, problem):
    Item.objects.filter(key="kevlar").update(archived=True)
    for kind in ("player", "npc"):
        desk.table.character("Twin", kind=kind)
    with pytest.raises(FileRefused, match=problem):
        desk.load("characters", content)
    assert Character.objects.count() == 2


def test_the_weapon_in_hand_is_the_one_that_the_row_names(desk):
    rows = "Ana,Maul; Dagger,Dagger\nBea,Maul; Dagger,\nCal,Maul,none\n"
    desk.load("characters", f"name,melee weapons,in hand\n{rows}")
    desk.load("characters", "name,melee weapons\nDan,Maul; Dagger\n")
    held = [desk.game.fighter(each).sheet.wielded for each in desk.campaign.characters.all()]
    assert held == ["dagger", "unarmed", "unarmed", "maul"]


def test_every_spanish_heading_is_spanish(pool_desk):
    header = pool_desk.export("characters", language="es").decode().splitlines()[0].split(";")
    assert {"habilidad", "habilidad habitual"} <= set(header)
    assert "skill" not in header


@pytest.mark.parametrize("file", sorted(FIRST_RELEASE.glob("*.*")), ids=lambda file: file.name)
def test_a_roster_exported_by_the_first_release_imports(db, file):
    system = file.name.split("-")[0]
    desk = Desk(Table(system=system))
    # The one item in these rosters that isn't a stock one.
    desk.load("armours", "name,trunk,mental\nRenamed,yes,1")
    desk.load("characters", file.read_bytes())
    sheet = sheets(desk)["player", "Bruno" if system == "3d6" else "Aldara"]
    expected = {
        "3d6": {"physique": "18", "skills": "Mechanics 4", "armour": "Industrial ceramic"},
        "megazoria": {"skill-sword": "4", "wielded": "Sword", "characteristic": "Dexterity"},
    }
    assert expected[system].items() <= sheet.items()


@pytest.mark.parametrize(
    ("cell", "skills"),
    [
        ("Sigilo 3; Trepar 2", {"Sigilo": 3, "Trepar": 2}),
        ("Sigilo: 3, Primeros auxilios (2)", {"Sigilo": 3, "Primeros auxilios": 2}),
        ("Sigilo +3, intuición; Nadar", {"Sigilo": 3, "Nadar": 1}),
        ("Área 51, 4", {"Área 51": 4}),
    ],
)
def test_a_skills_level_may_follow_its_name_with_no_comma(desk, cell, skills):
    (row,) = desk.preview("characters", f"name\tskills\nNew\t{cell}").rows
    assert {each["name"]: each["level"] for each in row.record.stats["skills"]} == skills


@pytest.mark.parametrize("cell", ["3 Sigilo", "Sigilo 3 (agilidad)", "Sigilo 2.5"])
def test_a_level_is_never_left_in_a_skills_name(desk, cell):
    with pytest.raises(FileRefused, match="should be: skill, level"):
        desk.preview("characters", f"name\tskills\nNew\t{cell}")
