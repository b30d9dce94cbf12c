"""The Megazoria board's action panel."""

from collections import Counter
from typing import Any, NamedTuple, TypeVar

from django.utils.translation import gettext as _

from characters.models import Campaign
from combat.board.entered import Entered
from combat.board.forms.actions import DICE_PREFIX
from combat.lib.caches import lru_cache_by
from combat.rules.pool import rolls
from combat.rules.pool.actions import Evade
from combat.rules.pool.spending import describe
from combat.rules.pool.state import Claim, Fighter, RoundPhase, State
from combat.rules.pool.words import ENDURANCE
from combat.rules.rollers import Roller
from combat.rules.scene import Casting
from combat.rules.steps import Step
from combat.systems.pool import declaring, rows
from combat.systems.pool.melees import Against, FighterPool
from combat.systems.pool.rolling import BlowDiceForm, EvadeForm, InitiativeForm, PoolsForm
from combat.systems.pool.spending import SpendForm, revision_subject
from combat.systems.pool.types import ActionForm, VisibleFight

FormT = TypeVar("FormT", bound=ActionForm)


class Spending(NamedTuple):
    """The place for a spend's form. One that isn't opened out is fetched when it is asked for."""

    fighter: Fighter
    against: int | None
    subject: str
    form: ActionForm | None


class Exchange(NamedTuple):
    """The dice that a player has rolled, beside their foe's if the player may know those."""

    # The side that rolled each, and how it counted.
    throws: list[tuple[int, Against]]
    # By how many the player has won, or else who has beaten them.
    won: int
    beaten_by: Fighter | None
    # What that foe has declared against them.
    declared: list[Step]


def context(visible: VisibleFight, entered: Entered) -> dict[str, Any]:
    if visible.choices.default is None:
        return {}
    state, waiting = visible.state, visible.choices.waiting
    own = [id for id in visible.fighters if not visible.is_gm and visible.controls(id)]
    resolving = state.phase is RoundPhase.SPEND and not waiting
    shown: dict[str, Any] = {
        "stage": "resolve" if resolving else state.phase.value,
        "awaited": [visible.fighters[id] for id in awaited(visible) if not _is_spare(visible, id)],
        "choosing": visible.awaited,
    }
    pools = {id: row.pool for id, row in rows.rows_of(visible, entered).items()}
    if own and state.phase is not RoundPhase.DECLARE:
        shown["exchanges"] = [each for id in own if (each := _exchange(visible, pools, id))]
    if state.phase is RoundPhase.SPEND:
        return shown | _spending(visible, own, entered)
    boxes = entered.get(PoolsForm.subject_for(visible), {})
    shown |= {"handed_back": bool(boxes)} | (_whose_dice(visible) if visible.is_gm else {})
    if state.phase is RoundPhase.ROLL:
        evading = [id for id in own if isinstance(waiting.get(id), Evade)]
        return shown | {
            "rollers": [
                (pools[id], boxes.get(DICE_PREFIX + rolls.pool_name(id), [""])[-1])
                for id in own
                if id in waiting and id not in evading
            ],
            "dice_forms": [("evade", _form(EvadeForm, visible, id, entered)) for id in evading],
        }
    return shown | {
        "pools": pools,
        "declarations": [
            (_options(visible, id, entered), id in waiting) for id in own if id in pools
        ],
        "suggest_endurance": visible.is_gm and _endurance_is_due(visible),
    }


def awaited(visible: VisibleFight) -> list[int]:
    """The GM plays on for NPCs and unplayed heroes with one key, so players are named first."""
    rolling = [claim.fighter for claim in visible.state.claims if _lacks_own_dice(visible, claim)]
    ids = list(dict.fromkeys([*rolling, *(fighter.id for fighter in visible.awaited)]))
    played = _played(visible.fight.campaign) if ids[1:] else ()
    return [id for id in ids if id in rolling or visible.roles[id].character in played] or ids


def _is_spare(visible: VisibleFight, id: int) -> bool:
    """Whether this is a hero with no player, for whom it is the GM that players wait for."""
    role = visible.roles[id]
    return role.casting is Casting.PLAYER and role.character not in _played(visible.fight.campaign)


@lru_cache_by(lambda campaign: campaign.revision, 64)
def _played(campaign: Campaign) -> set[str]:
    owned = campaign.characters.exclude(owner=None)
    return {str(uid) for uid in owned.values_list("uid", flat=True)}


def _lacks_own_dice(visible: VisibleFight, claim: Claim) -> bool:
    """Whether a declared spend holds up the round until its player has rolled for it."""
    fighter, plan = visible.fighters.get(claim.fighter), claim.plan
    if not (fighter and fighter.rolls_own and plan) or claim.dice or fighter.roller is Roller.GM:
        return False
    return bool(plan.hits or plan.disarms or any(each.check for each in plan.dominations))


def unfinished(state: State) -> str:
    if not state.owed:
        return ""
    return _("This round's successes haven't been resolved. Close the encounter without them?")


def _exchange(visible: VisibleFight, pools: dict[int, FighterPool], id: int) -> Exchange | None:
    state, own = visible.state, pools.get(id)
    if not (own and own.fighter.throw and own.against):
        return None
    won = state.claim(id)
    lost = next((each for each in state.claims if each.target == id), None)
    attackers = (each.id for each in visible.fighters.values() if id in each.attacking)
    foe_id = won.target if won else lost.fighter if lost else own.fighter.goal or next(attackers, 0)
    foe, theirs = visible.fighters.get(foe_id), pools.get(foe_id)
    throws = [(own.fighter.side, _against(own, foe))]
    if foe and theirs and foe.throw and theirs.against and id in (foe.goal, *foe.attacking):
        throws.append((foe.side, _against(theirs, own.fighter)))
    declared = describe(lost.plan) if lost and lost.plan and visible.sees(lost.fighter) else []
    beaten_by = foe if lost and not won else None
    return Exchange(throws, won.successes if won else 0, beaten_by, declared)


def _against(pool: FighterPool, foe: Fighter | None) -> Against:
    return next((each for each in pool.against if foe and foe.name in each.names), pool.against[0])


def _whose_dice(visible: VisibleFight) -> dict[str, Any]:
    """Who has yet to roll their own dice, and whether the main button has any others to roll."""
    state = visible.state
    due = rolls.yet_to_roll(state) if state.phase is RoundPhase.DECLARE else visible.choices.waiting
    own = [each for each in state.fighters if each.rolls_own and each.id in due]
    return {"rolling_own": own, "others_to_roll": len(own) < len(due)}


def _options(visible: VisibleFight, fighter: int, entered: Entered) -> declaring.DeclarationOptions:
    again = entered.get(declaring.DeclareForm.subject_for(visible, fighter), {})
    return declaring.options(visible, visible.fighters[fighter], again)


def _form(
    form_class: type[FormT],
    visible: VisibleFight,
    fighter: int,
    entered: Entered,
    **query: str,
) -> FormT:
    form = form_class.on_board(visible, {"fighter": str(fighter), **query}, bound=False)
    form.hand_back(entered.get(form.subject, {}))
    return form


def _endurance_is_due(visible: VisibleFight) -> bool:
    state = visible.state
    imposed = any(each.ruling.characteristic == ENDURANCE for each in state.fighters)
    return state.round > visible.tables.exchange.endurance_after_round and not imposed


def _revision(visible: VisibleFight, claim: Claim, entered: Entered) -> Spending:
    subject, form = revision_subject(visible, claim), None
    if subject in entered:
        form = _form(SpendForm, visible, claim.fighter, entered, against=str(claim.target))
    return Spending(visible.fighters[claim.fighter], claim.target, subject, form)


def _spending(visible: VisibleFight, own: list[int], entered: Entered) -> dict[str, Any]:
    state = visible.state
    current = [claim for claim in state.claims if claim is state.claim(claim.fighter)]
    due = [claim.fighter for claim in current if state.is_due(claim)]
    declared = [claim for claim in current if claim.plan is not None]
    if visible.is_gm:
        # A lone spend is opened out, and so is one that Undo has handed back.
        opened = [
            id for id in due if len(due) == 1 or SpendForm.subject_for(visible, id) in entered
        ]
        claims = Counter(claim.fighter for claim in state.claims)
        offered = [*due, *(claim.fighter for claim in declared if claims[claim.fighter] == 1)]
        revisable = [claim for claim in state.claims if claim.plan and claims[claim.fighter] > 1]
    else:
        opened = offered = [id for id in due if id in own]
        revisable = []
    rolling = [claim.fighter for claim in declared if claim.fighter in own and not claim.dice]
    blows = [
        _form(BlowDiceForm, visible, id, entered)
        for id in rolling
        if visible.viewer.may_type_dice or visible.fighters[id].rolls_own
    ]
    doubts = [doubt.fighter for doubt in state.doubts if visible.is_gm]
    return {
        "owing_dice": [visible.fighters[e.fighter] for e in current if _lacks_own_dice(visible, e)],
        "spends": [
            Spending(
                visible.fighters[id],
                None,
                SpendForm.subject_for(visible, id),
                _form(SpendForm, visible, id, entered) if id in opened else None,
            )
            for id in visible.fighters
            if id in offered
        ]
        + [_revision(visible, claim, entered) for claim in revisable],
        "dice_forms": [
            *(("blow-dice", form) for form in blows if form.has_rolls),
            *(("initiative", _form(InitiativeForm, visible, id, entered)) for id in doubts),
        ],
        "ties": [
            {"fighter": visible.fighters[tie.fighter], "stakes": range(1, tie.successes + 1)}
            for tie in state.ties
            if visible.controls(tie.fighter)
        ],
    }
