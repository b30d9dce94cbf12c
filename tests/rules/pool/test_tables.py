"""Tables and equipment that no fight could be played with are refused."""

import pytest
from msgspec.structs import replace

from combat.rules.pool import STOCK
from combat.rules.pool.tables import Characteristic, Grade, Skill
from combat.rules.pool.words import Distance
from combat.rules.steps import Unplayable
from tests.rules.pool.cast import SWORD

ANOTHER_WILL = Characteristic("grit", "WILL")


@pytest.mark.parametrize(
    ("value", "change", "reason"),
    [
        (STOCK, {"locations": STOCK.locations[:-1]}, "rolls.uncovered"),
        (STOCK, {"locations": STOCK.locations[::-1]}, "bands.out_of_order"),
        (STOCK, {"skills": STOCK.skills[1:]}, "rows.needed"),
        (STOCK, {"skills": (Skill("fight", "Fight", True, False),)}, "fight_is_general"),
        (STOCK, {"characteristics": STOCK.characteristics[:1]}, "rows.needed"),
        (STOCK, {"characteristics": (*STOCK.characteristics, ANOTHER_WILL)}, "rows.repeated"),
        (STOCK.wounds, {"serious": Grade(5, 2)}, "bands.out_of_order"),
        (STOCK.unarmed, {"nearest": Distance.LONG}, "reach.backwards"),
        (SWORD, {"faces": SWORD.faces[:1]}, "rolls.uncovered"),
    ],
)
def test_an_unplayable_edit_is_refused_with_its_reason(value, change, reason):
    with pytest.raises(Unplayable, match=reason):
        replace(value, **change)
