"""Reading an encounter's present."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from django.db.models import F, QuerySet

from characters.models import Campaign
from combat import storage
from combat.models import Encounter, Entry
from combat.rules import playing
from combat.rules.scene import MAX_FIGHTERS, Scene
from combat.rules.seam import Choices, Rules
from combat.systems import SYSTEMS
from combat.systems.base import System


@dataclass(frozen=True, eq=False)
class Fight:
    """An encounter as of its entry `head`. Show it to anyone only through `visibility.Sight`."""

    encounter: Encounter
    head: Entry
    scene: Scene[Any]
    # The entry before `head`, when that has only just been written.
    earlier: Entry | None = None

    @classmethod
    def at(cls, head: Entry, campaign: Campaign) -> Self:
        head.encounter.campaign = campaign
        return cls(head.encounter, head, storage.load_scene(head, SYSTEMS[campaign.system].rules))

    @classmethod
    def load(cls, campaign: Campaign, encounter_id: int) -> Self:
        """Raises `Entry.DoesNotExist` if the campaign has no such encounter."""
        return cls.at(_heads(campaign).get(encounter__pk=encounter_id), campaign)

    @classmethod
    def load_all(cls, campaign: Campaign, encounter_ids: list[int]) -> list[Self]:
        heads = _heads(campaign).filter(encounter__in=encounter_ids).order_by("-time")
        return [cls.at(head, campaign) for head in heads]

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

    @cached_property
    def choices(self) -> Choices:
        return playing.choices(self.scene, self.rules)

    @property
    def next_fighter_id(self) -> int:
        """From the entry's number, so that an undone fighter's id is never given to another."""
        return (self.seq + 1) * MAX_FIGHTERS


def _heads(campaign: Campaign) -> QuerySet[Entry]:
    entries = Entry.objects.select_related("encounter").defer("action", "events")
    return entries.filter(encounter__campaign=campaign, seq=F("encounter__seq"))
