"""From a campaign to its archive. Accounts, invites and the table screen's link stay behind."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import Any

from django.db.models import Max, Prefetch

from characters.models import Campaign, JournalPage, PageVersion, PictureFile
from characters.models.formats import FORMAT
from combat.models import CheckRoll, KeptCopy, Participant, RaiseRequest, Recap, SheetEntry
from combat.systems import SYSTEMS
from megazoria.archives import container, records

Records = Iterator[records.Record]


def export_campaign(campaign: Campaign) -> bytes:
    """The campaign at one instant, even while people play. Raises `ArchiveRefused` if too large."""
    # Only what can change is read under the lock. History is append-only, so it can wait.
    with campaign.changing():
        campaign.refresh_from_db()
        export = _Export(campaign)
        present = [*export.sheets(), *export.journal(), *export.between_fights()]
    return container.pack(chain(present, export.history()))


def _so_far(rows: Any) -> Any:
    """The rows that exist now, to be read later."""
    return rows.filter(pk__lte=rows.aggregate(last=Max("pk", default=0))["last"]).order_by("pk")


class _Export:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.uids = dict(campaign.characters.values_list("pk", "uid"))
        self.pictures = campaign.pictures.order_by("pk").in_bulk()
        self.encounters = list(self._encounters())
        self.sheet_entries = _so_far(SheetEntry.objects.filter(character__campaign=campaign))
        self.ledger = _so_far(campaign.ledger)

    def record(self, kind: Any, row: Any, **given: Any) -> Any:
        """Make a record of a row's columns of the same names, other than those `given`."""
        given |= {name: self.uids.get(getattr(row, f"{name}_id")) for name in kind.characters}
        own = {name: getattr(row, name) for name in kind.columns if name not in given}
        return kind(**own, **given)

    def sheets(self) -> Records:
        campaign, keys = self.campaign, dict(self.campaign.items.values_list("pk", "key"))
        tables = dict(campaign.tables.order_by("key").values_list("key", "data"))
        yield self.record(records.Campaign, campaign, tables=tables, format=FORMAT)
        for table, kind in SYSTEMS[campaign.system].items.items():
            for item in kind.filter(campaign=campaign).order_by("pk"):
                yield self.record(records.Item, item, table=table, values=item.own_values())
        for each in campaign.characters.order_by("pk").prefetch_related("carried"):
            gear = each.carried.all()
            carried = [self.record(records.Carried, row, item=keys[row.item_id]) for row in gear]
            portrait = self.pictures[each.portrait_id].key if each.portrait_id else ""
            yield self.record(records.Character, each, carried=carried, portrait=portrait)

    def journal(self) -> Records:
        """A page goes with its readers' names, and arrives with no owner and no chosen readers."""
        versions = Prefetch("versions", PageVersion.objects.order_by("pk"))
        pages = self.campaign.pages.select_related("owner").prefetch_related("readers", versions)
        for page in pages.order_by("pk").iterator(100):
            readers = sorted(map(str, page.readers.all())) if page.audience == "chosen" else []
            if page.owner and page.audience != JournalPage.Audience.ALL:
                readers.insert(0, page.owner.username)
            page.former_readers = ", ".join(readers) or page.former_readers
            yield self.record(records.Page, page)
            yield from (self.record(records.Version, each) for each in page.versions.all())

    def between_fights(self) -> Records:
        campaign, rolls = self.campaign, Prefetch("rolls", CheckRoll.objects.order_by("pk"))
        for request in RaiseRequest.objects.filter(character__campaign=campaign):
            yield self.record(records.RaiseRequest, request)
        for interval in campaign.intervals.order_by("until"):
            yield self.record(records.Interval, interval)
        for check in campaign.checks.order_by("pk").prefetch_related(rolls):
            asked = [self.record(records.CheckRoll, row) for row in check.rolls.all()]
            yield self.record(records.Check, check, rolls=asked)
        for rolled in campaign.plain_rolls.order_by("pk"):
            yield self.record(records.PlainRoll, rolled)

    def _encounters(self) -> Iterator[tuple[Any, records.Record]]:
        own = {"encounter__campaign": self.campaign}
        before: dict[int, dict[Any, records.Health]] = defaultdict(dict)
        for each in Participant.objects.filter(**own).order_by("character"):
            if each.before_closing is not None:
                sheet = records.Health(**each.before_closing, format=FORMAT)
                before[each.encounter_id][self.uids[each.character_id]] = sheet
        kept = defaultdict(list)
        for copy in KeptCopy.objects.filter(**own):
            kept[copy.encounter_id].append(self.record(records.KeptCopy, copy))
        recaps = {
            e.encounter_id: self.record(records.Recap, e) for e in Recap.objects.filter(**own)
        }
        for encounter in self.campaign.encounters.order_by("pk"):
            id = encounter.pk
            parts = {"before_closing": before[id], "kept": kept[id], "recap": recaps.get(id)}
            yield encounter, self.record(records.Encounter, encounter, **parts)

    def history(self) -> Records:
        """What is read after the lock. A picture or an encounter may have been deleted by then."""
        for picture in self.pictures.values():
            for file in PictureFile.objects.filter(picture=picture).values("thumbnail", "data"):
                yield self.record(records.Picture, picture, **file)
        yield from (self.record(records.SheetEntry, row) for row in self.sheet_entries.iterator())
        fights: dict[int, int] = {}
        for encounter, heading in self.encounters:
            snapshots = list(encounter.snapshots.order_by("digest"))
            entries = encounter.entries.filter(seq__lte=encounter.seq).order_by("seq")
            for entry in entries.iterator(200):
                if entry.seq == 0:
                    fights[encounter.pk] = len(fights)
                    yield heading
                    yield from (self.record(records.Snapshot, row) for row in snapshots)
                yield self.record(records.Entry, entry)
        numbers: dict[int, int] = {}
        for entry in self.ledger.prefetch_related("rows").iterator(500):
            numbers[entry.pk] = len(numbers)
            yield self.record(
                records.LedgerEntry,
                entry,
                encounter=fights.get(entry.encounter_id),
                reverses=numbers.get(entry.reverses_id),
                rows=[self.record(records.LedgerRow, row) for row in entry.rows.all()],
            )
