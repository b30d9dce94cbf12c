import msgspec
import pytest
from msgspec.structs import replace

from combat.rules import pool
from combat.rules.pool import STOCK, Health, actions, blows, exchange, harm
from combat.rules.pool.plans import Disarm, Hit, Plan
from combat.rules.pool.sheet import Wound
from combat.rules.pool.words import Kind, Severity, Zone
from combat.rules.seam import Status, find
from combat.rules.steps import IllegalAction, Named, Unplayable
from tests.rules.pool import cast
from tests.rules.pool.cast import changed, duel, headlines, play, rolled


def struck(sheet, potency, *location, **options):
    blow = actions.DirectBlow(2, Kind.BLUNT, potency, **options)
    return play(duel(second=sheet), blow, location)


def wounds_of(outcome):
    return [f"{each.severity} {each.zone}" for each in find(outcome.state, 2).health.wounds]


@pytest.mark.parametrize(
    ("body", "zones"),
    [
        ("four_legged", "hind_legs " * 3 + "belly flank flank forelegs forelegs neck head head"),
        ("serpent", "tail " * 4 + "coils " * 4 + "neck head head"),
        ("winged", "legs legs " + "wings " * 4 + "trunk trunk neck head head"),
    ],
)
def test_each_body_has_its_own_zone_for_every_roll(body, zones):
    found = [blows.zone_at(total, STOCK, body) for total in range(2, 13)]
    assert found == [f"{body}.{zone}" for zone in zones.split()]


@pytest.mark.parametrize(
    ("hide", "size", "potency", "location", "expected"),
    [
        (0, 0, 3, (5, 5), ["critical serpent.neck"]),  # 3 + 2
        (2, 0, 3, (5, 5), ["serious serpent.neck"]),  # 3 - 2 + 2
        (2, 0, 2, (5, 5), []),
        (0, 2, 3, (5, 5), ["serious serpent.neck"]),  # 3 + 2 - 2
        (0, 4, 1, (3, 3), ["light serpent.coils"]),  # never under light
        (0, -1, 2, (3, 3), ["serious serpent.coils"]),
        (0, 0, 9, (1, 1), ["critical serpent.tail"]),  # a limb
        (0, 0, 9, (3, 3), ["mortal serpent.coils"]),
    ],
)
def test_hide_comes_off_the_potency_and_size_off_the_wound(hide, size, potency, location, expected):
    serpent = cast.creature("serpent", hide=hide, size=size)
    assert wounds_of(struck(serpent, potency, *location)) == expected


def test_the_log_names_the_creatures_zone():
    outcome = struck(cast.creature("serpent"), 1, 4, 4)
    assert outcome.events[0].headline.args["zone"] == Named("coils")


def test_a_critical_wound_in_the_wings_lames_and_grounds():
    outcome = struck(cast.creature("winged"), 5, 3, 3)
    assert headlines(outcome) == ["direct", "lamed", "is_grounded"]
    assert harm.is_lame(find(outcome.state, 2), STOCK)


def test_armour_covers_the_zones_that_a_creature_shares_with_a_human():
    def covered(armour):
        sheet = replace(cast.creature("serpent"), armour=(armour,))
        return [zone for zone in STOCK.chart("serpent").zones if blows.layers_over(sheet, zone)]

    assert covered(cast.HELMET) == ["serpent.head"]
    assert len(covered(cast.PLATE)) == 4


def test_a_direct_blow_can_go_past_armour_and_hide():
    sheet = replace(cast.warrior(armour=[cast.PLATE]), hide=3)
    assert wounds_of(struck(sheet, 2, 4, 5)) == []
    assert wounds_of(struck(sheet, 2, 4, 5, past_armour=True)) == ["serious trunk"]


@pytest.mark.parametrize(
    "plan", [Plan(disarms=(Disarm(),)), Plan(hits=(Hit(zone=Zone.WEAPON_ARM),))]
)
def test_a_serpent_has_no_weapon_to_take_and_no_arm_to_aim_at(plan):
    with pytest.raises(IllegalAction):
        play(rolled(duel(second=cast.creature("serpent")), 3, 0), actions.Spend(1, plan))


def test_aim_keeps_the_pair_nearest_a_creatures_zone():
    state = rolled(duel(second=cast.creature("serpent")), 2, 0)
    state = play(state, actions.Spend(1, Plan(hits=(Hit(location=1, zone="serpent.tail"),)))).state
    assert wounds_of(play(state, actions.Resolve(), [1, 6, 1, 3])) == ["serious serpent.tail"]


def test_a_wound_in_a_zone_that_was_removed_keeps_its_points():
    health = Health((Wound("spider.leg", Severity.CRITICAL),))
    assert harm.wound_points(health, STOCK) == 4
    assert not harm.is_out(cast.warrior(), health, STOCK)


def test_a_stored_human_wound_is_read_as_a_zone():
    wound = msgspec.json.decode(b'{"zone": "neck", "severity": "light"}', type=Wound)
    assert wound.zone is Zone.NECK


@pytest.mark.parametrize("highest", [11, 10])
def test_a_body_needs_one_zone_for_every_roll(highest):
    zones = [
        replace(r, highest=highest) if r.zone == "serpent.head" else r for r in STOCK.body_zones
    ]
    with pytest.raises(Unplayable):
        replace(STOCK, body_zones=tuple(zones))


@pytest.fixture
def hunt():
    """Three warriors against a beast, number 4, that has two attacks."""
    return cast.begun([cast.warrior()] * 3, [cast.creature("four_legged", attacks=2)])


def test_two_attacks_name_two_targets_and_only_the_third_foe_costs_a_die(hunt):
    beast = cast.as_rolled(hunt, 4)
    assert beast.attacking == (1, 2)
    assert exchange.fighting_pool(beast, 3, STOCK).size() == 5


def test_one_roll_is_read_against_each_target_and_each_margin_spent_on_that_foe(hunt):
    state = rolled(hunt, 1, 3, 0, 4)
    assert [(each.target, each.successes) for each in state.claims] == [(1, 3), (2, 1)]
    state = play(state, actions.Spend(4, Plan(hits=(Hit(power=2),)))).state
    assert state.claim(4).target == 2
    typed = {"hit-4-0-location": "3 4", "hit-4v2-0-location": "1 2"}
    state = play(state, actions.Resolve(), typed=typed).state
    # A bite is 2, and strength adds 1.
    assert [each.health.wounds for each in state.fighters[:3]] == [
        (Wound(Zone.WEAPON_ARM, Severity.CRITICAL),),
        (Wound(Zone.LEAD_LEG, Severity.SERIOUS),),
        (),
    ]


def test_fewer_targets_can_be_named_but_not_more(hunt):
    def declare(*others):
        return play(hunt, actions.Declare(4, 3, "strength", "natural", "bite", others=others)).state

    assert cast.as_rolled(declare(), 4).attacking == (3,)
    assert cast.as_rolled(declare(2), 4).attacking == (3, 2)
    with pytest.raises(IllegalAction, match="too_many"):
        declare(1, 2)


def test_a_fallen_target_is_replaced(hunt):
    state = cast.settled(changed(hunt, 1, status=Status.DEAD))
    assert cast.as_rolled(state, 4).attacking == (2, 3)


def test_mending_the_roll_mends_every_margin(hunt):
    state = play(
        rolled(hunt, 1, 3, 0, 4), actions.MendRoll(4), typed={"pool-4-successes": "2"}
    ).state
    assert {(c.fighter, c.target, c.successes) for c in state.claims} == {(4, 1, 1), (2, 4, 1)}
    assert pool.is_valid(state, STOCK)
