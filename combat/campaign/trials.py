"""The base class for a system's part in a check that is asked of several characters."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple

from django import forms

from combat.lib.text import Text
from combat.rules.steps import Event


class Prospect(NamedTuple):
    """A character's chance to pass a check, and in words what they roll and need."""

    chance: float
    needs: str


class Trials(ABC):
    """A system's way to ask for checks outside a fight, roll them and give their odds.

    A trial is what a check tests and how hard it is, whoever rolls it.
    """

    # The struct that a trial is stored as.
    kind: ClassVar[type[Any]]
    # How to type real dice.
    dice_hint: ClassVar[Text]

    @abstractmethod
    def fields(self, party: Sequence[Any], tables: Any) -> dict[str, forms.Field]:
        """Return the fields that choose a trial for a party with these sheets."""

    @abstractmethod
    def chosen(self, data: Mapping[str, Any], party: Sequence[Any]) -> Any:
        """Return the trial that those fields' cleaned data ask for."""

    @abstractmethod
    def describe(self, trial: Any, tables: Any) -> str:
        """Put a trial into words."""

    @abstractmethod
    def prospect(self, fighter: Any, trial: Any, tables: Any) -> Prospect:
        """Return a fighter's odds, or raise `IllegalAction` if they can't try."""

    @abstractmethod
    def roll(self, fighter: Any, trial: Any, tables: Any, typed: str, source: Random) -> Event:
        """Roll it, unless real dice were `typed`. A success has the headline "check.passed"."""
