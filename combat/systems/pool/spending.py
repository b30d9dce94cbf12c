"""Spending successes. The page builds a plan and posts it as JSON: see static/js/board/spend.js."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self

import msgspec
from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from characters.emblems import EMBLEMS
from characters.models.formats import digest_of
from combat.rules.pool import Tables, actions, blows, defaults, exchange, harm, spending
from combat.rules.pool.plans import MAX_SUCCESSES, MAX_WORDS, Domination, Manoeuvre, Plan
from combat.rules.pool.state import Claim, Fighter
from combat.rules.pool.words import DISTANCES, Height, Kind, Zone
from combat.rules.seam import find, who
from combat.rules.steps import IllegalAction
from combat.rules.tactics import Tactic
from combat.systems.pool import spend_choices
from combat.systems.pool.rolling import DIFFICULTIES
from combat.systems.pool.sheets import scores
from combat.systems.pool.terms import TERMS, named, zone_names
from combat.systems.pool.types import ActionForm, VisibleFight
from combat.web.numbers import WholeNumberField

MAX_PLAN_LENGTH = 50_000


def prefilled_plan(visible: VisibleFight, claim: Claim) -> Plan:
    """Return the spend that the editor opens with.

    A tactic weighs the foe's statistics, so whoever doesn't know those gets the plain spend.
    """
    fighter: Fighter = find(visible.state, claim.fighter)
    if not visible.knows(claim.target):
        fighter = replace(fighter, tactic=Tactic.PLAIN)
    return defaults.plan_for(visible.state, fighter, claim, visible.tables)


def revision_subject(visible: VisibleFight, claim: Claim) -> str:
    """Name the form that revises one of a fighter's several spends."""
    return f"revision:{claim.fighter}v{claim.target}:{visible.state.round}"


def plan_json(plan: Plan) -> str:
    return msgspec.json.encode(plan).decode()


def zones_to_aim_at(foe: Fighter, tables: Tables) -> dict[str, str]:
    """Return the names of the foe's zones, by the key that a plan uses for each.

    A plan that names no zone holds the human head, which stands for any body's highest zone.
    """
    usual = blows.aimed_at(Zone.HEAD, tables, foe.sheet.body)
    names = zone_names(foe.sheet.body, tables)
    return {Zone.HEAD.value if zone == usual else zone: name for zone, name in names.items()}


class PlanField(forms.CharField):
    def clean(self, value: Any) -> Plan:
        try:
            plan = msgspec.json.decode(super().clean(value), type=Plan)
        except (msgspec.DecodeError, RecursionError) as error:
            raise forms.ValidationError(
                _("That spend can't be read. Reload the page and build it again.")
            ) from error
        for domination in plan.dominations:
            # Once decoded, its text must pass what any typed text does.
            self.run_validators(domination.detail)
        return plan


class AllInForm(ActionForm):
    gm_only = False
    for_fighter = True

    successes = WholeNumberField(label=_("Successes"), min_value=0, max_value=MAX_SUCCESSES)

    def action(self) -> actions.AllIn:
        return actions.AllIn(self.fighter.id, self.cleaned_data["successes"])


class SpendForm(ActionForm):
    title = _("Spend successes")
    gm_only = False
    for_fighter = True
    fragment = "pool/spend"

    plan = PlanField(label=_("Spend"), max_length=MAX_PLAN_LENGTH)
    revising = forms.BooleanField(required=False)

    # The foe of the declared spend that the GM revises, for someone with several.
    against: int | None = None

    @classmethod
    def on_board(
        cls, visible: VisibleFight, params: Mapping[str, Any], *, bound: bool = True
    ) -> Self:
        form = super().on_board(visible, params, bound=bound)
        if visible.is_gm and params.get("against"):
            form.revise(params["against"])
        return form

    def revise(self, against: str) -> None:
        declared = [each for each in self.visible.state.claims_of(self.fighter.id) if each.plan]
        claim = next((each for each in declared if str(each.target) == against), None)
        if claim is None:
            raise IllegalAction("spend.nothing_won", fighter=who(self.fighter))
        self.claim, self.against = claim, claim.target

    @property
    def foe(self) -> Fighter:
        foe: Fighter = find(self.visible.state, self.claim.target)
        return foe

    @property
    def subject(self) -> str:
        return revision_subject(self.visible, self.claim) if self.against else super().subject

    @classmethod
    def subject_for(cls, visible: VisibleFight, fighter: object = "") -> str:
        """Name the spend being built. Declaring it changes the name, which drops the draft."""
        claims = [claim for claim in visible.state.claims if str(claim.fighter) == str(fighter)]
        declared = sum(claim.plan is not None for claim in claims)
        kind = "revision" if claims and declared == len(claims) else f"spend{declared or ''}"
        return f"{kind}:{fighter}:{visible.state.round}"

    def build(self) -> None:
        claim = self.visible.state.claim(self.fighter.id)
        if claim is None:
            raise IllegalAction("spend.nothing_won", fighter=who(self.fighter))
        self.claim = claim

    def clean(self) -> None:
        super().clean()
        plan = self.cleaned_data.get("plan", Plan())
        asks_check = any(domination.check for domination in plan.dominations)
        if not self.visible.is_gm and (asks_check or self.cleaned_data.get("revising")):
            raise forms.ValidationError(_("Only the GM asks for a check or revises a spend."))

    def action(self) -> actions.Spend:
        data = self.cleaned_data
        return actions.Spend(self.fighter.id, data["plan"], data["revising"], self.against)

    @cached_property
    def builder(self) -> dict[str, Any]:
        """What the page may offer. Of the foe, it holds only what the viewer may know."""
        visible, tables, fighter, foe = self.visible, self.tables, self.fighter, self.foe
        state, known = visible.state, visible.knows(foe.id)
        distance = state.pair(fighter.id, foe.id, tables).distance
        limits = dict.fromkeys(spending.ONCE_ONLY, 1) | {
            Manoeuvre.CLOSE_IN: distance.rank,
            Manoeuvre.BACK_OFF: len(DISTANCES) - 1 - distance.rank,
        }
        held, melee = foe.weapon(tables), not fighter.loosed
        striker = exchange.on_their_ground(state, fighter, foe.id)
        plan = self.claim.plan or prefilled_plan(self.visible, self.claim)
        offered = {
            "plan": self.initial.get("plan") or plan_json(plan),
            "choices": [
                (plan_json(each), name, EMBLEMS[name.emblem].glyph)
                for each, name in spend_choices.offered(state, self.claim, plan, tables).items()
            ],
            "budget": self.claim.successes,
            "foe": foe.name if visible.sees(foe.id) else "",
            "distance": distance.value,
            "moves": [
                (move.value, limits.get(move, MAX_SUCCESSES), Domination(move).cost)
                for move in spending.open_moves(state, fighter, foe, tables)
                if Domination(move).cost <= self.claim.successes
            ],
            "wrestling": [
                (move.value, plan_json(each))
                for move, each in spending.wrestling_plans(state, self.claim, tables).items()
            ],
            "shot": not melee,
            "weapons": (fighter.weapon(tables), *map(fighter.sheet.weapon, fighter.dropped)),
            "can_take": melee and held.grip is not None,
            "can_break": melee and held.sturdiness is not None,
            "foe_weapon": held if known else None,
            "shield": not known or harm.shield_in_use(foe, tables) is not None,
            "armour": not known
            or any(
                blows.bypassed_on(each, kind, tables) for each in foe.sheet.layers for kind in Kind
            ),
            "free_aim": exchange.height(striker, foe.mounted) is not Height.LEVEL,
            "characteristics": named(tables.characteristics),
        }
        digest = digest_of([state.round, self.against, repr(offered)])
        return offered | {
            # A half-built spend outlives updates to the board for as long as this stays the same.
            "key": f"spend-{fighter.id}-{digest}",
            # The zones of someone unseen would tell what they are.
            "zones": zones_to_aim_at(foe, tables)
            if visible.sees(foe.id)
            else {Zone.HEAD.value: TERMS[Zone.HEAD]},
            "max_words": MAX_WORDS,
            "difficulties": DIFFICULTIES,
            "scores": scores(fighter.sheet, tables),
            "skills": named(tables.skills),
        }
