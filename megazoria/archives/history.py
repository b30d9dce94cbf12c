"""Checking that a history from outside can be shown, undone and played on."""

from collections.abc import Hashable
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.conf import settings
from django.utils import translation
from msgspec.structs import replace

from characters.models.formats import digest_of
from combat.campaign import narration
from combat.campaign.systems import System
from combat.encounters import storage
from combat.encounters.fight import FIGHTER_IDS
from combat.encounters.formats import StoredKind
from combat.models import Entry, Snapshot
from combat.rules import playing
from combat.rules.scene import MAX_FIGHTERS, Casting, Phase, Scene
from combat.rules.steps import Arg, Step, Term
from megazoria.archives.refusals import Unsound, expect

# Far past any fight, and far short of what the database can count to.
MAX_ROUND = 1_000_000


class Wording:
    """Tries each shape of step once, in every language and in all its wordings."""

    def __init__(self, system: System) -> None:
        self._system = system
        self._said: set[Hashable] = set()

    def check(self, record: Any) -> None:
        for event in storage.read_events(record.events or [], record.format, self._system):
            for step in (event.headline, *event.steps):
                shape = step.key, *((name, _shape(arg)) for name, arg in step.args.items())
                if shape not in self._said:
                    self._say(step)
                    self._said.add(shape)

    def _say(self, step: Step) -> None:
        try:
            message = self._system.messages[step.key]
            for language, _name in settings.LANGUAGES:
                with translation.override(language):
                    narration.say(step, self._system)
                    narration.say(step, self._system, brief=message.brief is not None)
                    for key in filter(None, (message.felt, message.unseen)):
                        narration.say(replace(step, key=key), self._system)
        except (KeyError, TypeError, ValueError) as error:
            raise Unsound(f"events: {step.key}") from error


def _shape(arg: Arg) -> object:
    """All about an argument that decides whether a wording can take it."""
    if isinstance(arg, tuple):
        return frozenset(map(_shape, arg))
    if isinstance(arg, int):
        return arg < 0
    return arg if isinstance(arg, Term) else type(arg)


class Pointers(NamedTuple):
    subject: int | None = None
    to_undo: int | None = None
    to_redo: int | None = None


class History:
    """One encounter's snapshots and entries, in order. `head` and `scene` are the last so far."""

    head: Any
    scene: Scene[Any]
    last_in_public: datetime

    def __init__(self, system: System) -> None:
        self._system, self._rules = system, system.rules
        self._snapshots: dict[str, Any] = {}
        self._pointers: list[Pointers] = []

    def __bool__(self) -> bool:
        return bool(self._pointers)

    def add_snapshot(self, snapshot: Snapshot) -> None:
        # Version 1 didn't give its kind. Each of its two systems had one of these tables.
        is_tables = "ranges" in snapshot.data or "locations" in snapshot.data
        snapshot.kind = snapshot.kind or (StoredKind.TABLES if is_tables else StoredKind.SHEET)
        part = storage.read_snapshot(snapshot.data, snapshot.kind, snapshot.format, self._system)
        expect(snapshot.digest == digest_of(snapshot.data, snapshot.format), "digest")
        self._snapshots[snapshot.digest] = part

    def add_entry(self, entry: Any) -> None:
        expect(entry.seq == len(self._pointers), "seq")
        pointers = Pointers(entry.subject, entry.to_undo, entry.to_redo)
        expect(pointers == self._pointers_of(entry), "subject, to_undo, to_redo")
        secrets = self.head.secrets + entry.secret if self else 0
        expect(entry.secrets == secrets and (self or not entry.secret), "secret, secrets")
        expect(entry.secret or entry.shown_to is None, "shown_to")
        expect(entry.action is None or isinstance(entry.action.get("type"), str), "action")
        self._pointers.append(pointers)
        if not entry.secret:
            self.last_in_public = entry.time
        # Undo can bring back any scene, so each is checked and not only the last.
        self.head = entry
        self.scene = storage.read_scene(entry.scene, entry.format, self._system, self._parts)
        expect(isinstance(self.scene.tables, self._rules.Tables), "scene: tables")
        self._check_roles()
        self._check_play()

    def _pointers_of(self, entry: Any) -> Pointers | None:
        """What `combat.operations` would have written."""
        earlier = self._pointers
        if entry.kind == Entry.Kind.PLAY:
            return Pointers(to_undo=entry.seq or None)
        last = earlier[-1] if earlier else Pointers()
        if entry.kind == Entry.Kind.UNDO and last.to_undo:
            return Pointers(last.to_undo, earlier[last.to_undo - 1].to_undo, entry.seq)
        if entry.kind == Entry.Kind.REDO and last.to_redo:
            return earlier[last.to_redo - 1]._replace(subject=earlier[last.to_redo].subject)
        return None

    def _parts(self, digests: set[str]) -> dict[str, Any]:
        expect(digests <= self._snapshots.keys(), "scene: digest")
        return self._snapshots

    def _check_roles(self) -> None:
        scene = self.scene
        ids = sorted(role.id for role in scene.roles)
        expect(ids == sorted({each.id for each in scene.state.fighters}), "scene: roles")
        expect(len(ids) == len(scene.state.fighters), "scene: fighters")
        # Those who join next take higher ids.
        highest = FIGHTER_IDS + self.head.seq * MAX_FIGHTERS
        expect(all(id <= highest for id in ids), "scene: id")
        expect(all(0 <= each.side < len(scene.sides) for each in scene.state.fighters), "side")
        for role in scene.roles:
            expect(role.character == str(UUID(role.character)), "scene: character")
            expect(role.number >= 0, "scene: number")
            expect(bool(role.number) == (role.casting is Casting.COPY), "scene: number")
        named = named_in(scene)
        expect(len(set(named)) == len(named), "scene: character")

    def _check_play(self) -> None:
        scene = self.scene
        expect((scene.phase is Phase.PREPARED) == (scene.state.round == 0), "scene: phase")
        expect(scene.state.round <= MAX_ROUND, "scene: round")
        expect(self._rules.is_valid(scene.state, scene.tables), "scene: state")
        playing.choices(scene, self._rules)


def named_in(scene: Scene[Any]) -> list[UUID]:
    return [UUID(role.character) for role in scene.roles if role.casting is not Casting.COPY]
