"""What a system lets a GM choose for a creature, from lists."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, NamedTuple

from django.utils.translation import gettext_lazy as _

from combat.lib.text import Text
from combat.models import Item

NATURAL_WEAPONS = {"bite": _("Bite"), "claws": _("Claws"), "horns": _("Horns"), "coils": _("Coils")}


class Trait(NamedTuple):
    """One statistic. A value's label may be empty, and then its figure is all that is shown."""

    label: Text
    value: int | str
    choices: Mapping[Any, Text]
    hint: Text = ""


def figures(values: Iterable[int], words: Mapping[int, Text] = {}) -> dict[int, Text]:
    return dict.fromkeys(values, "") | dict(words)


class CreatureMaker(ABC):
    # How hard a natural weapon can strike, by key. The first is the usual.
    powers: ClassVar[Mapping[str, Text]]

    @abstractmethod
    def body(self, sheet: Any, tables: Any, /) -> dict[str, Trait]:
        """Return what a creature is, by where it goes in `stats`, such as "skills.fight"."""

    @abstractmethod
    def prowess(self, sheet: Any, tables: Any, /) -> dict[str, Trait]:
        """Return how well it fights, in the same way."""

    @abstractmethod
    def natural_weapon(self, kind: str, power: str, condition: str, /) -> Item:
        """Return one of the `NATURAL_WEAPONS` as an unsaved item, with no name."""
