"""Days, checks and plain rolls, to and from their records."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any
from uuid import UUID

import msgspec
from django.db.models import Model, Prefetch

from characters.models import Campaign, Character
from combat.campaign.systems import System
from combat.encounters.formats import StoredKind, upgraded
from combat.models import CheckRoll, GroupCheck, Interval, PlainRoll
from combat.models.checks import KEPT
from combat.models.days import FIRST_DAY, MAX_INTERVALS
from combat.rules.plain_dice import Formula
from combat.rules.steps import IllegalAction
from megazoria.archives import records
from megazoria.archives.history import Wording
from megazoria.archives.refusals import Unsound, expect

Record = records.Interval | records.Check | records.PlainRoll

_LIMITS = {records.Interval: MAX_INTERVALS, records.Check: 2 * KEPT, records.PlainRoll: 2 * KEPT}


def exported(campaign: Campaign) -> Iterator[records.Record]:
    for interval in campaign.intervals.order_by("until"):
        yield records.of_row(records.Interval, interval)
    rolls = Prefetch("rolls", CheckRoll.objects.select_related("character").order_by("pk"))
    for check in campaign.checks.order_by("pk").prefetch_related(rolls):
        asked = [
            records.of_row(records.CheckRoll, row, character=row.character.uid)
            for row in check.rolls.all()
        ]
        yield records.of_row(records.Check, check, rolls=asked)
    for rolled in campaign.plain_rolls.order_by("pk"):
        yield records.of_row(records.PlainRoll, rolled)


def rows(
    record: Record, campaign: Campaign, characters: Mapping[UUID, Character]
) -> Iterator[Model]:
    match record:
        case records.Interval():
            changes = msgspec.to_builtins(record.changes)
            yield Interval(campaign=campaign, **record.fields("changes"), changes=changes)
        case records.Check():
            yield (check := GroupCheck(campaign=campaign, **record.fields("rolls")))
            for roll in record.rolls:
                fields = msgspec.structs.asdict(roll) | {"character": characters[roll.character]}
                yield CheckRoll(group=check, **fields)
        case records.PlainRoll():
            yield PlainRoll(campaign=campaign, **record.fields())


class Checked:
    """Checks these records in order, remembering only the day and how many there have been."""

    def __init__(self, system: System, wording: Wording, uids: Mapping[UUID, Any]) -> None:
        self._system, self._wording, self._uids = system, wording, uids
        self._today = FIRST_DAY
        self._counts: Counter[type] = Counter()

    def add(self, record: Record) -> None:
        self._counts[type(record)] += 1
        expect(self._counts[type(record)] <= _LIMITS[type(record)], "too many")
        match record:
            case records.Interval():
                self._add_interval(record)
            case records.Check():
                self._add_check(record)
            case records.PlainRoll():
                try:
                    expect(Formula.parse(record.formula).can_show(record.faces), "faces")
                except IllegalAction as error:
                    raise Unsound("formula") from error

    def _add_interval(self, record: records.Interval) -> None:
        self._today += record.days
        expect(record.until == self._today, "until")
        for change in record.changes.values():
            for health in change.before, change.after:
                current = upgraded(health, StoredKind.HEALTH, record.format, self._system.key)
                msgspec.convert(current, self._system.rules.Health)

    def _add_check(self, record: records.Check) -> None:
        trial = upgraded(record.trial, StoredKind.TRIAL, record.format, self._system.key)
        msgspec.convert(trial, self._system.trials.kind)
        asked = {roll.character for roll in record.rolls}
        expect(len(asked) == len(record.rolls) and asked <= self._uids.keys(), "rolls")
        for roll in record.rolls:
            self._wording.check(roll)
