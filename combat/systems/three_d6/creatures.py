"""What can be chosen for a creature in 3d6, which has no zones, and one attack for everyone."""

from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from combat.campaign.creatures import CreatureMaker, Trait, figures
from combat.lib.text import Text
from combat.models import MeleeWeapon
from combat.rules.three_d6.sheet import Sheet
from combat.rules.three_d6.tables import DamageType, Kind, Size, Tables
from combat.systems.three_d6.messages import TERMS

_KINDS = {
    "bite": [Kind.PIERCING],
    "claws": [Kind.CUTTING],
    "horns": [Kind.PIERCING, Kind.BLUNT],
    "coils": [Kind.BLUNT],
}
_AMOUNTS = (*range(4, 20, 2), *range(20, 50, 5), 50, 60, 70, 80, 100, 120, 150)
_PERSON = {10: _("like a person")}
_BULK = _PERSON | {20: _("like a wolf"), 42: _("like a bear")}


def _trait(sheet: Sheet, key: str, choices: dict[int, Text], hint: Text = "") -> Trait:
    return Trait(capfirst(TERMS[key]), getattr(sheet, key), choices, hint)


class ThreeD6Creatures(CreatureMaker):
    powers = {
        Size.SMALL.value: _("Like a knife"),
        Size.ONE_HANDED.value: _("Like a sword"),
        Size.TWO_HANDED.value: _("Like a greatsword"),
    }

    def body(self, sheet: Sheet, tables: Tables, /) -> dict[str, Trait]:
        size = _("Its size: the bigger of two hurts more, and is hurt less.")
        hides = {
            f"natural.{kind}": Trait(
                capfirst(TERMS[f"natural_{kind}"]), getattr(sheet.natural, kind), figures(range(9))
            )
            for kind in DamageType
        }
        return {
            "physique": _trait(sheet, "physique", figures(_AMOUNTS[:-3], _BULK), size),
            **{key: _trait(sheet, key, figures(_AMOUNTS)) for key in ("life", "stun")},
            **hides,
        }

    def prowess(self, sheet: Sheet, tables: Tables, /) -> dict[str, Trait]:
        scores = figures(range(4, 31), _PERSON)
        keys = "strength", "agility", "endurance", "intuition"
        return {key: _trait(sheet, key, scores) for key in keys}

    def natural_weapon(self, kind: str, power: str, condition: str, /) -> MeleeWeapon:
        return MeleeWeapon(size=power, condition=condition, **dict.fromkeys(_KINDS[kind], True))
