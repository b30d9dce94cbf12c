"""The forms that roll dice, or take real ones."""

import re
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from combat.campaign import narration
from combat.forms.actions import DICE_PREFIX, REAL_DICE
from combat.lib.text import Text
from combat.rules.dice import Dice, parse_faces
from combat.rules.pool import actions, blows, checks, defaults, exchange, harm, resolution, rolls
from combat.rules.pool.exchange import EASIEST, HARDEST
from combat.rules.pool.plans import Hit, Move, Plan, Trial
from combat.rules.pool.spending import striking_weapon
from combat.rules.pool.state import Fighter
from combat.rules.pool.strikes import die_name, hit_name
from combat.rules.pool.words import Kind
from combat.rules.steps import Event, IllegalAction, Named
from combat.systems.pool.sheets import scores
from combat.systems.pool.terms import TERMS, in_words, named
from combat.systems.pool.types import ActionForm, CheckForm

DIFFICULTIES = [(each, f"{each}+") for each in range(EASIEST, HARDEST + 1)]
ORDINARY_DIFFICULTY = 4
FACES_OR_COUNT = gettext_lazy(
    "Every face (4 5 2), or just the number of successes. Leave empty and the app rolls."
)


def is_count(text: str, size: int) -> bool:
    """Whether what was typed for a pool is too short to be its faces."""
    return text == "0" or (bool(re.fullmatch("[0-9]{1,2}", text)) and len(text) < size)


class DiceForm(ActionForm):
    """Knows the size of each roll, so that a slip is reported against its own field."""

    def __init__(self, *args: Any, **options: Any) -> None:
        self._sizes: dict[str, int] = {}
        self._pools: set[str] = set()
        self._parts: dict[str, list[tuple[str, str]]] = {}
        super().__init__(*args, **options)

    def part_of(self, whole: Text, roll: str, name: Text) -> tuple[str, str]:
        """Put a roll in the group `whole`. Gives the roll, and a label that names both."""
        self._parts.setdefault(str(whole), []).append((capfirst(str(name)), DICE_PREFIX + roll))
        return roll, f"{whole} · {name}"

    def groups(self) -> dict[str, list[tuple[str, forms.BoundField]]]:
        return {
            whole: [(name, self[field]) for name, field in parts]
            for whole, parts in self._parts.items()
        }

    def add_roll(self, roll: str, label: Text, size: int) -> None:
        self.add_dice(
            roll, label, ngettext("%(count)s die", "%(count)s dice", size) % {"count": size}
        )
        self._sizes[roll] = size

    def add_pool(self, roll: str, label: Text, size: int) -> None:
        """A roll for which a count of successes will do."""
        self.add_roll(roll, label, size)
        self._pools.add(roll)

    def add_armour_dice(self, blow: str, whole: Text, target: Fighter, hit: Hit) -> None:
        if harm.shield_in_use(target, self.tables):
            shield = self.part_of(whole, die_name(blow, "shield"), TERMS["shield"])
            self.add_roll(*shield, 1 + hit.shield)
        for index, layer in enumerate(target.sheet.armour):
            if any(blows.bypassed_on(layer, kind, self.tables) for kind in Kind):
                name = in_words(Named(layer.name))
                armour = self.part_of(whole, die_name(blow, "armour", index), name)
                self.add_roll(*armour, 1 + hit.armour)

    def typed(self) -> dict[str, str]:
        return {
            checks.count_name(roll) if self._is_count(roll, text) else roll: text
            for roll, text in super().typed().items()
        }

    def clean(self) -> None:
        super().clean()
        for roll, text in super().typed().items():
            try:
                if self._is_count(roll, text):
                    checks.read_count(text, self._sizes[roll])
                elif roll in self._sizes:
                    parse_faces(text, self._sizes[roll])
            except IllegalAction as error:
                reason = narration.say(error.reason, self.visible.fight.system)
                self.add_error(DICE_PREFIX + roll, reason)

    def _is_count(self, roll: str, text: str) -> bool:
        return roll in self._pools and is_count(text, self._sizes[roll])


def pool_sizes(form: ActionForm) -> dict[int, int]:
    """The dice of everyone who has yet to roll."""
    state = form.visible.state
    fighters, engaged = state.by_id(), state.engagements()
    return {
        id: max(
            reading.dice
            for reading in exchange.readings(
                state, fighters[id], [fighters[foe] for foe in engaged[id]], form.tables
            )
        )
        for id in rolls.yet_to_roll(state)
    }


class CallForm(ActionForm):
    def action(self) -> actions.CallForRolls:
        return actions.CallForRolls()


class RollForm(DiceForm):
    gm_only = False
    for_fighter = True

    def build(self) -> None:
        if size := pool_sizes(self).get(self.fighter.id):
            self.add_pool(rolls.pool_name(self.fighter.id), self.fighter.name, size)

    def action(self) -> actions.RollPool:
        return actions.RollPool(self.fighter.id)


class RollAllForm(DiceForm):
    sparing = forms.BooleanField(required=False)

    def build(self) -> None:
        for id, size in pool_sizes(self).items():
            self.add_pool(rolls.pool_name(id), self.visible.fighters[id].name, size)

    def action(self) -> actions.RollAll:
        return actions.RollAll(self.cleaned_data["sparing"])


class ResolveForm(DiceForm):
    title = gettext_lazy("Resolve with real dice")
    button = gettext_lazy("Resolve")
    fragment = "pool/resolve"

    def build(self) -> None:
        state, fighters = self.visible.state, self.visible.fighters
        for claim in state.claims:
            fighter = fighters[claim.fighter]
            plan = claim.plan or defaults.plan_for(state, fighter, claim, self.tables)
            self._add_plan(fighter, fighters[claim.target], plan)

    def action(self) -> actions.Resolve:
        return actions.Resolve()

    def _add_plan(self, fighter: Fighter, foe: Fighter, plan: Plan) -> None:
        for index, domination in enumerate(plan.dominations):
            if trial := domination.check:
                pool = exchange.check_pool(fighter, trial.characteristic, trial.skill, self.tables)
                roll = resolution.check_name(fighter.id, index)
                check = self.part_of(fighter.name, roll, TERMS[domination.move])
                self.add_pool(*check, pool.size())
        for index in range(len(plan.disarms)):
            name = _("disarm %(number)s") % {"number": index + 1}
            disarm = self.part_of(fighter.name, resolution.disarm_name(fighter.id, index), name)
            self.add_roll(*disarm, 1)

        spook = next((each for each in plan.dominations if each.move is Move.SPOOK), None)
        height = exchange.height(fighter, foe.mounted and spook is None)
        for index, hit in enumerate(plan.hits):
            blow = hit_name(fighter.id, index)
            label = _("%(name)s · hit %(number)s") % {"name": fighter.name, "number": index + 1}
            if hit.face is None and len(striking_weapon(fighter, plan, self.tables).faces) > 1:
                self.add_roll(*self.part_of(label, die_name(blow, "face"), TERMS["face"]), 1)
            location = self.part_of(label, die_name(blow, "location"), TERMS["location"])
            if spook and spook.check:
                # How many dice it takes depends on that check.
                self.add_dice(*location)
            else:
                self.add_roll(*location, blows.location_dice(hit.location, height))
            self.add_armour_dice(blow, label, foe, hit)


class GeneralCheckForm(CheckForm):
    def build(self) -> None:
        sheet = self.fighter.sheet
        skills = named(self.tables.skills).items()
        self.fields = {
            "characteristic": forms.ChoiceField(
                label=_("Characteristic"),
                choices=[
                    (key, f"{capfirst(name)} {score}")
                    for key, (name, score) in scores(sheet, self.tables).items()
                ],
            ),
            "skill": forms.ChoiceField(
                label=_("Skill"),
                choices=[("", "—"), *((key, f"{name} {sheet.level(key)}") for key, name in skills)],
                required=False,
            ),
            "difficulty": forms.TypedChoiceField(
                label=_("Difficulty"), choices=DIFFICULTIES, coerce=int, initial=ORDINARY_DIFFICULTY
            ),
        }
        self.add_dice(checks.CHECK, REAL_DICE, FACES_OR_COUNT)

    def typed(self) -> dict[str, str]:
        trial, typed = self.action().trial, super().typed()
        pool = exchange.check_pool(self.fighter, trial.characteristic, trial.skill, self.tables)
        if is_count(typed.get(checks.CHECK, ""), pool.size()):
            return {checks.count_name(checks.CHECK): typed[checks.CHECK]}
        return typed

    def action(self) -> actions.Check:
        data = self.cleaned_data
        trial = Trial(data["characteristic"], data["difficulty"], data["skill"])
        return actions.Check(self.fighter.id, trial)

    def roll(self, dice: Dice) -> Event:
        return checks.check(self.fighter, self.action().trial, self.tables, dice)[1]
