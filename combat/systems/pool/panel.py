"""The Megazoria board's action panel."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from combat import fragments
from combat.forms.actions import DICE_PREFIX
from combat.rules.pool import defaults, rolls, spending
from combat.rules.pool.state import Claim, Phase, Readiness, State
from combat.rules.pool.words import ENDURANCE
from combat.systems.pool.declaring import DeclareForm
from combat.systems.pool.melees import Melee, melees
from combat.systems.pool.spending import SpendForm, plan_json

if TYPE_CHECKING:
    from combat.visibility import Sight


def context(sight: "Sight", posted: Mapping[str, str]) -> dict[str, Any]:
    state: State = sight.state
    if sight.choices.default is None:
        return {}
    waiting = sight.choices.waiting
    drawn = _drawn(sight, posted) if posted else sight.shared(_drawn)
    stances = {stance.fighter.id: stance for melee, _ in drawn for stance in melee.stances}
    own = [id for id in sight.fighters if not sight.is_gm and sight.controls(id)]
    # A player's phone has room for their own corner of the fight.
    mine = [html for melee, html in drawn if any(each.fighter.id in own for each in melee.stances)]
    others = [html for _, html in drawn if html not in mine]
    shown: dict[str, Any] = {
        "stage": _stage(sight),
        "melees": mine or others,
        "other_melees": others if mine else [],
        "awaited": sight.awaited,
        "typed": _typed(state, posted),
    }
    if state.phase is Phase.SPEND:
        return shown | _spending(sight, own)
    if state.phase is Phase.ROLL:
        return shown | {"rollers": [stances[id] for id in own if id in waiting]}
    return shown | {
        "declarations": [
            (DeclareForm.on_board(sight, {"fighter": str(id)}, bound=False), id in waiting)
            for id in own
            if id in stances
        ],
        "own_rolls_wanted": any(each.readiness is Readiness.READY for each in state.fighters),
        "suggest_endurance": sight.is_gm and _endurance_is_due(sight),
    }


def _stage(sight: "Sight") -> str:
    phase: Phase = sight.state.phase
    return "resolve" if phase is Phase.SPEND and not sight.choices.waiting else phase.value


def _typed(state: State, posted: Mapping[str, str]) -> dict[int, str]:
    """What is in the dice field of each fighter who has yet to roll."""
    rolling = [] if state.phase is Phase.SPEND else rolls.yet_to_roll(state)
    return {id: posted.get(DICE_PREFIX + rolls.pool_name(id), "") for id in rolling}


def _drawn(sight: "Sight", posted: Mapping[str, str] | None = None) -> list[tuple[Melee, str]]:
    fight = sight.fight
    around = {
        "campaign": fight.campaign,
        "encounter": fight.encounter,
        "is_gm": sight.is_gm,
        "stage": _stage(sight),
        "typed": _typed(sight.state, posted or {}),
    }
    return [
        (melee, fragments.render(fight.system, "pool/melee", around | {"melee": melee}))
        for melee in melees(sight)
    ]


def _endurance_is_due(sight: "Sight") -> bool:
    state: State = sight.state
    imposed = any(each.ruling.characteristic == ENDURANCE for each in state.fighters)
    return state.round > sight.tables.exchange.endurance_after_round and not imposed


def _spending(sight: "Sight", own: list[int]) -> dict[str, Any]:
    state: State = sight.state
    due = [claim.fighter for claim in state.claims if state.is_due(claim)]
    # The GM gets a lone spend opened out, and several as one line each.
    opened = due if sight.is_gm and len(due) == 1 else [id for id in due if id in own]
    return {
        "spends": [SpendForm.on_board(sight, {"fighter": str(id)}, bound=False) for id in opened],
        "claims": [
            _claim(sight, claim)
            for claim in state.claims
            if claim.fighter not in opened
            and sight.sees(claim.fighter)
            and sight.sees(claim.target)
        ],
        "ties": [
            {
                "fighter": sight.fighters[tie.fighter],
                "foe": sight.fighters.get(tie.target),
                "stakes": range(1, tie.successes + 1),
            }
            for tie in state.ties
            if sight.controls(tie.fighter)
        ],
    }


def _claim(sight: "Sight", claim: Claim) -> dict[str, Any]:
    fighter, plan = sight.fighters[claim.fighter], claim.plan
    if plan is None and sight.is_gm:
        plan = defaults.plan_for(sight.state, fighter, claim, sight.tables)
    return {
        "fighter": fighter,
        "foe": sight.fighters[claim.target],
        "successes": claim.successes if claim.plan or sight.knows(claim.fighter) else None,
        "declared": claim.plan is not None,
        "due": sight.state.is_due(claim),
        "steps": spending.describe(plan) if plan else [],
        "plan": plan_json(plan) if plan else "",
    }
