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


def exchange_odds(own: Reading, foe: Reading) -> ExchangeOdds:
    return _compared(
        own, successes(own.dice, own.threshold), foe, successes(foe.dice, foe.threshold)
    )


def odds_of_attack(state: State, attacker: int, foe: int, tables: Tables) -> ExchangeOdds | None:
    """Return the odds of an attack in a round that is ready to be rolled, if it is made at all."""
    fighter: Fighter = find(state, attacker)
    if foe in fighter.attacking:
        others = tuple([id for id in fighter.attacking if id != foe])
        return odds_against_target(state, replace(fighter, target=foe, others=others), tables)
    if fighter.shooting_at == foe and not fighter.throw:
        return odds_of_shot(state, fighter, find(state, foe), tables)
    return None


def odds_against_target(state: State, fighter: Fighter, tables: Tables) -> ExchangeOdds:
    """Return the odds if `fighter` strikes as given. Dice already rolled keep their result."""
    assert fighter.target is not None
    state = with_fighters(state, fighter)
    fighters, engaged = state.by_id(), state.engagements()

    def roll(roller: Fighter, against: int) -> tuple[Reading, list[float]]:
        foes = engaged[roller.id]
        readings = exchange.readings(state, roller, [fighters[foe] for foe in foes], tables)
        reading = readings[foes.index(against)]
        if roller.throw:
            return reading, [0.0] * roller.throw.against(against) + [1.0]
        return reading, successes(reading.dice, reading.threshold)

    return _compared(*roll(fighter, fighter.target), *roll(fighters[fighter.target], fighter.id))


def shot_odds(reading: Reading, evasion: int, tables: Tables) -> ExchangeOdds:
    """Return the odds of a shot against so many dice of evasion. Its `win` is the chance to hit."""
    return exchange_odds(reading, Reading(0, evasion, tables.shots.evasion))


def odds_of_shot(
    state: State, shooter: Fighter, target: Fighter, tables: Tables
) -> ExchangeOdds | None:
    """Return the odds of the shooter's declared shot at this target, or None if there is none."""
    if shots.obstacle(state, shooter, target, tables):
        return None
    return odds_of_possible_shot(shots.possible_shot(state, shooter, target, tables), tables)


def odds_of_possible_shot(aim: shots.PossibleShot, tables: Tables) -> ExchangeOdds:
    """Return the odds of a shot. An evasion that is already rolled keeps its result."""
    odds = shot_odds(aim.reading, aim.evasion, tables)
    if aim.evaded is None:
        return odds
    ours = successes(aim.reading.dice, aim.reading.threshold)
    return _compared(odds.own, ours, odds.foe, [0.0] * aim.evaded + [1.0])


def _compared(own: Reading, ours: list[float], foe: Reading, theirs: list[float]) -> ExchangeOdds:
    chances = np.convolve(ours, theirs[::-1]).tolist()
    return ExchangeOdds(own, foe, dict(enumerate(chances, 1 - len(theirs))))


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
