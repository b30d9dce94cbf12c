"""Declaring a target and a style."""

from typing import NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from combat.forms.actions import ActionForm
from combat.rules.pool import Tables, actions, defaults, exchange, harm
from combat.rules.pool.sheet import Weapon, bare_hands
from combat.rules.pool.state import Fighter, Readiness
from combat.rules.pool.words import FIGHT
from combat.systems.pool.sheets import scores
from combat.systems.pool.terms import named


class Style(NamedTuple):
    """A weapon with a skill that suits it, so that a pairing that doesn't can't be picked."""

    weapon: Weapon
    skill: str
    skill_name: str
    level: int


def style_value(weapon: str, skill: str) -> str:
    return f"{weapon}:{skill}"


def styles(fighter: Fighter, tables: Tables) -> dict[str, Style]:
    sheet = fighter.sheet
    known = named(row for row in tables.skills if exchange.knows(sheet, row.key, tables))
    return {
        style_value(weapon.key, skill): Style(weapon, skill, known[skill], sheet.level(skill))
        for weapon in (*sheet.weapons, bare_hands(tables))
        for skill in sorted(known, key=lambda key: key == FIGHT)
        if fighter.can_wield(weapon.key) and exchange.suits(skill, weapon, fighter.ruling)
    }


class DeclareForm(ActionForm):
    title = _("Declare")
    gm_only = False
    for_fighter = True
    fragment = "pool/declare"

    def build(self) -> None:
        fighter, tables = self.fighter, self.tables
        self.foes = {
            each.id: each
            for each in self.sight.fighters.values()
            if each.side != fighter.side and harm.is_standing(each, tables)
        }
        self.styles, self.scores = styles(fighter, tables), scores(fighter.sheet, tables)
        in_use = exchange.characteristic_in_use(fighter, tables)
        imposed = in_use in (fighter.ruling.characteristic, fighter.imposed)
        self.imposed = self.scores[in_use] if imposed else None

        usual = defaults.declaration(fighter, tables)
        # A target whom the viewer can't see gives way to one they can.
        target = usual.target if usual.target in (None, *self.foes) else next(iter(self.foes), None)
        self.fields = {
            "target": forms.TypedChoiceField(
                label=_("Target"),
                choices=[(id, foe.name) for id, foe in self.foes.items()],
                coerce=int,
                empty_value=None,
                required=False,
                initial=target,
            ),
            "style": forms.ChoiceField(
                label=_("Weapon and skill"),
                choices=[(value, value) for value in self.styles],
                initial=style_value(usual.weapon, usual.skill),
            ),
            "characteristic": forms.ChoiceField(
                label=_("Characteristic"),
                choices=[(key, key) for key in self.scores],
                initial=usual.characteristic,
            ),
            "readiness": forms.TypedChoiceField(
                choices=[(each.value, each.value) for each in Readiness],
                coerce=Readiness,
                empty_value=fighter.readiness,
                required=False,
            ),
        }

    def action(self) -> actions.Declare:
        data = self.cleaned_data
        style = self.styles[data["style"]]
        return actions.Declare(
            self.fighter.id,
            data["target"],
            data["characteristic"],
            style.skill,
            style.weapon.key,
            data["readiness"],
        )
