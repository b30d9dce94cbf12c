"""Reading an archive through, to check that all of it can be played before any is saved."""

from itertools import count
from typing import IO, Any
from unicodedata import normalize
from uuid import UUID

import msgspec
from django.db.models import Model

from characters.models import Campaign, Character
from characters.models.campaign import MAX_NAME
from characters.text import folded
from combat.campaign.game import table_rows
from combat.campaign.systems import Gear
from combat.encounters.formats import StoredKind, upgraded
from combat.models import Carried, Encounter, Item, KeptCopy, Participant, Recap
from combat.rules.scene import Phase
from combat.rules.seam import Entrant
from combat.systems import SYSTEMS
from megazoria.archives import between_fights, container, records
from megazoria.archives.history import History, Wording, named_in
from megazoria.archives.journal import CheckedPages
from megazoria.archives.ledger import CheckedLedger
from megazoria.archives.pictures import CheckedPictures
from megazoria.archives.refusals import Unsound, expect

NOTES = ("notes", "private_notes", "gm_notes", "bindings")


def check(file: IO[bytes]) -> "Contents":
    """Try a whole archive on the rules, without touching the database. Raises `Refused`."""
    container.verify(file)
    contents = container.unpack(file)
    line, first = next(contents, (2, None))
    with container.blaming(line):
        if not isinstance(first, records.Campaign):
            raise Unsound("campaign")
        found = Contents(first)
    for line, record in contents:
        with container.blaming(line):
            found.add(record)
    with container.blaming(line):
        found.end_encounter()
        found.ledger.finish(found.items)
    return found


class Contents:
    """An archive as unsaved rows, without its history and its notes, which can be large."""

    def __init__(self, record: records.Campaign) -> None:
        expect(record.system in SYSTEMS, "system")
        self.created = record.time
        self.campaign = Campaign(**record.fields("time", "tables", "format"))
        _validate(self.campaign)
        self._system = SYSTEMS[record.system]
        tables = upgraded(record.tables, StoredKind.TABLES, record.format, record.system)
        self._tables = msgspec.convert(tables, self._system.rules.Tables)
        self.tables = table_rows(self.campaign, self._tables)
        self.items: dict[str, Item] = {}
        self.pictures = CheckedPictures()
        self.pages = CheckedPages()
        self.characters: dict[UUID, Character] = {}
        self.ledger = CheckedLedger(self.campaign, self.characters)
        self.aftermath: list[KeptCopy | Recap] = []
        self.carried: list[Carried] = []
        self.encounters: list[Encounter] = []
        self.participants: list[Participant] = []

        self._wording = Wording(self._system)
        self._between_fights = between_fights.Checked(self._system, self._wording, self.characters)
        self._names: dict[tuple[str, str], str] = {}
        self._encounter_keys: set[str] = set()
        self._fighting: set[UUID] = set()
        self._kept: set[UUID] = set()
        self._open: tuple[records.Encounter, History] | None = None

    def add(self, record: records.AnyRecord) -> None:
        match record:
            case records.Item():
                self._add_item(record)
            case records.Picture():
                self.pictures.add(record, self.campaign)
            case records.Page() | records.Version():
                self.pages.add(record, self.campaign)
            case records.Character() if not self.encounters:
                self._add_character(record)
            case records.SheetEntry():
                expect(record.character in self.characters, "character")
                self._wording.check(record)
            case records.RaiseRequest():
                self.ledger.add_request(record)
            case records.LedgerEntry():
                self.ledger.add_entry(record, len(self.encounters))
            case records.Interval() | records.Check() | records.PlainRoll():
                self._between_fights.add(record)
            case records.Encounter():
                self.end_encounter()
                encounter = Encounter(campaign=self.campaign, name=record.name, key=record.key)
                _validate(encounter)
                self.encounters.append(encounter)
                self._open = record, History(self._system)
            case records.Snapshot() if self._open:
                self._open[1].add_snapshot(record)
                self._count(record.data)
            case records.Entry() if self._open:
                self._wording.check(record)
                self._open[1].add_entry(record)
                self._count(record.action, record.events, record.scene)
                if record.entered:
                    self._count(record.entered)
            case _:
                raise Unsound("order")

    def end_encounter(self) -> None:
        """Fill in what follows from the last entry of the encounter being read."""
        if self._open is None:
            return
        (record, history), encounter = self._open, self.encounters[-1]
        expect(history, "entries")
        scene = history.scene
        encounter.seq, encounter.updated = history.head.seq, history.head.time
        encounter.updated_in_public = history.last_in_public if history.head.secret else None
        encounter.phase, encounter.round = scene.phase.value, scene.state.round

        named = [uid for uid in named_in(scene) if uid in self.characters]
        closed_on = named if scene.phase is Phase.CLOSED else []
        expect(record.before_closing.keys() == set(closed_on), "before_closing")
        before_closing = {
            uid: {"health": self._health(before.health, before.format), "dead": before.dead}
            for uid, before in record.before_closing.items()
        }
        self._add_aftermath(record, encounter)
        fighting = scene.phase is Phase.RUNNING
        if fighting:
            expect(self._fighting.isdisjoint(named), "scene: character")
            self._fighting.update(named)
        expect(record.key not in self._encounter_keys, "key")
        self._encounter_keys.add(record.key)
        self.participants += [
            Participant(
                encounter=encounter,
                character=self.characters[uid],
                fighting=fighting,
                before_closing=before_closing.get(uid),
            )
            for uid in named
        ]

    def _add_aftermath(self, record: records.Encounter, encounter: Encounter) -> None:
        settled = all(each.settled for each in (*record.kept, record.recap) if each)
        expect(encounter.phase == Phase.CLOSED or settled, "kept")
        expect(len({each.fighter for each in record.kept}) == len(record.kept), "kept")
        for each in record.kept:
            expect(each.character in self.characters.keys() - self._kept, "kept")
            self._kept.add(each.character)
            fields = msgspec.structs.asdict(each) | {"character": self.characters[each.character]}
            self.aftermath.append(KeptCopy(encounter=encounter, **fields))
        if recap := record.recap:
            self.aftermath.append(Recap(encounter=encounter, **msgspec.structs.asdict(recap)))

    def _add_item(self, record: records.Item) -> None:
        expect(record.table in self._system.items, "table")
        expect(record.key not in self.items, "key")
        kind = self._system.items[record.table].model
        fields = {field.name: field for field in kind.own_fields()}
        values = upgraded(record.values, StoredKind.ITEM, record.format, self._system.key)
        expect(values.keys() <= fields.keys(), "values")
        item: Item = kind(campaign=self.campaign, **record.fields("table", "values", "format"))
        for name, value in values.items():
            # Django's validation lets any empty value through, whatever its type.
            field = fields[name]
            expect(value not in field.empty_values or value == field.get_default(), name)
            setattr(item, name, value)
        _validate(item)
        self._claim_name("item", item)
        self._try_sheet({}, [Gear(item.frozen(), equipped=True)], {})
        self.items[item.key] = item

    def _add_character(self, record: records.Character) -> None:
        expect(record.uid not in self.characters, "uid")
        character = Character(
            campaign=self.campaign, **record.fields("carried", "format", "portrait", *NOTES)
        )
        character.stats = upgraded(record.stats, StoredKind.STATS, record.format, self._system.key)
        character.health = self._health(record.health, record.format)
        _validate(character)
        self._claim_name(character.kind, character)
        keys = {row.item for row in record.carried}
        expect(len(keys) == len(record.carried) and keys <= self.items.keys(), "carried")
        carried = [
            Carried(
                character=character, **msgspec.structs.asdict(row) | {"item": self.items[row.item]}
            )
            for row in sorted(record.carried, key=lambda row: row.position)
        ]
        gear = [Gear(row.item.frozen(), row.equipped) for row in carried]
        self._try_sheet(character.stats, gear, character.health)
        self.characters[record.uid] = character
        self.carried += carried

    def _claim_name(self, among: str, part: Item | Character) -> None:
        if namesake := self._names.get((among, folded(part.name))):
            # Before version 3, names such as № 1 and No 1 could both be had.
            expect(_has_hidden_capital(part.name + namesake) and namesake != part.name, "name")
            numbered = (f"{part.name[: MAX_NAME - 8]} ({number})" for number in count(2))
            part.name = next(name for name in numbered if (among, folded(name)) not in self._names)
        part.folded_name = folded(part.name)
        self._names[among, part.folded_name] = part.name

    def _count(self, *values: Any) -> None:
        self.encounters[-1].size += sum(len(msgspec.json.encode(value)) for value in values)

    def _health(self, data: records.Json, format: int) -> Any:
        """Check a sheet's health, and return it in this release's format."""
        data = upgraded(data, StoredKind.HEALTH, format, self._system.key)
        msgspec.convert(data, self._system.rules.Health)
        return data

    def _try_sheet(self, stats: records.Json, gear: list[Gear], health: records.Json) -> None:
        """Store a sheet and read it back, as entering a fight would."""
        rules = self._system.rules
        stored = msgspec.to_builtins(self._system.freeze(stats, gear, self._tables))
        sheet = msgspec.convert(stored, rules.Sheet)
        entrant = Entrant(1, "", 0, sheet, msgspec.convert(health, rules.Health))
        self._system.sheet_context(rules.enter(entrant, self._tables), self._tables)


def _has_hidden_capital(name: str) -> bool:
    return any(map(str.isupper, normalize("NFKD", name.casefold())))


def _validate(row: Model) -> None:
    row.clean_fields(exclude={"campaign", "folded_name"})
    row.clean()
