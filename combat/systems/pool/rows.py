"""What a Megazoria round adds to each fighter's row: their target, their pool and their spend."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from django.utils.translation import get_language

from combat.board import fragments
from combat.board.entered import Entered
from combat.board.forms.actions import DICE_PREFIX
from combat.lib.caches import lru_cache_by
from combat.rules.pool import defaults, rolls, shooting, spending
from combat.rules.pool.state import Claim, RoundPhase
from combat.systems.pool import coming, melees, spend_choices
from combat.systems.pool.melees import Engagement, FighterPool
from combat.systems.pool.rolling import PoolsForm
from combat.systems.pool.types import VisibleFight


class FighterRow(NamedTuple):
    pool: FighterPool
    html: str


class Typed(NamedTuple):
    """What was in a fighter's boxes of real dice, when Undo hands them back."""

    pool: str
    evasion: str


def draw(visible: VisibleFight, entered: Entered) -> dict[int, str]:
    if visible.choices.default is None:
        return {}
    claims = visible.shared(_claims)
    return {id: row.html + claims.get(id, "") for id, row in rows_of(visible, entered).items()}


def _claims(visible: VisibleFight) -> dict[int, str]:
    """Someone with several claims spends them one after another, so their row has the next."""
    return {
        claim.fighter: _render(visible, "pool/claim", _claim(visible, claim))
        for claim in visible.state.claims
        if claim is visible.state.claim(claim.fighter)
        and visible.sees(claim.fighter)
        and visible.sees(claim.target)
    }


def rows_of(visible: VisibleFight, entered: Entered) -> dict[int, FighterRow]:
    """The row of everyone who is standing."""
    boxes = entered.get(PoolsForm.subject_for(visible)) if visible.is_gm else None
    return _rows(visible, boxes) if boxes else visible.shared(_rows)


def _rows(
    visible: VisibleFight, boxes: dict[str, list[str]] | None = None
) -> dict[int, FighterRow]:
    state = coming.as_rolled(visible)
    rolling = [] if state.phase is RoundPhase.SPEND else rolls.yet_to_roll(state)

    def box(roll: str) -> str:
        return (boxes or {}).get(DICE_PREFIX + roll, [""])[-1]

    typed = {id: Typed(box(rolls.pool_name(id)), box(shooting.evasion_name(id))) for id in rolling}
    return {
        id: row
        for melee in melees.melees(visible)
        for id, row in _melee_rows(melee, visible, typed).items()
    }


def _melee_key(melee: Engagement, visible: VisibleFight, typed: dict[int, Typed]) -> Hashable:
    fight, state = visible.fight, visible.state
    place = fight.campaign.slug, fight.encounter.pk, visible.key, get_language()
    # Only a roll that can be mended is about one round.
    moment = state.phase, state.phase is not RoundPhase.DECLARE and state.round
    return place, moment, visible.tables, melee, tuple(map(typed.get, melee.members))


# Saves an eighth of one fighter's roll.
@lru_cache_by(_melee_key, 512)
def _melee_rows(
    melee: Engagement, visible: VisibleFight, typed: dict[int, Typed]
) -> dict[int, FighterRow]:
    common = {"stage": visible.state.phase.value, "round": visible.state.round, "typed": typed}
    return {
        pool.fighter.id: FighterRow(pool, _render(visible, "pool/row", common | {"pool": pool}))
        for pool in melees.pools_in(melee, visible)
    }


def _claim(visible: VisibleFight, claim: Claim) -> dict[str, Any]:
    fighter, plan = visible.fighters[claim.fighter], claim.plan
    if plan is None and visible.is_gm:
        plan = defaults.plan_for(visible.state, fighter, claim, visible.tables)
    every = [each for each in visible.state.claims_of(fighter.id) if visible.sees(each.target)]
    plans = [each.plan for each in every if each.plan] if claim.plan else [plan]
    return {
        "fighter": fighter,
        "foe": visible.fighters[claim.target] if every[1:] and not claim.plan else None,
        "successes": claim.successes if claim.plan or visible.knows(claim.fighter) else None,
        "revisable": [visible.fighters[each.target] for each in every if each.plan and every[1:]],
        "declared": claim.plan is not None,
        "has_dice": bool(claim.dice),
        "due": visible.state.is_due(claim),
        "steps": [step for each in plans if each for step in spending.describe(each)],
        "named": plan and spend_choices.name_of(plan, fighter),
    }


def _render(visible: VisibleFight, fragment: str, context: dict[str, Any]) -> str:
    fight = visible.fight
    place = {"campaign": fight.campaign, "encounter": fight.encounter, "is_gm": visible.is_gm}
    # As plain text, which a row's other parts can be added to without being escaped.
    return "".join([fragments.render(fight.system, fragment, place | context), " "])
