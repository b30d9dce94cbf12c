"""Turns each record into rows, after trying it on the code that will have to read it.

What must be unique is left to the database's constraints.
"""

from collections.abc import Callable
from typing import Any
from unicodedata import normalize

import msgspec

from characters.journal import writing
from characters.models import Campaign, Picture, PictureFile
from characters.models.formats import FORMAT
from characters.models.journal import MAX_JOURNAL_SIZE, MAX_VERSIONS
from characters.models.picture import MAX_PICTURES_SIZE, new_key
from characters.pictures.cleaning import MAX_SIDE, stored_dimensions
from characters.text import folded, free_name
from combat.campaign.game import table_rows
from combat.campaign.systems import Gear
from combat.encounters.formats import StoredKind, upgraded
from combat.models import Encounter, Item, Participant
from combat.models.days import FIRST_DAY
from combat.models.fields import compress
from combat.rules.plain_dice import Formula
from combat.rules.scene import Phase
from combat.rules.seam import Entrant
from combat.systems import SYSTEMS
from megazoria.archives import records
from megazoria.archives.history import History, Wording, named_in
from megazoria.archives.ledger import Ledger
from megazoria.archives.refusals import expect
from megazoria.archives.saving import Rows


def campaign_of(record: Any) -> Campaign:
    expect(isinstance(record, records.Campaign), "campaign")
    expect(record.system in SYSTEMS, "system")
    campaign: Campaign = _valid(Campaign(**{n: getattr(record, n) for n in record.columns}))
    return campaign


class Reader:
    """Give it the pictures, then the other records in order, and then call `finish`."""

    def __init__(self, campaign: Campaign, record: Any) -> None:
        self._rows, self._system = Rows(campaign), SYSTEMS[campaign.system]
        tables = self._upgraded(record.tables, StoredKind.TABLES, record)
        self._tables = msgspec.convert(tables, self._system.rules.Tables)
        self._rows.add(*table_rows(campaign, self._tables))
        self._items: dict[str, Item] = {}
        self._pictures: dict[str, Picture] = {}
        self._encounters: list[Encounter] = []
        self._ledger, self._wording = Ledger(self._rows, self._encounters), Wording(self._system)
        # Among the items and each kind of character, the names by their folded forms.
        self._names: dict[str, dict[str, str]] = {}
        self._today, self._journal_size = FIRST_DAY, 0
        # The page being read and its versions; and the encounter being read.
        self._page: list[Any] = []
        self._fight: tuple[Any, History] | None = None
        self._readers: dict[type, Callable[[Any], None]] = {
            records.Picture: self._add_picture,
            records.Item: self._add_item,
            records.Character: self._add_character,
            records.Page: self._begin_page,
            records.Version: self._add_version,
            records.SheetEntry: self._add_sheet_entry,
            records.RaiseRequest: lambda record: self._rows.add(self._rows.make(record)),
            records.Interval: self._add_interval,
            records.Check: self._add_check,
            records.PlainRoll: self._add_plain_roll,
            records.Encounter: self._begin_encounter,
            records.Snapshot: self._add_history,
            records.Entry: self._add_history,
            records.LedgerEntry: self._ledger.add,
        }

    def add(self, record: Any) -> None:
        expect(type(record) in self._readers, "order")
        self._readers[type(record)](record)

    def finish(self) -> None:
        self._end_page()
        self._end_encounter()
        self._ledger.add_holdings(self._items)
        self._rows.save()
        expect(len({each.key for each in self._encounters}) == len(self._encounters), "key")

    def _add_picture(self, record: Any) -> None:
        width, height = stored_dimensions(record.data)
        expect(max(width, height, *stored_dimensions(record.thumbnail)) <= MAX_SIDE, "data")
        size = len(record.data) + len(record.thumbnail)
        picture = _valid(self._rows.make(record, width=width, height=height, size=size))
        self._pictures[record.key] = picture
        expect(sum(e.size for e in self._pictures.values()) <= MAX_PICTURES_SIZE, "pictures")
        self._rows.add(picture)
        self._rows.save()
        # Not through the picture, which would keep its bytes in memory.
        self._rows.add(
            PictureFile(picture_id=picture.pk, thumbnail=record.thumbnail, data=record.data)
        )

    def _add_item(self, record: Any) -> None:
        expect(record.table in self._system.items, "table")
        expect(record.key and record.key not in self._items, "key")
        kind = self._system.items[record.table].model
        fields = {field.name: field for field in kind.own_fields()}
        values = self._upgraded(record.values, StoredKind.ITEM, record)
        expect(values.keys() <= fields.keys(), "values")
        for name, value in values.items():
            # Django's validation lets any empty value through, whatever its type.
            field = fields[name]
            expect(value not in field.empty_values or value == field.get_default(), name)
        item = _valid(self._rows.make(record, kind, **values, format=FORMAT))
        self._try_sheet({}, [Gear(item.frozen(), equipped=True)], {})
        self._items[item.key] = item
        self._add_named("item", item)

    def _add_character(self, record: Any) -> None:
        expect(not self._encounters, "order")
        expect({row.item for row in record.carried} <= self._items.keys(), "carried")
        character = self._rows.make(
            record,
            stats=self._upgraded(record.stats, StoredKind.STATS, record),
            health=self._health(record.health, record),
            portrait=self._pictures.get(record.portrait),
            format=FORMAT,
        )
        carried = [
            self._rows.make(row, character=character, item=self._items[row.item])
            for row in sorted(record.carried, key=lambda row: row.position)
        ]
        gear = [Gear(row.item.frozen(), row.equipped) for row in carried]
        self._try_sheet(character.stats, gear, character.health)
        self._rows.characters[record.uid] = _valid(character)
        self._add_named(character.kind, character)
        self._rows.add(*carried)

    def _add_named(self, among: str, row: Any) -> None:
        names = self._names.setdefault(among, {})
        if namesake := names.get(folded(row.name)):
            # Before version 3, names such as № 1 and No 1 could both be had.
            letters = normalize("NFKD", (row.name + namesake).casefold())
            expect(any(map(str.isupper, letters)) and namesake != row.name, "name")
            row.name = free_name(row.name, names)
        names[folded(row.name)] = row.name
        self._rows.add(row)

    def _begin_page(self, record: Any) -> None:
        self._end_page()
        self._page = [_valid(self._rows.make(record))]

    def _add_version(self, record: Any) -> None:
        expect(0 < len(self._page) <= MAX_VERSIONS, "version")
        self._page.append(self._rows.make(record, page=self._page[0]))

    def _end_page(self) -> None:
        if self._page:
            page, *versions = self._page
            page.size = writing.size_of(page, versions)
            self._journal_size += sum(len(each.text.encode()) for each in self._page)
            expect(self._journal_size <= MAX_JOURNAL_SIZE, "journal too large")
            links, used = writing.index(page, self._pictures)
            self._rows.add(page, *versions, *links, *used)

    def _add_sheet_entry(self, record: Any) -> None:
        self._wording.check(record)
        self._rows.add(self._rows.make(record))

    def _add_interval(self, record: Any) -> None:
        self._today += record.days
        expect(record.until == self._today, "until")
        for change in record.changes.values():
            self._health(change.before, record)
            self._health(change.after, record)
        self._rows.add(self._rows.make(record, changes=msgspec.to_builtins(record.changes)))

    def _add_check(self, record: Any) -> None:
        trial = self._upgraded(record.trial, StoredKind.TRIAL, record)
        msgspec.convert(trial, self._system.trials.kind)
        self._rows.add(check := self._rows.make(record))
        for roll in record.rolls:
            self._wording.check(roll)
            self._rows.add(self._rows.make(roll, group=check))

    def _add_plain_roll(self, record: Any) -> None:
        expect(Formula.parse(record.formula).can_show(record.faces), "faces")
        self._rows.add(self._rows.make(record))

    def _begin_encounter(self, record: Any) -> None:
        self._end_encounter()
        self._fight = record, History(self._system)
        self._encounters.append(_valid(self._rows.make(record, key=record.key or new_key())))
        self._rows.add(self._encounters[-1])

    def _add_history(self, record: Any) -> None:
        expect(self._fight, "order")
        assert self._fight
        encounter, history = self._encounters[-1], self._fight[1]
        row = self._rows.make(record, encounter=encounter)
        if isinstance(record, records.Snapshot):
            history.add_snapshot(row)
            stored = [record.data]
        else:
            self._wording.check(record)
            history.add_entry(record)
            row.events, row.scene = compress(record.events), compress(record.scene)
            stored = [record.action, record.events, record.scene, *filter(None, [record.entered])]
        encounter.size += sum(len(msgspec.json.encode(value)) for value in stored)
        self._rows.add(row)

    def _end_encounter(self) -> None:
        """Fill in what follows from its last entry."""
        if self._fight is None:
            return
        (record, history), encounter = self._fight, self._encounters[-1]
        expect(history, "entries")
        head, scene, characters = history.head, history.scene, self._rows.characters
        named = [uid for uid in named_in(scene) if uid in characters]
        is_closed = scene.phase is Phase.CLOSED
        expect(record.before_closing.keys() == set(named if is_closed else ()), "before_closing")
        for uid in named:
            row = Participant(encounter=encounter, character=characters[uid])
            row.fighting = scene.phase is Phase.RUNNING
            if was := record.before_closing.get(uid):
                row.before_closing = {"health": self._health(was.health, was), "dead": was.dead}
            self._rows.add(row)
        for each in filter(None, (*record.kept, record.recap)):
            expect(is_closed or each.settled, "kept")
            self._rows.add(self._rows.make(each, encounter=encounter))
        self._rows.save()
        Encounter.objects.filter(pk=encounter.pk).update(
            seq=head.seq,
            updated=head.time,
            updated_in_public=history.last_in_public if head.secret else None,
            phase=scene.phase.value,
            round=scene.state.round,
            size=encounter.size,
        )

    def _upgraded(self, data: Any, kind: StoredKind, record: Any) -> Any:
        return upgraded(data, kind, record.format, self._system.key)

    def _health(self, data: records.Json, record: Any) -> Any:
        """Check a sheet's health, and return it in this release's format."""
        data = self._upgraded(data, StoredKind.HEALTH, record)
        msgspec.convert(data, self._system.rules.Health)
        return data

    def _try_sheet(self, stats: records.Json, gear: list[Gear], health: records.Json) -> None:
        """Store a sheet and read it back, as entering a fight would."""
        rules = self._system.rules
        stored = msgspec.to_builtins(self._system.freeze(stats, gear, self._tables))
        sheet = msgspec.convert(stored, rules.Sheet)
        entrant = Entrant(1, "", 0, sheet, msgspec.convert(health, rules.Health))
        self._system.sheet_context(rules.enter(entrant, self._tables), self._tables)


def _valid(row: Any) -> Any:
    row.clean_fields(exclude={"campaign", "folded_name", "portrait"})
    row.clean()
    return row
