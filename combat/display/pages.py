"""The base class for a rule system's pages."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from django.utils.safestring import SafeString

from combat.campaign.systems import System
from combat.campaign.types import FighterT, SheetT, StateT, TablesT
from combat.display import fragments
from combat.fights.visibility import VisibleFight
from combat.forms.actions import ActionForm, CheckForm, HealthForm
from combat.forms.calculator import CalculatorForm
from combat.forms.items import ItemForm
from combat.forms.sheets import SheetForm
from combat.lib.text import Text
from combat.odds.forecast import Forecaster
from combat.rules.steps import Step


@dataclass(frozen=True)
class Odds:
    """What the odds pages need of a system."""

    forecast: Forecaster
    # What a forecast assumes that the fighters do.
    default_choices: Text
    # By the name of an action: from that action to the context of `odds/SYSTEM/NAME.html`, or to
    # None if the viewer gets no odds for it.
    previews: Mapping[str, Callable[[VisibleFight, Any], dict[str, Any] | None]]
    # The public calculators, by the name in their URL.
    calculators: Mapping[str, type[CalculatorForm]]


class SystemPages(System[FighterT, SheetT, TablesT], Generic[StateT, FighterT, SheetT, TablesT]):
    """A game's forms, and its parts of the board and of the sheet."""

    item_forms: ClassVar[Mapping[str, type[ItemForm]]]
    sheet_form: ClassVar[type[SheetForm]]
    health_form: ClassVar[type[HealthForm]]
    check_form: ClassVar[type[CheckForm]]
    # The board's forms besides "health" and "check", by the name in their URL.
    actions: ClassVar[Mapping[str, type[ActionForm]]]
    # The names of those that the GM's drawer for one fighter offers.
    fighter_tools: ClassVar[Sequence[str]] = ()
    odds: ClassVar[Odds]

    @abstractmethod
    def sheet_context(self, fighter: FighterT, tables: TablesT, /) -> dict[str, Any]:
        """Return the context of the `sheet` fragment."""

    @abstractmethod
    def panel_context(
        self, visible: VisibleFight[StateT, FighterT, TablesT], posted: Mapping[str, str], /
    ) -> dict[str, Any]:
        """Return the context of the `panel` fragment. `posted` is a form that was just refused."""

    @abstractmethod
    def refill(
        self, visible: VisibleFight[StateT, FighterT, TablesT], undone: list[Step], /
    ) -> dict[str, str]:
        """Return what to put back in the panel, given the headlines of what has been undone."""

    def on_screen(self, visible: VisibleFight[StateT, FighterT, TablesT], /) -> str:
        """Return the HTML that the table screen shows besides the fighters and the log."""
        return ""

    def draw_vitals(self, fighter: FighterT, tables: TablesT) -> SafeString:
        """Draw a fighter's exact health."""
        return fragments.remembered(
            self, f"{self.templates}/vitals", fighter=fighter, tables=tables
        )

    def draw_equipment(self, fighter: FighterT, tables: TablesT) -> SafeString:
        """Draw what a fighter holds and wears."""
        return fragments.remembered(self, f"{self.templates}/card", fighter=fighter, tables=tables)


def pages_of(system: System) -> SystemPages:
    """Return the same system as one that has pages. Lower layers know only its data."""
    assert isinstance(system, SystemPages)
    return system
