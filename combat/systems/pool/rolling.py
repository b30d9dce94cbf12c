"""The forms that roll dice, or take real ones."""

import re
from collections.abc import Container
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from characters.access import require
from combat.board.forms.actions import DICE_PREFIX, REAL_DICE, Unclear
from combat.campaign import narration
from combat.lib.text import Text
from combat.rules.dice import Dice, parse_faces
from combat.rules.pool import (
    actions,
    afflictions,
    blows,
    checks,
    defaults,
    exchange,
    harm,
    resolution,
    rolls,
    shooting,
)
from combat.rules.pool.exchange import EASIEST, HARDEST
from combat.rules.pool.plans import Hit, Manoeuvre, Plan, Trial
from combat.rules.pool.spending import as_striker, striking_weapon
from combat.rules.pool.state import Claim, Fighter
from combat.rules.pool.strikes import die_name, hit_name
from combat.rules.pool.words import REFLEXES, Kind
from combat.rules.seam import find
from combat.rules.steps import Event, IllegalAction, Named
from combat.systems.pool import coming
from combat.systems.pool.refusals import REFUSALS
from combat.systems.pool.sheets import scores
from combat.systems.pool.terms import TERMS, in_words, named
from combat.systems.pool.types import ActionForm, CheckForm, VisibleFight

DIFFICULTIES = [(each, f"{each}+") for each in range(EASIEST, HARDEST + 1)]
ORDINARY_DIFFICULTY = 4
FACES_OR_COUNT = gettext_lazy(
    "Every face (4 5 2), or just the number of successes. Leave empty and the app rolls."
)


def count_in(form: ActionForm, roll: str, text: str, size: int) -> str:
    """Return the number of successes that was typed for a pool, or "" if its faces were.

    A number too short to be the faces is a count, and so is any after "=".
    """
    if text == "1" and size == 1:
        answers = {"1.": _("The die shows 1"), "=1": _("One success")}
        raise Unclear(form, DICE_PREFIX + roll, str(REFUSALS["successes.or_face"].text), answers)
    return as_count(text, size)


def as_count(text: str, size: int) -> str:
    """Return the count of successes that the text gives, or "" if it gives faces."""
    if text.startswith("="):
        return text[1:].strip() or text
    return text if text == "0" or (re.fullmatch("[0-9]{1,2}", text) and len(text) < size) else ""


def typed_check(form: ActionForm, trial: Trial, typed: dict[str, str]) -> dict[str, str]:
    """Return what was typed for the fighter's check, as a count if that is what it is."""
    pool = exchange.check_pool(form.fighter, trial.characteristic, trial.skill, form.tables)
    count = count_in(form, checks.CHECK, typed.get(checks.CHECK, ""), pool.size())
    return {checks.count_name(checks.CHECK): count} if count else typed


class DiceForm(ActionForm):
    """A form with boxes for real dice. A wrong number of dice is reported on its own box."""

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
        for index, layer in enumerate(target.sheet.layers):
            if any(blows.bypassed_on(layer, kind, self.tables) for kind in Kind):
                name = in_words(Named(layer.name))
                armour = self.part_of(whole, die_name(blow, "armour", index), name)
                self.add_roll(*armour, 1 + hit.armour)

    def typed(self) -> dict[str, str]:
        typed = {}
        for roll, text in super().typed().items():
            count = self._count(roll, text)
            typed[checks.count_name(roll) if count else roll] = count or text
        return typed

    def box_of(self, roll: str) -> str:
        return super().box_of(roll.removesuffix(checks.count_name("")))

    def clean(self) -> None:
        super().clean()
        for roll, text in super().typed().items():
            try:
                if count := self._count(roll, text):
                    checks.read_count(count, self._sizes[roll])
                elif roll in self._sizes:
                    parse_faces(text, self._sizes[roll])
            except IllegalAction as error:
                reason = narration.say(error.reason, self.visible.fight.system)
                self.add_error(DICE_PREFIX + roll, reason)

    def _count(self, roll: str, text: str) -> str:
        return count_in(self, roll, text, self._sizes[roll]) if roll in self._pools else ""


class PoolsForm(DiceForm):
    """A form with boxes for this round's pools, which are the same boxes whoever sends them."""

    @classmethod
    def subject_for(cls, visible: VisibleFight, fighter: object = "") -> str:
        return f"pools::{visible.state.round}"

    def add_evasions(self, shooters: Container[int]) -> None:
        """Add a box for the dice with which each of these shots is evaded."""
        for id, aim in coming.shots_due(self.visible).items() if self.visible.is_gm else ():
            if id in shooters and aim.evasion and aim.evaded is None:
                label = _("Evading %(name)s") % {"name": self.visible.fighters[id].name}
                self.add_pool(shooting.evasion_name(id), label, aim.evasion)


class RollForm(PoolsForm):
    gm_only = False
    for_fighter = True

    def build(self) -> None:
        if size := coming.pool_sizes(self.visible).get(self.fighter.id):
            self.add_pool(rolls.pool_name(self.fighter.id), self.fighter.name, size)
            self.add_evasions([self.fighter.id])

    def action(self) -> actions.RollPool:
        return actions.RollPool(self.fighter.id)


class EvadeForm(DiceForm):
    """A player's own roll to evade the shots that are aimed at their fighter."""

    title = gettext_lazy("Evade the shots")
    button = gettext_lazy("Roll")
    fragment = "pool/resolve"
    gm_only = False
    for_fighter = per_round = enter_moves_on = True

    def build(self) -> None:
        for id, aim in shooting.evasions_awaited(self.visible.state, self.tables).items():
            if aim.reading.foe == self.fighter.id and self.visible.sees(id):
                name = f"{self.visible.fighters[id].name} · {self.tables.shots.evasion}+"
                if self.viewer.may_type_dice:
                    box = self.part_of(self.fighter.name, shooting.evasion_name(id), name)
                    self.add_pool(*box, aim.evasion)

    def action(self) -> actions.Evade:
        return actions.Evade(self.fighter.id)


class RollAllForm(PoolsForm):
    def build(self) -> None:
        for id, size in coming.pool_sizes(self.visible).items():
            self.add_pool(rolls.pool_name(id), self.visible.fighters[id].name, size)
        self.add_evasions(self.visible.fighters)

    def action(self) -> actions.RollAll:
        return actions.RollAll()

    def action_alongside(self) -> None:
        return None


class MendForm(DiceForm):
    for_fighter = per_round = goes_first = True

    def build(self) -> None:
        if throw := self.fighter.throw:
            size = max(reading.dice for reading in throw.readings)
            self.add_pool(rolls.pool_name(self.fighter.id), self.fighter.name, size)

    def clean(self) -> None:
        super().clean()
        if not self.errors and not self.typed():
            raise forms.ValidationError(_("Type the roll as it should have been."))

    def action(self) -> actions.MendRoll | actions.MendEvasion:
        return actions.MendRoll(self.fighter.id)


class MendEvasionForm(MendForm):
    """Mends the roll that evaded this fighter's shot."""

    def build(self) -> None:
        if size := shooting.dice_evaded_with(self.visible.state, self.fighter, self.tables):
            label = _("Evading %(name)s") % {"name": self.fighter.name}
            self.add_pool(shooting.evasion_name(self.fighter.id), label, size)

    def action(self) -> actions.MendEvasion:
        return actions.MendEvasion(self.fighter.id)


class SpendDiceForm(DiceForm):
    """A form with a box for each roll that some spends will make."""

    fragment = "pool/resolve"
    per_round = enter_moves_on = True

    def add_claim(self, claim: Claim) -> None:
        state = self.visible.state
        fighter, foe = find(state, claim.fighter), find(state, claim.target)
        plan = claim.plan or defaults.plan_for(state, fighter, claim, self.tables)
        several = len(state.claims_of(fighter.id)) > 1 and self.visible.sees(foe.id)
        title = f"{fighter.name} → {foe.name}" if several else fighter.name
        fighter = exchange.on_their_ground(state, fighter, foe.id)
        self._add_plan(fighter, foe, plan, state.roller(claim), title)
        for roll, text in claim.dice:
            box = self.box_of(roll)
            self.initial[box] = text if box == DICE_PREFIX + roll else f"={text}"

    def _add_plan(
        self, fighter: Fighter, foe: Fighter, plan: Plan, roller: str, title: str
    ) -> None:
        for index, domination in enumerate(plan.dominations):
            if trial := domination.check:
                pool = exchange.check_pool(fighter, trial.characteristic, trial.skill, self.tables)
                roll = resolution.check_name(roller, index)
                check = self.part_of(title, roll, TERMS[domination.move])
                self.add_pool(*check, pool.size())
        for index in range(len(plan.disarms)):
            name = _("disarm %(number)s") % {"number": index + 1}
            disarm = self.part_of(title, resolution.disarm_name(roller, index), name)
            self.add_roll(*disarm, 1)

        spook = next((each for each in plan.dominations if each.move is Manoeuvre.SPOOK), None)
        height = exchange.height(as_striker(fighter, plan), foe.mounted and spook is None)
        for index, hit in enumerate(plan.hits):
            blow = hit_name(roller, index)
            label = _("%(name)s · hit %(number)s") % {"name": title, "number": index + 1}
            faces = striking_weapon(fighter, plan, self.tables).faces
            if hit.face is None and len(faces) > 1 and not fighter.loosed:
                self.add_roll(*self.part_of(label, die_name(blow, "face"), TERMS["face"]), 1)
            location = self.part_of(label, die_name(blow, "location"), TERMS["location"])
            if spook and spook.check:
                # How many dice it takes depends on that check.
                self.add_dice(*location)
            else:
                self.add_roll(*location, blows.location_dice(hit.location, height))
            # Their boxes would tell a player what a foe wears.
            if self.visible.knows(foe.id):
                self.add_armour_dice(blow, label, foe, hit)


class ResolveForm(SpendDiceForm):
    title = gettext_lazy("Resolve with real dice")
    button = gettext_lazy("Resolve")
    follows_others = True

    def build(self) -> None:
        for claim in self.visible.state.claims:
            self.add_claim(claim)
        for fighter in self.visible.state.fighters:
            for index, condition in enumerate(fighter.conditions):
                if (
                    condition.blow
                    and not condition.fresh
                    and harm.is_fighting(fighter, self.tables)
                ):
                    label = f"{fighter.name} · {in_words(Named(condition.name))}"
                    roll = die_name(afflictions.blow_name(fighter.id, index), "location")
                    self.add_roll(*self.part_of(label, roll, TERMS["location"]), 2)

    def action(self) -> actions.Resolve:
        return actions.Resolve()


class BlowDiceForm(SpendDiceForm):
    """A player's own dice for the spend that they have declared."""

    title = gettext_lazy("Roll your own blow")
    button = gettext_lazy("Send the dice")
    gm_only = False
    for_fighter = True

    @property
    def has_rolls(self) -> bool:
        return bool(self._sizes)

    def build(self) -> None:
        require(self.viewer.may_type_dice or self.fighter.rolls_own)
        for claim in self.visible.state.claims_of(self.fighter.id):
            if claim.plan:
                self.add_claim(claim)

    def action(self) -> actions.TypeBlowDice:
        # Sent empty, it leaves the blow to the app.
        dice = self.typed() or dict.fromkeys(self._sizes, "")
        return actions.TypeBlowDice(self.fighter.id, tuple(dice.items()))


class InitiativeForm(DiceForm):
    """The roll that settles who may go all in, after real dice have tied."""

    title = gettext_lazy("A tie: who has the initiative?")
    button = gettext_lazy("Roll for it")
    for_fighter = per_round = True

    def build(self) -> None:
        state, tables = self.visible.state, self.tables
        doubt = next((each for each in state.doubts if each.fighter == self.fighter.id), None)
        if doubt is None:
            raise IllegalAction("refused")
        self.foe: Fighter = find(state, doubt.target)
        for each in self.fighter, self.foe:
            pool = exchange.check_pool(each, REFLEXES, exchange.skill_in_use(each, tables), tables)
            roll = self.part_of(_("Initiative"), rolls.initiative_name(each.id), each.name)
            self.add_pool(*roll, pool.size())

    def action(self) -> actions.RollInitiative:
        return actions.RollInitiative(self.fighter.id, self.foe.id)

    def action_alongside(self) -> None:
        return None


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
                # Tapping one of the GM's own skills empties it, so that the browser asks.
                widget=forms.Select({"required": True}),
            ),
            "skill": forms.ChoiceField(
                label=_("Skill or speciality"),
                choices=[("", "—"), *((key, f"{name} {sheet.level(key)}") for key, name in skills)],
                required=False,
            ),
            "difficulty": forms.TypedChoiceField(
                label=_("Difficulty"), choices=DIFFICULTIES, coerce=int, initial=ORDINARY_DIFFICULTY
            ),
        }
        self.add_dice(checks.CHECK, REAL_DICE, FACES_OR_COUNT)

    def typed(self) -> dict[str, str]:
        return typed_check(self, self.action().trial, super().typed())

    def action(self) -> actions.Check:
        data = self.cleaned_data
        trial = Trial(data["characteristic"], data["difficulty"], data["skill"])
        return actions.Check(self.fighter.id, trial)

    def roll(self, dice: Dice) -> Event:
        return checks.check(self.fighter, self.action().trial, self.tables, dice)[1]
