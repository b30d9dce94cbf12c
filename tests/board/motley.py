"""Fighters who between them use every kind of rule, for the tests that play at random."""

from combat.models import MeleeWeapon, PoolWeapon

SHOOTERS = {"3d6": (["gas-grenade"], ["handgun-.3x"]), "megazoria": (["simple_bow"], ["knife"])}
BEASTS = {
    "3d6": ("axe", {}),
    "megazoria": ("bite", {"body": "serpent", "hide": 1, "size": 1, "attacks": 2}),
}


def shooter(table, name, **fields):
    """An archer, or someone with a grenade in hand and a gun to spare."""
    gear = SHOOTERS[table.campaign.system]
    return table.character(name, *gear, stats={"tactic": "skirmish"}, **fields)


def beast(table, name, **fields):
    """A Deadly template with a burning weapon and a breaking point. In Megazoria, a creature."""
    weapon, stats = BEASTS[table.campaign.system]
    for model in MeleeWeapon, PoolWeapon:
        model.objects.filter(campaign=table.campaign, key=weapon).update(condition="burning")
    stats = stats | {"tactic": "deadly", "breaking_point": "badly_wounded"}
    return table.character(name, [weapon], stats=stats, kind="template", **fields)
