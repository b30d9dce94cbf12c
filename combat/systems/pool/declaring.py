"""Declaring a target and a style."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from combat.rules.pool import Tables, actions, defaults, exchange, harm
from combat.rules.pool.sheet import Weapon, bare_hands
from combat.rules.pool.state import Fighter, Readiness
from combat.rules.pool.words import FIGHT
from combat.systems.pool.sheets import scores
from combat.systems.pool.terms import named
from combat.systems.pool.types import ActionForm, VisibleFight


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


@dataclass(frozen=True)
class Options:
    """What a fighter may declare, and what they will if nothing is changed."""

    fighter: Fighter
    foes: dict[int, Fighter]
    styles: dict[str, Style]
    scores: dict[str, tuple[str, int]]
    imposed: tuple[str, int] | None
    target: int | None
    style: str
    characteristic: str


def options(visible: VisibleFight, fighter: Fighter, entered: Mapping[str, list[str]]) -> Options:
    tables = visible.tables
    foes = {
        each.id: each
        for each in visible.fighters.values()
        if each.side != fighter.side and harm.is_standing(each, tables) and not each.lurking
    }
    rated, in_use = scores(fighter.sheet, tables), exchange.characteristic_in_use(fighter, tables)
    usual = defaults.declaration(fighter, tables)
    offered = Options(
        fighter,
        foes,
        styles(fighter, tables),
        rated,
        rated[in_use] if in_use in (fighter.ruling.characteristic, fighter.imposed) else None,
        # A target whom the viewer can't see gives way to one they can.
        usual.target if usual.target in (None, *foes) else next(iter(foes), None),
        style_value(usual.weapon, usual.skill),
        usual.characteristic,
    )
    allowed: dict[str, dict[str, Any]] = {
        "target": {str(id): id for id in foes},
        "style": {value: value for value in offered.styles},
        "characteristic": {key: key for key in rated},
    }
    again = {name: texts[-1] for name, texts in entered.items() if name in allowed}
    return replace(
        offered,
        **{name: allowed[name][text] for name, text in again.items() if text in allowed[name]},
    )


class DeclareForm(ActionForm):
    title = _("Declare")
    gm_only = False
    for_fighter = per_round = True
    fragment = "pool/declare"

    def build(self) -> None:
        self.options = offered = options(self.visible, self.fighter, {})
        self.fields = {
            "target": forms.TypedChoiceField(
                label=_("Target"),
                choices=[(id, foe.name) for id, foe in offered.foes.items()],
                coerce=int,
                empty_value=None,
                required=False,
            ),
            "style": forms.ChoiceField(
                label=_("Weapon and skill"),
                choices=[(value, value) for value in offered.styles],
            ),
            "characteristic": forms.ChoiceField(
                label=_("Characteristic"),
                choices=[(key, key) for key in offered.scores],
            ),
            "readiness": forms.TypedChoiceField(
                choices=[(each.value, each.value) for each in Readiness],
                coerce=Readiness,
                empty_value=self.fighter.readiness,
                required=False,
            ),
        }

    def hand_back(self, entered: Mapping[str, list[str]]) -> None:
        self.options = options(self.visible, self.fighter, entered)

    def action(self) -> actions.Declare:
        data = self.cleaned_data
        style = self.options.styles[data["style"]]
        return actions.Declare(
            self.fighter.id,
            data["target"],
            data["characteristic"],
            style.skill,
            style.weapon.key,
            data["readiness"],
        )
