"""Appending to an encounter's history. Each call is one transaction and one entry, or nothing."""

from collections.abc import Mapping, Sequence
from random import SystemRandom
from typing import Any

import msgspec
from django.db import transaction

from characters.models import Campaign
from characters.signals import campaign_changed
from combat import casting, storage
from combat.fight import Fight, Written
from combat.game import game_of
from combat.models import Encounter, Entry
from combat.operations import participants
from combat.rules import playing
from combat.rules.dice import Dice
from combat.rules.orders import CatchUp, Enlist
from combat.rules.scene import Phase, Scene
from combat.rules.staging import Begin, Close, Leave
from combat.rules.steps import Event, IllegalAction

MAX_ENTRIES = 10_000
# Looking further back than any one round can reach would only cost time.
MAX_ENTRIES_ALONGSIDE = 500

chance = SystemRandom()


class Stale(Exception):
    """The fight has moved on since the sender saw it."""


@transaction.atomic
def prepare(
    campaign: Campaign, actor: str, name: str, sides: Sequence[str], gm_notes: str = ""
) -> Fight:
    game = game_of(campaign)
    scene = Scene(tuple(sides), game.tables, game.system.rules.State())
    encounter = Encounter.objects.create(campaign=campaign, name=name, gm_notes=gm_notes)
    head = Entry(encounter=encounter, seq=0, actor=actor, time=encounter.updated)
    head.scene = storage.dump_scene(scene)
    storage.store_snapshots(encounter.pk, scene, storage.digests_in(head.scene))
    return _record(Fight(encounter, head, scene))


@transaction.atomic
def play(
    fight: Fight, seen: int, actor: str, action: Any, typed: Mapping[str, str] | None = None
) -> Fight:
    """Play an action chosen on seeing entry `seen`. Raises `Stale` or `IllegalAction`."""
    lane = playing.lane(action, fight.rules)
    if isinstance(action, Enlist | CatchUp | Begin | Leave | Close):
        participants.hold_sheets(fight.campaign)
    # Any other action can only be stale, which `_advance` finds out without a query of its own.
    if lane or seen != fight.seq:
        fight = _locked(fight, seen, lane)
    # A full log must still let its fighters go.
    if not isinstance(action, Close):
        _require_room(fight)
    dice = Dice.random(chance, typed)
    played = playing.Played(fight.scene)
    for part in _expanded(fight, action):
        played = played.then(part, fight.rules, dice)
    entry = Entry(
        actor=actor,
        action=msgspec.to_builtins(action),
        lane=lane,
        to_undo=fight.seq + 1,
    )
    return _append(fight, entry, played.scene, played.events)


@transaction.atomic
def undo(fight: Fight, seen: int, actor: str) -> Fight:
    participants.hold_sheets(fight.campaign)
    fight = _locked(fight, seen)
    if fight.head.to_undo is None:
        raise IllegalAction("undo.nothing")
    return _reverse(fight, fight.head.to_undo, actor, Entry.Kind.UNDO)


@transaction.atomic
def redo(fight: Fight, seen: int, actor: str) -> Fight:
    participants.hold_sheets(fight.campaign)
    fight = _locked(fight, seen)
    if fight.head.to_redo is None:
        raise IllegalAction("redo.nothing")
    return _reverse(fight, fight.head.to_redo, actor, Entry.Kind.REDO)


def _reverse(fight: Fight, seq: int, actor: str, kind: Entry.Kind) -> Fight:
    """Restore the scene from just before entry `seq`: a play for Undo, an undo for Redo."""
    _require_room(fight)
    before, target = fight.encounter.entries.filter(seq__in=(seq - 1, seq)).order_by("seq")
    undoing = kind == Entry.Kind.UNDO
    entry = Entry(
        kind=kind,
        actor=actor,
        subject=seq if undoing else target.subject,
        to_undo=before.to_undo,
        to_redo=fight.seq + 1 if undoing else before.to_redo,
    )
    told = storage.load_events(target.events, target.format)
    recalled = tuple(Event(event.headline) for event in told[:1])
    return _append(fight, entry, storage.load_scene(before, fight.rules), recalled)


def _locked(fight: Fight, seen: int, lane: int | None = None) -> Fight:
    """The present, held against other writers until the transaction ends."""
    rows = Encounter.objects.select_for_update().filter(pk=fight.encounter.pk)
    seq = next(iter(rows.values_list("seq", flat=True)), None)
    if seq is None or (seq != seen and not _untouched(fight.encounter, seen, seq, lane)):
        raise Stale
    return fight if seq == fight.seq else Fight.load(fight.campaign, fight.encounter.pk)


def _untouched(encounter: Encounter, seen: int, seq: int, lane: int | None) -> bool:
    if not lane or not 0 < seq - seen <= MAX_ENTRIES_ALONGSIDE:
        return False
    since = encounter.entries.filter(seq__gt=seen).values_list("lane", flat=True)
    return all(other is not None and other != lane for other in since)


def _require_room(fight: Fight) -> None:
    if fight.seq >= MAX_ENTRIES:
        raise IllegalAction("log.full", limit=MAX_ENTRIES)


def _expanded(fight: Fight, action: Any) -> list[Any]:
    match action:
        case Enlist():
            return [casting.join(fight, action)]
        case CatchUp():
            return [casting.take_in(fight)]
        case Begin() if fight.scene.phase is Phase.PREPARED:
            return [casting.take_in(fight), action]
    return [action]


def _append(before: Fight, entry: Entry, scene: Scene[Any], events: tuple[Event, ...]) -> Fight:
    entry.encounter, entry.seq = before.encounter, before.seq + 1
    _advance(before.encounter, entry, scene)
    entry.scene, entry.events = storage.dump_scene(scene), events
    if new := storage.digests_in(entry.scene) - storage.digests_in(before.head.scene):
        storage.store_snapshots(before.encounter.pk, scene, new)
    after = Fight(before.encounter, entry, scene, Written(events, before.head.identity))
    participants.follow(before, after)
    return _record(after)


def _advance(encounter: Encounter, entry: Entry, scene: Scene[Any]) -> None:
    """Make `entry` the present, unless another writer has been there first."""
    present = {
        "seq": entry.seq,
        "updated": entry.time,
        "phase": scene.phase.value,
        "round": scene.state.round,
    }
    if not Encounter.objects.filter(pk=encounter.pk, seq=entry.seq - 1).update(**present):
        raise Stale
    vars(encounter).update(present)


def _record(fight: Fight) -> Fight:
    fight.head.format = storage.FORMAT
    fight.head.save()
    # Left to be read back as JSON, like those of any other head. `Fight.events` has them typed.
    del fight.head.events
    fight.remember()
    campaign_changed.send(Encounter, campaign_id=fight.campaign.pk, encounter_id=fight.encounter.pk)
    return fight
