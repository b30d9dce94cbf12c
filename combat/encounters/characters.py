"""Characters as they are now, which in a running fight is not as their stored sheets say."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404

from characters.access import Viewer
from characters.models import Character
from combat.campaign.game import game_of
from combat.campaign.systems import System
from combat.encounters import storage
from combat.encounters.fight import Fight
from combat.encounters.visibility import Result, VisibleFight
from combat.models import Participant, SheetEntry
from combat.rules.seam import find
from combat.rules.steps import Term


@dataclass(frozen=True)
class CurrentSheet:
    """A character as they are now: in their running fight, or else as on their sheet."""

    character: Character
    fighter: Any
    tables: Any
    word: str
    readable: bool
    fight: Fight | None

    @property
    def healed(self) -> Any:
        return game_of(self.character.campaign).system.healed(self.fighter)

    @property
    def is_hurt(self) -> bool:
        return bool(self.fighter.conditions) or self.fighter.health != self.healed

    @property
    def needs_rest(self) -> bool:
        return not (self.fight or self.character.dead) and self.is_hurt


def current_sheets(viewer: Viewer, characters: Sequence[Character]) -> list[CurrentSheet]:
    """Return each character as they are now. Prefetch their `carried`."""
    game = game_of(viewer.campaign)
    rows = Participant.objects.filter(character__in=characters, fighting=True)
    encounter_ids = list(rows.values_list("encounter", flat=True).distinct())
    fighting = {}
    for fight in Fight.load_all(viewer.campaign, encounter_ids):
        visible = VisibleFight(fight, viewer)
        for role in fight.scene.roles:
            if visible.sees(role.id) and not role.number:
                fighting[role.character] = fight, find(fight.scene.state, role.id)

    def current(character: Character) -> CurrentSheet:
        fight, fighter = fighting.get(str(character.uid)) or (None, game.fighter(character))
        tables = fight.scene.tables if fight else game.tables
        word = game.system.status_word(fighter, tables)
        return CurrentSheet(character, fighter, tables, word, viewer.may_read(character), fight)

    return [current(character) for character in characters]


def results_of(entry: SheetEntry, system: System, *, for_gm: bool = False) -> list[Result]:
    """For those who may manage the character. Old entries hold notes, which can have secrets."""
    events = storage.read_events(entry.events, entry.format, system)
    return [
        Result(
            e.headline, tuple(s for s in e.steps if for_gm or s.args.get("field") != Term("notes"))
        )
        for e in events
    ]


def character_of(viewer: Viewer, character_id: int) -> Character:
    """Return the character, or raise Http404 if this viewer may not open their sheet."""
    characters = viewer.campaign.characters.select_related("owner").prefetch_related("carried")
    character = get_object_or_404(characters, pk=character_id)
    if not viewer.may_read(character):
        raise Http404
    return character
