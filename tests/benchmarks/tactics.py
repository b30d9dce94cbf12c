"""How often Deadly beats Plain between equals, and what the order of joining changes.

Run it with `python -m tests.benchmarks.tactics [FIGHTS]`.
"""

import sys

from msgspec.structs import replace

from combat.odds import pool as pool_odds
from combat.odds import three_d6 as three_d6_odds
from combat.rules import pool, three_d6
from combat.rules.pool import stock
from combat.rules.pool.sheet import Rating
from combat.rules.seam import Entrant
from combat.rules.tactics import Tactic
from combat.rules.three_d6.sheet import Armour, Melee, Protection
from combat.rules.three_d6.tables import Kind, Size

SWORD = Melee("sword", "Sword", Size.ONE_HANDED, (Kind.PIERCING, Kind.CUTTING))
HALBERD = Melee("halberd", "Halberd", Size.TWO_HANDED, tuple(Kind))
FENCER = three_d6.Sheet(weapons=(SWORD,), wielded="sword")
HALBERDIER = three_d6.Sheet(weapons=(HALBERD,), wielded="halberd")
WARRIOR = pool.Sheet(
    skills=(Rating("fight", 3), Rating("sword", 3)), weapons=stock.WEAPONS[1:2], wielded="sword"
)
WORN = {each.name: each for each in stock.ARMOURS}
MAILED = replace(WARRIOR, armour=(WORN["Mail shirt"], WORN["Helmet"]), shield=stock.SHIELDS[1])
DUELS = {
    "Megazoria, swords": WARRIOR,
    "Megazoria, mail, helmet and shield": MAILED,
    "Megazoria, plate": replace(WARRIOR, armour=(WORN["Plate harness"],)),
    "3d6, swords": FENCER,
    "3d6, swords, armour 2": replace(FENCER, armour=Armour("", Protection(2))),
    "3d6, halberds, armour 5": replace(HALBERDIER, armour=Armour("", Protection(5))),
}


def forecast(joining, fights):
    """`joining` has a name, a side and a sheet for each fighter."""
    is_pool = isinstance(joining[0][2], pool.Sheet)
    rules, odds = (pool, pool_odds) if is_pool else (three_d6, three_d6_odds)
    entrants = [Entrant(id, *each, rules.Health()) for id, each in enumerate(joining, 1)]
    state = rules.State(fighters=tuple(rules.enter(each, rules.STOCK) for each in entrants))
    return odds.forecast(state, rules.STOCK, fights)


def against_plain(sheets, fights):
    """Deadly's share of the fights that someone wins, joining first in half of them."""
    deadly = [(f"D{n}", 0, replace(each, tactic=Tactic.DEADLY)) for n, each in enumerate(sheets)]
    plain = [(f"P{n}", 1, each) for n, each in enumerate(sheets)]
    results = [forecast(order, fights // 2).wins for order in (deadly + plain, plain + deadly)]
    return sum(each[0] for each in results) / sum(sum(each.values()) for each in results)


def by_order(weak, strong, tactic, fights):
    """A side's chance in a mixed fight, with the other side joining in one order and the other."""
    weak, strong = (replace(each, tactic=tactic) for each in (weak, strong))
    ours = [("A", 0, strong), ("B", 0, weak), ("C", 0, weak)]
    theirs = [("X", 1, strong), ("Y", 1, weak), ("Z", 1, weak)]
    return [forecast(ours + order, fights).wins[0] for order in (theirs, theirs[::-1])]


def main(fights):
    for name, sheet in DUELS.items():
        duel, three = against_plain([sheet], fights), against_plain([sheet] * 3, fights // 2)
        print(f"{name}: Deadly wins {duel:.1%} of duels, and {three:.1%} at three a side")
    veteran = replace(FENCER, strength=14, agility=14, life=14, stun=26)
    for name, sheets in {"Megazoria": (WARRIOR, MAILED), "3d6": (FENCER, veteran)}.items():
        for tactic in Tactic.PLAIN, Tactic.DEADLY:
            first, last = by_order(*sheets, tactic, fights)
            print(
                f"{name}, {tactic}: {first:.1%} if the foes' best joins first, {last:.1%} if last"
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
