"""Turns any game table into headings and rows of text, for display."""

from dataclasses import dataclass
from enum import Enum
from typing import Any

from django.utils.translation import gettext as _
from msgspec.structs import asdict

from combat.campaign import narration
from combat.campaign.systems import System, TableSpec
from combat.rules.bands import Bands
from combat.rules.steps import Value


@dataclass(frozen=True)
class Grid:
    """A table as text. The first cell of each row is that row's heading."""

    spec: TableSpec
    headings: list[str]
    rows: list[list[str]]


def grid(system: System, key: str, table: Any) -> Grid:
    spec = system.tables[key]

    def label(name: str) -> str:
        return heading(system, key, name)

    def cells(row: Any) -> dict[str, str]:
        return {name: _cell(value, system) for name, value in asdict(row).items() if name != "key"}

    if isinstance(table, Bands):
        rows = [[str(band.up_to), str(band.value)] for band in table.rows]
        beyond = _("each ×%(every)s") if table.doubling else _("each +%(every)s")
        rows.append([beyond % {"every": table.every}, f"+{table.adds}"])
        return Grid(spec, [label("up_to"), label("value")], rows)
    if isinstance(table, tuple):
        headings = [label(name) for name in cells(table[0])] if table else []
        return Grid(spec, headings, [list(cells(row).values()) for row in table])
    fields = asdict(table)
    first = next(iter(fields.values()))
    if isinstance(first, Value):
        rows = [[label(name), *cells(row).values()] for name, row in fields.items()]
        return Grid(spec, ["", *map(label, cells(first))], rows)
    return Grid(spec, [], [[label(name), cell] for name, cell in cells(table).items()])


def heading(system: System, key: str, name: str) -> str:
    """Return the heading of a column or row of the table `key`."""
    labels = system.tables[key].labels
    return str(labels[name] if name in labels else system.terms[name])


def _cell(value: Any, system: System) -> str:
    match value:
        case None:
            return "–"
        case bool():
            return str(system.terms["yes" if value else "no"])
        case Enum():
            return str(system.terms[value.value])
        case str():
            return narration.stock_name(value, system)
    return narration.number(value)
