"""Megazoria's page of the public calculator."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from combat.display import charts
from combat.forms.calculator import CalculatorForm, whole_number
from combat.odds.pool.exchange import ExchangeOdds, exchange_odds
from combat.rules.pool import exchange
from combat.rules.pool.sheet import MAX_LEVEL, ORDINARY
from combat.rules.pool.state import Reading
from combat.rules.pool.words import FIGHT

SPECIALITY = "speciality"


def exchange_figures(odds: ExchangeOdds) -> dict[str, Any]:
    title = _("The margin, in successes")
    return {"odds": odds, "chart": charts.spread(title, _("Margin"), odds.margins, signed=True)}


def _characteristic() -> forms.IntegerField:
    return whole_number(_("Characteristic"), ORDINARY, MAX_LEVEL, low=1)


def _skill() -> forms.ChoiceField:
    choices = [(FIGHT, _("Fight")), (SPECIALITY, _("Speciality"))]
    return forms.ChoiceField(label=_("Skill"), choices=choices, initial=SPECIALITY)


class ExchangeCalculator(CalculatorForm):
    title = _("Megazoria: an exchange")
    blurb = _("Who wins one roll of two pools, and by how many successes.")
    template = "odds/pool/calculated.html"
    groups = {
        _("Fighter A"): ("a_characteristic", "a_skill", "a_level", "a_foe_level"),
        _("Fighter B"): ("b_characteristic", "b_skill", "b_level", "b_foe_level"),
    }

    a_characteristic = _characteristic()
    a_skill = _skill()
    a_level = whole_number(_("A’s level in it"), ORDINARY, MAX_LEVEL)
    a_foe_level = whole_number(_("B’s level in it"), ORDINARY, MAX_LEVEL)
    b_characteristic = _characteristic()
    b_skill = _skill()
    b_level = whole_number(_("B’s level in it"), ORDINARY, MAX_LEVEL)
    b_foe_level = whole_number(_("A’s level in it"), ORDINARY, MAX_LEVEL)

    def clean(self) -> None:
        data = self.cleaned_data
        for side in "ab":
            if data.get(f"{side}_skill") == SPECIALITY and data.get(f"{side}_level") == 0:
                self.add_error(f"{side}_level", _("A speciality at level 0 can’t be used."))

    def odds(self) -> ExchangeOdds:
        return exchange_odds(self._reading("a"), self._reading("b"))

    def as_json(self) -> dict[str, Any]:
        odds = self.odds()
        return {
            "thresholds": [odds.own.threshold, odds.foe.threshold],
            "margins": [{"margin": n, "probability": p} for n, p in odds.margins.items()],
        }

    def figures(self) -> dict[str, Any]:
        odds = self.odds()
        headline = _("A wins %(chance)s of the time.") % {"chance": charts.percent(odds.win)}
        return exchange_figures(odds) | {"headline": headline}

    def _reading(self, side: str) -> Reading:
        score, skill, level, foe_level = (
            self.cleaned_data[f"{side}_{name}"]
            for name in ("characteristic", "skill", "level", "foe_level")
        )
        needed = exchange.threshold(skill == SPECIALITY, level, foe_level)
        return Reading(0, exchange.Pool(score, level).size(), needed)
