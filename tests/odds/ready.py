"""Prepared scenes of the ready characters, with no database."""

from functools import cache

from combat.campaign.systems import Gear
from combat.rules.dice import Dice
from combat.rules.placing import LayOut
from combat.rules.playing import Played
from combat.rules.scene import Role, Scene
from combat.rules.seam import Entrant
from combat.rules.staging import Join
from combat.systems import SYSTEMS


@cache
def ready(system_key):
    """The tables, and the heroes and the foes as entrants, by key."""
    system = SYSTEMS[system_key]
    cast, tables = system.cast.characters(), system.stock_tables()
    items = {item.key: item for item in system.stock_items()}
    heroes, foes = {}, {}
    for each in cast.values():
        tables = system.cast.tables_for(each.stats, tables)
    for key, each in cast.items():
        gear = [Gear(items[name].frozen(), equipped=True) for name in each.equipped]
        gear += [Gear(items[name].frozen(), equipped=False) for name in each.spare]
        sheet = system.freeze(each.stats, gear, tables)
        (heroes if each.is_hero else foes)[key] = Entrant(0, key, 0, sheet, system.rules.Health())
    return tables, heroes, foes


def prepared(system_key, party, foes, apart=0):
    """The heroes with these keys, on side 0, against so many of each foe."""
    rules, (tables, heroes, cast) = SYSTEMS[system_key].rules, ready(system_key)
    everyone = [(heroes[key], 0, 0) for key in party]
    everyone += [(cast[key], 1, n + 1) for key, count in foes.items() for n in range(count)]
    arrivals = [
        (
            Role(id, each.name, number=number),
            Entrant(id, f"{each.name} {number}", side, each.sheet, each.health),
        )
        for id, (each, side, number) in enumerate(everyone, 1)
    ]
    played = Played(Scene(("Party", "Foes"), tables, rules.State()))
    for action in Join(tuple(arrivals)), *[LayOut(apart)] * bool(apart):
        played = played.then(action, rules, Dice.scripted(()))
    return played.scene
