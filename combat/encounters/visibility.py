"""The only code that decides what a viewer may see of an encounter."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from typing import Any, Generic, NamedTuple, Self, TypeVar

from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import get_language
from msgspec.structs import replace

from characters.access import Viewer
from characters.models import Character
from combat.campaign.systems import System
from combat.campaign.types import FighterT, StateT, TablesT
from combat.encounters.fight import Fight
from combat.lib.caches import lru_cache_by
from combat.models import Encounter
from combat.rules.field import Field
from combat.rules.scene import Casting, Phase, Reveal, Role, Scene
from combat.rules.seam import Choices
from combat.rules.steps import Arg, Event, Step, Who

T = TypeVar("T")

# Orders `visible_encounters` by when the viewer last saw something happen in each.
LATEST_FIRST = F("played").desc()


class Result(NamedTuple):
    """An event as one viewer gets it. When `brief`, only its brief wording may be used."""

    headline: Step
    steps: tuple[Step, ...] = ()
    brief: bool = False


def visible_encounters(viewer: Viewer) -> QuerySet[Encounter]:
    encounters = viewer.campaign.encounters.all()
    if viewer.is_gm:
        return encounters.annotate(played=F("updated"))
    begun = encounters.exclude(phase=Encounter.Phase.PREPARED)
    return begun.annotate(played=Coalesce("updated_in_public", "updated"))


def fights_to_search(viewer: Viewer, encounter_id: int | None) -> list[Fight]:
    """Of the fights that the viewer may open, the one with that id, or else those running."""
    where = {"pk": encounter_id} if encounter_id else {"phase": Encounter.Phase.RUNNING}
    ids = visible_encounters(viewer).filter(**where).values_list("pk", flat=True)
    return Fight.load_all(viewer.campaign, list(ids))


def encounters_with(viewer: Viewer, character: Character, limit: int) -> list[Encounter]:
    """The latest encounters in which the viewer can see that character."""
    theirs = visible_encounters(viewer).filter(participants__character=character)
    ids = list(theirs.order_by(LATEST_FIRST).values_list("pk", flat=True)[:limit])
    fights = sorted(Fight.load_all(viewer.campaign, ids), key=lambda f: ids.index(f.encounter.pk))
    visible_fights = (VisibleFight(fight, viewer) for fight in fights)
    uid = str(character.uid)
    return [
        visible.fight.encounter
        for visible in visible_fights
        if any(visible.roles[id].character == uid for id in visible.fighters)
    ]


def may_open(viewer: Viewer, fight: Fight) -> bool:
    return viewer.is_gm or fight.scene.phase is not Phase.PREPARED


class Secrecy(NamedTuple):
    """Whether an entry is kept from the players, and the `Entry.shown_to` that goes with that."""

    secret: bool = False
    shown_to: list[int] | None = None


def secrecy_of(before: Fight, after: Scene[Any], events: Sequence[Event]) -> Secrecy:
    """Decide who gets a new entry.

    An entry is secret if it tells the players nothing, and changes nothing in play.
    """
    # The roles of both scenes, since the entry may have added or removed a fighter.
    roles = {role.id: role for role in (*before.scene.roles, *after.roles)}.values()
    secrecy = secrecy_among(roles, before.system, events) if events else Secrecy()
    if secrecy.secret and after.phase is not Phase.PREPARED:
        return secrecy if _in_play(before.scene) == _in_play(after) else Secrecy()
    return secrecy


def secrecy_among(roles: Collection[Role], system: System, events: Iterable[Event]) -> Secrecy:
    """How secret these events are, if the players see only those of `roles` that aren't hidden."""
    unseen = []
    for event in events:
        if not _is_for_gms(event, system):
            unseen.append(_unseen_in(event, roles))
            if not unseen[-1]:
                return Secrecy()
    own = [role.id for role in roles if role.casting is Casting.PLAYER and {role.id} in unseen]
    return Secrecy(secret=True, shown_to=own or None)


def in_the_open(fight: Fight, events: Iterable[Event]) -> list[Event]:
    """The events that are neither secret nor about a hidden fighter."""
    roles, system = fight.scene.roles, fight.system
    return [each for each in events if not (_is_for_gms(each, system) or _unseen_in(each, roles))]


def _is_for_gms(event: Event, system: System) -> bool:
    return system.messages[event.headline.key].secret


def _unseen_in(event: Event, roles: Iterable[Role]) -> set[int]:
    shown = (role.id for role in roles if role.reveal is not Reveal.HIDDEN)
    return set(event.headline.names()).difference(shown)


def _in_play(scene: Scene[Any]) -> object:
    """What the players can tell of the fighters. Only GMs know their tactics."""
    shown = [role for role in scene.roles if role.reveal is not Reveal.HIDDEN]
    out = (each for each in scene.state.fighters if not each.lurking)
    return shown, [replace(each, tactic=None, breaking_point=None) for each in out]


class VisibleFight(Generic[StateT, FighterT, TablesT]):
    """A fight through one viewer's eyes.

    What is revealed today governs the whole log, so revealing a fighter opens their past too.
    Secret entries are the exception: players never get those, and their numbers skip them,
    apart from the ones about a hidden character of their own.
    """

    def __init__(self, fight: Fight, viewer: Viewer) -> None:
        self.fight = fight
        self.viewer = viewer
        self.is_gm = viewer.is_gm
        self.state: StateT = fight.scene.state
        self.tables: TablesT = fight.scene.tables
        self.roles = {role.id: role for role in fight.scene.roles}
        self._reveals = {
            role.id: Reveal.FULL if role.character in viewer.characters else role.reveal
            for role in fight.scene.roles
        }

    @cached_property
    def key(self) -> str:
        """Cache key shared by viewers who see the same log."""
        if self.is_gm:
            return "gm"
        seen = [(id, each.value) for id, each in self._reveals.items()]
        return repr((seen, self._copies, self.own_secrets))

    @cached_property
    def _copies(self) -> dict[int, str]:
        """The present name of each copy that the GM hasn't renamed."""
        copies = {role.id for role in self.roles.values() if role.number and not role.name}
        return {each.id: each.name for each in self.fight.scene.state.fighters if each.id in copies}

    @cached_property
    def own_secrets(self) -> tuple[int, ...]:
        """The `seq` of each secret entry that this player gets, in order."""
        if not (self.fight.head.secrets and self.viewer.characters):
            return ()
        return tuple([seq for seq, ids in self.fight.shown_secrets if any(map(self.owns, ids))])

    @property
    def seq(self) -> int:
        """The number that this viewer's forms carry."""
        return self.number_of(self.fight.seq, self.fight.head.secrets)

    def number_of(self, seq: int, secrets: int) -> int:
        """What this viewer calls an entry. One that they don't get has the number of the last."""
        return seq if self.is_gm else seq - secrets + bisect_right(self.own_secrets, seq)

    def last_entry_numbered(self, number: int) -> int:
        """Return the `seq` of the last entry that has this number for the viewer, or else -1."""
        head = self.fight.head
        if not 0 <= number <= self.seq:
            return -1
        if number == self.seq or self.is_gm or not head.secrets:
            return head.seq if number == self.seq else number
        entries = self.fight.encounter.entries.filter(seq__range=(number, number + head.secrets))
        counted = entries.values_list("seq", "secrets")
        return max(seq for seq, secrets in counted if self.number_of(seq, secrets) == number)

    # Saves half of a live update, which shows one `Fight` to every viewer at the table.
    @lru_cache_by(lambda self, work: (self.fight, self.key, get_language(), work), 32)
    def shared(self, work: Callable[[Self], T]) -> T:
        """Do some work once for all viewers with this `key`. It must not ask who owns what."""
        return work(self)

    def reveal(self, fighter_id: int) -> Reveal:
        return Reveal.FULL if self.is_gm else self._reveals.get(fighter_id, Reveal.HIDDEN)

    def sees(self, fighter_id: int) -> bool:
        """Whether they may know that the fighter is there, and their name."""
        return self.reveal(fighter_id) is not Reveal.HIDDEN

    def knows(self, *fighter_ids: int) -> bool:
        """Whether they may know the statistics and equipment of all these fighters."""
        return all(self.reveal(each) is Reveal.FULL for each in fighter_ids)

    def owns(self, fighter_id: int) -> bool:
        role = self.roles.get(fighter_id)
        return role is not None and role.character in self.viewer.characters

    def controls(self, fighter_id: int) -> bool:
        role = self.roles.get(fighter_id)
        return role is not None and self.viewer.may_act_for(role.character)

    @cached_property
    def fighters(self) -> dict[int, FighterT]:
        """Those they see, by id and in order. Check `knows` before showing more than a name."""
        everyone = self.fight.scene.state.fighters
        return {fighter.id: fighter for fighter in everyone if self.sees(fighter.id)}

    @cached_property
    def field(self) -> Field | None:
        """The field, with only the tokens and places that they see."""
        field: Field | None = self.fight.scene.state.field
        if field is None or self.is_gm:
            return field
        return replace(
            field,
            places=field.known_places,
            tokens=tuple([token for token in field.tokens if self.sees(token.fighter)]),
        )

    @cached_property
    def sides(self) -> dict[int, str]:
        shown = {each.side for each in self.fight.scene.state.fighters if self.sees(each.id)}
        names = enumerate(self.fight.sides)
        return {side: name for side, name in names if self.is_gm or side in shown}

    @property
    def choices(self) -> Choices:
        """What may happen next. It isn't filtered, so it may name a fighter whom they don't see."""
        return self.fight.choices

    @cached_property
    def awaited(self) -> list[FighterT]:
        """Those worth naming as play waits: the players' fighters, or else a lone NPC."""
        seen = [id for id in self.choices.waiting if id in self.fighters]
        players = [id for id in seen if self.roles[id].casting is Casting.PLAYER]
        return [self.fighters[id] for id in players or (seen if len(seen) == 1 else [])]

    @property
    def own_awaited(self) -> list[int]:
        """The viewer's own fighters that play is waiting for."""
        return [id for id in self.choices.waiting if self.owns(id)]

    def results(self, events: Iterable[Event]) -> list[Result]:
        return [result for event in events if (result := self._result(event))]

    def steps(self, steps: Iterable[Step]) -> list[Step]:
        """Return the lines that they may read of some arithmetic outside the log."""
        return [step for step in steps if self._is_open(step, ())]

    def reason(self, refusal: Step) -> Step:
        return refusal if all(map(self.sees, refusal.names())) else Step("refused")

    def _result(self, event: Event) -> Result | None:
        headline = event.headline
        if self.is_gm:
            return Result(headline, event.steps)
        cast = tuple(headline.names())
        message, target = self.fight.system.messages[headline.key], headline.args.get("target")
        knows_target = isinstance(target, Who) and self.knows(target.id)
        if message.secret:
            return None
        if not all(map(self.sees, cast)):
            if message.unseen and knows_target:
                return Result(self._as_shown(replace(headline, key=message.unseen, rolls=())))
            return None
        steps = tuple(self._as_shown(each) for each in event.steps if self._is_open(each, cast))
        if self._is_open(headline, cast):
            return Result(self._as_shown(headline), steps)
        if message.felt and knows_target:
            return Result(replace(self._as_shown(headline), key=message.felt), steps)
        if message.brief is None:
            return None
        return Result(self._as_shown(headline), steps, brief=True)

    def _is_open(self, step: Step, cast: tuple[int, ...]) -> bool:
        named = tuple(step.names())
        revealed = (*cast, *named) if step.reveals is None else step.reveals
        return self.knows(*revealed) and all(map(self.sees, named))

    def _as_shown(self, step: Step) -> Step:
        """Return a step without the dice of those they don't know, and with copies' present
        numbers.
        """
        args = {name: self._numbered(arg) for name, arg in step.args.items()}
        rolls = tuple(roll for roll in step.rolls if not roll.by or self.knows(roll.by))
        # Without the first roll, a defender's would be taken for the attacker's.
        return replace(step, args=args, rolls=rolls if rolls[:1] == step.rolls[:1] else ())

    def _numbered(self, arg: Arg) -> Arg:
        """A copy's earlier number could tell that another copy lurks."""
        return Who(arg.id, self._copies.get(arg.id, arg.name)) if isinstance(arg, Who) else arg
