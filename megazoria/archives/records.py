"""The lines of an archive. Released archives hold these, so a change needs a new `VERSION`.

A record has some columns of a model, with that model's types and limits. A character is named by
its `uid`. `format` is that of the JSON in the record's other fields.
"""

from collections.abc import Mapping
from datetime import UTC, date, datetime
from typing import Annotated, Any, ClassVar, Literal
from uuid import UUID

import msgspec
from msgspec import Meta

from characters import models as people
from characters.models.campaign import MAX_NAME
from characters.models.journal import MAX_TEXT
from combat import models as combat
from combat.models.checks import MAX_ASKED
from combat.models.days import MAX_PATIENTS
from combat.models.ledger import MAX_ROWS_AT_ONCE
from combat.rules.recovery import MAX_DAYS
from megazoria.archives.refusals import expect

VERSION = 3
# Well inside what every database and time zone can hold.
EARLIEST, LATEST = datetime(1900, 1, 1, tzinfo=UTC), datetime(9000, 1, 1, tzinfo=UTC)

Json = dict[str, Any]
Events = Annotated[list[Json], Meta(min_length=1)]
Number = Annotated[int, Meta(ge=0, lt=2**31)]
# A number that play goes on raising.
Counter = Annotated[int, Meta(ge=0, lt=2**30)]
# Three digests, and then what a link leads to.
_UID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_PART = rf"\A(?:[0-9a-f]{{8}}|(?:page|encounter):[0-9a-f]{{12}}|character:{_UID})\Z"
Binding = Annotated[list[Annotated[str, Meta(pattern=_PART)]], Meta(min_length=3, max_length=20)]
Bindings = dict[Annotated[str, Meta(max_length=MAX_NAME)], list[Binding]]

_TYPES: dict[str, Any] = {
    "BinaryField": bytes,
    "BooleanField": bool,
    "DateField": date,
    "DateTimeField": Annotated[datetime, Meta(tz=True)],
    "JSONField": Json,
    "PositiveIntegerField": Number,
    "PositiveSmallIntegerField": Annotated[int, Meta(ge=0, lt=2**15)],
    "UUIDField": UUID,
}
_RENAMED = {"created": "time", "updated": "time"}


class Record(msgspec.Struct, forbid_unknown_fields=True, rename=_RENAMED):
    model: ClassVar[Any]
    # Those of its fields that are the model's columns, and those among them that name a character.
    columns: ClassVar[list[str]]
    characters: ClassVar[list[str]]

    def __post_init__(self) -> None:
        for value in msgspec.structs.astuple(self):
            expect(not isinstance(value, datetime) or EARLIEST < value < LATEST, "time")


class Health(msgspec.Struct, forbid_unknown_fields=True):
    """A sheet as it was before its fight was closed."""

    health: Json
    dead: bool
    format: int = 1


class Change(msgspec.Struct, forbid_unknown_fields=True):
    before: Json
    after: Json


def _list_of(kind: Any, **limits: Any) -> Any:
    return Annotated[list[kind], Meta(**limits)]


def _type_of(field: Any) -> Any:
    text = Annotated[str, Meta(max_length=field.max_length or MAX_TEXT)]
    kind = _TYPES.get(field.get_internal_type(), text)
    if field.choices:
        kind = Literal[tuple(value for value, _label in field.choices)]
    elif field.is_relation or field.name == "bindings":
        kind = UUID if field.is_relation else Bindings
    return kind | None if field.null else kind


def _record(
    tag: str | None, model: Any, names: str, optional: Mapping[str, Any] = {}, /, **types: Any
) -> Any:
    """Make a kind of record. One with no `tag` is part of another.

    `optional` has the fields that an earlier version lacked, with what their absence means.
    `types` are for the fields that aren't columns, or that hold something else than their column.
    """
    own = {field.name: field for field in model._meta.concrete_fields}
    every = {
        name: types[name] if name in types else _type_of(own[name])
        for name in (*names.split(), *optional)
    }
    columns = [name for name in every if name in own]
    characters = [name for name in columns if own[name].related_model is people.Character]
    return msgspec.defstruct(
        model.__name__,
        [(n, kind, optional[n]) if n in optional else (n, kind) for n, kind in every.items()],
        bases=(Record,),
        namespace={"model": model, "columns": columns, "characters": characters},
        tag=tag,
        tag_field=tag and "is",
    )


Campaign = _record(
    "campaign",
    people.Campaign,
    "created name slug system language description gm_notes players_act players_type_dice tables",
    {"format": 1, "bindings": None, "coin": "", "coin_singular": "", "new_stock_dismissed": False}
    | {"shop_open": True, "shop_wares": None, "prices_on_offer": True},
    tables=Json,
    format=int,
    shop_wares=list[str] | None,
)
# `values` are the columns that the items of that `table` have of their own.
Item = _record(
    "item",
    combat.Item,
    "table key name archived values",
    {"format": 1, "price": None},
    table=str,
    values=Json,
)
# `thumbnail` and `data` are WebP files.
Picture = _record(
    "picture", people.Picture, "time key name thumbnail data", thumbnail=bytes, data=bytes
)
# `item` is an item's key, and `portrait` a picture's.
Carried = _record(None, combat.Carried, "item position equipped", item=str)
Character = _record(
    "character",
    people.Character,
    "uid name kind archived stats health dead notes private_notes gm_notes locked reveal carried",
    {"format": 1, "portrait": "", "emblem": "", "bindings": None, "opened": False},
    carried=_list_of(Carried),
    portrait=str,
)
# Its versions follow it, oldest first.
Page = _record(
    "page",
    people.JournalPage,
    "updated key name kind date author audience former_readers readers_edit text",
    {"bindings": None, "adventure": "", "position": 0, "played": None},
    position=Counter,
)
Version = _record("version", people.PageVersion, "time actor text", {"bindings": None})
SheetEntry = _record(
    "sheet_entry", combat.SheetEntry, "time character actor format events", events=Events
)
Interval = _record(
    "interval",
    combat.Interval,
    "time actor days until format changes",
    days=Annotated[int, Meta(ge=1, le=MAX_DAYS)],
    changes=Annotated[dict[UUID, Change], Meta(max_length=MAX_PATIENTS)],
)
CheckRoll = _record(
    None,
    combat.CheckRoll,
    "character actor taken_back format events",
    taken_back=Counter,
    events=Events | None,
)
Check = _record(
    "check",
    combat.GroupCheck,
    "time actor reason secret format trial rolls",
    rolls=_list_of(CheckRoll, max_length=MAX_ASKED),
)
PlainRoll = _record(
    "plain_roll",
    combat.PlainRoll,
    "time actor reason secret taken_back formula faces",
    faces=list[int],
)
KeptCopy = _record(
    None, combat.KeptCopy, "fighter character", {"taken": [], "settled": False}, taken=list[str]
)
Recap = _record(None, combat.Recap, "page text", {"settled": False})
# Its snapshots and entries follow it.
Encounter = _record(
    "encounter",
    combat.Encounter,
    "name gm_notes before_closing",
    {"kept": [], "recap": None, "key": "", "bindings": None},
    before_closing=dict[UUID, Health],
    kept=_list_of(KeptCopy),
    recap=Recap | None,
)
Snapshot = _record("snapshot", combat.Snapshot, "digest format data", {"kind": ""})
Entry = _record(
    "entry",
    combat.Entry,
    "time seq kind actor format action events scene lane subject to_undo to_redo",
    {"entered": None, "secret": False, "secrets": 0, "shown_to": None},
    events=list[Json],
    scene=Json,
    entered=dict[str, list[str]] | None,
    shown_to=list[Number] | None,
)
RaiseRequest = _record(
    "raise_request",
    combat.RaiseRequest,
    "time character statistic level cost actor reason refused answer",
)
LedgerRow = _record(
    None,
    combat.LedgerRow,
    "kind key name quantity source giver giver_name giver_is_npc "
    "target taker taker_name taker_is_npc position equipped statistic level",
)
# `encounter` and `reverses` count from 0 among the archive's encounters and ledger entries.
LedgerEntry = _record(
    "ledger_entry",
    combat.LedgerEntry,
    "time kind actor reason encounter reverses rows",
    {"settled": False},
    encounter=Number | None,
    reverses=Number | None,
    rows=_list_of(LedgerRow, min_length=1, max_length=MAX_ROWS_AT_ONCE),
)

HISTORY = Version, LedgerEntry, SheetEntry, Snapshot, Entry
BY_TAG = {
    tag: kind for kind in Record.__subclasses__() if (tag := kind.__struct_config__.tag) is not None
}
