"""A general check that is asked of several characters."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from combat.campaign.trials import Prospect, Trials
from combat.rules.dice import Dice
from combat.rules.pool import Sheet, Tables, checks, exchange
from combat.rules.pool.chances.exchange import successes
from combat.rules.pool.plans import Trial
from combat.rules.pool.state import Fighter
from combat.rules.pool.words import REFLEXES
from combat.rules.steps import Event, IllegalAction
from combat.systems.pool.rolling import DIFFICULTIES, FACES_OR_COUNT, ORDINARY_DIFFICULTY, as_count
from combat.systems.pool.terms import in_words, named


class GeneralTrials(Trials):
    kind = Trial
    dice_hint = FACES_OR_COUNT

    def fields(self, party: Sequence[Sheet], tables: Tables) -> dict[str, forms.Field]:
        characteristics = named(tables.characteristics).items()
        return {
            "characteristic": forms.ChoiceField(
                label=_("Characteristic"),
                choices=[(key, capfirst(name)) for key, name in characteristics],
                initial=REFLEXES,
            ),
            "skill": forms.ChoiceField(
                label=_("Skill or speciality"),
                choices=[("", "—"), *named(tables.skills).items()],
                required=False,
            ),
            "difficulty": forms.TypedChoiceField(
                label=_("Difficulty"), choices=DIFFICULTIES, coerce=int, initial=ORDINARY_DIFFICULTY
            ),
        }

    def chosen(self, data: Mapping[str, Any], party: Sequence[Sheet]) -> Trial:
        return Trial(data["characteristic"], data["difficulty"], data["skill"])

    def describe(self, trial: Trial, tables: Tables) -> str:
        tested = capfirst(in_words(tables.name_of_characteristic(trial.characteristic)))
        if trial.skill:
            tested = f"{tested} + {in_words(tables.name_of_skill(trial.skill))}"
        return _("%(tested)s, difficulty %(difficulty)s") % {
            "tested": tested,
            "difficulty": f"{trial.difficulty}+",
        }

    def prospect(self, fighter: Fighter, trial: Trial, tables: Tables) -> Prospect:
        size = _pool_size(fighter, trial, tables)
        needs = ngettext("%(dice)s die at %(face)s+", "%(dice)s dice at %(face)s+", size)
        chance = 1 - successes(size, trial.difficulty)[0]
        return Prospect(chance, needs % {"dice": size, "face": trial.difficulty})

    def roll(
        self, fighter: Fighter, trial: Trial, tables: Tables, typed: str, source: Random
    ) -> Event:
        size = _pool_size(fighter, trial, tables)
        if typed == "1" and size == 1:
            raise IllegalAction("successes.or_face")
        count = as_count(typed, size)
        entered = {checks.count_name(checks.CHECK): count} if count else {checks.CHECK: typed}
        return checks.check(fighter, trial, tables, Dice.random(source, entered))[1]


def _pool_size(fighter: Fighter, trial: Trial, tables: Tables) -> int:
    checks.require_trial(fighter, trial, tables)
    return exchange.check_pool(fighter, trial.characteristic, trial.skill, tables).size()
