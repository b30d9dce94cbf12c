"""Megazoria's odds on the board: before a roll, and while a spend is being built."""

from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from typing import Any

from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from combat.board.forms import stunts
from combat.board.pages import Odds
from combat.campaign import narration
from combat.odds.pool import ENGINE, forecast
from combat.rules.dice import Dice
from combat.rules.field import REACH
from combat.rules.pool import defaults, exchange, movement, preview, settle, spending
from combat.rules.pool.actions import Declare, RollPool, Spend
from combat.rules.pool.chances.adviser import EXHAUSTIVE_UP_TO, advise
from combat.rules.pool.chances.exchange import compare_styles, odds_of_attack
from combat.rules.pool.chances.spends import spend_odds
from combat.rules.pool.state import Fighter, State
from combat.rules.pool.tables import Tables
from combat.rules.seam import find
from combat.rules.steps import IllegalAction
from combat.systems.pool import coming
from combat.systems.pool.not_striking import not_striking
from combat.systems.pool.odds_calculator import ExchangeCalculator, ShotCalculator, exchange_figures
from combat.systems.pool.spending import plan_json
from combat.systems.pool.types import VisibleFight

# Every change to a spend asks for the same advice again.
# Saves over half of each preview as a spend is built.
_advise = lru_cache(maxsize=256)(advise)


def declaration_preview(visible: VisibleFight, action: Declare) -> dict[str, Any] | None:
    if action.target is None:
        return None
    tables = visible.tables
    try:
        state = coming.preview(visible.state, tables, action)
    except IllegalAction as refusal:
        return {"obstacle": narration.say(visible.reason(refusal.reason), visible.fight.system)}
    fighter: Fighter = find(state, action.fighter)
    figures = _attack(visible, state, fighter)
    if fighter.goal != action.target:
        figures["instead_of"] = visible.fighters[action.target]
    if "odds" in figures and not action.shooting:
        figures["styles"] = [
            {
                "weapon": style.weapon(tables).named,
                "skill": tables.name_of_skill(style.skill),
                "odds": odds,
                "chosen": style == fighter,
            }
            for style, odds in compare_styles(state, fighter, tables)
        ]
    return figures if figures.keys() - {"foe"} else None


def roll_preview(visible: VisibleFight, action: RollPool) -> dict[str, Any] | None:
    state = coming.as_rolled(visible)
    figures = _attack(visible, state, find(state, action.fighter))
    return figures if figures.keys() - {"foe"} else None


def _attack(visible: VisibleFight, state: State, fighter: Fighter) -> dict[str, Any]:
    """The odds of a fighter's attack in the round as it is rolled, or why they make none."""
    if fighter.goal not in visible.fighters:
        return {}
    foe: Fighter = find(state, fighter.goal)
    distant = not_striking(visible, state).get(fighter.id)
    figures: dict[str, Any] = {"foe": foe}
    if distant and distant.doing:
        return figures | {"no_attack": distant}
    if visible.knows(fighter.id, foe.id) and (
        odds := odds_of_attack(state, fighter.id, foe.id, visible.tables)
    ):
        figures |= exchange_figures(odds) | {"shot": distant and distant.line}
    return figures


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
        figures["odds"] = spend_odds(fighter, foe, action.plan, tables)
    return figures


def chance(state: State, fighter: Fighter, foe: Fighter, tables: Tables) -> float | None:
    """The chance to hit this foe with a shot, or to win the exchange, if the fighter goes for them.

    It is None if there would be no such attack this round.
    """
    if not state.round:
        state = settle(replace(state, round=1), tables, Dice.scripted([])).state
        fighter = find(state, fighter.id)
    if odds := odds_of_attack(coming.preview(state, tables), fighter.id, foe.id, tables):
        return odds.win
    if not _might_reach(state, fighter, foe, tables):
        return None
    usual = defaults.declaration(fighter, tables)
    if usual.target == foe.id:
        return None
    declared = replace(usual, target=foe.id, metres=None, cover=None, within_reach=False)
    with suppress(IllegalAction):
        odds = odds_of_attack(preview(state, tables, declared), fighter.id, foe.id, tables)
    return odds.win if odds else None


def _might_reach(state: State, fighter: Fighter, foe: Fighter, tables: Tables) -> bool:
    """Most of a large field is too far for a blow, and needs no moves worked out."""
    most = movement.speed(fighter, tables) + 2 * movement.speed(foe, tables) + REACH
    return bool(fighter.shot) or movement.metres_between(state, fighter, foe, tables) <= most + 1


ODDS = Odds(
    engine=ENGINE,
    forecast=forecast,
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
    },
    calculators={"exchange": ExchangeCalculator, "shot": ShotCalculator},
    chance=chance,
)
