"""Adventures: pages that hold other pages, their scenes, in order. Only GMs get any of this."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import Max, QuerySet
from django.utils import timezone

from characters.journal import things
from characters.models import Campaign, JournalPage, PageLink
from characters.signals import campaign_changed

_LISTED = "campaign", "key", "name", "kind", "adventure", "position", "played"


@dataclass(frozen=True)
class Outline:
    """An adventure's scenes, as seen from one of them."""

    adventure: JournalPage
    scenes: list[JournalPage]
    scene: JournalPage

    @property
    def number(self) -> int:
        return self.scenes.index(self.scene) + 1

    @property
    def following(self) -> JournalPage | None:
        return next(iter(self.scenes[self.number :]), None)


def of_campaign(campaign: Campaign) -> QuerySet[JournalPage]:
    """The GMs' adventures, the newest first."""
    pages = campaign.pages.filter(kind=JournalPage.Kind.ADVENTURE, owner=None)
    return pages.only(*_LISTED).order_by("-pk")


def scenes_of(adventure: JournalPage) -> list[JournalPage]:
    scenes = adventure.campaign.pages.filter(adventure=adventure.key)
    return list(scenes.only(*_LISTED).order_by("position", "pk"))


def outline(scene: JournalPage) -> Outline | None:
    """Return None if the page is in no adventure, or its adventure has been deleted."""
    if not scene.adventure:
        return None
    adventure = of_campaign(scene.campaign).filter(key=scene.adventure).first()
    scenes = scenes_of(adventure) if adventure else []
    return Outline(adventure, scenes, scene) if adventure and scene in scenes else None


def next_scene(campaign: Campaign) -> Outline | None:
    """The first scene left to play, of the adventure played last or else of the newest."""
    scenes = defaultdict(list)
    for scene in campaign.pages.filter(adventure__gt="").only(*_LISTED).order_by("position", "pk"):
        scenes[scene.adventure].append(scene)
    unfinished = [
        Outline(adventure, scenes[adventure.key], left[0])
        for adventure in (of_campaign(campaign) if scenes else ())
        if (left := [each for each in scenes[adventure.key] if not each.played])
    ]
    return max(unfinished, key=_last_played, default=None)


def _last_played(outline: Outline) -> float:
    return max((scene.played.timestamp() for scene in outline.scenes if scene.played), default=0)


def scene_with(row: Any) -> JournalPage | None:
    """The scene that links to this encounter. Of several, the first that is left to play."""
    linking = PageLink.objects.filter(target=things.reference_to(row))
    # Every board asks this, and most have no page that links to them.
    if not (pages := list(linking.values_list("page", flat=True))):
        return None
    scenes = row.campaign.pages.filter(kind=JournalPage.Kind.SCENE, pk__in=pages)
    ordered = scenes.defer("words", "secret_words").order_by("position", "pk")
    return min(ordered, key=lambda scene: scene.played is not None, default=None)


def put_last(scene: JournalPage, adventure_key: str) -> None:
    """Make a page the last scene of an adventure, or of none, without saving it."""
    scene.adventure, scene.position = adventure_key, 0
    if adventure_key:
        others = scene.campaign.pages.filter(adventure=adventure_key)
        scene.position = others.aggregate(last=Max("position", default=0))["last"] + 1


def move(outline: Outline, number: int) -> None:
    """Make its scene the one with that number, counting from 1."""
    scenes = [each for each in outline.scenes if each != outline.scene]
    scenes.insert(number - 1, outline.scene)
    for position, scene in enumerate(scenes, 1):
        scene.position = position
    JournalPage.objects.bulk_update(scenes, ["position"])
    campaign_changed.send(JournalPage, campaign_id=outline.scene.campaign_id)


def mark_played(scene: JournalPage, played: bool) -> None:
    scene.played = (scene.played or timezone.now()) if played else None
    scene.save(update_fields=["played"])
    campaign_changed.send(JournalPage, campaign_id=scene.campaign_id)
