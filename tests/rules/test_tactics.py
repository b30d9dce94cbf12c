"""Tactics and breaking points, in both systems."""

from random import Random

import pytest
from msgspec.structs import replace

from combat.rules import pool, three_d6
from combat.rules.cover import Cover
from combat.rules.dice import Dice
from combat.rules.field import Field, Place, Point, Token
from combat.rules.pool import defaults, stock
from combat.rules.pool import plans as spends
from combat.rules.pool.sheet import Rating, Wound
from combat.rules.pool.state import Claim
from combat.rules.seam import Entrant, Status, find, start, with_fighters
from combat.rules.tactics import BreakingPoint, Flee, Tactic
from combat.rules.three_d6.sheet import Melee, Ranged
from combat.rules.three_d6.tables import Kind, Size

HALBERD = Melee("halberd", "Halberd", Size.TWO_HANDED, (Kind.CUTTING, Kind.PIERCING, Kind.BLUNT))
HALBERDIER = three_d6.Sheet(weapons=(HALBERD,), wielded="halberd")
GUNNER = three_d6.Sheet(weapons=(Ranged("gun", "Gun", 5, 3),), wielded="gun")
SKILLS = tuple(Rating(key, 3) for key in ("fight", "sword", "bow"))
WARRIOR = pool.Sheet(
    skills=SKILLS, weapons=(*stock.WEAPONS, *stock.MISSILE_WEAPONS), wielded="sword"
)
ARCHER = replace(WARRIOR, wielded="simple_bow")
PLATED = replace(WARRIOR, armour=(stock.ARMOURS[4],))


def fight(rules, own, *foes):
    """The first sheet against the rest. In 3d6 it has the first turn."""
    sheets = enumerate((own, *foes), 1)
    entrants = [Entrant(n, f"F{n}", int(n > 1), sheet, rules.Health()) for n, sheet in sheets]
    return start(rules, entrants, rules.STOCK, Dice(lambda: 3))


def default(rules, state):
    return rules.choices(state, rules.STOCK).waiting[1]


def changed(state, id, **fields):
    return with_fighters(state, replace(find(state, id), **fields))


# Most hits deal 5 or 6. Piercing makes that 8 or 9 of 10 life, and blunt turns it into stun.
@pytest.mark.parametrize(
    ("tactic", "kind"),
    [(Tactic.PLAIN, Kind.CUTTING), (Tactic.DEADLY, Kind.PIERCING), (Tactic.SUBDUE, Kind.BLUNT)],
)
def test_each_tactic_has_its_kind_of_attack(tactic, kind):
    state = fight(three_d6, replace(HALBERDIER, tactic=tactic), HALBERDIER)
    assert default(three_d6, state).kind is kind


def test_deadly_finishes_off_the_wounded_unless_they_are_unseen():
    state = fight(three_d6, replace(HALBERDIER, tactic=Tactic.DEADLY), HALBERDIER, HALBERDIER)
    state = changed(state, 3, health=three_d6.Health(life_lost=9))
    assert default(three_d6, state).target == 3
    assert default(three_d6, changed(state, 3, unseen=True)).target == 2
    assert default(three_d6, changed(state, 1, tactic=Tactic.PLAIN)).target == 2


@pytest.mark.parametrize("own", [WARRIOR, ARCHER])
def test_deadly_picks_the_unarmoured_foe_whoever_joined_first(own):
    for foes, bare in ((PLATED, WARRIOR), 3), ((WARRIOR, PLATED), 2):
        assert default(pool, fight(pool, replace(own, tactic=Tactic.DEADLY), *foes)).target == bare


def spend(tactic, foe, successes):
    state = fight(pool, replace(WARRIOR, tactic=tactic), foe)
    return defaults.plan_for(state, find(state, 1), Claim(1, 2, successes), pool.STOCK)


def test_deadly_splits_four_successes_into_four_sure_wounds():
    # A sword's potency of 3 always deals 2 points or more, and 8 put an ordinary warrior out.
    assert [hit.cost for hit in spend(Tactic.DEADLY, WARRIOR, 4).hits] == [1, 1, 1, 1]


def test_subdue_disarms_and_then_tires():
    # A sword's grip is 5, so four improvements can't fail.
    assert spend(Tactic.SUBDUE, WARRIOR, 5) == spends.Plan(disarms=(spends.Disarm(False, 4),))
    tiring = spends.Plan((spends.Domination(spends.Manoeuvre.TIRE),) * 2)
    assert spend(Tactic.SUBDUE, replace(WARRIOR, wielded="unarmed"), 2) == tiring


@pytest.mark.parametrize(("rules", "sheet"), [(three_d6, GUNNER), (pool, ARCHER)])
def test_a_skirmisher_walks_into_cover(rules, sheet):
    wall = Place("Wall", Point(0, 4), 2, 2, cover=Cover.GOOD)
    field = Field(places=(wall,), tokens=(Token(1, Point(0, 0)), Token(2, Point(30, 0))))
    state = replace(fight(rules, replace(sheet, tactic=Tactic.SKIRMISH), sheet), field=field)
    action = rules.choices(state, rules.STOCK).default
    after = rules.apply(state, action, rules.STOCK, Dice(lambda: 1)).state
    assert after.field.by_fighter[1].at == Point(0, 4)


@pytest.mark.parametrize(
    ("rules", "sheet", "hurt", "badly"),
    [
        (three_d6, HALBERDIER, three_d6.Health(6), three_d6.Health(7)),
        (
            pool,
            WARRIOR,
            pool.Health((Wound("trunk", "serious"),)),
            pool.Health((Wound("trunk", "serious"),) * 2),
        ),
    ],
)
def test_a_fighter_flees_at_their_breaking_point(rules, sheet, hurt, badly):
    state = fight(rules, replace(sheet, breaking_point=BreakingPoint.BADLY_WOUNDED), sheet)
    assert default(rules, changed(state, 1, health=hurt)) != Flee(1)
    state = changed(state, 1, health=badly)
    assert default(rules, state) == Flee(1)
    fled = rules.apply(state, Flee(1), rules.STOCK, Dice(lambda: 1)).state
    assert find(fled, 1).status is Status.FLED

    state = fight(rules, sheet, *[replace(sheet, breaking_point=BreakingPoint.HALF_DOWN)] * 4)
    state = changed(state, 2, status=Status.DEAD)
    assert not rules.breaking(state, rules.STOCK)
    state = changed(state, 3, status=Status.DEAD)
    assert [each.id for each in rules.breaking(state, rules.STOCK)] == [4, 5]


def with_thresholds(rules, **thresholds):
    return replace(rules.STOCK, tactics=replace(rules.STOCK.tactics, **thresholds))


@pytest.mark.parametrize(
    ("rules", "sheet", "hurt", "thresholds"),
    [
        (three_d6, HALBERDIER, three_d6.Health(life_lost=5), {"life_divisor": 2}),
        (three_d6, HALBERDIER, three_d6.Health(stun_lost=10), {"stun_divisor": 2}),
        (pool, WARRIOR, pool.Health((Wound("trunk", "serious"),)), {"wounds_divisor": 4}),
    ],
)
def test_the_table_says_when_a_fighter_breaks(rules, sheet, hurt, thresholds):
    tables = with_thresholds(rules, side_down=25, **thresholds)
    timid = replace(sheet, breaking_point=BreakingPoint.BADLY_WOUNDED)
    state = fight(rules, timid, *[replace(sheet, breaking_point=BreakingPoint.HALF_DOWN)] * 4)
    state = changed(changed(state, 1, health=hurt), 2, status=Status.DEAD)
    assert not rules.breaking(state, rules.STOCK)
    assert [each.id for each in rules.breaking(state, tables)] == [1, 3, 4, 5]


def test_the_table_says_how_far_deadly_plans_ahead():
    def blows(**thresholds):
        state = fight(pool, replace(WARRIOR, tactic=Tactic.DEADLY), WARRIOR)
        tables = with_thresholds(pool, **thresholds)
        return len(defaults.plan_for(state, find(state, 1), Claim(1, 2, 2), tables).hits)

    # One strong blow puts the foe out 14 times in 36. Two plain ones take more dice.
    assert blows(likely=30, die_worth=90) == blows(likely=100, die_worth=1) == 1
    assert blows(likely=100, die_worth=90) == 2


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(
    ("rules", "sheets"),
    [(three_d6, (HALBERDIER, GUNNER)), (pool, (WARRIOR, ARCHER, replace(PLATED, attacks=2)))],
)
def test_any_mix_of_tactics_plays_legally_to_the_end(rules, sheets, seed):
    chance = Random(seed)
    mixed = [
        replace(
            chance.choice(sheets),
            tactic=chance.choice(list(Tactic)),
            breaking_point=chance.choice(list(BreakingPoint)),
        )
        for _ in range(5)
    ]
    state, dice = changed(fight(rules, *mixed), 2, side=0), Dice.random(chance)
    if seed % 2:
        tokens = tuple(Token(id, Point(chance.randint(-15, 15), id)) for id in range(1, 6))
        state = replace(state, field=Field(tokens=tokens))
    state = rules.settle(state, rules.STOCK, dice).state
    while (action := rules.choices(state, rules.STOCK).default) is not None:
        state = rules.apply(state, action, rules.STOCK, dice).state
        assert rules.is_valid(state, rules.STOCK)
        assert state.round < 200


@pytest.mark.parametrize(
    ("rules", "sheet"),
    [(three_d6, HALBERDIER), (three_d6, GUNNER), (pool, WARRIOR), (pool, ARCHER)],
)
@pytest.mark.parametrize("tactic", [Tactic.DEADLY, Tactic.SUBDUE, Tactic.SKIRMISH])
def test_four_foes_spread_over_two_heroes_though_one_is_weaker(rules, sheet, tactic):
    weak = replace(sheet, agility=5, life=9) if rules is three_d6 else replace(sheet, skills=())
    sheets = enumerate([*[replace(sheet, tactic=tactic)] * 4, weak, sheet], 1)
    entrants = [Entrant(n, f"F{n}", int(n > 4), sheet, rules.Health()) for n, sheet in sheets]
    state, targets = start(rules, entrants, rules.STOCK, Dice(lambda: 3)), []
    for id in range(1, 5):
        attack = rules.choices(state, rules.STOCK).waiting[id]
        targets.append(attack.target)
        if rules is three_d6:
            state = changed(state, id, target=attack.target, acted=True)
    assert sorted(targets) == [5, 5, 6, 6]


@pytest.mark.parametrize("own", [WARRIOR, ARCHER])
@pytest.mark.parametrize("tactic", Tactic)
@pytest.mark.parametrize("foe", [WARRIOR, replace(WARRIOR, body="four_legged", hide=2, size=2)])
def test_a_default_spend_leaves_no_success_unused(own, tactic, foe):
    state = changed(fight(pool, replace(own, tactic=tactic), foe), 2, holding=True, target=None)
    typed = {"pool-1-successes": "4", "pool-2-successes": "0", "evasion-1-successes": "0"}
    state = pool.apply(state, pool.RollAll(), pool.STOCK, Dice.scripted([], typed)).state
    assert default(pool, state).plan.cost == 4
