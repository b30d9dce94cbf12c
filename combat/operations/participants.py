"""Keeping named characters' sheets in step with the scene."""

from typing import Any

import msgspec

from characters.models import Character
from combat.encounters.fight import Fight
from combat.models import Participant
from combat.rules.conditions import health_for_sheet
from combat.rules.scene import Casting, Phase, Scene
from combat.rules.seam import Status, find
from combat.rules.steps import IllegalAction


def follow(before: Fight, after: Fight) -> None:
    was, now = before.scene.phase, after.scene.phase
    named = _named(after.scene)
    if was is now and named == _named(before.scene):
        return
    encounter = after.encounter
    encounter.participants.exclude(character__uid__in=named).delete()
    rows = {row.character_id: row for row in encounter.participants.all()}
    for character in after.campaign.characters.filter(uid__in=named):
        row = rows.get(character.pk) or Participant(encounter=encounter, character=character)
        fighter = find(after.scene.state, named[str(character.uid)])
        if now is Phase.RUNNING and not row.fighting:
            _require_free(character, fighter)
        if now is Phase.CLOSED:
            row.before_closing = {"health": character.health, "dead": character.dead}
            health = msgspec.to_builtins(health_for_sheet(fighter))
            _write(character, health, fighter.status is Status.DEAD)
        elif row.before_closing is not None:
            _write(character, **row.before_closing)
            row.before_closing = None
        row.fighting = now is Phase.RUNNING
        row.save()


def _named(scene: Scene[Any]) -> dict[str, int]:
    return {role.character: role.id for role in scene.roles if role.casting is not Casting.COPY}


def _require_free(character: Character, fighter: Any) -> None:
    elsewhere = character.participations.filter(fighting=True).select_related("encounter").first()
    if elsewhere:
        raise IllegalAction("sheet.busy", name=character.name, encounter=elsewhere.encounter.title)
    # Undo and Redo can bring back a fighter whose sheet has since been hurt or healed.
    on_sheet = msgspec.convert(character.health, type(fighter.health)), character.dead
    if on_sheet != (health_for_sheet(fighter), fighter.status is Status.DEAD):
        raise IllegalAction("sheet.moved_on", name=character.name)


def _write(character: Character, health: Any, dead: bool) -> None:
    Character.objects.filter(pk=character.pk).update(health=health, dead=dead)
