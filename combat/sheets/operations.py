"""Changing a character's sheet from outside the board."""

from dataclasses import replace
from typing import Any

import msgspec

from characters.models import Character
from characters.models.character import require_room_for_characters
from characters.text import free_name
from combat.campaign.game import game_of
from combat.encounters.characters import CurrentSheet
from combat.inventory.operations import outfitting
from combat.models import Carried
from combat.operations import history
from combat.operations.sheets import copy_of, record
from combat.rules import conditions
from combat.rules.seam import Outcome, who
from combat.rules.staging import Correct, EndCondition
from combat.rules.steps import Event, IllegalAction, step


def set_health(current: CurrentSheet, actor: str, health: Any) -> None:
    """Set a character's health. In a running fight this is a correction that can be undone."""
    character, fighter, fight = current.character, current.fighter, current.fight
    if fight:
        history.play(fight, fight.seq, actor, Correct(fighter.id, health))
        return
    if health == fighter.health:
        raise IllegalAction("unchanged")
    corrected = game_of(character.campaign).system.rules.correct(fighter, health, current.tables)
    _save_health(character, actor, corrected)


def end_condition(current: CurrentSheet, actor: str, name: str) -> None:
    fighter, fight = current.fighter, current.fight
    if fight:
        history.play(fight, fight.seq, actor, EndCondition(fighter.id, name))
    elif condition := conditions.named(fighter.conditions, name):
        _save_health(current.character, actor, conditions.end(fighter, [condition]))
    else:
        raise IllegalAction("unchanged")


def _save_health(character: Character, actor: str, outcome: Outcome[Any]) -> None:
    character.health = msgspec.to_builtins(conditions.health_for_sheet(outcome.state))
    character.save(update_fields=["health"])
    record(character, actor, *outcome.events)


def restore(current: CurrentSheet, actor: str) -> None:
    """Heal everything; outside a fight, death and lasting conditions too."""
    character = current.character
    if current.fight:
        set_health(current, actor, current.healed)
        return
    if not (current.is_hurt or character.dead):
        raise IllegalAction("unchanged")
    # Each in its own entry, so that the history keeps what the wounds were.
    cured = conditions.end(current.fighter, current.fighter.conditions)
    if cured.events:
        _save_health(character, actor, cured)
    if cured.state.health != current.healed:
        set_health(replace(current, fighter=cured.state), actor, current.healed)
    if character.dead:
        character.dead = False
        character.save(update_fields=["dead"])
        record(character, actor, Event(step("sheet.restored", fighter=who(current.fighter))))


def duplicate(original: Character, actor: str) -> Character:
    """An unhurt copy with no player, under the first free name."""
    require_room_for_characters(original.campaign.characters.count())
    siblings = original.campaign.characters.filter(kind=original.kind)
    taken = set(siblings.values_list("folded_name", flat=True))
    copy = copy_of(original, name=free_name(original.name, taken))
    kit = [
        Carried(character=copy, item_id=row.item_id, position=row.position, equipped=row.equipped)
        for row in original.carried.all()
    ]
    outfitting.start(copy.campaign, actor, {copy: kit})
    return copy
