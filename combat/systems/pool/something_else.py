"""Megazoria's forms for deeds and stunts."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from combat.board.forms import deeds as deed_forms
from combat.board.forms import stunts as stunt_forms
from combat.lib.text import Text
from combat.models.pool_faces import KINDS
from combat.rules.deeds import Attempt
from combat.rules.pool import Kind, Stunt, checks, deeds, exchange
from combat.rules.pool.state import Fighter, State
from combat.rules.pool.tables import MAX_AMOUNT, Tables
from combat.rules.pool.words import STRENGTH
from combat.systems.pool.rolling import DiceForm, typed_check
from combat.systems.pool.types import VisibleFight
from combat.web.numbers import WholeNumberField

POTENCIES = {"light": 1, "heavy": 3, "crushing": 5}


class DeedForm(deed_forms.DeedForm[State, Fighter, Tables], DiceForm):
    hint = _(
        "You can't walk away from a melee. To grab a foe or knock them down, win the exchange and "
        "spend successes on it."
    )

    @classmethod
    def is_over(cls, visible: VisibleFight) -> bool:
        return deeds.is_over(visible.state, visible.tables)

    @classmethod
    def refusal(cls, visible: VisibleFight, attempt: Attempt) -> str:
        return deeds.refusal(visible.state, attempt, visible.tables)

    def chance(self, attempt: Attempt) -> float | None:
        return deeds.chance(self.visible.state, attempt, self.tables)

    def can_try_a_stunt(self) -> bool:
        return not deeds.inability(self.visible.state, self.fighter, self.tables)

    def effect_of_help(self) -> str:
        dice = self.tables.deeds.help
        text = ngettext("+%(dice)s die this round.", "+%(dice)s dice this round.", dice)
        return text % {"dice": dice}

    def build(self) -> None:
        super().build()
        self.add_pool(checks.CHECK, _("Real dice"), deeds.aid_dice(self.fighter, self.tables))


class StuntForm(stunt_forms.StuntForm[State, Fighter, Tables]):
    stunt = Stunt
    exact_harm = ("potency", "kind")

    potency = WholeNumberField(
        label=_("Potency"), min_value=0, max_value=MAX_AMOUNT, required=False
    )
    kind = forms.TypedChoiceField(
        label=_("Kind of blow"),
        choices=KINDS.items(),
        coerce=Kind,
        required=False,
        empty_value=Kind.BLUNT,
        initial=Kind.BLUNT.value,
    )

    def harms(self) -> Mapping[str, Text]:
        text = gettext("Potency %(potency)s")
        return {key: text % {"potency": potency} for key, potency in POTENCIES.items()}

    def harm(self) -> dict[str, Any]:
        data = self.cleaned_data
        potency = POTENCIES.get(data["harm"]) if data["potency"] is None else data["potency"]
        return {"potency": potency, "kind": data["kind"]} if potency else {}

    def usual_check(self) -> dict[str, str]:
        sheet = self.fighter.sheet
        own = [
            k for k in (STRENGTH, "agility") if exchange.has_characteristic(sheet, k, self.tables)
        ]
        return {"characteristic": max(own, key=sheet.score, default=STRENGTH)}

    def typed(self) -> dict[str, str]:
        typed, trial = super().typed(), self.trial()
        return typed_check(self, trial, typed) if typed and trial else typed
