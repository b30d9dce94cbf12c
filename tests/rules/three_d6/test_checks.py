import pytest

from combat.rules.steps import IllegalAction
from combat.rules.three_d6 import Sheet
from combat.rules.three_d6.actions import Check
from combat.rules.three_d6.sheet import Characteristic, Skill
from tests.rules.three_d6.cast import armour, begun, headlines, play

# Encumbrance 3, and social encumbrance 1.
SHEET = Sheet(
    agility=12,
    intuition=14,
    armour=armour(5, 5, 7),
    skills=(
        Skill("Climb", 2, Characteristic.AGILITY),
        Skill("Track", 3, Characteristic.INTUITION),
        Skill("Haggle", 1, Characteristic.INTUITION, social=True),
    ),
)
STATE = begun([SHEET], [Sheet()])


@pytest.mark.parametrize(
    ("check", "least_roll"),
    [
        (Check(1, 20, "Climb"), 10),
        (Check(1, 20, "Track"), 4),
        (Check(1, 20, "Haggle"), 7),
        (Check(1, 20, characteristic=Characteristic.ENDURANCE), 14),
    ],
)
def test_a_check_must_beat_the_difficulty_plus_the_encumbrance_that_applies(check, least_roll):
    assert headlines(play(STATE, check, check=least_roll)) == ["check.passed"]
    assert headlines(play(STATE, check, check=least_roll - 1)) == ["check.failed"]


@pytest.mark.parametrize(("free", "next_up"), [(False, 2), (True, 1)])
def test_a_check_takes_the_turn_unless_it_is_free(free, next_up):
    assert play(STATE, Check(1, 20, free=free), check=10).state.current.id == next_up


def test_a_skill_that_is_not_on_the_sheet_is_refused():
    with pytest.raises(IllegalAction, match=r"check\.no_skill"):
        play(STATE, Check(1, 20, "Fly"))
