"""What a piece of equipment is good for, as the sheet, the shop and the rules page tell it."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from characters.emblems import EMBLEMS
from combat.lib.text import Text


class Quality(Enum):
    """What the shop compares, with the words for a better item and for a worse."""

    HARM = gettext_lazy("hits harder"), gettext_lazy("hits less hard")
    SKILL = gettext_lazy("suits you better"), gettext_lazy("suits you worse")
    RANGE = gettext_lazy("reaches farther"), gettext_lazy("reaches less far")
    RELOADING = gettext_lazy("reloads faster"), gettext_lazy("reloads more slowly")
    PROTECTION = gettext_lazy("protects more"), gettext_lazy("protects less")
    COVER = gettext_lazy("covers more"), gettext_lazy("covers less")
    BURDEN = gettext_lazy("hampers less"), gettext_lazy("hampers more")


class Figure(NamedTuple):
    """One of an item's figures. Of two with the same label, the higher `merit` is better."""

    label: Text
    value: Text | int
    merit: float | None = None
    quality: Quality | None = None


class Appraisal(NamedTuple):
    emblem: str
    # Where it is held or worn. The shop compares items that share a slot.
    slots: frozenset[str]
    # Short sentences, worked out from the figures so that a GM's own items have them too.
    uses: Sequence[str]
    figures: Sequence[Figure]
    # What has become of the one that the fighter carries, such as "Weapon broken".
    state: str = ""

    @property
    def glyph(self) -> str:
        return EMBLEMS[self.emblem].glyph

    @property
    def use(self) -> str:
        return " ".join(filter(None, self.uses))


def blows(amount: float, solid: float, heavy: float) -> str:
    """Say how hard a weapon hits, given the amounts from which it is solid and heavy."""
    if amount < solid:
        return _("Hits lightly.")
    return _("Hits well.") if amount < heavy else _("Hits very hard.")


def protection(amount: float, good: float, heavy: float) -> str:
    if amount < good:
        return _("Light protection.")
    return _("Good protection.") if amount < heavy else _("Heavy protection.")
