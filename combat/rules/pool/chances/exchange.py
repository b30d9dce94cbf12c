"""The exact odds of one exchange."""

from dataclasses import dataclass
from math import comb

import numpy as np
from msgspec.structs import replace

from combat.rules.dice import SIDES
from combat.rules.pool import exchange, shots
from combat.rules.pool.sheet import UNARMED
from combat.rules.pool.state import Fighter, Reading, State
from combat.rules.pool.tables import Tables
from combat.rules.pool.words import FIGHT
from combat.rules.seam import find, with_fighters

FACES = range(1, SIDES + 1)


@dataclass(frozen=True, slots=True)
class ExchangeOdds:
    """The odds of an exchange. `margins` maps own successes minus the foe's to its chance."""

    own: Reading
    foe: Reading
    margins: dict[int, float]

    @property
    def win(self) -> float:
        return sum(chance for margin, chance in self.margins.items() if margin > 0)

    @property
    def tie(self) -> float:
        return self.margins.get(0, 0.0)

    @property
    def lose(self) -> float:
        return sum(chance for margin, chance in self.margins.items() if margin < 0)


def successes(dice: int, threshold: int) -> list[float]:
    """The chances of 0, 1, 2... successes."""
    good = exchange.successes(FACES, threshold)
    ways = SIDES**dice
    return [comb(dice, n) * good**n * (SIDES - good) ** (dice - n) / ways for n in range(dice + 1)]


def exchange_odds(
    own: Reading, foe: Reading, ours: int | None = None, theirs: int | None = None
) -> ExchangeOdds:
    """`ours` and `theirs` are the successes of whichever of the two has already rolled."""
    first, second = (
        successes(each.dice, each.threshold) if rolled is None else [0.0] * rolled + [1.0]
        for each, rolled in ((own, ours), (foe, theirs))
    )
    chances = np.convolve(first, second[::-1]).tolist()
    return ExchangeOdds(own, foe, dict(enumerate(chances, 1 - len(second))))


def odds_of_attack(state: State, attacker: int, foe: int, tables: Tables) -> ExchangeOdds | None:
    """Return the odds of an attack in a round that is ready to be rolled, if it is made at all."""
    fighter: Fighter = find(state, attacker)
    if foe in fighter.attacking:
        others = tuple([id for id in fighter.attacking if id != foe])
        return odds_against_target(state, replace(fighter, target=foe, others=others), tables)
    if fighter.shooting_at != foe or fighter.throw:
        return None
    target: Fighter = find(state, foe)
    if shots.obstacle(state, fighter, target, tables):
        return None
    return odds_of_possible_shot(shots.possible_shot(state, fighter, target, tables), tables)


def odds_against_target(state: State, fighter: Fighter, tables: Tables) -> ExchangeOdds:
    """Return the odds if `fighter` strikes as given. Dice already rolled keep their result."""
    assert fighter.target is not None
    state = with_fighters(state, fighter)
    fighters, engaged = state.by_id(), state.engagements()

    def roll(roller: Fighter, against: int) -> tuple[Reading, int | None]:
        foes = engaged[roller.id]
        readings = exchange.readings(state, roller, [fighters[foe] for foe in foes], tables)
        return readings[foes.index(against)], roller.against(against) if roller.throw else None

    own, ours = roll(fighter, fighter.target)
    foe, theirs = roll(fighters[fighter.target], fighter.id)
    return exchange_odds(own, foe, ours, theirs)


def shot_odds(reading: Reading, evasion: int, tables: Tables) -> ExchangeOdds:
    """Return the odds of a shot against so many dice of evasion. Its `win` is the chance to hit."""
    return exchange_odds(reading, Reading(0, evasion, tables.shots.evasion))


def odds_of_possible_shot(aim: shots.PossibleShot, tables: Tables) -> ExchangeOdds:
    """Return the odds of a shot. An evasion that is already rolled keeps its result."""
    return exchange_odds(
        aim.reading, Reading(0, aim.evasion, tables.shots.evasion), None, aim.evaded
    )


def compare_styles(
    state: State, fighter: Fighter, tables: Tables
) -> list[tuple[Fighter, ExchangeOdds]]:
    """Return the odds with each of the fighter's weapons and each skill for it, best first."""
    sheet = fighter.sheet
    skills = [FIGHT, *(skill.key for skill in tables.skills if skill.speciality)]
    styles = [
        replace(fighter, in_hand=weapon, skill=skill)
        for weapon in (*(weapon.key for weapon in sheet.weapons), UNARMED)
        if fighter.can_wield(weapon)
        for skill in skills
        if exchange.knows(sheet, skill, tables)
    ]
    compared = [
        (style, odds_against_target(state, style, tables))
        for style in styles
        if exchange.skill_in_use(style, tables) == style.skill
    ]
    return sorted(compared, key=lambda each: -each[1].win)
