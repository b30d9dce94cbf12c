"""A Megazoria fight at one moment."""

from collections.abc import Callable
from enum import StrEnum
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from combat.rules.cover import Cover
from combat.rules.field import Field
from combat.rules.pool.plans import MAX_SUCCESSES, Plan, Successes
from combat.rules.pool.sheet import (
    MAX_ATTACKS,
    UNARMED,
    Conditions,
    Health,
    Sheet,
    Weapon,
    bare_hands,
)
from combat.rules.pool.tables import Difficulty, Pips, Tables
from combat.rules.pool.words import DEXTERITY, FIGHT, STRENGTH, Distance, Height, Kind
from combat.rules.ranges import Metres, Range
from combat.rules.rollers import Roller
from combat.rules.scene import Cue, Toughness
from combat.rules.seam import Status
from combat.rules.steps import Value
from combat.rules.stunts import Words
from combat.rules.tactics import BreakingPoint, Tactic

MAX_FATIGUE = 9999
MAX_MODIFIER = 30


class RoundPhase(StrEnum):
    """The part of a round being played. Everyone declares before anyone sees a roll."""

    DECLARE = "declare"
    ROLL = "roll"
    SPEND = "spend"
    # The round has ended, and fewer than two sides are left to fight another.
    OVER = "over"


class Readiness(StrEnum):
    """Whether a fighter has declared. Declaring also says whether the app is to roll for them."""

    DECIDING = "deciding"
    READY = "ready"
    # Ready, and the app rolls for them as soon as everyone has declared.
    ROLLING = "rolling"


class Ruling(Value, frozen=True):
    """The GM's overrides for one fighter, kept until changed. None means the rules decide."""

    raised: bool | None = None
    speciality: bool | None = None
    characteristic: str = ""
    dice: Annotated[int, Meta(ge=-MAX_MODIFIER, le=MAX_MODIFIER)] = 0
    height: Height | None = None


class Reading(Value, frozen=True):
    """How a roll counts against one foe: its first `dice` dice succeed on `threshold` or more."""

    foe: int
    dice: Successes
    threshold: Difficulty
    successes: Successes = 0


class Shot(Value, frozen=True):
    """A declared shot. For one round, `metres`, `cover` and `unaware` overrule the measures."""

    weapon: str
    skill: str
    characteristic: str = DEXTERITY
    target: int | None = None
    metres: Metres | None = None
    cover: Cover | None = None
    unaware: bool = False
    # The target's successes, if they have rolled their evasion ahead of the shot.
    evaded: Successes | None = None

    def turned_on(self, target: int | None) -> "Shot":
        """Return the shot at another target, without what was measured or rolled for this one."""
        return replace(self, target=target, metres=None, cover=None, evaded=None)


class Loosed(Value, frozen=True):
    """A shot that has been rolled: its blow, and the successes with which its target evaded."""

    weapon: str
    kind: Kind
    potency: Annotated[int, Meta(ge=0, le=1000)]
    evaded: Successes = 0
    # The dice that they evaded with.
    evasion: Successes = 0


class Throw(Value, frozen=True):
    """A fighter's roll this round. `faces` is empty when only the successes were typed in."""

    faces: Annotated[tuple[Pips, ...], Meta(max_length=MAX_SUCCESSES)]
    readings: Annotated[tuple[Reading, ...], Meta(min_length=1)]
    typed: bool = False
    shot: Loosed | None = None


class Fighter(Value, frozen=True):
    id: int
    name: str
    side: int
    sheet: Sheet
    health: Health = Health()
    status: Status = Status.IN
    fatigue: Annotated[int, Meta(ge=0, le=MAX_FATIGUE)] = 0
    mounted: bool = False
    dropped: tuple[str, ...] = ()
    broken: tuple[str, ...] = ()
    # The declaration, kept from round to round. `holding` means they chose only to defend.
    target: int | None = None
    holding: bool = False
    characteristic: str = STRENGTH
    skill: str = FIGHT
    in_hand: str = UNARMED
    ruling: Ruling = Ruling()
    # These last one round. `imposed` is a characteristic that a foe forces them to use.
    imposed: str = ""
    readiness: Readiness = Readiness.DECIDING
    throw: Throw | None = None
    lurking: bool = False
    unseen: bool = False
    cover: Cover = Cover.NONE
    conditions: Conditions = ()
    # With several attacks: their further targets, and how many in all they chose, or 0 for all.
    others: Annotated[tuple[int, ...], Meta(max_length=MAX_ATTACKS - 1)] = ()
    most_targets: Annotated[int, Meta(ge=0, le=MAX_ATTACKS)] = 0
    # A shooter has a melee `target` only while someone engages them.
    shot: Shot | None = None
    # The rounds that each weapon still needs to be reloaded, by its key.
    unloaded: tuple[tuple[str, Annotated[int, Meta(ge=1)]], ...] = ()
    ammunition_used: Annotated[int, Meta(ge=0)] = 0
    # They make no attack this round: they are out of reach, reloading or stunned, say.
    idle: bool = False
    # What the GM has set for this fight, in place of the sheet's.
    tactic: Tactic | None = None
    breaking_point: BreakingPoint | None = None
    # The target whom the GM has ruled to be within their reach this round.
    reaches: int | None = None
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
    # They have given this round to help, first aid or a stunt.
    busy: bool = False
    roller: Roller = Roller.APP
    # Whether a skirmisher walks before this round's shot. None leaves it to the default.
    walks: bool | None = None
    # Each step is one die in every pool.
    step: Toughness = 0
    cue: Cue | None = None

    @property
    def health_on_sheet(self) -> Health:
        return self.health

    @property
    def goal(self) -> int | None:
        """The id of whoever they are going for, in melee or else with a shot."""
        return self.target or (self.shot.target if self.shot else None)

    @property
    def rolls_own(self) -> bool:
        """Whether someone at the table rolls their dice, and not the app."""
        return self.roller is not Roller.APP or self.readiness is Readiness.READY

    @property
    def when_ready(self) -> Readiness:
        """The readiness that leaves their dice with whoever has them."""
        return Readiness.ROLLING if self.roller is Roller.APP else Readiness.READY

    @property
    def attacking(self) -> tuple[int, ...]:
        """The ids of those whom they attack in melee this round."""
        return () if self.target is None or self.idle else (self.target, *self.others)

    def surprises(self, foe: "Fighter") -> bool:
        """Whether this foe is surprised by them in melee this round."""
        return foe.surprised or (self.ambushing and foe.id in (self.target, *self.others))

    def is_ruled_to_reach(self, foe: int | None) -> bool:
        return foe is not None and foe == self.reaches == self.target

    @property
    def shooting_at(self) -> int | None:
        """The id of whoever they shoot at this round."""
        return self.shot.target if self.shot and self.target is None and not self.idle else None

    @property
    def loosed(self) -> Loosed | None:
        return self.throw.shot if self.throw else None

    def against(self, foe: int) -> int:
        """The successes that this round's roll has scored against a foe."""
        for each in self.throw.readings if self.throw else ():
            if each.foe == foe:
                return each.successes
        return 0

    def weapon(self, tables: Tables) -> Weapon:
        return self.sheet.weapon(self.in_hand) or bare_hands(tables)

    def can_wield(self, key: str) -> bool:
        if key == UNARMED:
            return True
        return self.sheet.weapon(key) is not None and key not in self.dropped + self.broken


class Pair(Value, frozen=True):
    """The distance, advantage and initiative between two fighters. `first` is the lower id.

    A pair is stored only once something about it changes.
    """

    first: int
    second: int
    distance: Distance
    advantage: int | None = None
    initiative: int | None = None


class Claim(Value, frozen=True):
    """The successes that a fighter has won against a target, and their plan for them.

    A claim marked `second` can't be planned until the target has made their own plan.
    """

    fighter: int
    target: int
    successes: Annotated[int, Meta(ge=1, le=MAX_SUCCESSES)]
    second: bool = False
    plan: Plan | None = None
    # Real dice for carrying the plan out, as its fighter's player typed them, by the roll's name.
    dice: tuple[tuple[str, str], ...] = ()


class Tie(Value, frozen=True):
    """A tied exchange. `fighter` holds the initiative, and may go all in for up to `successes`."""

    fighter: int
    target: int
    successes: Annotated[int, Meta(ge=1, le=MAX_SUCCESSES)]


class State(Value, frozen=True):
    """A Megazoria fight. `opener` is the side that opened hostilities, if the GM named one.

    `doubts` are ties between real dice in which neither fighter holds the initiative. They wait for
    the two to roll for it.
    """

    fighters: tuple[Fighter, ...] = ()
    round: Annotated[int, Meta(ge=0)] = 0
    phase: RoundPhase = RoundPhase.DECLARE
    opener: int | None = None
    pairs: tuple[Pair, ...] = ()
    claims: tuple[Claim, ...] = ()
    ties: tuple[Tie, ...] = ()
    doubts: tuple[Tie, ...] = ()
    ranges: tuple[Range, ...] = ()
    field: Field | None = None

    @property
    def owed(self) -> tuple[Claim | Tie, ...]:
        """All that must be spent or decided before the round can end."""
        return *self.claims, *self.ties, *self.doubts

    def owing_only(self, stands: Callable[[Claim | Tie], bool]) -> "State":
        """Return the state with only those of its claims, ties and doubts that stand."""
        claims, ties = tuple(filter(stands, self.claims)), tuple(filter(stands, self.ties))
        return replace(self, claims=claims, ties=ties, doubts=tuple(filter(stands, self.doubts)))

    def attacks(self) -> list[tuple[int, int]]:
        """Each of this round's melee attacks and rolled shots, as the ids of fighter and foe."""
        melee = [(each.id, foe) for each in self.fighters if each.target for foe in each.attacking]
        throws = [(each.id, each.throw) for each in self.fighters if each.throw]
        return melee + [(id, throw.readings[0].foe) for id, throw in throws if throw.shot]

    def by_id(self) -> dict[int, Fighter]:
        return {fighter.id: fighter for fighter in self.fighters}

    def pair(self, one: int, other: int, tables: Tables) -> Pair:
        first, second = (one, other) if one < other else (other, one)
        for pair in self.pairs:
            if pair.first == first and pair.second == second:
                return pair
        return Pair(first, second, tables.exchange.starting_distance)

    def with_pair(self, pair: Pair) -> "State":
        others = [old for old in self.pairs if (old.first, old.second) != (pair.first, pair.second)]
        return replace(self, pairs=(*others, pair))

    def claim(self, fighter: int, target: int | None = None) -> Claim | None:
        """Return a fighter's claim. Of several, it is the first with no plan, or else the first."""
        claims = [each for each in self.claims_of(fighter) if target in (None, each.target)]
        return min(claims, key=lambda each: each.plan is not None, default=None)

    def claims_of(self, fighter: int) -> list[Claim]:
        return [claim for claim in self.claims if claim.fighter == fighter]

    def roller(self, claim: Claim) -> str:
        """What stands for a claim in the names of its rolls."""
        is_first = self.claims_of(claim.fighter)[0].target == claim.target
        return str(claim.fighter) if is_first else f"{claim.fighter}v{claim.target}"

    def tie(self, fighter: int) -> Tie | None:
        return next((tie for tie in self.ties if tie.fighter == fighter), None)

    def is_due(self, claim: Claim) -> bool:
        """Whether this claim can be spent now."""
        rival = self.claim(claim.target) if claim.second else None
        return claim.plan is None and (rival is None or rival.plan is not None)

    def engagements(self) -> dict[int, list[int]]:
        """Map each engaged fighter's id to the ids of their foes, with their own target first."""
        attacking = {e.id: targets for e in self.fighters if e.target and (targets := e.attacking)}
        foes = {id: list(targets) for id, targets in attacking.items()}
        for id, targets in attacking.items():
            for target in targets:
                if id not in attacking.get(target, ()):
                    foes.setdefault(target, []).append(id)
        return foes
