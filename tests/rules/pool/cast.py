"""Fighters and fights that the Megazoria tests share."""

from msgspec.structs import replace

from combat.rules import pool, seam
from combat.rules.dice import Dice
from combat.rules.pool import STOCK, Health, Sheet, actions, stock
from combat.rules.pool.blows import kept_pair, zone_at
from combat.rules.pool.plans import Plan
from combat.rules.pool.sheet import Rating, Wound
from combat.rules.pool.words import Severity, Zone

KNIFE, SWORD, GREATSWORD, AXE, GREAT_AXE, MACE, SPEAR, STAFF = stock.WEAPONS
BOW, COMPOSITE_BOW, CROSSBOW, SLING, JAVELIN, HARPOON = stock.MISSILE_WEAPONS
BITE, CLAWS, HORNS, COILS = stock.NATURAL_WEAPONS
LEATHER, MAIL, SCALES, LAMINAR, PLATE, HELMET, GREAVES = stock.ARMOURS
BUCKLER, ROUND_SHIELD, GREAT_SHIELD = stock.SHIELDS


def warrior(*weapons, armour=(), shield=None, mounted=False, **levels):
    """3 in every characteristic, in Fight and in Sword, and a sword, unless told otherwise."""
    weapons = weapons or (SWORD,)
    ratings = [Rating(*each) for each in ({"fight": 3, "sword": 3} | levels).items()]
    return Sheet(
        characteristics=tuple(each for each in ratings if not STOCK.skill(each.key)),
        skills=tuple(each for each in ratings if STOCK.skill(each.key)),
        weapons=weapons,
        wielded=weapons[0].key,
        armour=tuple(armour),
        shield=shield,
        mounted=mounted,
    )


def creature(body, *weapons, hide=0, size=0, attacks=1, **levels):
    sheet = warrior(*weapons or (BITE,), **{"natural": 3} | levels)
    return replace(sheet, body=body, hide=hide, size=size, attacks=attacks)


def afflicted(state, fighter_id, *keys, fresh=False):
    """With these stock conditions, which have been there since before this round unless `fresh`."""
    borne = tuple(replace(row, fresh=fresh) for row in STOCK.conditions if row.key in keys)
    return settled(changed(state, fighter_id, conditions=borne))


def entrants(*sides):
    """Each side is a list of sheets; ids and sides count from 1."""
    sheets = [(side, sheet) for side, sheets in enumerate(sides, 1) for sheet in sheets]
    return [
        seam.Entrant(n, f"Fighter {n}", side, sheet, Health())
        for n, (side, sheet) in enumerate(sheets, 1)
    ]


def begun(*sides, tables=STOCK):
    return seam.start(pool, entrants(*sides), tables, Dice.scripted([]))


def duel(first=None, second=None):
    return begun([first or warrior()], [second or warrior()])


def changed(state, fighter_id, **fields):
    return seam.with_fighters(state, replace(seam.find(state, fighter_id), **fields))


def settled(state, tables=STOCK):
    return pool.settle(state, tables, Dice.scripted([])).state


def as_rolled(state, fighter_id, tables=STOCK):
    """A fighter as they will be when this round's dice are rolled."""
    return seam.find(pool.preview(state, tables), fighter_id)


def wounds(*described):
    """From words such as "light head"."""
    parts = [each.split() for each in described]
    return Health(tuple(Wound(Zone(zone), Severity(severity)) for severity, zone in parts))


def play(state, action, faces=(), typed=None, tables=STOCK):
    """Apply an action, which must use up exactly these faces."""
    left = iter(faces)
    outcome = pool.apply(state, action, tables, Dice(left.__next__, typed))
    assert list(left) == []
    return outcome


def rolled(state, *successes, faces=()):
    """The state once each fighter in turn has scored this many."""
    typed = {f"pool-{n}-successes": str(count) for n, count in enumerate(successes, 1)}
    return play(state, actions.RollAll(), faces, typed).state


def carried_out(state, faces=(), successes=5, **plan):
    """Fighter 1 beats fighter 2, and spends the margin on this plan."""
    state = play(rolled(state, successes, 0), actions.Spend(1, Plan(**plan))).state
    return play(state, actions.Resolve(), faces)


def headlines(outcome):
    return [event.headline.key for event in outcome.events]


def zone_struck(faces, aim, height, tables):
    return zone_at(sum(faces[index] for index in kept_pair(faces, aim, height, tables)), tables)
