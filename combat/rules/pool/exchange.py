"""The arithmetic of an exchange: which style, how many dice, and at what threshold."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from combat.rules import field
from combat.rules.pool import effects, harm
from combat.rules.pool.plans import MAX_SUCCESSES
from combat.rules.pool.sheet import Sheet, Weapon, bare_hands
from combat.rules.pool.state import Fighter, Pair, Reading, Ruling, State
from combat.rules.pool.tables import Tables
from combat.rules.pool.words import FIGHT, REFLEXES, STRENGTH, Distance, Height
from combat.rules.steps import Value

EASIEST, HARDEST = effects.EASIEST, effects.HARDEST


def threshold(speciality: bool, own: int, foe: int, raised: bool = False) -> int:
    """Return the lowest face that counts as a success.

    `own` and `foe` are the two fighters' levels in the skill that this fighter is using.
    """
    when_equal = 4 if speciality else 5
    return min(when_equal + (own < foe) - (own > foe) + raised, HARDEST)


def successes(faces: Sequence[int], needed: int) -> int:
    return len([face for face in faces if face >= needed])


class Pool(Value, frozen=True):
    """The parts that add up to the number of dice that a fighter rolls."""

    score: int
    level: int
    wounds: int = 0
    fatigue: int = 0
    crowd: int = 0
    modifier: int = 0
    conditions: int = 0
    help: int = 0
    step: int = 0

    def unfloored(self, advantage: int = 0) -> int:
        """Return the number of dice before the minimum of one is applied."""
        lost = self.wounds + self.fatigue + self.crowd
        gained = self.modifier + self.conditions + self.help + self.step + advantage
        return self.score + self.level - lost + gained

    def size(self, advantage: int = 0) -> int:
        return max(self.unfloored(advantage), 1)


def check_pool(fighter: Fighter, characteristic: str, skill: str, tables: Tables) -> Pool:
    return Pool(
        fighter.sheet.score(characteristic),
        fighter.sheet.level(skill),
        harm.dice_lost_to_wounds(harm.wound_points(fighter.health, tables), tables),
        harm.dice_lost_to_fatigue(fighter.fatigue, fighter.sheet, tables),
        conditions=effects.dice(fighter),
        help=len(fighter.helpers) * tables.deeds.help,
        step=fighter.step,
    )


def fighting_pool(fighter: Fighter, foes: int, tables: Tables) -> Pool:
    style = characteristic_in_use(fighter, tables), skill_in_use(fighter, tables)
    own = check_pool(fighter, *style, tables)
    crowd = max(foes - fighter.sheet.attacks, 0) * tables.exchange.dice_per_extra_foe
    return replace(own, crowd=crowd, modifier=fighter.ruling.dice)


def reflex_pool(fighter: Fighter, tables: Tables) -> Pool:
    """Return reflexes alone, less the dice that the fighter has lost."""
    return replace(check_pool(fighter, REFLEXES, "", tables), help=0)


def surprised_pool(fighter: Fighter, foes: int, tables: Tables) -> Pool:
    return replace(reflex_pool(fighter, tables), crowd=fighting_pool(fighter, foes, tables).crowd)


def has_characteristic(sheet: Sheet, key: str, tables: Tables) -> bool:
    return tables.characteristic(key) is not None and sheet.score(key) > 0


def characteristic_chosen(fighter: Fighter, tables: Tables) -> str:
    """Return the characteristic that the fighter declared, or Strength if it no longer exists."""
    key = fighter.characteristic
    return key if has_characteristic(fighter.sheet, key, tables) else STRENGTH


def characteristic_imposed(fighter: Fighter, tables: Tables) -> str:
    """Return the characteristic imposed by the GM, else by a foe, else "". It binds shots too."""
    for key in (fighter.ruling.characteristic, fighter.imposed):
        if key and has_characteristic(fighter.sheet, key, tables):
            return key
    return ""


def characteristic_in_use(fighter: Fighter, tables: Tables) -> str:
    return characteristic_imposed(fighter, tables) or characteristic_chosen(fighter, tables)


def knows(sheet: Sheet, skill: str, tables: Tables) -> bool:
    """Whether the character can fight with this skill, given a suitable weapon."""
    row = tables.skill(skill) if sheet.level(skill) else None
    return skill == FIGHT or (row is not None and row.speciality)


def suits(skill: str, weapon: Weapon, ruling: Ruling) -> bool:
    if skill == FIGHT:
        return True
    return skill in weapon.specialities if ruling.speciality is None else ruling.speciality


def skill_in_use(fighter: Fighter, tables: Tables) -> str:
    return _usable(fighter.skill, fighter.sheet, fighter.in_hand, fighter.ruling, tables)


# For what it saves, see `bare_hands`.
@lru_cache(maxsize=1024)
def _usable(skill: str, sheet: Sheet, in_hand: str, ruling: Ruling, tables: Tables) -> str:
    weapon = sheet.weapon(in_hand) or bare_hands(tables)
    return skill if knows(sheet, skill, tables) and suits(skill, weapon, ruling) else FIGHT


def usual_skill(sheet: Sheet, weapon: Weapon, tables: Tables) -> str:
    """Return the skill that a character uses with a weapon unless they declare another.

    For their usual weapon it is the one on the sheet. Otherwise it is their best speciality for the
    weapon. A speciality's easier thresholds are worth several dice, so Fight is chosen only when
    its level is more than double.
    """
    usable = [key for key in (*weapon.specialities, FIGHT) if knows(sheet, key, tables)]
    if weapon.key == sheet.wielded and sheet.skill in usable:
        return sheet.skill
    return max(usable, key=lambda key: sheet.level(key) * (1 if key == FIGHT else 2))


def is_raised(fighter: Fighter, distance: Distance, tables: Tables) -> bool:
    """Whether the threshold is one higher, by a ruling or because the weapon is out of reach."""
    if fighter.ruling.raised is not None:
        return fighter.ruling.raised
    return fighter.weapon(tables).steps_to_reach(distance) != 0


def threshold_against(fighter: Fighter, foe: Fighter, distance: Distance, tables: Tables) -> int:
    skill = skill_in_use(fighter, tables)
    own, theirs = fighter.sheet.level(skill), foe.sheet.level(skill)
    raised = is_raised(fighter, distance, tables) + effects.threshold(fighter)
    return effects.within_limits(threshold(skill != FIGHT, own, theirs) + raised)


def has_advantage(fighter: Fighter, foe: Fighter, pair: Pair) -> bool:
    """Whether the fighter has the advantage: by winning position, or else by being mounted."""
    if pair.advantage is not None:
        return pair.advantage == fighter.id
    return fighter.mounted and not foe.mounted


def advantage_dice(fighter: Fighter, foe: Fighter, pair: Pair, tables: Tables) -> int:
    return tables.exchange.advantage_dice if has_advantage(fighter, foe, pair) else 0


def initiative(state: State, fighter: Fighter, foe: Fighter, tables: Tables) -> int | None:
    """Return the id of whichever of the two holds the initiative, or None if neither does."""
    won = state.pair(fighter.id, foe.id, tables).initiative
    return won or next((each.id for each in (fighter, foe) if each.side == state.opener), None)


def height(fighter: Fighter, foe_mounted: bool) -> Height:
    if fighter.ruling.height is not None:
        return fighter.ruling.height
    if effects.strikes_from_below(fighter):
        return Height.BELOW
    return Height.ABOVE if fighter.mounted and not foe_mounted else Height.LEVEL


def on_their_ground(state: State, fighter: Fighter, foe: int) -> Fighter:
    """Return the fighter with the height that high ground gives their blows against this foe."""
    elevation = field.elevation(state.field, fighter.id, foe)
    if not elevation or fighter.ruling.height or effects.strikes_from_below(fighter):
        return fighter
    given = Height.ABOVE if elevation > 0 else Height.BELOW
    return replace(fighter, ruling=replace(fighter.ruling, height=given))


def readings(
    state: State, fighter: Fighter, foes: Sequence[Fighter], tables: Tables
) -> list[Reading]:
    """Return the dice and the threshold of this fighter's next roll against each foe."""
    pool = fighting_pool(fighter, len(foes), tables)
    found = []
    for foe in foes:
        if foe.surprises(fighter):
            dice = min(surprised_pool(fighter, len(foes), tables).size(), MAX_SUCCESSES)
            found.append(Reading(foe.id, dice, tables.surprise.threshold))
            continue
        pair = state.pair(fighter.id, foe.id, tables)
        dice = min(pool.size(advantage_dice(fighter, foe, pair, tables)), MAX_SUCCESSES)
        found.append(Reading(foe.id, dice, threshold_against(fighter, foe, pair.distance, tables)))
    return found


def read(reading: Reading, faces: Sequence[int], typed: int) -> Reading:
    """Count a roll's successes. With no faces, it is the count `typed`, kept within the dice."""
    scored = successes(faces[: reading.dice], reading.threshold) if faces else typed
    return Reading(reading.foe, reading.dice, reading.threshold, min(scored, reading.dice))


def count_will_do(expected: Sequence[Reading]) -> bool:
    """Whether the successes can be typed without the faces, as they are the same for every foe."""
    return len({(reading.dice, reading.threshold) for reading in expected}) == 1
