"""How one foe measures against a party, in words."""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from msgspec.structs import replace

from characters.access import Viewer
from combat.board.pages import pages_of
from combat.campaign import recruiting
from combat.campaign.game import game_of
from combat.encounters.fight import Fight
from combat.encounters.lineup import party_side
from combat.odds import questions
from combat.rules.seam import Entrant

# Of a campaign's heroes, when no fight says who the party is.
MOST_HEROES = 8


class Measures(NamedTuple):
    """The `words` for each foe that has been measured so far, by key."""

    words: dict[str, str]
    pending: bool


def party_of(viewer: Viewer, fight: Fight | None) -> list[Entrant]:
    """Return those who stand on the party's side, or the campaign's heroes, or the ready ones."""
    game = game_of(viewer.campaign)
    if fight:
        side, scene = party_side(fight), fight.scene
        party = [
            Entrant(1, each.name, 0, each.sheet, each.health_on_sheet)
            for each in scene.state.fighters
            if each.side == side and fight.rules.is_standing(each, scene.tables)
        ]
        if party:
            return party
    heroes = viewer.living_party().prefetch_related("carried")[:MOST_HEROES]
    if party := [game.entrant(each) for each in heroes]:
        return party
    entrants, _tables = recruiting.entrants(viewer.campaign)
    return [entrants[key] for key, each in game.system.cast.characters().items() if each.is_hero]


def measure(
    viewer: Viewer, party: list[Entrant], foes: Mapping[str, Entrant], tables: Any, asker: Hashable
) -> Measures:
    odds = pages_of(game_of(viewer.campaign).system).odds
    # Without names, so that the answer outlasts a renaming and serves every language.
    party = [replace(each, name="") for each in party]
    foes = {key: replace(each, name="") for key, each in foes.items()}
    answer = questions.measures(odds, party, foes, tables, asker)
    words = {key: in_words(heroes, len(party)) for key, heroes in (answer.result or {}).items()}
    return Measures(words, pending=not answer.done)


def in_words(heroes: float, party: int) -> str:
    """Say that one foe is a match for so many heroes, of a party of that size."""
    if heroes <= 0.2:
        return _("No match for a hero")
    if heroes < 2 / 3:
        return _("%(count)s to a hero") % {"count": round(1 / heroes)}
    if round(heroes) == 1 and party > 1:
        return _("A match for a hero")
    if round(heroes) < party:
        return _("A match for %(count)s heroes") % {"count": round(heroes)}
    return _("A match for the party, or more")
