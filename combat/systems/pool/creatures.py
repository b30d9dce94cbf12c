"""What can be chosen for a creature in Megazoria."""

from collections.abc import Mapping
from typing import Any

import msgspec
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from combat.campaign.creatures import CreatureMaker, Trait, figures
from combat.lib.text import Text
from combat.models import PoolWeapon
from combat.rules.pool import stock
from combat.rules.pool.sheet import LARGEST, MAX_ATTACKS, SMALLEST, Sheet
from combat.rules.pool.tables import Tables
from combat.rules.pool.words import FIGHT, HUMAN
from combat.systems.pool.terms import TERMS, named

_SIZES = {-1: _("like a dog"), 0: _("like a person"), 1: _("like a bear"), 2: _("like a wyvern")}
_HIDES = {0: _("bare skin"), 1: _("like leather"), 3: _("like a scale coat"), 4: _("like plate")}
_ORDINARY = {3: _("ordinary")}
_FIGHTING = "strength", "agility", "dexterity"


class PoolCreatures(CreatureMaker):
    # What each adds to the potency of the stock weapon's faces.
    powers = {
        "0": _("Ordinary"),
        "-1": _("Feeble (−1)"),
        "1": _("Strong (+1)"),
        "2": _("Terrible (+2)"),
        "3": _("Monstrous (+3)"),
    }

    def body(self, sheet: Sheet, tables: Tables, /) -> dict[str, Trait]:
        lists: dict[str, tuple[Mapping[Any, Text], Text]] = {
            "body": ({HUMAN: TERMS[HUMAN], **named(tables.bodies)}, ""),
            "size": (figures(range(SMALLEST, LARGEST + 1), _SIZES), _("Comes off every wound.")),
            "hide": (figures(range(7), _HIDES), _("Comes off the potency of every blow.")),
            "attacks": (
                figures(range(1, MAX_ATTACKS + 1)),
                _("How many foes it can attack at once."),
            ),
        }
        return {
            key: Trait(capfirst(TERMS[key]), getattr(sheet, key), *rest)
            for key, rest in lists.items()
        }

    def prowess(self, sheet: Sheet, tables: Tables, /) -> dict[str, Trait]:
        names, skills = named(tables.characteristics), named(tables.skills)
        scores, levels = figures(range(1, 11), _ORDINARY), figures(range(8), _ORDINARY)
        natural = skills.get(stock.NATURAL, _("Natural weapons"))
        fighting = {key: names[key] for key in (*_FIGHTING, sheet.characteristic) if key in names}
        return {
            **{
                f"characteristics.{key}": Trait(names[key], sheet.score(key), scores)
                for key in (*_FIGHTING, "reflexes", "endurance")
                if key in names
            },
            "characteristic": Trait(_("Fights with"), sheet.characteristic, fighting),
            f"skills.{FIGHT}": Trait(skills[FIGHT], sheet.level(FIGHT), levels),
            f"skills.{stock.NATURAL}": Trait(natural, sheet.level(stock.NATURAL), levels),
        }

    def natural_weapon(self, kind: str, power: str, condition: str, /) -> PoolWeapon:
        usual = next(each for each in stock.NATURAL_WEAPONS if each.key == kind)
        faces = [replace(face, potency=face.potency + int(power)) for face in usual.faces]
        return PoolWeapon(
            specialities=list(usual.specialities),
            nearest=usual.nearest.value,
            farthest=usual.farthest.value,
            faces=msgspec.to_builtins(faces),
            condition=condition,
        )
