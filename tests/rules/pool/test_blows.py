"""From a weapon's face to a wound. Everyone has strength 3, which adds 1 to potency."""

import pytest
from msgspec.structs import replace

from combat.rules import pool
from combat.rules.pool import STOCK, actions, blows, harm
from combat.rules.pool.plans import Hit
from combat.rules.pool.sheet import MAX_WOUNDS, Wound
from combat.rules.pool.words import Height, Kind, Severity, Zone
from combat.rules.seam import find
from tests.rules.pool import cast
from tests.rules.pool.cast import carried_out, duel, warrior, wounds, zone_struck

SLASH, THRUST = 1, 6
TRUNK, HEAD, WEAPON_ARM, OFF_ARM, LEG = (4, 5), (6, 6), (3, 4), (3, 3), (1, 2)


def struck(target, *faces, **hit):
    return find(carried_out(duel(second=target), faces, hits=(Hit(**hit),)).state, 2)


def test_each_total_of_two_dice_has_its_place():
    assert [blows.zone_at(total, STOCK) for total in range(2, 13)] == [
        *("rear_leg", "lead_leg", "lead_leg", "belly", "off_arm", "weapon_arm", "weapon_arm"),
        *("trunk", "neck", "head", "head"),
    ]


@pytest.mark.parametrize(
    ("faces", "aim", "height", "zone"),
    [
        ((1, 4, 6), "head", "level", "neck"),
        ((1, 4, 6), "belly", "level", "belly"),
        ((1, 4, 6), "off_arm", "level", "weapon_arm"),
        ((1, 4, 6), "belly", "above", "weapon_arm"),
        ((1, 4, 6), "head", "below", "weapon_arm"),
        ((2, 2, 1, 6), "rear_leg", "level", "lead_leg"),
    ],
)
def test_the_pair_nearest_the_aim_counts_and_the_higher_on_a_tie(faces, aim, height, zone):
    assert zone_struck(faces, Zone(aim), Height(height), STOCK) == zone


@pytest.mark.parametrize(
    ("potency", "zone", "severity"),
    [
        (0, "neck", None),
        (1, "neck", "serious"),
        (1, "head", "light"),
        (2, "lead_leg", "light"),
        (3, "lead_leg", "serious"),
        (3, "trunk", "serious"),
        (4, "belly", "critical"),
        (5, "head", "critical"),
        (6, "head", "mortal"),
        (20, "off_arm", "critical"),
    ],
)
def test_the_wound_that_a_potency_makes(potency, zone, severity):
    wound = blows.wound(potency, Zone(zone), STOCK)
    assert (wound and wound.severity) == severity


def test_potency_is_the_faces_plus_half_strength_plus_power():
    state = duel(warrior(cast.AXE, strength=5))
    outcome = carried_out(state, (6, *LEG), hits=(Hit(power=2),))
    (potency,) = [step for step in outcome.events[0].steps if step.key == "potency"]
    assert potency.args == {"face": 2, "strength": 2, "power": 2, "potency": 6}


def test_weapon_control_chooses_the_face_without_a_roll():
    mailed = warrior(armour=[cast.MAIL])
    assert struck(mailed, *TRUNK, face=0).health == wounds()
    assert struck(mailed, *TRUNK, face=1).health == wounds("light trunk")


def test_a_shield_blocks_on_its_number_or_less_and_precision_keeps_the_best_die():
    shielded = warrior(shield=cast.ROUND_SHIELD)
    assert struck(shielded, SLASH, *TRUNK, 2).health == wounds()
    assert struck(shielded, SLASH, *TRUNK, 3).health == wounds("serious trunk")
    assert struck(shielded, SLASH, *TRUNK, 3, 1, shield=1).health == wounds("serious trunk")


def test_a_shield_is_no_use_with_a_two_handed_weapon():
    encumbered = warrior(cast.GREATSWORD, shield=cast.GREAT_SHIELD)
    assert struck(encumbered, SLASH, *TRUNK).health == wounds("serious trunk")


@pytest.mark.parametrize(
    ("layer", "needed"),
    [
        (cast.LEATHER, [None, None, None]),
        (cast.LAMINAR, [5, 6, None]),
        (cast.PLATE, [4, 5, None]),
        (cast.SCALES, [5, 5, None]),
        (cast.MAIL, [None, None, None]),
    ],
)
def test_the_roll_that_bypasses_each_design(layer, needed):
    assert [blows.bypassed_on(layer, kind, STOCK) for kind in Kind] == needed


def test_each_layer_over_the_zone_is_tried_outermost_first():
    layered = warrior(armour=[cast.PLATE, cast.HELMET, cast.SCALES, cast.LEATHER])
    # 6 potency: past the plate on a 4, stopped by 3 of scales on a 4, and by 1 of leather.
    assert struck(layered, THRUST, *TRUNK, 4, 4, power=3).health == wounds("serious trunk")
    # 3 potency, with two dice against each layer: only the leather is left.
    assert struck(layered, THRUST, *TRUNK, 1, 4, 5, 2, armour=1).health == wounds("serious trunk")
    assert struck(layered, THRUST, *TRUNK, 3).health == wounds()


def test_a_rider_strikes_from_above():
    outcome = carried_out(
        duel(warrior(mounted=True)), (SLASH, 1, 1, 6), hits=(Hit(zone=Zone.REAR_LEG),)
    )
    assert find(outcome.state, 2).health == wounds("serious weapon_arm")


@pytest.mark.parametrize(
    ("target", "where", "power", "told"),
    [
        (warrior(), HEAD, 1, ["out"]),
        (warrior(), HEAD, 3, ["dying"]),
        (warrior(), WEAPON_ARM, 4, ["drops_weapon"]),
        (warrior(), OFF_ARM, 2, []),
        (warrior(cast.SPEAR), OFF_ARM, 2, ["drops_weapon"]),
        (warrior(), LEG, 2, ["lamed"]),
        (warrior(endurance=1), LEG, 2, ["lamed", "out"]),
    ],
)
def test_what_a_critical_wound_does_in_each_place(target, where, power, told):
    outcome = carried_out(duel(second=target), (SLASH, *where), hits=(Hit(power=power),))
    after = find(outcome.state, 2)
    assert cast.headlines(outcome)[: len(told) + 2] == ["blow", *told, "tiring"]
    assert pool.is_standing(after, STOCK) == (not {"out", "dying"} & set(told))
    assert (after.in_hand == "unarmed") == ("drops_weapon" in told)


def test_a_shield_is_lost_for_as_long_as_the_arm_is_critical():
    hurt = struck(warrior(shield=cast.BUCKLER), SLASH, *OFF_ARM, 6, power=2)
    assert harm.shield_in_use(hurt, STOCK) is None
    assert harm.shield_in_use(pool.correct(hurt, wounds(), STOCK).state, STOCK) == cast.BUCKLER


def test_a_fighter_is_out_at_twice_endurance_plus_two_points():
    seven = wounds("critical lead_leg", "serious head", "light neck")
    fighter = replace(find(duel(), 1), health=seven)
    assert pool.is_standing(fighter, STOCK)
    eight = harm.with_wound(seven, Wound(Zone.BELLY, Severity.LIGHT))
    assert not pool.is_standing(replace(fighter, health=eight), STOCK)


def test_past_the_most_wounds_that_are_kept_the_lightest_is_forgotten():
    many = wounds("light head", *["serious trunk"] * (MAX_WOUNDS - 1))
    after = harm.with_wound(many, Wound(Zone.NECK, Severity.MORTAL))
    assert after == wounds(*["serious trunk"] * (MAX_WOUNDS - 1), "mortal neck")


def test_the_gms_direct_blow_meets_shield_and_armour():
    state = duel(second=warrior(armour=[cast.MAIL], shield=cast.BUCKLER))
    typed = {"direct-location": "4 5", "direct-shield": "1"}
    outcome = cast.play(state, actions.DirectBlow(2, Kind.PUNCTURE, 7), typed=typed)
    assert find(outcome.state, 2).health == wounds("serious trunk")
