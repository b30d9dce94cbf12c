"""Chances as text, and as the geometry of a chart. `templates/odds/columns.html` draws it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from combat.campaign.narration import number
from combat.lib.text import Text

MOST_COLUMNS = 20
# What fits across a phone.
_MOST_LABELS = 7
# Each end of a spread is gathered into one column once it holds less than this.
_TAIL = 0.002
_ROUNDING_ERROR = 1e-12


def percent(chance: float, decimals: int = 1) -> str:
    """Write a chance as a percentage, never rounding it to 0% or 100%."""
    least = 10.0**-decimals
    amount, sign = round(chance * 100, decimals), ""
    if chance <= 0 or chance > 1 - _ROUNDING_ERROR:
        amount, decimals = round(amount), 0
    elif amount < least:
        amount, sign = least, "<"
    elif amount >= 100:
        amount, sign = 100 - least, ">"
    return sign + _("%(amount)s%%") % {"amount": number_format(amount, decimals)}


def how_often(chance: float) -> str:
    if not 0.05 < chance < 0.95:
        return _("almost always") if chance > 0.5 else _("almost never")
    times = min(max(round(chance * 10), 1), 9)
    wording = ngettext("about %(count)s time in 10", "about %(count)s times in 10", times)
    return wording % {"count": times}


class Bar(NamedTuple):
    """One bar of a chart. `tone` is "good", "bad", "quiet" or empty."""

    label: str
    chance: float
    tone: str = ""


@dataclass(frozen=True)
class Chart:
    """A bar chart. `axis` says what the labels count."""

    title: Text
    axis: Text
    columns: Sequence[Bar]

    @property
    def shapes(self) -> list[dict[str, object]]:
        """Return the bars to draw.

        Lengths are percentages of the plot, so that it stretches while its text does not.
        """
        count, top = len(self.columns), max(column.chance for column in self.columns)
        widest = max(len(column.label) for column in self.columns)
        every = -(-count * max(widest, 3) // (_MOST_LABELS * 5))
        width = min(0.8 / count, 0.2)
        return [
            {
                "column": column,
                "left": _length((index + 0.5) / count - width / 2),
                "centre": _length((index + 0.5) / count),
                "width": _length(width),
                "top": _length(1 - column.chance / top),
                "height": _length(column.chance / top),
                "labelled": index % every == 0,
                "figured": count <= _MOST_LABELS or column.chance == top,
            }
            for index, column in enumerate(self.columns)
        ]


def spread(
    title: Text,
    axis: Text,
    chances: Mapping[int, float],
    *,
    signed: bool = False,
    unbroken: bool = False,
) -> Chart:
    """Chart a bar for each possible value, or for each run of values if there are too many.

    A `signed` spread is of a lead: good above 0 and bad below. An `unbroken` one also has the
    impossible values between the others.
    """
    possible = {value: chance for value, chance in sorted(chances.items()) if chance}
    least, most = min(possible), max(possible)
    if unbroken:
        possible = {value: possible.get(value, 0) for value in range(least, most + 1)}

    def text(value: int) -> str:
        return number(value, signed=signed and value != 0)

    def column(first: int, last: int, *, open_below: bool, open_above: bool) -> Bar:
        start, end = least if open_below else first, most if open_above else last
        label = text(start) if start == end else f"{text(start)}…{text(end)}"
        if start < first and end <= last:
            label = f"≤{text(last)}"
        elif end > last and start >= first:
            label = f"≥{text(first)}"
        chance = sum(chance for value, chance in possible.items() if start <= value <= end)
        lead = "good" if start > 0 else "bad" if end < 0 else "quiet"
        return Bar(label, chance, lead if signed or start == end == 0 else "")

    runs = _runs(possible)
    columns = [column(*run, open_below=run == runs[0], open_above=run == runs[-1]) for run in runs]
    return Chart(title, axis, columns)


def _runs(chances: dict[int, float]) -> list[tuple[int, int]]:
    """The first and last value of each column, leaving out the tails of a long spread."""
    if len(chances) <= _MOST_LABELS:
        return [(value, value) for value in chances]
    running = dict(zip(chances, accumulate(chances.values()), strict=True))
    total = sum(chances.values())
    low = next(value for value, below in running.items() if below > _TAIL * total)
    high = next(value for value, below in running.items() if below >= (1 - _TAIL) * total)
    width = (high - low) // MOST_COLUMNS + 1
    return [(first, first + width - 1) for first in range(low, high + 1, width)]


def _length(share: float) -> str:
    return f"{share:.2%}"
