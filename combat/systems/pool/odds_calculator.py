"""Megazoria's pages of the public calculator."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from combat.calculator.forms import CalculatorForm, whole_number, yes_or_no
from combat.rules.cover import Cover
from combat.rules.pool import STOCK, effects, exchange, shots
from combat.rules.pool.chances.exchange import ExchangeOdds, exchange_odds, shot_odds
from combat.rules.pool.sheet import MAX_LEVEL, ORDINARY
from combat.rules.pool.state import Reading
from combat.rules.pool.words import FIGHT, RangeBand
from combat.systems.pool.terms import BANDS, TERMS
from combat.web import charts
from combat.web.numbers import WholeNumberField

SPECIALITY = "speciality"


def exchange_figures(odds: ExchangeOdds) -> dict[str, Any]:
    title = _("The margin, in successes")
    return {"odds": odds, "chart": charts.spread(title, _("Margin"), odds.margins, signed=True)}


def _margins(odds: ExchangeOdds) -> list[dict[str, float]]:
    return [{"margin": margin, "probability": chance} for margin, chance in odds.margins.items()]


def _characteristic() -> WholeNumberField:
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
        _("Surprise"): ("b_surprised", "b_reflexes"),
    }

    a_characteristic = _characteristic()
    a_skill = _skill()
    a_level = whole_number(_("A’s level in it"), ORDINARY, MAX_LEVEL)
    a_foe_level = whole_number(_("B’s level in it"), ORDINARY, MAX_LEVEL)
    b_characteristic = _characteristic()
    b_skill = _skill()
    b_level = whole_number(_("B’s level in it"), ORDINARY, MAX_LEVEL)
    b_foe_level = whole_number(_("A’s level in it"), ORDINARY, MAX_LEVEL)
    b_surprised = yes_or_no(_("B is surprised"))
    b_reflexes = whole_number(_("B’s reflexes"), ORDINARY, MAX_LEVEL, low=1)

    def clean(self) -> None:
        data = self.cleaned_data
        for side in "ab":
            if data.get(f"{side}_skill") == SPECIALITY and data.get(f"{side}_level") == 0:
                self.add_error(f"{side}_level", _("A speciality at level 0 can’t be used."))

    def odds(self) -> ExchangeOdds:
        data = self.cleaned_data
        surprised = Reading(0, data["b_reflexes"], STOCK.surprise.threshold)
        theirs = surprised if data["b_surprised"] else self._reading("b")
        return exchange_odds(self._reading("a"), theirs)

    def as_json(self) -> dict[str, Any]:
        odds = self.odds()
        return {
            "thresholds": [odds.own.threshold, odds.foe.threshold],
            "margins": _margins(odds),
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


class ShotCalculator(CalculatorForm):
    title = _("Megazoria: a shot")
    blurb = _("Whether a bow, a sling or a thrown weapon hits, and by how many successes.")
    template = "odds/pool/shot.html"
    groups = {
        _("Shooter"): ("characteristic", "skill", "level", "range", "mounted"),
        _("Target"): ("reflexes", "cover", "target_in_melee"),
    }

    characteristic = _characteristic()
    skill = forms.ChoiceField(
        label=_("Skill"),
        choices=[("general", _("Shoot or Throw")), (SPECIALITY, _("Speciality"))],
        initial=SPECIALITY,
    )
    level = whole_number(_("Level"), ORDINARY, MAX_LEVEL)
    range = forms.TypedChoiceField(
        label=_("Range band"), choices=BANDS.items(), coerce=RangeBand, initial=RangeBand.NEAR.value
    )
    mounted = yes_or_no(_("Mounted"))
    reflexes = whole_number(_("Reflexes (0 if unaware)"), ORDINARY, MAX_LEVEL)
    cover = forms.TypedChoiceField(
        label=_("Cover"),
        choices=[(each.value, TERMS[each.term.key]) for each in Cover if each is not Cover.TOTAL],
        coerce=Cover,
        initial=Cover.NONE.value,
    )
    target_in_melee = yes_or_no(_("In melee"))

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("skill") == SPECIALITY and data.get("level") == 0:
            self.add_error("level", _("A speciality at level 0 can’t be used."))

    def odds(self) -> ExchangeOdds:
        data = self.cleaned_data
        plain = shots.plain_threshold(data["range"], data["skill"] == SPECIALITY, STOCK)
        raised = shots.raised_by(data["mounted"], data["target_in_melee"], STOCK)
        dice = exchange.Pool(data["characteristic"], data["level"]).size()
        reading = Reading(0, dice, effects.within_limits(plain + sum(raised.values())))
        return shot_odds(reading, data["reflexes"] + shots.cover_dice(data["cover"], STOCK), STOCK)

    def as_json(self) -> dict[str, Any]:
        odds = self.odds()
        return {"threshold": odds.own.threshold, "hit": odds.win, "margins": _margins(odds)}

    def figures(self) -> dict[str, Any]:
        odds = self.odds()
        headline = _("The shot hits %(chance)s of the time.") % {"chance": charts.percent(odds.win)}
        return exchange_figures(odds) | {"headline": headline, "shot": True}
