"""A 3d6 check that is asked of several characters."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from characters.text import folded
from combat.campaign.trials import Prospect, Trials
from combat.rules.dice import Dice
from combat.rules.steps import Event
from combat.rules.three_d6 import Sheet, Tables, checks
from combat.rules.three_d6.actions import Trial
from combat.rules.three_d6.chances import ROLL
from combat.rules.three_d6.sheet import Characteristic, Skill
from combat.rules.three_d6.state import Fighter
from combat.systems.three_d6.actions import FACES_OR_TOTAL, MAX_MODIFIER, ORDINARY_DIFFICULTY
from combat.systems.three_d6.messages import TERMS
from combat.web.numbers import WholeNumberField


class SkillTrials(Trials):
    kind = Trial
    dice_hint = FACES_OR_TOTAL

    def fields(self, party: Sequence[Sheet], tables: Tables) -> dict[str, forms.Field]:
        bare = [(each.value, capfirst(TERMS[each])) for each in Characteristic]
        skills = [(key, skill.name) for key, skill in sorted(_skills(party).items())]
        return {
            "skill": forms.ChoiceField(
                label=_("Skill"), choices=bare + skills, initial=Characteristic.INTUITION.value
            ),
            "difficulty": WholeNumberField(
                label=_("Difficulty"),
                help_text=_("The total must beat it. Heavy armour can add to it."),
                min_value=0,
                max_value=MAX_MODIFIER,
                initial=ORDINARY_DIFFICULTY,
            ),
        }

    def chosen(self, data: Mapping[str, Any], party: Sequence[Sheet]) -> Trial:
        if skill := _skills(party).get(data["skill"]):
            return Trial(skill.characteristic, data["difficulty"], skill.name, skill.social)
        return Trial(Characteristic(data["skill"]), data["difficulty"])

    def describe(self, trial: Trial, tables: Tables) -> str:
        return _("%(tested)s, difficulty %(difficulty)s") % {
            "tested": trial.skill or capfirst(TERMS[trial.characteristic]),
            "difficulty": trial.difficulty,
        }

    def prospect(self, fighter: Fighter, trial: Trial, tables: Tables) -> Prospect:
        needed = checks.roll_needed(fighter, trial, tables)
        ways = sum(count for total, count in ROLL.items() if total >= needed)
        needs = _("%(total)s or more on 3d6") % {"total": max(needed, min(ROLL))}
        return Prospect(ways / ROLL.total(), needs)

    def roll(
        self, fighter: Fighter, trial: Trial, tables: Tables, typed: str, source: Random
    ) -> Event:
        return checks.attempt(fighter, trial, tables, Dice.random(source, {"check": typed}))


def _skills(party: Sequence[Sheet]) -> dict[str, Skill]:
    """The party's skills by their choice's value, each as the first who has it wrote it."""
    return {f"skill:{folded(s.name)}": s for sheet in reversed(party) for s in sheet.skills}
