"""Turns any game table into headings and rows of text, for display."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any

from django.utils.translation import gettext as _
from msgspec.structs import asdict
from msgspec.structs import fields as fields_of

from combat.campaign import narration
from combat.campaign.systems import System, TableSpec
from combat.rules.bands import Bands
from combat.rules.conditions import Condition, listed
from combat.rules.steps import Value

# The fields of a row that are no column of its table.
UNSHOWN = ("key", "fresh")


@dataclass(frozen=True)
class Grid:
    """A table as text. The first cell of each row is that row's heading."""

    spec: TableSpec
    headings: list[str]
    rows: list[list[str]]


def grid(
    system: System, key: str, tables: Any, writers: Mapping[str, Callable[[Any], str]] = {}
) -> Grid:
    """`writers` are for the columns whose values need the campaign to be put into words."""
    spec, table = system.tables[key], getattr(tables, key)
    names = {column: row_names(system, tables, of) for column, of in spec.references.items()}

    def label(name: str) -> str:
        return heading(system, key, name)

    def cells(row: Any) -> dict[str, str]:
        values = asdict(row)
        values |= {column: known.get(values[column]) for column, known in names.items()}
        values |= {name: write(values[name]) for name, write in writers.items() if name in values}
        return {name: _cell(value, system) for name, value in values.items() if name not in UNSHOWN}

    if isinstance(table, Bands):
        rows = [[str(band.up_to), str(band.value)] for band in table.rows]
        beyond = _("each ×%(every)s") if table.doubling else _("each +%(every)s")
        rows.append([beyond % {"every": table.every}, f"+{table.adds}"])
        return Grid(spec, [label("up_to"), label("value")], rows)
    if isinstance(table, tuple) and table and isinstance(table[0], Condition):
        # Each has few of the many effects, so a column for each would be mostly empty.
        rows = [[_cell(row.name, system), in_words(system, key, row) or "–"] for row in table]
        return Grid(spec, [label("name"), _("duration and effects")], rows)
    if isinstance(table, tuple):
        headings = [label(name) for name in cells(table[0])] if table else []
        return Grid(spec, headings, [list(cells(row).values()) for row in table])
    fields = asdict(table)
    first = next(iter(fields.values()))
    if isinstance(first, Value):
        rows = [[label(name), *cells(row).values()] for name, row in fields.items()]
        return Grid(spec, ["", *map(label, cells(first))], rows)
    return Grid(spec, [], [[label(name), cell] for name, cell in cells(table).items()])


def in_words(system: System, key: str, row: Any) -> str:
    """Describe a named row of a table by those of its cells that aren't at their defaults."""
    cells = []
    for field in fields_of(row):
        value, label = getattr(row, field.name), field.name
        if not field.required and value != field.default and label not in UNSHOWN:
            label = heading(system, key, label)
            cells.append(label if value is True else f"{label}: {_cell(value, system)}")
    return " · ".join(cells)


def inflicts(system: System, tables: Any, key: str) -> str:
    """Name the condition that a weapon or a deed puts on its victim, and say what it does."""
    if not (condition := listed(tables.conditions, key)):
        return ""
    said = narration.stock_name(condition.name, system)
    if effects := in_words(system, "conditions", condition):
        said += f" ({effects})"
    return _("Leaves its victim %(condition)s.") % {"condition": said}


def row_names(system: System, tables: Any, key: str) -> dict[str, str]:
    """Return the names of a table's rows, by their keys."""
    return {row.key: narration.stock_name(row.name, system) for row in getattr(tables, key)}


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
