"""Where a campaign's sheets meet a scene: bringing characters in, and taking in their edits."""

import dataclasses
import re
from collections import Counter
from typing import Any

from msgspec.structs import replace

from characters.models import Campaign, Character
from combat.campaign.game import game_of
from combat.encounters.fight import Fight
from combat.lib.caches import lru_cache_by
from combat.models import Encounter, Participant
from combat.rules.dice import Dice
from combat.rules.naming import name_in_role
from combat.rules.orders import CatchUp, Enlist
from combat.rules.rollers import Roller, SetRoller
from combat.rules.scene import Casting, Phase, Reveal, Role, Scene
from combat.rules.seam import Entrant, Rules, find
from combat.rules.staging import Direction, Join, Staged, TakeIn
from combat.rules.steps import IllegalAction


class Order(Direction, frozen=True):
    """Plays an order, looking up what it needs for the scene that it comes to be played on."""

    fight: Fight
    order: Enlist | CatchUp

    def stage(self, scene: Scene[Any], rules: Rules, dice: Dice) -> Staged:
        fight = dataclasses.replace(self.fight, scene=scene)
        found = join(fight, self.order) if isinstance(self.order, Enlist) else take_in(fight)
        return found.stage(scene, rules, dice)


def join(fight: Fight, order: Enlist) -> Join:
    game = game_of(fight.campaign)
    characters = fight.campaign.characters.filter(uid__in=order.characters, archived=False)
    arrivals: list[tuple[Role, Entrant]] = []
    ids = fight.next_fighter_ids()
    for character in characters.prefetch_related("carried"):
        side = order.party_side if character.kind == Character.Kind.PLAYER else None
        entrant = game.entrant(character, side=order.side if side is None else side)
        for number in _numbers(fight.scene, character, order.copies):
            role = Role(
                next(ids),
                str(character.uid),
                Casting(character.kind),
                number,
                _first_reveal(character, order.hidden),
                alone=number == 1,
            )
            arrivals.append((role, _in_role(entrant, role)))
    if not arrivals:
        raise IllegalAction("join.nobody")
    return Join(tuple(arrivals))


def take_in(fight: Fight) -> TakeIn:
    """Return the action that brings a fight up to date with the campaign's sheets and tables."""
    sheets = _current_sheets(fight.campaign, frozenset(r.character for r in fight.scene.roles))
    sides = {fighter.id: fighter.side for fighter in fight.scene.state.fighters}
    entrants = [
        replace(_in_role(sheets[role.character], role), side=sides[role.id])
        for role in fight.scene.roles
        if role.character in sheets
    ]
    return TakeIn(game_of(fight.campaign).tables, tuple(entrants))


def own_rollers(fight: Fight) -> list[SetRoller]:
    """Hand their dice back to the players who were rolling their own as their last fight ended."""
    ids = {role.character: role.id for role in fight.scene.roles if role.casting is Casting.PLAYER}
    rows = Participant.objects.filter(
        character__campaign=fight.campaign,
        character__uid__in=ids,
        character__owner__isnull=False,
        encounter__phase=Encounter.Phase.CLOSED,
    )
    in_order = rows.order_by("encounter__updated").values_list("character__uid", "encounter")
    last = {str(uid): encounter for uid, encounter in in_order}
    return [
        SetRoller(ids[role.character], Roller.PLAYER)
        for earlier in Fight.load_all(fight.campaign, list(last.values()))
        for role in earlier.scene.roles
        if last.get(role.character) == earlier.encounter.pk
        if find(earlier.scene.state, role.id).roller is Roller.PLAYER
    ]


def edited_sheets(fight: Fight) -> dict[int, str]:
    """The names, by id, of the fighters whose sheets have changed since they were frozen."""
    frozen = {each.id: (each.name, each.sheet) for each in fight.scene.state.fighters}
    return {
        each.id: each.name
        for each in take_in(fight).entrants
        if frozen[each.id] != (each.name, each.sheet)
        and frozen[each.id] != (each.name, fight.system.without_worn_keys(each.sheet))
    }


def tables_edited(fight: Fight) -> bool:
    """Stock rows that came with another fight's ready characters count only if needed in this."""
    system, frozen, today = fight.system, fight.scene.tables, game_of(fight.campaign).tables
    if today == frozen:
        return False
    differ = system.all_additions.differ
    if any(differ(key, getattr(frozen, key), getattr(today, key)) for key in system.tables):
        return True
    present = fight.campaign.characters.filter(uid__in={r.character for r in fight.scene.roles})
    sheets = present.values_list("stats", flat=True)
    return any(system.cast.tables_for(stats, frozen) != frozen for stats in sheets)


def as_it_would_begin(fight: Fight) -> Fight:
    """Return a prepared fight with today's sheets and tables, and any other as it is."""
    if fight.scene.phase is not Phase.PREPARED:
        return fight
    scene = take_in(fight).stage(fight.scene, fight.rules, Dice.scripted(())).state
    return dataclasses.replace(fight, scene=scene)


# Saves a fifth of an action.
@lru_cache_by(lambda campaign, uids: (campaign.revision, uids), 128)
def _current_sheets(campaign: Campaign, uids: frozenset[str]) -> dict[str, Entrant]:
    game = game_of(campaign)
    characters = campaign.characters.filter(uid__in=uids).prefetch_related("carried")
    return {str(character.uid): game.entrant(character) for character in characters}


def _numbers(scene: Scene[Any], character: Character, copies: int) -> range:
    if character.kind != Character.Kind.TEMPLATE:
        return range(1)
    uid = str(character.uid)
    shown = [role for role in scene.roles if role.character == uid and not role.provisional]
    last = max((role.number for role in shown), default=0)
    return range(last + 1, last + 1 + copies)


def _first_reveal(character: Character, hidden: bool) -> Reveal:
    if hidden:
        return Reveal.HIDDEN
    known = character.kind == Character.Kind.PLAYER or character.reveal == Character.Reveal.FULL
    return Reveal.FULL if known else Reveal.NAME


def _in_role(entrant: Entrant, role: Role) -> Entrant:
    # The "(2)" that tells a template from its namesake would tell players that there is one.
    name = re.sub(r"(?<=.) \([0-9]+\)$", "", entrant.name) if role.number else entrant.name
    return replace(entrant, id=role.id, name=name_in_role(name, role))


def party_side(fight: Fight) -> int:
    """The side with most player characters, or else the first."""
    scene = fight.scene
    players = {role.id for role in scene.roles if role.casting is Casting.PLAYER}
    sides = Counter(each.side for each in scene.state.fighters if each.id in players)
    return max(sides, key=sides.__getitem__, default=0)
