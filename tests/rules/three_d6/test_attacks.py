import pytest

from combat.rules.seam import Status, find
from combat.rules.steps import IllegalAction
from combat.rules.three_d6 import STOCK, Health, Sheet
from combat.rules.three_d6.actions import Attack, DirectDamage
from combat.rules.three_d6.sheet import Melee, Protection
from combat.rules.three_d6.tables import DamageType, Kind, Size
from tests.rules.three_d6.cast import (
    BLASTER,
    CANNON,
    MAUL,
    PISTOL,
    SWORD,
    armed,
    armour,
    begun,
    changed,
    headlines,
    play,
    with_options,
)

DUMMY = Sheet(life=100, stun=100, natural=Protection())


def lost(outcome, fighter_id=2):
    health = find(outcome.state, fighter_id).health
    return health.life_lost, health.stun_lost


def strike(attacker, defender=DUMMY, tables=STOCK, *, attack=11, defence=10, **choices):
    action = Attack(1, 2, attacker.wielded, **choices)
    return play(begun([attacker], [defender]), action, tables, attack=attack, defence=defence)


def test_the_worked_example_of_five_life_and_fourteen_stun_leaves_two_and_eight():
    # Margin 1 gives 1 and 1; +4 for physique and +4 for size make 9 and 9, blunt.
    defender = Sheet(armour=armour(3), natural=Protection(3, 0, 0))
    outcome = strike(armed(MAUL, physique=29), defender)
    soak = next(step.args for step in outcome.events[0].steps if step.key == "soak")
    assert (soak["dealt_life"], soak["dealt_stun"]) == (5, 14)
    assert lost(outcome) == (2, 8)


def test_by_option_the_multipliers_round_down():
    assert lost(strike(armed(MAUL, physique=29), tables=with_options(round_down=True))) == (4, 13)


@pytest.mark.parametrize(
    ("attack", "modifier", "headline"),
    [(9, 0, "miss"), (10, 0, "miss"), (11, 0, "hit"), (11, -1, "miss"), (8, 3, "hit")],
)
def test_a_blow_needs_a_margin_above_zero(attack, modifier, headline):
    assert headlines(strike(armed(SWORD), attack=attack, modifier=modifier)) == [headline]


@pytest.mark.parametrize(
    ("size", "kind", "damage"),
    [
        (Size.UNARMED, Kind.BLUNT, (1, 5)),
        (Size.SMALL, Kind.CUTTING, (4, 5)),
        (Size.ONE_HANDED, Kind.CUTTING, (5, 6)),
        (Size.TWO_HANDED, Kind.CUTTING, (6, 7)),
        (Size.ONE_HANDED, Kind.PIERCING, (8, 3)),
        (Size.ONE_HANDED, Kind.BLUNT, (3, 9)),
    ],
)
def test_size_adds_and_then_the_kind_multiplies(size, kind, damage):
    # A margin of 11 gives 2 life and 3 stun.
    weapon = Melee("it", "It", size, (kind,))
    assert lost(strike(armed(weapon), attack=16, defence=5)) == damage


def test_the_attacker_picks_the_kind_and_the_first_is_the_default():
    assert lost(strike(armed(SWORD))) == (4, 4)
    assert lost(strike(armed(SWORD), kind=Kind.PIERCING)) == (6, 2)


def test_a_feeble_blow_never_heals():
    outcome = strike(Sheet(), Sheet(physique=60))
    assert (headlines(outcome), lost(outcome)) == (["soaked"], (0, 0))


@pytest.mark.parametrize(
    ("metres", "attack", "damage"),
    [(4, 3, (0, 0)), (4, 4, (6, 4)), (4.5, 5, (0, 0)), (4.5, 6, (6, 4)), (4, 14, (7, 6))],
)
def test_a_shot_adds_the_weapon_to_the_margin_and_ignores_physique(metres, attack, damage):
    outcome = strike(armed(PISTOL, physique=40), attack=attack, metres=metres)
    assert lost(outcome) == damage
    assert len(outcome.events[0].headline.rolls) == 1


def test_a_shot_is_soaked_by_the_protection_against_its_type():
    defender = Sheet(armour=armour(9, 2), natural=Protection(9, 3, 9))
    assert lost(strike(armed(BLASTER), defender, attack=4, metres=4)) == (3, 4)


@pytest.mark.parametrize(
    ("damage_type", "taken"),
    [(DamageType.PHYSICAL, (4, 9)), (DamageType.ENERGY, (3, 7)), (DamageType.MENTAL, (0, 0))],
)
def test_direct_damage_is_soaked_once_by_each_target_and_takes_no_turn(damage_type, taken):
    state = begun([DUMMY], [Sheet(armour=armour(1, 2, 7), natural=Protection(4, 5, 9))])
    outcome = play(state, DirectDamage((1, 2, 2), 5, 14, damage_type))
    assert (lost(outcome, 1), lost(outcome, 2)) == ((5, 14), taken)
    assert outcome.state.current.id == 1


@pytest.mark.parametrize(
    ("life", "stun", "told", "left"),
    [
        (9, 21, [], (1, 1)),
        (0, 99, ["unconscious"], (10, 0)),
        (99, 0, ["dying"], (0, 20)),
        (10, 22, ["dying"], (0, 0)),
    ],
)
def test_life_and_stun_stop_at_zero_and_either_puts_a_fighter_out(life, stun, told, left):
    outcome = play(begun([Sheet()], [Sheet()]), DirectDamage((2,), life, stun, DamageType.PHYSICAL))
    target = find(outcome.state, 2)
    assert headlines(outcome) == ["damaged", *told]
    assert (target.life, target.stun) == left
    assert target.standing == (not told)


def test_an_unconscious_fighter_can_still_be_finished_off():
    state = changed(begun([armed(SWORD)], [Sheet()]), 2, health=Health(9, 20))
    assert "dying" in headlines(play(state, Attack(1, 2, "sword"), attack=18, defence=3))


def test_a_crew_served_weapon_fires_only_once_confirmed():
    with pytest.raises(IllegalAction, match=r"attack\.crew"):
        strike(armed(CANNON))
    assert lost(strike(armed(CANNON), crewed=True)) == (16, 11)


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (Attack(1, 1, "pistol"), "attack.self"),
        (Attack(1, 9, "pistol"), "fighter.unknown"),
        (Attack(1, 3, "pistol"), "attack.gone"),
        (Attack(1, 2, "sword"), "attack.not_in_hand"),
        (Attack(1, 2, "unarmed", Kind.CUTTING), "attack.kind"),
        (Attack(1, 2, "pistol", metres=1e12), "distance.too_far"),
        (Attack(1, 2, "pistol", metres=float("nan")), "distance.too_far"),
        (Attack(2, 1, "unarmed"), "turn.not_theirs"),
        (DirectDamage((), 1, 1, DamageType.MENTAL), "damage.no_targets"),
        (DirectDamage((2,), 0, 0, DamageType.MENTAL), "damage.none"),
        (DirectDamage((2,), -1, 5, DamageType.MENTAL), "damage.none"),
    ],
)
def test_an_impossible_attack_is_refused_with_its_reason(action, reason):
    state = changed(begun([armed(PISTOL, SWORD)], [DUMMY, DUMMY]), 3, status=Status.FLED)
    with pytest.raises(IllegalAction, match=reason):
        play(state, action)


def test_each_line_of_arithmetic_admits_to_the_statistics_in_it():
    steps = strike(armed(SWORD)).events[0].steps
    reveals = {step.key: step.reveals for step in steps}
    assert reveals["vac"] == reveals["attack.melee"] == (1,)
    assert reveals["vdc"] == reveals["defence.melee"] == reveals["left"] == (2,)
    assert reveals["margin.hit"] is reveals["damage.physique"] is reveals["soak"] is None
