"""The editor of the tables for a new hero. They store keys, which a GM reads and types as names."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from msgspec import inspect

from characters.emblems import EMBLEMS
from combat.campaign import narration
from combat.campaign.game import Game
from combat.rules.heroes import MAX_GAINS, MAX_LEVEL
from combat.tables.forms.tables import ROWS, TableForm
from combat.tables.spreadsheets.cells import Names, SeveralChoices
from combat.web.rows import Row

KEYS = ("childhoods", "youths", "trades", "hero_skills")
_GAIN = re.compile(r"(.+?)[\s:]+\+?([0-9]{1,9})")


class Gains(SeveralChoices):
    """Names with their levels: "Strength 2; Agility 1". A name alone is one level."""

    def read(self, text: str) -> list[Any]:
        gains = []
        # A comma after a number separates too.
        for part in filter(None, map(str.strip, re.split(r"[;\n]|(?<=[0-9]),", text))):
            found = None if self.names.find(part) else _GAIN.fullmatch(part)
            name, amount = (found[1], int(found[2])) if found else (part, 1)
            if not 1 <= amount <= MAX_LEVEL:
                raise ValueError(_("A gain is from 1 to %(limit)s.") % {"limit": MAX_LEVEL})
            gains += [(key, amount) for key in super().read(name)]
        return gains

    def write(self, value: list[Any]) -> str:
        return "; ".join(f"{self.names.name_of(key)} {amount}" for key, amount in value)


class LifeTableForm(TableForm):
    def __init__(self, data: Mapping[str, Any] | None, game: Game, key: str) -> None:
        self._cells = _cells(game, key)
        super().__init__(data, game, key)

    def row_to_edit(self, row: Any) -> Row:
        shown = super().row_to_edit(row)
        for name in shown.keys() & ("name", "story"):
            shown[name] = narration.stock_name(shown[name], self.system)
        return shown | {n: cell.write(shown[n]) for n, cell in self._cells.items() if n in shown}

    def column(self, name: str, kind: inspect.Type) -> forms.Field:
        label, box = self.label(name), forms.Textarea({"rows": 4, "cols": 20})
        if choices := _choices(self.game).get(name):
            return forms.ChoiceField(label=label, choices=choices.items())
        if name not in self._cells:
            field = super().column(name, kind)
            field.widget = box if name == "story" else field.widget
            return field

        def check(text: str) -> None:
            try:
                if len(self._cells[name].read(text)) > MAX_GAINS:
                    raise ValueError(_("Up to %(limit)s fit.") % {"limit": MAX_GAINS})
            except ValueError as error:
                raise forms.ValidationError(str(error)) from error

        return forms.CharField(
            label=label, required=False, max_length=2000, widget=box, validators=[check]
        )

    def table_from(self, values: Mapping[str, Any]) -> Any:
        """A cell that wasn't edited stays as stored, so stock text is in each reader's language."""
        stored = {row.key: row for row in getattr(self.game.tables, self.key)}
        shown = {row["key"]: row for row in self.stored[ROWS]}

        def value(row: Row, name: str) -> Any:
            if row["key"] in shown and shown[row["key"]][name] == row[name]:
                return getattr(stored[row["key"]], name)
            return self._cells[name].read(row[name]) if name in self._cells else row[name]

        return [{name: value(row, name) for name in row} for row in values[ROWS]]


def writers(game: Game, key: str) -> dict[str, Any]:
    """Return, by column, the function that writes a cell for `grids.grid`."""
    chosen = {name: choices.get for name, choices in _choices(game).items()}
    return chosen | {name: cell.write for name, cell in _cells(game, key).items()}


def _choices(game: Game) -> dict[str, Mapping[str, str]]:
    return {
        "emblem": {key: str(emblem.label) for key, emblem in EMBLEMS.items()},
        "characteristic": game.system.heroes.characteristics(game.tables),
    }


def _cells(game: Game, key: str) -> dict[str, SeveralChoices]:
    """What the rows have and the campaign has removed is kept, in case it comes back."""
    system, field = game.system, forms.CharField()
    table = (*getattr(game.tables, key), *getattr(system.rules.STOCK, key))

    def names(column: str, known: Mapping[str, str]) -> Names:
        held = [each for row in table for each in getattr(row, column, ())]
        keys = [each if column == "kit" else each[0] for each in held]
        return Names({key: [name] for key, name in ({k: k for k in keys} | dict(known)).items()})

    items = (*system.stock_items(), *game.items.values())
    kit = {item.key: narration.stock_name(item.name, system) for item in items}
    scores = names("characteristics", system.heroes.characteristics(game.tables))
    return {
        "characteristics": Gains(field, scores),
        "skills": Gains(field, names("skills", system.heroes.skills(game.tables))),
        "kit": SeveralChoices(field, names("kit", kit)),
    }
