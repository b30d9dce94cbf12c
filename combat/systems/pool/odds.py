"""Megazoria's odds on the board: before a roll, and while a spend is being built."""

from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from typing import Any

from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from combat.board.forms import stunts
from combat.board.pages import Odds
from combat.odds.pool import covers, forecast, threats
from combat.rules import moving
from combat.rules.field import REACH
from combat.rules.pool import declaring, exchange, movement, spending, targets
from combat.rules.pool.actions import Declare, RollPool, Spend
from combat.rules.pool.chances.adviser import EXHAUSTIVE_UP_TO, Goal, advise
from combat.rules.pool.chances.exchange import compare_styles, odds_against_target, odds_of_shot
from combat.rules.pool.chances.spends import Spends
from combat.rules.pool.state import Fighter, State
from combat.rules.pool.tables import Tables
from combat.rules.seam import find, with_fighters
from combat.rules.steps import IllegalAction
from combat.systems.pool.odds_calculator import ExchangeCalculator, ShotCalculator, exchange_figures
from combat.systems.pool.spending import plan_json
from combat.systems.pool.types import VisibleFight

# Every change to a spend asks for the same advice again.
# Saves over half of each preview as a spend is built.
_advise = lru_cache(maxsize=256)(advise)


def declaration_preview(visible: VisibleFight, action: Declare) -> dict[str, Any] | None:
    tables, old = visible.tables, visible.fighters[action.fighter]
    if action.shooting:
        with suppress(IllegalAction):
            declared = declaring.declare(visible.state, action, tables).state
            return _shot(visible, targets.with_every_target(declared, tables), action.fighter)
        return None
    others = old.others if action.others is None else action.others
    fighter = replace(
        old,
        shot=None,
        others=tuple([id for id in others if id != action.target]),
        target=action.target,
        characteristic=action.characteristic,
        skill=action.skill,
        in_hand=action.weapon,
    )
    figures = _exchange(visible, fighter)
    if figures is None:
        return None
    styles = [
        {
            "weapon": style.weapon(tables).named,
            "skill": tables.name_of_skill(style.skill),
            "odds": odds,
            "chosen": style == fighter,
        }
        for style, odds in compare_styles(visible.state, fighter, tables)
    ]
    return figures | {"styles": styles}


def roll_preview(visible: VisibleFight, action: RollPool) -> dict[str, Any] | None:
    fighter = visible.fighters[action.fighter]
    if fighter.shooting_at:
        return _shot(visible, visible.state, fighter.id)
    return _exchange(visible, fighter) if fighter.attacking else None


def spend_preview(visible: VisibleFight, action: Spend) -> dict[str, Any] | None:
    claim, tables = visible.state.claim(action.fighter, action.target), visible.tables
    if claim is None or not visible.knows(claim.fighter, claim.target):
        return None
    foe = visible.fighters[claim.target]
    fighter = exchange.on_their_ground(visible.state, visible.fighters[claim.fighter], foe.id)
    figures = {
        "foe": foe,
        "exhaustive": claim.successes <= EXHAUSTIVE_UP_TO,
        "exhaustive_up_to": EXHAUSTIVE_UP_TO,
        "advice": [
            {
                "goal": each.goal.value,
                "chance": getattr(each.odds, each.goal),
                "plan": plan_json(each.plan),
                "steps": [
                    (step, len([*same])) for step, same in groupby(spending.describe(each.plan))
                ],
            }
            for each in _advise(fighter, foe, claim.successes, tables)
        ],
    }
    with suppress(IllegalAction):
        spending.require_legal(visible.state, claim, action.plan, tables)
        figures["odds"] = Spends(tables).odds(fighter, foe, action.plan)
    return figures


def quick_spend_preview(visible: VisibleFight, action: Spend) -> dict[str, Any] | None:
    """The chance that the default spend puts the foe out, and the adviser's best beside it."""
    figures = spend_preview(visible, action)
    if figures is None or "odds" not in figures:
        return None
    best = next((each for each in figures["advice"] if each["goal"] == Goal.OUT), None)
    better = best if best and best["chance"] > figures["odds"].out + 1e-9 else None
    return {"fighter": visible.fighters[action.fighter], "odds": figures["odds"], "best": better}


def _known_target(visible: VisibleFight, fighter: Fighter) -> Fighter | None:
    if fighter.target is None or not visible.knows(fighter.id, fighter.target):
        return None
    foe: Fighter = visible.fighters[fighter.target]
    return foe


def _shot(visible: VisibleFight, state: State, shooter_id: int) -> dict[str, Any] | None:
    state = movement.after_moves(state, visible.tables)
    shooter: Fighter = find(state, shooter_id)
    if not shooter.shooting_at or not visible.knows(shooter.id, shooter.shooting_at):
        return None
    foe = find(state, shooter.shooting_at)
    odds = odds_of_shot(state, shooter, foe, visible.tables)
    return exchange_figures(odds) | {"foe": foe, "shot": True} if odds else None


def _exchange(visible: VisibleFight, fighter: Fighter) -> dict[str, Any] | None:
    foe = _known_target(visible, fighter)
    if foe is None:
        return None
    return exchange_figures(odds_against_target(visible.state, fighter, visible.tables)) | {
        "foe": foe
    }


def chance(state: State, fighter: Fighter, foe: Fighter, tables: Tables) -> float:
    """The chance to hit this foe with a shot, or to win an exchange once the two have closed in."""
    if fighter.shot:
        is_target = fighter.shot.target == foe.id
        shooter = fighter if is_target else replace(fighter, shot=fighter.shot.turned_on(foe.id))
        ran = moving.has_run(state, fighter.id, movement.speed(fighter, tables))
        odds = None if ran else odds_of_shot(with_fighters(state, shooter), shooter, foe, tables)
        return odds.win if odds else 0
    if not _would_reach(state, fighter, foe, tables):
        return 0
    others = tuple([id for id in fighter.others if id != foe.id])
    return odds_against_target(state, replace(fighter, target=foe.id, others=others), tables).win


def _would_reach(state: State, fighter: Fighter, foe: Fighter, tables: Tables) -> bool:
    own = moving.Pursuit(fighter.id, foe.id, movement.speed(fighter, tables))
    back = moving.Pursuit(foe.id, fighter.id, movement.speed(foe, tables))
    if not movement.in_reach(state, fighter, foe, tables):
        # Most of a large field is farther than the two could run, and needs no moves worked out.
        if (
            movement.metres_between(state, fighter, foe, tables)
            > 2 * (own.speed + back.speed) + REACH
        ):
            return False
        both = [own, back] if foe.target == fighter.id else [own]
        state = moving.approach_together(state, both).state
    has_run = moving.has_run(state, own.fighter, own.speed)
    return movement.in_reach(state, fighter, foe, tables) and not has_run


ODDS = Odds(
    forecast=forecast,
    covers=covers,
    threats=threats,
    default_choices=_(
        "Everyone keeps their style, and their target until it is out. Then they turn on someone "
        "attacking them, or on the foe with fewest attackers. A winner picks up a dropped weapon, "
        "takes one step towards its reach, and puts the rest into one blow as power. Nobody goes "
        "all in. Dice already rolled and spends already declared stand."
    ),
    previews={
        "declare": declaration_preview,
        "roll": roll_preview,
        "stunt": stunts.preview,
        "spend": spend_preview,
        "quick-spend": quick_spend_preview,
    },
    calculators={"exchange": ExchangeCalculator, "shot": ShotCalculator},
    chance=chance,
)
