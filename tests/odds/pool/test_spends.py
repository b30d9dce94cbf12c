from collections import Counter
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from combat.rules.dice import Dice
from combat.rules.pool import STOCK, blows, harm, resolution, rounds
from combat.rules.pool.chances.locations import zone_chances
from combat.rules.pool.chances.spends import spend_effects, spend_odds
from combat.rules.pool.plans import Disarm, Domination, Hit, Manoeuvre, Plan, Trial
from combat.rules.pool.state import Claim
from combat.rules.pool.words import Consequence, Height, Zone
from combat.rules.seam import find
from tests.odds.engine import every_roll
from tests.odds.pool import reference
from tests.odds.pool.cast import EDITED
from tests.rules.pool.cast import (
    AXE,
    GREAT_SHIELD,
    GREATSWORD,
    HELMET,
    LAMINAR,
    MAIL,
    PLATE,
    ROUND_SHIELD,
    SCALES,
    STAFF,
    changed,
    duel,
    rolled,
    warrior,
    wounds,
    zone_struck,
)

TIRE = Domination(Manoeuvre.TIRE)
RISKY = Trial("agility", 6)


def result_of(state, plan, tables):
    """A function from dice to whether the foe is wounded, out and disarmed when the round ends."""
    state = replace(state, claims=(Claim(1, 2, plan.cost, plan=plan),))
    before = find(state, 2)

    def play(dice):
        landed = resolution.carry_out(state, tables, dice).state
        foe = find(rounds.end_round(landed, tables).state, 2)
        out = not harm.is_standing(foe, tables)
        return foe.health != before.health, out, foe.in_hand != before.in_hand

    return play


def won(first=None, second=None, **foe):
    return changed(rolled(duel(first, second), 1, 0), 2, **foe)


def odds_of(state, plan, tables=STOCK):
    return spend_odds(find(state, 1), find(state, 2), plan, tables)


def totals(chances):
    return [sum(chance for result, chance in chances.items() if result[n]) for n in range(3)]


@pytest.mark.parametrize("tables", [STOCK, EDITED], ids=["stock", "edited"])
@pytest.mark.parametrize(
    ("precision", "height"), [(0, "level"), (2, "level"), (1, "above"), (0, "below")]
)
def test_locations_match_every_roll_read_by_the_rules(tables, precision, height):
    height = Height(height)
    rolls = list(product(range(1, 7), repeat=blows.location_dice(precision, height)))
    for aim in (Zone.HEAD, Zone.WEAPON_ARM, Zone.BELLY):
        struck = Counter(zone_struck(faces, aim, height, tables) for faces in rolls)
        expected = [struck[zone] / len(rolls) for zone in Zone]
        assert zone_chances(precision, aim, height, tables) == pytest.approx(expected)


@pytest.mark.parametrize("add_ons", [(0, 0, 0, 0), (2, 1, 0, 1), (5, 4, 2, 3), (1, 12, 1, 0)])
def test_a_blow_matches_icepool(add_ons):
    state = won(second=warrior(armour=[PLATE], shield=ROUND_SHIELD))
    effects = spend_effects(find(state, 1), find(state, 2), Plan(hits=(Hit(*add_ons),)), STOCK)
    ours = Counter()
    for effect, chance in effects.items():
        ours[effect.injury.points, Consequence.OUT in effect.injury.consequences] += chance
    die = reference.sword_on_plate_and_round_shield(*add_ons)
    assert ours == pytest.approx({each: float(die.probability(each)) for each in die})


SMALL_SPENDS = {
    "a plain hit": (won(), Plan(hits=(Hit(),))),
    "layers": (won(second=warrior(armour=[LAMINAR, MAIL, HELMET])), Plan(hits=(Hit(4),))),
    "shield precision": (
        won(warrior(STAFF), warrior(shield=GREAT_SHIELD)),
        Plan(hits=(Hit(2, shield=1),)),
    ),
    "armour precision": (
        won(second=warrior(armour=[SCALES])),
        Plan(hits=(Hit(1, armour=1, face=1),)),
    ),
    "two hits add up": (
        won(warrior(STAFF), health=wounds("serious belly", "serious off_arm")),
        Plan(hits=(Hit(), Hit(1))),
    ),
    "from above at two hands": (
        won(warrior(mounted=True), warrior(GREATSWORD)),
        Plan(hits=(Hit(2, face=0, zone=Zone.OFF_ARM),)),
    ),
    "taking, breaking and hitting": (
        won(warrior(STAFF)),
        Plan(disarms=(Disarm(), Disarm(True, 2)), hits=(Hit(3),)),
    ),
    "tiring": (won(fatigue=11), Plan((TIRE, replace(TIRE, check=RISKY)))),
    "tiring to the end": (won(fatigue=25), Plan((TIRE, replace(TIRE, check=RISKY)))),
}


@pytest.mark.parametrize("tables", [STOCK, EDITED], ids=["stock", "edited"])
@pytest.mark.parametrize(("state", "plan"), SMALL_SPENDS.values(), ids=SMALL_SPENDS)
def test_a_spend_matches_every_roll_played_through_the_engine(state, plan, tables):
    expected = totals(every_roll(result_of(state, plan, tables)))
    assert list(odds_of(state, plan, tables)) == pytest.approx(expected)


def test_a_spend_too_big_to_enumerate_agrees_with_the_engine():
    foe = warrior(armour=[PLATE, MAIL], shield=ROUND_SHIELD, mounted=True)
    state = won(warrior(AXE, mounted=True, strength=8), foe)
    state = changed(state, 1, in_hand="unarmed", dropped=("axe",))
    plan = Plan(
        (Domination(Manoeuvre.PICK_UP, "axe", RISKY), Domination(Manoeuvre.SPOOK, check=RISKY)),
        (Disarm(True, 1),),
        (Hit(2, 1, 1, 1, face=0), Hit(3, zone=Zone.WEAPON_ARM), Hit(armour=2)),
    )
    play, dice, plays = result_of(state, plan, STOCK), Dice.random(Random(0)), 2000
    seen = totals(Counter(play(dice) for _ in range(plays)))
    # Three and a half standard errors at their widest.
    assert list(odds_of(state, plan)) == pytest.approx([n / plays for n in seen], abs=0.04)
