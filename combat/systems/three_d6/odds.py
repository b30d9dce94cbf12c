"""The 3d6 odds on the web: beside the attack form, and in the public calculator."""

from contextlib import suppress
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from combat.display import charts
from combat.display.pages import Odds
from combat.forms.calculator import CalculatorForm, whole_number
from combat.forms.numbers import DecimalInput
from combat.lib.text import Text
from combat.odds.three_d6 import forecast
from combat.odds.three_d6.attack import AttackOdds, attack_odds, compare_weapons
from combat.rules.steps import IllegalAction
from combat.rules.three_d6 import STOCK
from combat.rules.three_d6.actions import Attack
from combat.rules.three_d6.distance import MAX_METRES, parse_metres
from combat.rules.three_d6.sheet import (
    MAX_SCORE,
    MAX_TRACK,
    Armour,
    Melee,
    Protection,
    Ranged,
    Sheet,
    weapon_name,
)
from combat.rules.three_d6.tables import Kind, Size
from combat.systems.three_d6.messages import REFUSALS, TERMS
from combat.systems.three_d6.types import VisibleFight

ORDINARY = Sheet()


def attack_preview(visible: VisibleFight, action: Attack) -> dict[str, Any] | None:
    if action.fighter == action.target or not visible.knows(action.fighter, action.target):
        return None
    attacker, target = visible.fighters[action.fighter], visible.fighters[action.target]
    compared = compare_weapons(
        attacker.sheet, target.sheet, visible.tables, metres=action.metres, modifier=action.modifier
    )
    ways: list[dict[str, Any]] = [
        {
            "weapon": weapon_name(weapon),
            "kind": kind,
            "odds": odds,
            "drop": odds.drop(target.life, target.stun),
            "chosen": (weapon.key, kind) == (action.weapon, action.kind),
        }
        for weapon, kind, odds in compared
    ]
    chosen = next(way for way in ways if way["chosen"])
    return {"target": target, "ways": ways, "drop": chosen["drop"], **_figures(chosen["odds"])}


def _figures(odds: AttackOdds) -> dict[str, Any]:
    return {
        "odds": odds,
        "charts": [
            charts.spread(_("Life lost, after soak"), _("Life"), odds.spread("life")),
            charts.spread(_("Stun lost, after soak"), _("Stun"), odds.spread("stun")),
        ],
    }


def _score(label: Text) -> forms.IntegerField:
    return whole_number(label, ORDINARY.agility, MAX_SCORE)


def _choice(label: Text, initial: Size | Kind) -> forms.TypedChoiceField:
    options = type(initial)
    choices = [(each.value, capfirst(TERMS[each])) for each in options]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=options, initial=initial)


class AttackCalculator(CalculatorForm):
    template = "odds/three_d6/calculated.html"

    armour = whole_number(_("Armour"), 0, MAX_TRACK)
    natural = whole_number(_("Natural defence"), ORDINARY.natural.physical, MAX_TRACK)

    def odds(self) -> AttackOdds:
        raise NotImplementedError

    def defender(self, **scores: Any) -> Sheet:
        worn, natural = self.cleaned_data["armour"], self.cleaned_data["natural"]
        return Sheet(armour=Armour("", Protection(worn)), natural=Protection(natural), **scores)

    def as_json(self) -> dict[str, Any]:
        odds = self.odds()
        outcomes = [taken._asdict() | {"probability": p} for taken, p in odds.outcomes.items()]
        return {"hit": odds.hit, "outcomes": outcomes}

    def figures(self) -> dict[str, Any]:
        odds = self.odds()
        headline = _("It hits %(chance)s of the time.") % {"chance": charts.percent(odds.hit)}
        return _figures(odds) | {"headline": headline}


class MeleeCalculator(AttackCalculator):
    title = _("3d6: a blow")
    blurb = _("The chance that a melee attack hits, and the damage that gets through.")
    groups = {
        _("Attacker"): ("strength", "agility", "physique", "size", "kind"),
        _("Defender"): ("defender_agility", "defender_physique", "armour", "natural"),
    }

    strength = _score(_("Strength"))
    agility = _score(_("Agility"))
    physique = _score(_("Physique"))
    size = _choice(_("Weapon size"), Size.ONE_HANDED)
    kind = _choice(_("Kind of attack"), Kind.CUTTING)
    defender_agility = _score(_("Agility"))
    defender_physique = _score(_("Physique"))

    def odds(self) -> AttackOdds:
        data = self.cleaned_data
        return attack_odds(
            Sheet(strength=data["strength"], agility=data["agility"], physique=data["physique"]),
            self.defender(agility=data["defender_agility"], physique=data["defender_physique"]),
            Melee("", "", data["size"], (data["kind"],)),
            STOCK,
        )


class RangedCalculator(AttackCalculator):
    title = _("3d6: a shot")
    blurb = _("The chance that a ranged attack hits, and the damage that gets through.")
    groups = {
        _("Attacker"): ("agility", "intuition", "metres", "life", "stun"),
        _("Defender"): ("defender_intuition", "armour", "natural"),
    }

    agility = _score(_("Agility"))
    intuition = _score(_("Intuition"))
    metres = forms.CharField(label=_("Metres"), initial=10, widget=DecimalInput)
    life = whole_number(_("Weapon's life damage"), 5, MAX_TRACK)
    stun = whole_number(_("Weapon's stun damage"), 3, MAX_TRACK)
    defender_intuition = _score(_("Intuition"))

    def clean_metres(self) -> float:
        """The box reads like the board's. In a program's query, 1.500 and 1e3 are plain numbers."""
        text = self.cleaned_data["metres"]
        if not self.was_typed:
            with suppress(ValueError):
                metres = float(text)
                forms.FloatField(min_value=0, max_value=MAX_METRES).clean(metres)
                return metres
        try:
            return parse_metres(text)
        except IllegalAction as error:
            reason = error.reason
            raise forms.ValidationError(REFUSALS[reason.key] % reason.args) from error

    def odds(self) -> AttackOdds:
        data = self.cleaned_data
        return attack_odds(
            Sheet(agility=data["agility"], intuition=data["intuition"]),
            self.defender(intuition=data["defender_intuition"]),
            Ranged("", "", data["life"], data["stun"]),
            STOCK,
            metres=data["metres"],
        )


ODDS = Odds(
    forecast=forecast,
    default_choices=_(
        "Everyone repeats their last attack, with the weapon in hand and at the same distance, "
        "until its target is out. Then they turn on the foe with fewest attackers. A weapon that "
        "needs a crew counts as having one."
    ),
    previews={"attack": attack_preview},
    calculators={"melee": MeleeCalculator, "ranged": RangedCalculator},
)
