"""Appending to an encounter's history. Each call is one transaction and one entry, or nothing."""

from collections.abc import Collection, Mapping, Sequence
from random import SystemRandom
from typing import Any

import msgspec
from django.db import transaction

from characters.journal import showing
from characters.models import Campaign
from characters.models.formats import FORMAT
from characters.signals import campaign_changed
from combat.campaign import recruiting
from combat.campaign.game import game_of
from combat.encounters import lineup, storage, visibility
from combat.encounters.fight import Fight, Written
from combat.models import Encounter, Entry, Snapshot
from combat.models.fields import compress, json_size
from combat.operations import limits, participants, preparations
from combat.rules import playing
from combat.rules.dice import Dice
from combat.rules.orders import CatchUp, Enlist, Recruit
from combat.rules.scene import Phase, Scene
from combat.rules.staging import Begin, Close, Leave
from combat.rules.steps import PUBLIC, Event, IllegalAction, step
from combat.signals import phase_changing

MAX_ENTRIES = 10_000
# For Undo and Redo alone, so that a full log can still be mended.
SPARE_ENTRIES = 1_000
# Looking further back than any one round can reach would only cost time.
MAX_ENTRIES_ALONGSIDE = 500

chance = SystemRandom()

Fields = Mapping[str, list[str]]


class Stale(Exception):
    """The fight has moved on since the sender saw it."""


@transaction.atomic
def prepare(
    campaign: Campaign, actor: str, name: str, sides: Sequence[str], gm_notes: str = ""
) -> Fight:
    """Make an empty encounter. Raises `IllegalAction` if the campaign has no room for it."""
    limits.require_room_for_an_encounter(campaign)
    game = game_of(campaign)
    scene = Scene(tuple(sides), game.tables, game.system.rules.State())
    encounter = Encounter.objects.create(campaign=campaign, name=name, gm_notes=gm_notes)
    head = Entry(encounter=encounter, seq=0, actor=actor, time=encounter.updated)
    head.scene, head.events = storage.dump_scene(scene), compress(())
    snapshots = storage.snapshots_of(encounter.pk, scene, storage.digests_in(head.scene))
    encounter.size = _size(head, snapshots)
    encounter.save(update_fields=["size"])
    return _record(Fight(encounter, head, scene), snapshots)


@transaction.atomic
def play(
    fight: Fight,
    seen: int,
    actor: str,
    action: Any,
    typed: Mapping[str, str] | None = None,
    entered: Fields | None = None,
    reserved: Collection[int] = (),
) -> Fight:
    """Play an action chosen on seeing entry `seen`. Raises `Stale` or `IllegalAction`.

    `typed` has the real dice, by the name of their roll. `entered` has the fields of the form that
    sent the action, which are kept so that Undo can hand them back. The app doesn't roll for the
    fighters whose ids are `reserved`.
    """
    lane, parts = playing.lane(action, fight.rules), playing.parts(action)
    if any(isinstance(part, Enlist | Recruit | CatchUp | Begin | Leave | Close) for part in parts):
        fight.campaign.lock()
    # Any other action can only be stale, which `_advance` finds out without a query of its own.
    if lane or seen != fight.seq:
        fight = _locked(fight, seen, lane)
    # A full log must still let its fighters go.
    if not any(isinstance(part, Close) for part in parts):
        _require_room(fight)
    expanded = [each for part in parts for each in _expanded(fight, part, actor)]
    whole = playing.Several(tuple(expanded))
    dice = Dice.random(chance, typed)
    dice.reserved = frozenset(reserved)
    played = playing.Played(fight.scene).then(whole, fight.rules, dice)
    entry = Entry(
        actor=actor,
        action=msgspec.to_builtins(action),
        lane=lane,
        to_undo=fight.seq + 1,
        entered=_storable(entered),
        **visibility.secrecy_of(fight, played.scene, played.events)._asdict(),
    )
    if fight.scene.phase is Phase.PREPARED and played.scene.phase is Phase.RUNNING:
        # A handout would go on covering the board.
        showing.stop(fight.campaign)
        fight = preparations.conceal(fight, played.scene)
    return _append(fight, entry, played.scene, played.events, dice.unused)


@transaction.atomic
def undo(fight: Fight, seen: int, actor: str, entered: Fields | None = None) -> Fight:
    fight.campaign.lock()
    fight = _locked(fight, seen)
    if fight.head.to_undo is None:
        raise IllegalAction("undo.nothing")
    return _reverse(fight, fight.head.to_undo, actor, Entry.Kind.UNDO, entered)


@transaction.atomic
def redo(fight: Fight, seen: int, actor: str, entered: Fields | None = None) -> Fight:
    fight.campaign.lock()
    fight = _locked(fight, seen)
    if fight.head.to_redo is None:
        raise IllegalAction("redo.nothing")
    return _reverse(fight, fight.head.to_redo, actor, Entry.Kind.REDO, entered)


def _reverse(fight: Fight, seq: int, actor: str, kind: Entry.Kind, entered: Fields | None) -> Fight:
    """Restore the scene from just before entry `seq`: a play for Undo, an undo for Redo."""
    _require_room(fight, reversing=True)
    before, target = fight.encounter.entries.filter(seq__in=(seq - 1, seq)).order_by("seq")
    undoing = kind == Entry.Kind.UNDO
    entry = Entry(
        kind=kind,
        entered=_storable(entered),
        actor=actor,
        subject=seq if undoing else target.subject,
        to_undo=before.to_undo,
        to_redo=fight.seq + 1 if undoing else before.to_redo,
        secret=target.secret,
        shown_to=target.shown_to,
    )
    told = storage.read_events(target.events, target.format, fight.system)
    scene = storage.load_scene(before, fight.system)
    seen = visibility.in_the_open(fight, told)
    whole = _as_a_whole(target, scene, fight) if seen[1:] else []
    # One line stands for the entry: the first that players can read, if there is one.
    lines = [*whole, *seen, *told]
    return _append(fight, entry, scene, tuple(Event(event.headline) for event in lines[:1]))


def _as_a_whole(entry: Entry, before: Scene[Any], fight: Fight) -> list[Event]:
    """Return the line that names a play of many fighters at once, if the entry is one."""
    action = entry.action
    match action:
        case {"actions": [*_, last]}:
            action = last
    if action == msgspec.to_builtins(playing.Auto()):
        action = msgspec.to_builtins(playing.choices(before, fight.rules).default)
    key = f"whole.{action.get('type')}" if isinstance(action, dict) else ""
    named = Event(step(key, reveals=PUBLIC, round=before.state.round))
    return [named] if key in fight.system.messages else []


def _locked(fight: Fight, seen: int, lane: int | None = None) -> Fight:
    """The present, held against other writers until the transaction ends."""
    row = Encounter.objects.select_for_update().filter(pk=fight.encounter.pk)
    seq = row.values_list("seq", flat=True).first()
    if seq is None or (seq != seen and not _untouched(fight.encounter, seen, seq, lane)):
        raise Stale
    return fight if seq == fight.seq else Fight.load(fight.campaign, fight.encounter.pk)


def _untouched(encounter: Encounter, seen: int, seq: int, lane: int | None) -> bool:
    if not lane or not 0 < seq - seen <= MAX_ENTRIES_ALONGSIDE:
        return False
    since = encounter.entries.filter(seq__gt=seen).values_list("lane", "secret")
    return all((secret or other is not None) and other != lane for other, secret in since)


def _require_room(fight: Fight, *, reversing: bool = False) -> None:
    if fight.seq >= MAX_ENTRIES + SPARE_ENTRIES * reversing:
        raise IllegalAction("log.full", limit=MAX_ENTRIES)
    limits.require_room_for_history(fight.campaign, reversing=reversing)


def _expanded(fight: Fight, action: Any, actor: str) -> list[Any]:
    match action:
        case Enlist() | CatchUp():
            return [lineup.Order(fight, action)]
        case Recruit():
            uids, party = recruiting.recruit(fight.campaign, actor, action), action.party_side
            enlist = Enlist(uids, int(party == 0), action.copies, action.hidden, party)
            if action.side is not None:
                enlist = Enlist(uids, action.side, action.copies, action.hidden)
            return [lineup.Order(fight, enlist)]
        case Begin() if fight.scene.phase is Phase.PREPARED:
            return [lineup.Order(fight, CatchUp()), action, *lineup.own_rollers(fight)]
    return [action]


def _storable(entered: Fields | None) -> dict[str, list[str]] | None:
    """Return a form's values without null characters, which PostgreSQL's JSON can't hold."""
    if entered is None:
        return None
    return {
        name.replace("\0", ""): [value.replace("\0", "") for value in values]
        for name, values in entered.items()
    }


def _append(
    before: Fight,
    entry: Entry,
    scene: Scene[Any],
    events: tuple[Event, ...],
    unused_dice: Collection[str] = (),
) -> Fight:
    new_phase = scene.phase is not before.scene.phase
    if new_phase:
        phase_changing.send(Encounter, fight=before, actor=entry.actor, phase=scene.phase)
    encounter = entry.encounter = before.encounter
    entry.seq, entry.scene, entry.events = (
        before.seq + 1,
        storage.dump_scene(scene),
        compress(events),
    )
    entry.secrets = before.head.secrets + entry.secret
    new = storage.digests_in(entry.scene) - storage.digests_in(before.head.scene)
    snapshots = storage.snapshots_of(encounter.pk, scene, new) if new else []
    _advance(encounter, entry, scene, _size(entry, snapshots))
    follows = None if before.scene.phase is Phase.PREPARED else before.head.identity
    after = Fight(encounter, entry, scene, Written(events, entry.events, follows, unused_dice))
    participants.follow(before, after)
    return _record(after, snapshots, new_phase=new_phase)


def _size(entry: Entry, snapshots: list[Snapshot]) -> int:
    values = [entry.action, entry.scene, *(snapshot.data for snapshot in snapshots)]
    values += [entry.entered] if entry.entered else []
    return json_size(entry.events) + sum(len(msgspec.json.encode(value)) for value in values)


def _advance(encounter: Encounter, entry: Entry, scene: Scene[Any], size: int) -> None:
    """Make `entry` the present, unless another writer has been there first."""
    last_in_public = encounter.updated_in_public or encounter.updated
    present = {
        "seq": entry.seq,
        "phase": scene.phase.value,
        "round": scene.state.round,
        "size": encounter.size + size,
        "updated": entry.time,
        "updated_in_public": last_in_public if entry.secret else None,
    }
    if not Encounter.objects.filter(pk=encounter.pk, seq=entry.seq - 1).update(**present):
        raise Stale
    vars(encounter).update(present)


def _record(fight: Fight, snapshots: list[Snapshot], *, new_phase: bool = False) -> Fight:
    Snapshot.objects.bulk_create(snapshots, ignore_conflicts=True)
    fight.head.format = FORMAT
    fight.head.save()
    # Left to be read back as JSON, like those of any other head. `Fight.events` has them typed.
    del fight.head.events
    fight.remember()
    # Every page of the campaign says whether a fight is on.
    concerned = None if new_phase else fight.encounter.pk
    campaign_changed.send(Encounter, campaign_id=fight.campaign.pk, encounter_id=concerned)
    return fight
