"""The ledger and the requests for raises, to and from their records.

What everyone holds isn't in an archive. It is added up from the ledger, so the two always agree.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from uuid import UUID

import msgspec
from django.db.models import Model

from characters.models import Campaign, Character
from combat.inventory.goods import Goods
from combat.inventory.operations import ledger
from combat.models import Encounter, Holding, Item, LedgerEntry, LedgerRow, RaiseRequest
from combat.models.equipment import MAX_QUANTITY
from combat.models.ledger import MAX_HOLDINGS, MAX_LEDGER_ROWS, GoodsKind, Where
from megazoria.archives import records
from megazoria.archives.refusals import expect

# Entries are saved this many at a time, and then their rows.
AT_ONCE = 100


def requests(campaign: Campaign) -> Iterator[records.RaiseRequest]:
    names = [name for name in records.RaiseRequest.__struct_fields__ if name != "character"]
    rows = RaiseRequest.objects.filter(character__campaign=campaign)
    for row in rows.values("character__uid", *names):
        yield records.RaiseRequest(character=row.pop("character__uid"), **row)


def exported(campaign: Campaign, last: int, encounters: Sequence[int]) -> Iterator[records.Record]:
    """The entries up to the id `last`. `encounters` has the ids of those that were written."""
    uids = dict(campaign.characters.values_list("pk", "uid"))
    fights = {id: number for number, id in enumerate(encounters)}
    numbers: dict[int, int] = {}
    entries = campaign.ledger.filter(pk__lte=last).order_by("pk").prefetch_related("rows")
    for entry in entries.iterator(500):
        numbers[entry.pk] = len(numbers)
        yield records.LedgerEntry(
            entry.time,
            entry.kind,
            entry.actor,
            entry.reason,
            fights.get(entry.encounter_id or 0),
            numbers.get(entry.reverses_id or 0),
            [_row_record(row, uids) for row in entry.rows.all()],
            settled=entry.settled,
        )


def _row_record(row: LedgerRow, uids: Mapping[int, UUID]) -> records.LedgerRow:
    ends = {"giver": uids.get(row.giver_id or 0), "taker": uids.get(row.taker_id or 0)}
    names = (name for name in records.LedgerRow.__struct_fields__ if name not in ends)
    return records.LedgerRow(**{name: getattr(row, name) for name in names}, **ends)  # type: ignore[arg-type]


class CheckedLedger:
    """What is remembered of the ledger while it is checked: its totals, and none of its rows."""

    def __init__(self, campaign: Campaign, characters: Mapping[UUID, Character]) -> None:
        self._campaign, self._characters = campaign, characters
        self._requests: dict[tuple[UUID, str], RaiseRequest] = {}
        self._totals: dict[tuple[UUID | None, Goods], int] = {}
        self._reversible: set[int] = set()
        self._entries = self._rows = 0
        self._holdings: list[Holding] = []

    def add_request(self, record: records.RaiseRequest) -> None:
        expect(record.character in self._characters, "character")
        expect((record.character, record.statistic) not in self._requests, "statistic")
        self._requests[record.character, record.statistic] = RaiseRequest(
            character=self._characters[record.character], **record.fields("character")
        )

    def add_entry(self, record: records.LedgerEntry, encounters: int) -> None:
        expect(record.kind in LedgerEntry.Kind.values, "kind")
        expect(record.encounter is None or record.encounter < encounters, "encounter")
        if record.reverses is None:
            self._reversible.add(self._entries)
            self._rows += len(record.rows)
        else:
            expect(record.reverses in self._reversible, "reverses")
            self._reversible.remove(record.reverses)
            self._rows += len(record.rows) // 2
        self._entries += 1
        expect(self._rows <= 2 * MAX_LEDGER_ROWS, "ledger too large")
        for row in record.rows:
            self._add_row(row)

    def finish(self, items: Mapping[str, Item]) -> None:
        """Turn the totals into holdings."""
        kinds = Counter(uid for uid, goods in self._totals if goods.key)
        expect(max(kinds.values(), default=0) <= MAX_HOLDINGS, "pack too large")
        for (uid, goods), quantity in self._totals.items():
            is_item = goods.kind == GoodsKind.ITEM
            expect(not is_item or goods.key in items, "key")
            holding = Holding(
                campaign=self._campaign,
                character=self._characters[uid] if uid else None,
                kind=goods.kind,
                key=goods.key,
                name="" if is_item else goods.name,
                item=items[goods.key] if is_item else None,
                quantity=quantity,
            )
            self._holdings.append(holding)

    def rows(
        self, contents: Iterable[tuple[int, records.AnyRecord]], encounters: Sequence[Encounter]
    ) -> Iterator[Model]:
        yield from (*self._holdings, *self._requests.values())
        entries: list[LedgerEntry] = []
        rows: list[LedgerRow] = []
        saved = 0
        for _line, record in contents if self._entries else ():
            if not isinstance(record, records.LedgerEntry):
                continue
            # A reversal can't be saved along with the entry whose id it needs.
            if len(entries) - saved >= AT_ONCE or (record.reverses or 0) >= saved:
                yield from (*entries[saved:], *rows)
                saved, rows = len(entries), []
            entry = LedgerEntry(
                campaign=self._campaign,
                encounter=None if record.encounter is None else encounters[record.encounter],
                reverses=None if record.reverses is None else entries[record.reverses],
                **record.fields("encounter", "reverses", "rows"),
            )
            own = [self._row(each, entry) for each in record.rows]
            entry.secret = all(row.is_secret for row in own)
            entries.append(entry)
            rows += own
        yield from (*entries[saved:], *rows)

    def _add_row(self, record: records.LedgerRow) -> None:
        expect(record.kind in GoodsKind.values, "kind")
        goods = Goods(record.kind, record.key, record.name)
        expect(record.kind != GoodsKind.THING or goods == Goods.thing(record.name), "key")
        ends = [
            (record.source, record.giver, record.giver_name, record.giver_is_npc, -1),
            (record.target, record.taker, record.taker_name, record.taker_is_npc, 1),
        ]
        for where, uid, name, is_npc, sign in ends:
            expect(where in Where.values, "source or target")
            expect(bool(name) == (where in (Where.PACK, Where.SHEET)), "giver or taker")
            if uid:
                kind = Character.Kind.NPC if is_npc else Character.Kind.PLAYER
                known = uid in self._characters and self._characters[uid].kind == kind
                expect(name and known, "giver or taker")
            if where == Where.STASH or (where == Where.PACK and uid):
                total = self._totals.get((uid, goods), 0) + sign * record.quantity
                expect(0 <= total <= MAX_QUANTITY, "quantity")
                self._totals[uid, goods] = total
                if not total:
                    del self._totals[uid, goods]
        expect(ledger.is_possible(ledger.move_of(self._row(record))), "rows")

    def _row(self, record: records.LedgerRow, entry: LedgerEntry | None = None) -> LedgerRow:
        ends = {
            "giver": self._characters[record.giver] if record.giver else None,
            "taker": self._characters[record.taker] if record.taker else None,
        }
        fields = msgspec.structs.asdict(record) | ends
        return LedgerRow(campaign=self._campaign, entry=entry, **fields)
