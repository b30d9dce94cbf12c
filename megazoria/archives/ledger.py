"""Reads the ledger. What everyone holds is added up from it, so the two always agree."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from characters.models import Character
from characters.text import folded
from combat.inventory.goods import Goods
from combat.inventory.operations import ledger
from combat.models import Encounter, Holding, Item, LedgerEntry, LedgerRow
from combat.models.equipment import MAX_QUANTITY
from combat.models.ledger import MAX_HOLDINGS, MAX_LEDGER_ROWS, GoodsKind, Where
from megazoria.archives.refusals import expect
from megazoria.archives.saving import Rows


class Ledger:
    def __init__(self, rows: Rows, encounters: Sequence[Encounter]) -> None:
        self._rows, self._encounters = rows, encounters
        self._entries: list[LedgerEntry] = []
        # By the character whose pack it is, or None for the stash.
        self._totals: Counter[tuple[Character | None, Goods]] = Counter()
        self._length = 0

    def add(self, record: Any) -> None:
        # Reversals may go beyond the limit, so that a full ledger can still be mended.
        self._length += len(record.rows)
        expect(self._length <= 4 * MAX_LEDGER_ROWS, "ledger too large")
        undone = None if record.reverses is None else self._entries[record.reverses]
        expect(not (undone and undone.reverses), "reverses")
        # These rows need the ids of the characters, and of the entry that is reversed.
        if not self._entries or (undone and undone.pk is None):
            self._rows.save()
        encounter = None if record.encounter is None else self._encounters[record.encounter]
        entry = self._rows.make(record, encounter=encounter, reverses=undone)
        own = [self._counted(self._rows.make(each, entry=entry)) for each in record.rows]
        entry.secret = all(row.is_secret for row in own)
        self._entries.append(entry)
        self._rows.add(entry, *own)

    def add_holdings(self, items: Mapping[str, Item]) -> None:
        kinds = Counter(character for character, goods in self._totals if goods.key)
        expect(max(kinds.values(), default=0) <= MAX_HOLDINGS, "pack too large")
        for (character, goods), quantity in self._totals.items():
            item = items[goods.key] if goods.kind == GoodsKind.ITEM else None
            holding = Holding(campaign=self._rows.campaign, character=character, quantity=quantity)
            holding.kind, holding.key = goods.kind, goods.key
            holding.item, holding.name = item, "" if item else goods.name
            self._rows.add(holding)

    def _counted(self, row: LedgerRow) -> LedgerRow:
        if row.kind == GoodsKind.THING:
            # Before version 3, a folded name could keep a capital.
            row.key = folded(row.key)
            expect(row.key == Goods.thing(row.name).key, "key")
        goods = Goods(row.kind, row.key, row.name)
        ends = [
            (row.source, row.giver, row.giver_name, row.giver_is_npc, -row.quantity),
            (row.target, row.taker, row.taker_name, row.taker_is_npc, row.quantity),
        ]
        for where, character, name, is_npc, change in ends:
            kind = Character.Kind.NPC if is_npc else Character.Kind.PLAYER
            expect(bool(name) == (where in (Where.PACK, Where.SHEET)), "giver or taker")
            expect(not character or (name and character.kind == kind), "giver or taker")
            if where == Where.STASH or (where == Where.PACK and character):
                self._totals[character, goods] += change
                expect(0 <= self._totals[character, goods] <= MAX_QUANTITY, "quantity")
                if not self._totals[character, goods]:
                    del self._totals[character, goods]
        expect(ledger.is_possible(ledger.move_of(row)), "rows")
        return row
