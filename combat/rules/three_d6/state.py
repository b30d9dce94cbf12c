"""A 3d6 fight at one moment."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.bands import MAX_AMOUNT, Amount
from combat.rules.conditions import from_sheet
from combat.rules.cover import Cover
from combat.rules.field import Field
from combat.rules.ranges import Metres, Range
from combat.rules.rollers import Roller
from combat.rules.scene import Cue, Toughness
from combat.rules.seam import Entrant, Outcome, Status, who
from combat.rules.steps import Event, IllegalAction, Origin, Value, notice, step
from combat.rules.stunts import Words
from combat.rules.tactics import BreakingPoint, Tactic
from combat.rules.three_d6.distance import DEFAULT_METRES
from combat.rules.three_d6.sheet import (
    UNARMED,
    Conditions,
    Health,
    Ranged,
    Sheet,
    Weapon,
    is_grenade,
    weapon_name,
)
from combat.rules.three_d6.tables import Kind, Tables

# Looking up an enum's member is slow, and this one is needed hundreds of times in a fight.
_IN = Status.IN


class Fighter(Value, frozen=True):
    id: int
    name: str
    side: int
    sheet: Sheet
    health: Health = Health()
    status: Status = Status.IN
    in_hand: str = UNARMED.key
    initiative: int | None = None
    acted: bool = False
    # The last attack's choices, which are the defaults for the next one.
    target: int | None = None
    kind: Kind | None = None
    metres: Metres = DEFAULT_METRES
    bare_handed: bool = False
    crewed: bool = False
    lurking: bool = False
    unseen: bool = False
    # Whether their place in the turn order was chosen by the GM, and not by their initiative.
    moved: bool = False
    cover: Cover = Cover.NONE
    conditions: Conditions = ()
    # Whom they spent their last turn aiming at.
    aiming: int | None = None
    # By a weapon's key: the shots fired since it was loaded, or how many have been thrown.
    # Grenades are counted in `health`.
    fired: tuple[tuple[str, Amount], ...] = ()
    # What the GM has set for this fight, in place of the sheet's.
    tactic: Tactic | None = None
    breaking_point: BreakingPoint | None = None
    # Their side was surprised as the fight began, and it is still the first round.
    surprised: bool = False
    # They have struck from hiding, and their first attack is yet to come.
    ambushing: bool = False
    # The friends who are helping them, and the foe whom they have grabbed.
    helpers: tuple[int, ...] = ()
    grabbing: int | None = None
    # Whether first aid has worked on them, and who has tried it in vain since the fight ended.
    aided: bool = False
    tended_by: tuple[int, ...] = ()
    # The stunt that waits for the GM's ruling.
    stunt: Words = ""
    roller: Roller = Roller.APP
    # Each step is 1 to attack and melee defence, and a tenth of life and stun.
    step: Toughness = 0
    cue: Cue | None = None

    @property
    def rolls_own(self) -> bool:
        """Whether someone at the table rolls their dice, and not the app."""
        return self.roller is not Roller.APP

    @property
    def full_life(self) -> int:
        return _stepped(self.sheet.life, self.step) if self.step else self.sheet.life

    @property
    def full_stun(self) -> int:
        return _stepped(self.sheet.stun, self.step) if self.step else self.sheet.stun

    @property
    def life(self) -> int:
        return max(self.full_life - self.health.life_lost, 0)

    @property
    def stun(self) -> int:
        return max(self.full_stun - self.health.stun_lost, 0)

    def health_at(self, life: int, stun: int) -> Health:
        """Return their health with so much left of each track."""
        life_lost, stun_lost = self.full_life - life, self.full_stun - stun
        return replace(self.health, life_lost=life_lost, stun_lost=stun_lost)

    @property
    def health_on_sheet(self) -> Health:
        """Their health without their step. Just the same tracks are empty."""
        health, sheet = self.health, self.sheet
        if not self.step:
            return health
        return replace(
            health,
            life_lost=min(health.life_lost, sheet.life - 1) if self.life else sheet.life,
            stun_lost=min(health.stun_lost, sheet.stun - 1) if self.stun else sheet.stun,
        )

    @property
    def weapon(self) -> Weapon:
        if (self.fired or self.health.exploded) and self.is_out_of(self.in_hand):
            return UNARMED
        return self.sheet.weapon(self.in_hand) or UNARMED

    def fired_from(self, weapon: Weapon) -> int:
        return dict(self.health.exploded if is_grenade(weapon) else self.fired).get(weapon.key, 0)

    def left_of(self, weapon: Ranged) -> int:
        return max((weapon.shots or 1) - self.fired_from(weapon), 0)

    def is_out_of(self, key: str) -> bool:
        """Whether this is a thrown weapon of which they have thrown the last."""
        weapon = self.sheet.weapon(key)
        if not (isinstance(weapon, Ranged) and weapon.thrown):
            return False
        return not self.left_of(weapon)

    def is_badly_wounded(self, tables: Tables) -> bool:
        life, stun = tables.tactics.life_divisor, tables.tactics.stun_divisor
        return self.life * life <= self.full_life or self.stun * stun <= self.full_stun

    @property
    def standing(self) -> bool:
        health = self.health
        is_up = health.life_lost < self.full_life and health.stun_lost < self.full_stun
        return is_up and self.status is _IN

    @property
    def fighting(self) -> bool:
        return self.standing and not self.lurking

    @property
    def present(self) -> bool:
        """Whether the fighter can still be hurt, even if they are no longer fighting."""
        return self.status not in (Status.DEAD, Status.FLED)


def _stepped(track: int, step: int) -> int:
    """A half rounds up, so even a track of 1 is never emptied."""
    return min((track * (10 + step) + 5) // 10, MAX_AMOUNT)


class State(Value, frozen=True):
    """A 3d6 fight. `fighters` are in turn order."""

    fighters: tuple[Fighter, ...] = ()
    round: Annotated[int, Meta(ge=0)] = 0
    ranges: tuple[Range, ...] = ()
    field: Field | None = None

    @property
    def current(self) -> Fighter | None:
        if not self.round:
            return None
        for each in self.fighters:
            if not each.acted and each.fighting:
                return each
        return None


def enter(entrant: Entrant, tables: Tables) -> Fighter:
    given = entrant.id, entrant.name, entrant.side, entrant.sheet, entrant.health, entrant.status
    entered: Fighter = from_sheet(Fighter(*given, in_hand=entrant.sheet.wielded))
    return entered


def refit(fighter: Fighter, sheet: Sheet, tables: Tables) -> Fighter:
    refitted = replace(fighter, sheet=sheet)
    if sheet.wielded != fighter.sheet.wielded or sheet.weapon(fighter.in_hand) is None:
        return wield(refitted, sheet.wielded)
    return refitted


def wield(fighter: Fighter, key: str) -> Fighter:
    return replace(fighter, in_hand=key, kind=None, bare_handed=False, crewed=False, aiming=None)


def correct(fighter: Fighter, health: Health, tables: Tables) -> Outcome[Fighter]:
    sheet, life, stun = fighter.sheet, fighter.full_life, fighter.full_stun
    if not (0 <= health.life_lost <= life and 0 <= health.stun_lost <= stun):
        raise IllegalAction("health.out_of_range", life=life, stun=stun)
    after = replace(fighter, health=health)
    headline = step(
        "corrected",
        Origin.HOUSE,
        fighter=who(fighter),
        old_life=fighter.life,
        old_stun=fighter.stun,
        life=after.life,
        stun=after.stun,
    )
    recounted = [
        step("recounted", Origin.HOUSE, fighter=who(fighter), weapon=weapon_name(each), left=left)
        for each in filter(is_grenade, sheet.weapons)
        if (left := after.left_of(each)) != fighter.left_of(each)
    ]
    is_only_grenades = recounted and (after.life, after.stun) == (fighter.life, fighter.stun)
    told = recounted if is_only_grenades else [headline, *recounted]
    return Outcome(after, tuple(map(Event, told)))


def revive(fighter: Fighter, tables: Tables) -> Outcome[Fighter]:
    """Bring a life or a stun of 0 up to 1."""
    if fighter.life and fighter.stun:
        return Outcome(fighter)
    return correct(fighter, fighter.health_at(max(fighter.life, 1), max(fighter.stun, 1)), tables)


def consequences(
    before: Fighter, old_tables: Tables, after: Fighter, tables: Tables
) -> tuple[Event, ...]:
    return downfall(before, after)


def downfall(before: Fighter, after: Fighter) -> tuple[Event, ...]:
    """Tell that a fighter is now dying or unconscious, if they weren't before."""
    if before.life and not after.life:
        key = "dying"
    elif after.life and before.stun and not after.stun:
        key = "unconscious"
    else:
        return ()
    return (notice(key, Origin.HOUSE, fighter=who(after)),)


def is_standing(fighter: Fighter, tables: Tables) -> bool:
    return fighter.standing


def is_valid(state: State, tables: Tables) -> bool:
    if not state.round:
        return True
    someone_fights = any(fighter.fighting for fighter in state.fighters)
    all_rolled = all(each.initiative is not None or each.lurking for each in state.fighters)
    return all_rolled and someone_fights == (state.current is not None)
