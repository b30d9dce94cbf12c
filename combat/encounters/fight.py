"""Reading an encounter's present."""

from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random
from threading import Lock
from typing import Any, NamedTuple, Self

from cachetools import LRUCache, cached
from django.db.models import BigAutoField, F
from django.utils.crypto import salted_hmac

from characters.models import Campaign
from combat.campaign.systems import SYSTEMS, System
from combat.encounters import storage
from combat.models import Encounter, Entry, default_names
from combat.rules import playing
from combat.rules.scene import Scene
from combat.rules.seam import Choices, Rules
from combat.rules.steps import Event

# Fighters' ids are spread over this many, which leaves room below what a `Role` can hold.
FIGHTER_IDS = 2 * 10**9

# One of four queries in plain SQL, which together save a sixth of an action.
_ENCOUNTER = "SELECT * FROM combat_encounter WHERE id = %s AND campaign_id = %s"


class Written(NamedTuple):
    """What the writer of an entry knew, which the log would otherwise have to read back."""

    events: tuple[Event, ...]
    compressed: bytes
    # The `Entry.identity` of the one before, or None if earlier entries have changed.
    follows: Hashable
    # The names of the typed rolls that the action had no use for.
    unused_dice: Collection[str] = ()


# Saves a quarter of a preview of the odds.
_presents: LRUCache[Hashable, tuple[Entry, Scene[Any], Written | None]] = LRUCache(64)
_lock = Lock()


@dataclass(frozen=True, eq=False)
class Fight:
    """An encounter as of its entry `head`. Show it to anyone only through a `VisibleFight`."""

    encounter: Encounter
    head: Entry
    scene: Scene[Any]
    written: Written | None = None

    @classmethod
    def at(cls, head: Entry, campaign: Campaign) -> Self:
        head.encounter.campaign = campaign
        return cls(head.encounter, head, storage.load_scene(head, SYSTEMS[campaign.system]))

    @classmethod
    def load(cls, campaign: Campaign, encounter_id: int) -> Self:
        """Read an encounter's present. Raises `ObjectDoesNotExist` if the campaign lacks it."""
        id = min(encounter_id, BigAutoField.MAX_BIGINT)
        for encounter in Encounter.objects.raw(_ENCOUNTER, [id, campaign.pk]):
            encounter.campaign = campaign
            return cls(encounter, *_present(encounter))
        raise Encounter.DoesNotExist

    @classmethod
    def load_all(cls, campaign: Campaign, encounter_ids: list[int]) -> list[Self]:
        heads = Entry.objects.select_related("encounter").defer("action", "events", "entered")
        heads = heads.filter(
            encounter__campaign=campaign, encounter__in=encounter_ids, seq=F("encounter__seq")
        )
        return [cls.at(head, campaign) for head in heads.order_by("-time")]

    def remember(self) -> None:
        """Cache what has just been written, so that the next `load` needn't read it back."""
        with _lock:
            _presents[_moment(self.encounter)] = self.head, self.scene, self.written

    @property
    def campaign(self) -> Campaign:
        return self.encounter.campaign

    @property
    def system(self) -> System:
        return SYSTEMS[self.campaign.system]

    @property
    def rules(self) -> Rules:
        return self.system.rules

    @property
    def seq(self) -> int:
        return self.head.seq

    @property
    def sides(self) -> list[str]:
        """The names of the sides, with the default ones in the reader's language."""
        return [default_names.translated(name) for name in self.scene.sides]

    @property
    def events(self) -> tuple[Event, ...]:
        """What `head` tells."""
        if self.written:
            return self.written.events
        return storage.read_events(self.head.events, self.head.format, self.system)

    @cached_property
    def choices(self) -> Choices:
        return playing.choices(self.scene, self.rules)

    @cached_property
    def shown_secrets(self) -> list[tuple[int, list[int]]]:
        """The `seq` and `shown_to` of each secret entry that some player gets, in order."""
        entries = self.encounter.entries.filter(seq__lte=self.seq, shown_to__isnull=False)
        return [
            (seq, ids or []) for seq, ids in entries.order_by("seq").values_list("seq", "shown_to")
        ]

    def next_fighter_ids(self) -> Iterator[int]:
        """The ids of the fighters who join next.

        They rise, because the rules break ties by who joined first. The steps between them are
        of very different sizes, so that players can't tell whether a hidden fighter lies in one.
        """
        id = max((role.id for role in self.scene.roles), default=0)
        while True:
            # The same for a form and for the action that it sends, and new after an Undo.
            seed = salted_hmac(__name__, f"{self.encounter.pk} {self.seq} {id}").digest()
            share = 10 ** Random(seed).uniform(-4.3, -2.3)
            id += max(1, int((FIGHTER_IDS - id) * share))
            yield id


def _moment(encounter: Encounter) -> Hashable:
    # The time tells an entry from one of the same number that was rolled back.
    return encounter.campaign.revision, encounter.pk, encounter.seq, encounter.updated


@cached(_presents, _moment, _lock)
def _present(encounter: Encounter) -> tuple[Entry, Scene[Any], Written | None]:
    head = encounter.entries.defer("action", "events", "entered").get(seq=encounter.seq)
    return head, storage.load_scene(head, SYSTEMS[encounter.campaign.system]), None
