"""The Megazoria board's action panel."""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import get_language

from combat.display import fragments
from combat.forms.actions import DICE_PREFIX
from combat.lib.caches import lru_cache_by
from combat.rules.dice import as_typed
from combat.rules.pool import defaults, rolls, spending
from combat.rules.pool.state import Claim, Phase, Readiness, State
from combat.rules.pool.words import ENDURANCE
from combat.rules.steps import Step
from combat.systems.pool import declaring
from combat.systems.pool.melees import Corner, Stance, corners, links_in, melee_in
from combat.systems.pool.spending import SpendForm, plan_json
from combat.systems.pool.types import VisibleFight


class Drawn(NamedTuple):
    stances: dict[int, Stance]
    html: str


def context(visible: VisibleFight, posted: Mapping[str, str]) -> dict[str, Any]:
    state: State = visible.state
    if visible.choices.default is None:
        return {}
    waiting = visible.choices.waiting
    drawn = _drawn(visible, posted) if posted else visible.shared(_drawn)
    stances = {id: stance for melee in drawn for id, stance in melee.stances.items()}
    own = [id for id in visible.fighters if not visible.is_gm and visible.controls(id)]
    # A player's phone has room for their own corner of the fight.
    mine = SafeString("".join([each.html for each in drawn if each.stances.keys() & own]))
    others = SafeString("".join([each.html for each in drawn if not each.stances.keys() & own]))
    shown: dict[str, Any] = {
        "stage": _stage(visible),
        "melees": mine or others,
        "other_melees": mine and others,
        "awaited": visible.awaited,
        "typed": _typed(state, posted),
    }
    if state.phase is Phase.SPEND:
        return shown | _spending(visible, own)
    if state.phase is Phase.ROLL:
        left = [each.readiness for each in state.fighters if each.id in waiting]
        return shown | {
            "rollers": [stances[id] for id in own if id in waiting],
            "own_rolls_wanted": Readiness.READY in left,
            "others_to_roll": any(each is not Readiness.READY for each in left),
        }
    return shown | {
        "declarations": [
            (declaring.options(visible, visible.fighters[id]), id in waiting)
            for id in own
            if id in stances
        ],
        "own_rolls_wanted": any(each.readiness is Readiness.READY for each in state.fighters),
        "suggest_endurance": visible.is_gm and _endurance_is_due(visible),
    }


def refill(visible: VisibleFight, undone: list[Step]) -> dict[str, str]:
    """The real dice of rolls that were undone, which are still lying on the table."""
    thrown = [roll for step in reversed(undone) if step.key == "rolled" for roll in step.rolls]
    return {DICE_PREFIX + rolls.pool_name(each.by): as_typed(each) for each in thrown if each.typed}


def pairings(visible: VisibleFight) -> str:
    """Who fights whom."""
    links = [link for corner in corners(visible) for link in links_in(corner, visible.tables)]
    return (
        fragments.render(visible.fight.system, "pool/pairings", {"links": links}) if links else ""
    )


def _stage(visible: VisibleFight) -> str:
    phase: Phase = visible.state.phase
    return "resolve" if phase is Phase.SPEND and not visible.choices.waiting else phase.value


def _typed(state: State, posted: Mapping[str, str]) -> dict[int, str]:
    """What is in the dice field of each fighter who has yet to roll."""
    rolling = [] if state.phase is Phase.SPEND else rolls.yet_to_roll(state)
    return {id: posted.get(DICE_PREFIX + rolls.pool_name(id), "") for id in rolling}


def _drawn(visible: VisibleFight, posted: Mapping[str, str] | None = None) -> list[Drawn]:
    stage, typed = _stage(visible), _typed(visible.state, posted or {})
    return [_draw(corner, visible, stage, typed) for corner in corners(visible)]


def _drawing_key(
    corner: Corner, visible: VisibleFight, stage: str, typed: dict[int, str]
) -> Hashable:
    fight, boxes = visible.fight, tuple(map(typed.get, corner.members))
    place = fight.campaign.slug, fight.encounter.pk
    return place, visible.key, visible.tables, get_language(), stage, corner, boxes


@lru_cache_by(_drawing_key, 512)
def _draw(corner: Corner, visible: VisibleFight, stage: str, typed: dict[int, str]) -> Drawn:
    fight, melee = visible.fight, melee_in(corner, visible)
    context = {
        "campaign": fight.campaign,
        "encounter": fight.encounter,
        "is_gm": visible.is_gm,
        "stage": stage,
        "typed": typed,
        "melee": melee,
    }
    stances = {stance.fighter.id: stance for stance in melee.stances}
    return Drawn(stances, fragments.render(fight.system, "pool/melee", context))


def _endurance_is_due(visible: VisibleFight) -> bool:
    state: State = visible.state
    imposed = any(each.ruling.characteristic == ENDURANCE for each in state.fighters)
    return state.round > visible.tables.exchange.endurance_after_round and not imposed


def _spending(visible: VisibleFight, own: list[int]) -> dict[str, Any]:
    state: State = visible.state
    due = [claim.fighter for claim in state.claims if state.is_due(claim)]
    # The GM gets a lone spend opened out, and several as one line each.
    opened = due if visible.is_gm and len(due) == 1 else [id for id in due if id in own]
    return {
        "spends": [SpendForm.on_board(visible, {"fighter": str(id)}, bound=False) for id in opened],
        "claims": [
            _claim(visible, claim)
            for claim in state.claims
            if claim.fighter not in opened
            and visible.sees(claim.fighter)
            and visible.sees(claim.target)
        ],
        "ties": [
            {
                "fighter": visible.fighters[tie.fighter],
                "foe": visible.fighters.get(tie.target),
                "stakes": range(1, tie.successes + 1),
            }
            for tie in state.ties
            if visible.controls(tie.fighter)
        ],
    }


def _claim(visible: VisibleFight, claim: Claim) -> dict[str, Any]:
    fighter, plan = visible.fighters[claim.fighter], claim.plan
    if plan is None and visible.is_gm:
        plan = defaults.plan_for(visible.state, fighter, claim, visible.tables)
    return {
        "fighter": fighter,
        "foe": visible.fighters[claim.target],
        "successes": claim.successes if claim.plan or visible.knows(claim.fighter) else None,
        "declared": claim.plan is not None,
        "due": visible.state.is_due(claim),
        "steps": spending.describe(plan) if plan else [],
        "plan": plan_json(plan) if plan else "",
    }
