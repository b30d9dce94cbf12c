"""The only code that decides what a viewer may see of an encounter."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Generic, NamedTuple, Self, TypeVar

from django.db.models import QuerySet
from django.utils.translation import get_language
from msgspec.structs import replace

from characters.access import Viewer
from characters.models import Character
from combat.campaign.types import FighterT, StateT, TablesT
from combat.fights.fight import Fight
from combat.lib.caches import lru_cache_by
from combat.models import Encounter
from combat.rules.scene import Casting, Phase, Reveal
from combat.rules.seam import Choices
from combat.rules.steps import Event, Step, Who

T = TypeVar("T")


class Result(NamedTuple):
    """An event as one viewer gets it. When `brief`, only its brief wording may be used."""

    headline: Step
    steps: tuple[Step, ...] = ()
    brief: bool = False


def visible_encounters(viewer: Viewer) -> QuerySet[Encounter]:
    encounters = viewer.campaign.encounters.all()
    return encounters if viewer.is_gm else encounters.exclude(phase=Encounter.Phase.PREPARED)


def encounters_with(viewer: Viewer, character: Character, limit: int) -> list[Encounter]:
    """The latest encounters in which the viewer can see that character."""
    theirs = visible_encounters(viewer).filter(participants__character=character)
    ids = list(theirs.order_by("-updated").values_list("pk", flat=True)[:limit])
    visible_fights = (VisibleFight(fight, viewer) for fight in Fight.load_all(viewer.campaign, ids))
    uid = str(character.uid)
    return [
        visible.fight.encounter
        for visible in visible_fights
        if any(visible.roles[id].character == uid for id in visible.fighters)
    ]


def may_open(viewer: Viewer, fight: Fight) -> bool:
    return viewer.is_gm or fight.scene.phase is not Phase.PREPARED


class VisibleFight(Generic[StateT, FighterT, TablesT]):
    """A fight through one viewer's eyes.

    What is revealed today governs the whole log, so revealing a fighter opens their past too.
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
        """Equal for two sights that get the same log."""
        return (
            "gm" if self.is_gm else repr([(id, each.value) for id, each in self._reveals.items()])
        )

    # A live update shows one `Fight` to every viewer at the table.
    @lru_cache_by(lambda self, work: (self.fight, self.key, get_language(), work), 16)
    def shared(self, work: Callable[[Self], T]) -> T:
        """Do some work once for all viewers with this `key`. It must not ask who owns what."""
        return work(self)

    def reveal(self, fighter_id: int) -> Reveal:
        return Reveal.FULL if self.is_gm else self._reveals.get(fighter_id, Reveal.HIDDEN)

    def sees(self, fighter_id: int) -> bool:
        """They may know that the fighter is there, and their name."""
        return self.reveal(fighter_id) is not Reveal.HIDDEN

    def knows(self, *fighter_ids: int) -> bool:
        """They may know the statistics and equipment of all these fighters."""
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
    def sides(self) -> dict[int, str]:
        shown = {each.side for each in self.fight.scene.state.fighters if self.sees(each.id)}
        names = enumerate(self.fight.sides)
        return {side: name for side, name in names if self.is_gm or side in shown}

    @property
    def choices(self) -> Choices:
        """Unfiltered: a default action may name a fighter whom they don't see."""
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
        """Of some arithmetic outside the log, the lines they may read."""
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
        if not all(map(self.sees, cast)):
            if message.unseen and knows_target:
                return Result(replace(headline, key=message.unseen, rolls=()))
            return None
        steps = tuple(self._own_dice(each) for each in event.steps if self._is_open(each, cast))
        if self._is_open(headline, cast):
            return Result(self._own_dice(headline), steps)
        if message.felt and knows_target:
            return Result(replace(self._own_dice(headline), key=message.felt), steps)
        if message.brief is None:
            return None
        return Result(self._own_dice(headline), steps, brief=True)

    def _is_open(self, step: Step, cast: tuple[int, ...]) -> bool:
        named = tuple(step.names())
        revealed = (*cast, *named) if step.reveals is None else step.reveals
        return self.knows(*revealed) and all(map(self.sees, named))

    def _own_dice(self, step: Step) -> Step:
        rolls = tuple(roll for roll in step.rolls if not roll.by or self.knows(roll.by))
        # Without the first roll, a defender's would be taken for the attacker's.
        return replace(step, rolls=rolls if rolls[:1] == step.rolls[:1] else ())
