"""The raises that a character could ask for, and the duels that show what each is worth."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from characters.access import Viewer
from characters.models import Campaign, Character
from combat.campaign import narration
from combat.campaign.advancement import Statistic
from combat.campaign.game import Game, game_of
from combat.encounters.fight import Fight
from combat.encounters.visibility import LATEST_FIRST, VisibleFight, visible_encounters
from combat.models import RaiseRequest
from combat.odds.comparing import duel
from combat.rules.scene import Casting

# The key of the duel with no raise, and of the foe who is the character's double.
TODAY, DOUBLE = "", "double"
# Players know the foes whose sheets were revealed in this many of the latest fights.
FIGHTS = 10


@dataclass(frozen=True)
class Option:
    """The next level of one statistic."""

    statistic: Statistic
    name: str

    @property
    def level(self) -> int:
        return self.statistic.level + 1

    @property
    def code(self) -> str:
        """Name the raise with its level and cost, so that a form from before either changed is
        refused.
        """
        return f"{self.level}:{self.statistic.cost}:{self.statistic.key}"


class Foe(NamedTuple):
    """Someone to measure a raise against: a character, or a `sheet` as it was seen in a fight."""

    name: str
    character: int | None = None
    sheet: Any = None


def name_of(key: str, game: Game) -> str:
    name = narration.words(game.system.advancement.name(key, game.tables), game.system)
    return str(capfirst(name))


def options(character: Character, game: Game) -> list[Option]:
    """What they have comes before what they would learn from nothing."""
    statistics = game.system.advancement.statistics(character.stats, game.tables)
    statistics.sort(key=lambda each: not each.level)
    return [Option(s, name_of(s.key, game)) for s in statistics if s.level < s.highest]


def gains(character: Character, game: Game, raises: Iterable[Option]) -> dict[str, str]:
    """By statistic, what its next level gives, in one line."""
    fighters = {key: game.fighter(each) for key, each in _raised(character, game, raises).items()}
    today, gain = fighters.pop(TODAY), game.system.advancement.gain
    return {key: gain(today, raised, key, game.tables) for key, raised in fighters.items()}


def visible_requests(viewer: Viewer) -> QuerySet[RaiseRequest]:
    """Return the requests for raises that a viewer gets: their own, or for a GM all that wait."""
    requests = RaiseRequest.objects.filter(character__campaign=viewer.campaign)
    if viewer.is_gm:
        return requests.filter(refused=False)
    return requests.filter(character__uid__in=viewer.characters, character__archived=False)


def known_foes(viewer: Viewer, character: Character) -> dict[str, Foe]:
    """Those whose sheets the viewer may read, by key: NPCs, then the double, then the party."""
    readable = viewer.campaign.characters.filter(viewer.readable_sheets, archived=False)
    rows = readable.exclude(pk=character.pk).order_by("kind", "sort_key")
    npcs: dict[str, Foe] = {}
    party = {DOUBLE: Foe(_("A double of %(name)s") % {"name": character}, character.pk)}
    for pk, uid, name, kind in rows.values_list("pk", "uid", "name", "kind"):
        (party if kind == Character.Kind.PLAYER else npcs)[str(uid)] = Foe(name, pk)
    if not viewer.is_gm:
        latest = visible_encounters(viewer).order_by(LATEST_FIRST).values_list("pk", flat=True)
        for fight in Fight.load_all(viewer.campaign, list(latest[:FIGHTS])):
            visible = VisibleFight(fight, viewer)
            for id, fighter in visible.fighters.items():
                role = visible.roles[id]
                if role.casting is not Casting.PLAYER and visible.knows(id):
                    npcs.setdefault(role.character, Foe(fighter.name, sheet=fighter.sheet))
    return npcs | party


def duel_states(
    campaign: Campaign, character: Character, foe: Foe, raises: Iterable[Option]
) -> dict[str, Any]:
    """By statistic, a duel of two unhurt fighters in which the character has that raise."""
    game = game_of(campaign)
    theirs = foe.sheet or game.entrant(campaign.characters.get(pk=foe.character or 0)).sheet
    raised = _raised(character, game, (each for each in raises if each.statistic.fights))
    return {
        key: duel(game.system.rules, game.tables, game.entrant(each).sheet, theirs)
        for key, each in raised.items()
    }


def _raised(character: Character, game: Game, raises: Iterable[Option]) -> dict[str, Character]:
    """The character, unhurt: as they are `TODAY`, and then with each raise."""
    today = copy(character)
    today.health, found = {}, {TODAY: today}
    for each in raises:
        key = each.statistic.key
        found[key] = copy(today)
        found[key].stats = game.system.advancement.with_level(today.stats, key, each.level)
    return found
