"""The lines of an archive. Released archives hold these, so a change needs a new `VERSION`."""

from datetime import UTC, date, datetime
from typing import Annotated, Any, TypeVar
from uuid import UUID

import msgspec
from msgspec import Meta

from characters.models.campaign import MAX_NAME, MAX_NOTES
from characters.models.journal import MAX_TEXT
from characters.models.picture import new_key
from characters.text import folded
from combat.encounters.formats import StoredKind
from combat.models.checks import MAX_ASKED, MAX_PURPOSE
from combat.models.days import MAX_PATIENTS
from combat.models.ledger import MAX_REASON, MAX_ROWS_AT_ONCE, GoodsKind
from combat.rules.recovery import MAX_DAYS
from megazoria.archives.refusals import expect

VERSION = 3

Notes = Annotated[str, Meta(max_length=MAX_NOTES)]
PageText = Annotated[str, Meta(max_length=MAX_TEXT)]
Actor = Annotated[str, Meta(max_length=150)]
Name = Annotated[str, Meta(max_length=MAX_NAME)]
Reason = Annotated[str, Meta(max_length=MAX_REASON)]
Key = Annotated[str, Meta(max_length=MAX_NOTES)]
SmallNumber = Annotated[int, Meta(ge=0, lt=2**15)]
Number = Annotated[int, Meta(ge=0, lt=2**31)]
# From Python 3.14, the annotation in `date: date` would mean the field itself.
Day = date
Time = Annotated[datetime, Meta(tz=True)]
Json = dict[str, Any]
# Three digests, and then what a link leads to. A record from before version 3 has none.
_UID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_Part = Annotated[
    str, Meta(pattern=rf"\A(?:[0-9a-f]{{8}}|(?:page|encounter):[0-9a-f]{{12}}|character:{_UID})\Z")
]
Bindings = dict[Name, list[Annotated[list[_Part], Meta(min_length=3, max_length=20)]]] | None

# Well inside what every database and time zone can hold.
EARLIEST, LATEST = datetime(1900, 1, 1, tzinfo=UTC), datetime(9000, 1, 1, tzinfo=UTC)


class Part(msgspec.Struct, forbid_unknown_fields=True):
    pass


P = TypeVar("P", bound=Part)


def of_row(kind: type[P], row: object, **given: Any) -> P:
    """Make a record from a row's columns of the same names, other than those `given`."""
    names = (name for name in kind.__struct_fields__ if name not in given)
    return kind(**{name: getattr(row, name) for name in names}, **given)


class Record(Part, tag_field="is"):
    """One line of an archive.

    Its fields are named as its model's are. `format` is that of the JSON in its other fields.
    """

    def fields(self, *but: str) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__struct_fields__ if name not in but}


class Dated(Record):
    time: Time

    def __post_init__(self) -> None:
        expect(EARLIEST < self.time < LATEST, "time")


class Campaign(Dated, tag="campaign"):
    """The campaign's settings and tables. `time` is when it was created."""

    name: str
    slug: str
    system: str
    language: str
    description: Notes
    gm_notes: Notes
    players_act: bool
    players_type_dice: bool
    tables: Json
    format: int = 1
    coin: str = ""
    new_stock_dismissed: bool = False
    bindings: Bindings = None
    coin_singular: str = ""
    shop_open: bool = True
    shop_wares: list[str] | None = None
    prices_on_offer: bool = True


class Item(Record, tag="item"):
    """A piece of equipment.

    `values` are the columns that the items of that `table` have of their own.
    """

    table: str
    key: Annotated[str, Meta(min_length=1)]
    name: str
    archived: bool
    values: Json
    format: int = 1
    price: Number | None = None


class Picture(Dated, tag="picture"):
    """An uploaded picture. `thumbnail` and `data` are WebP files."""

    key: str
    name: str
    thumbnail: bytes
    data: bytes


class Carried(Part):
    item: str
    position: SmallNumber
    equipped: bool


class Character(Record, tag="character"):
    uid: UUID
    name: str
    kind: str
    archived: bool
    stats: Json
    health: Json
    dead: bool
    notes: Notes
    private_notes: Notes
    gm_notes: Notes
    locked: bool
    reveal: str
    carried: list[Carried]
    format: int = 1
    # The key of a picture.
    portrait: str = ""
    emblem: str = ""
    bindings: Bindings = None
    opened: bool = False


class Page(Dated, tag="page"):
    """Its versions follow it, oldest first. `time` is when it was updated."""

    key: str
    name: str
    kind: str
    date: Day
    author: Actor
    audience: str
    former_readers: Notes
    readers_edit: bool
    text: PageText
    bindings: Bindings = None
    adventure: str = ""
    position: SmallNumber = 0
    played: Time | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        expect(self.played is None or EARLIEST < self.played < LATEST, "played")


class Version(Dated, tag="version"):
    actor: Actor
    text: PageText
    bindings: Bindings = None


class SheetEntry(Dated, tag="sheet_entry"):
    character: UUID
    actor: Actor
    format: int
    events: Annotated[list[Json], Meta(min_length=1)]


class Change(Part):
    before: Json
    after: Json


class Interval(Dated, tag="interval"):
    """Days that passed. `changes` has the health of each character who recovered."""

    actor: Actor
    days: Annotated[int, Meta(ge=1, le=MAX_DAYS)]
    until: Number
    format: int
    changes: Annotated[dict[UUID, Change], Meta(max_length=MAX_PATIENTS)]


class CheckRoll(Part):
    character: UUID
    actor: Actor
    taken_back: Annotated[int, Meta(ge=0, lt=2**30)]
    format: int
    events: Annotated[list[Json], Meta(min_length=1)] | None


class Check(Dated, tag="check"):
    actor: Actor
    reason: Annotated[str, Meta(max_length=MAX_PURPOSE)]
    secret: bool
    format: int
    trial: Json
    rolls: Annotated[list[CheckRoll], Meta(max_length=MAX_ASKED)]


class PlainRoll(Dated, tag="plain_roll"):
    actor: Actor
    reason: Annotated[str, Meta(max_length=MAX_PURPOSE)]
    secret: bool
    taken_back: bool
    formula: str
    faces: list[int]


class BeforeClosing(Part):
    health: Json
    dead: bool
    format: int = 1


class KeptCopy(Part):
    fighter: Number
    character: UUID
    taken: list[Key] = []
    settled: bool = False


class Recap(Part):
    page: Name
    text: PageText
    settled: bool = False


class Encounter(Record, tag="encounter"):
    """An encounter. Its snapshots and entries follow it."""

    name: str
    gm_notes: Notes
    before_closing: dict[UUID, BeforeClosing]
    kept: list[KeptCopy] = []
    recap: Recap | None = None
    key: str = msgspec.field(default_factory=new_key)
    bindings: Bindings = None


class Snapshot(Record, tag="snapshot"):
    digest: str
    format: int
    data: Json
    kind: str = ""

    def __post_init__(self) -> None:
        # Version 1 didn't say. Each of its two systems had one of these tables.
        is_tables = "ranges" in self.data or "locations" in self.data
        self.kind = self.kind or (StoredKind.TABLES if is_tables else StoredKind.SHEET)


class Entry(Dated, tag="entry"):
    seq: Number
    kind: str
    actor: Actor
    format: int
    action: Json | None
    events: list[Json]
    scene: Json
    lane: Number | None
    subject: Number | None
    to_undo: Number | None
    to_redo: Number | None
    entered: dict[str, list[str]] | None = None
    secret: bool = False
    secrets: Number = 0
    shown_to: list[Number] | None = None


class RaiseRequest(Dated, tag="raise_request"):
    character: UUID
    statistic: Key
    level: SmallNumber
    cost: Number
    actor: Actor
    reason: Reason
    refused: bool
    answer: Reason


class LedgerRow(Part):
    kind: str
    key: Key
    name: Name
    quantity: Number
    source: str
    giver: UUID | None
    giver_name: Name
    giver_is_npc: bool
    target: str
    taker: UUID | None
    taker_name: Name
    taker_is_npc: bool
    position: SmallNumber | None
    equipped: bool
    statistic: Key
    level: SmallNumber

    def __post_init__(self) -> None:
        # Before version 3, a folded name could keep a capital.
        self.key = folded(self.key) if self.kind == GoodsKind.THING else self.key


class LedgerEntry(Dated, tag="ledger_entry"):
    """`encounter` and `reverses` count from 0 among the archive's encounters and ledger entries."""

    kind: str
    actor: Actor
    reason: Reason
    encounter: Number | None
    reverses: Number | None
    rows: Annotated[list[LedgerRow], Meta(min_length=1, max_length=MAX_ROWS_AT_ONCE)]
    settled: bool = False


History = Version | LedgerEntry | SheetEntry | Snapshot | Entry
AnyRecord = (
    Campaign
    | Item
    | Picture
    | Page
    | Version
    | Character
    | SheetEntry
    | Interval
    | Check
    | PlainRoll
    | Encounter
    | RaiseRequest
    | LedgerEntry
    | Snapshot
    | Entry
)
