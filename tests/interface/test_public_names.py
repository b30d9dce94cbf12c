"""A program that follows the manual of any release still runs."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from combat.systems import SYSTEMS
from tests.releasing import EXAMPLE

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
REFERENCE = ROOT / "docs" / "reference.md"

RULES = """
    STOCK Condition Health Sheet State Tables apply breaking choices consequences correct enter
    hindrance is_dying is_standing is_valid lane mend refit revive settle speed stabilised strike
    Action Armour Check Cover Fighter Flee Kind Move Point Tactic Attempt Deed ProposeStunt Stunt
    Roller SetRoller
"""
# A release may add names to these lists, but never take one away.
PUBLIC = {
    "combat.rules.three_d6": f"""{RULES}
        UNARMED Aim Attack ChangeWeapon Characteristic DamageType DirectDamage Melee Pass
        Protection Ranged Reload Reorder Size Skill Soak StandUp Trial""",
    "combat.rules.pool": f"""{RULES}
        ARMOURS MISSILE_WEAPONS NATURAL_WEAPONS SHIELDS WEAPONS AllIn CallForRolls Declare Design
        DirectBlow Disarm Distance Domination Evade Face Hit ImposeOnAll Manoeuvre MendEvasion
        MendRoll Missile
        OpenHostilities Plan Rating Resolve RollAll RollInitiative RollPool Rule Ruling SetPair
        Severity Shield Shot Spend Trial TypeBlowDice Weapon Wound Zone preview""",
    "combat.odds.three_d6": "ENGINE covers forecast threats",
    "combat.odds.pool": "ENGINE covers forecast threats",
    "combat.operations": """
        MAX_ENTRIES Auto Begin Close Enlist Fight IllegalAction Stale chance describe discard play
        prepare redo undo""",
    "combat.models": """
        Armour Carried CheckRoll Encounter Entry GameTable GroupCheck Holding Interval Item KeptCopy
        LedgerEntry LedgerRow MeleeWeapon Participant PlainRoll PoolArmour PoolWeapon RaiseRequest
        RangedWeapon Recap SheetEntry Shield Snapshot""",
    "characters.models": """
        Campaign CampaignPart Character Invite JournalPage Membership NamedPart PageLink PagePicture
        PageVersion Picture PictureFile Showing Submission User""",
    "combat.systems": "SYSTEMS",
    "megazoria.asgi": "application",
    "megazoria.cli": "main",
    "megazoria.settings": "DATA_DIR DATABASES INSTALLED_APPS MIDDLEWARE",
}


@pytest.mark.parametrize("module", PUBLIC)
def test_every_public_name_is_there_and_the_reference_names_its_module(module):
    assert set(PUBLIC[module].split()) <= set(vars(import_module(module)))
    assert f"`{module}" in REFERENCE.read_text(encoding="utf-8")


@pytest.mark.parametrize("key", ["3d6", "megazoria"])
def test_a_system_has_what_the_reference_says(key):
    system = SYSTEMS[key]
    assert str(system.name)
    assert isinstance(system.stock_tables(), system.rules.Tables)
    assert callable(system.odds.forecast)


@pytest.mark.parametrize("page", [REFERENCE, *HERE.glob("examples/*.md")], ids=lambda p: p.name)
def test_the_examples_of_each_manual_print_what_they_say(page):
    examples = EXAMPLE.findall(page.read_text(encoding="utf-8"))
    assert examples
    for code, output in examples:
        assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == output
