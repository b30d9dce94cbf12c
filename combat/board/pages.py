"""The base class for a rule system's pages."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic

from django.utils.safestring import SafeString

from combat.board import extensions, fragments
from combat.board.entered import Entered
from combat.board.forms import deeds, staging
from combat.board.forms.actions import ActionForm, CheckForm, HealthForm
from combat.board.forms.stunts import StuntForm
from combat.board.moments import Teller
from combat.campaign import grids
from combat.campaign.systems import System
from combat.campaign.types import FighterT, SheetT, StateT, TablesT
from combat.encounters.visibility import VisibleFight
from combat.lib.text import Text
from combat.odds.engine import Engine
from combat.odds.forecast import Forecast


@dataclass(frozen=True)
class Odds:
    """What the odds pages need of a system."""

    engine: Engine
    # From a state and the tables, to a forecast made in this process.
    forecast: Callable[..., Forecast]
    # What a forecast assumes that the fighters do.
    default_choices: Text
    # By the name of an action: from that action to the context of `odds/SYSTEM/NAME.html`, or to
    # None if the viewer gets no odds for it.
    previews: Mapping[str, Callable[[VisibleFight, Any], dict[str, Any] | None]]
    # The public calculators' subclasses of `CalculatorForm`, by the name in their URL.
    calculators: Mapping[str, type[Any]]
    # From a state, a fighter, a foe and the tables, to the chance that the fighter's usual attack
    # would hit that foe, or win the exchange. It gives None if there would be no attack.
    chance: Callable[[Any, Any, Any, Any], float | None]
    # The radius of the blast of the weapon in a fighter's hand, in metres.
    blast_radius: Callable[[Any], float] = lambda fighter: 0


class SystemPages(System[FighterT, SheetT, TablesT], Generic[StateT, FighterT, SheetT, TablesT]):
    """A game's forms, and its parts of the board and of the sheet."""

    # Subclasses of `ItemForm` and `SheetForm`, whose features this module may not import.
    item_forms: ClassVar[Mapping[str, type[Any]]]
    sheet_form: ClassVar[type[Any]]
    health_form: ClassVar[type[HealthForm]]
    check_form: ClassVar[type[CheckForm]]
    deed_form: ClassVar[type[deeds.DeedForm[Any, Any, Any]]]
    stunt_form: ClassVar[type[StuntForm[Any, Any, Any]]]
    # The board's forms besides those, by the name in their URL.
    actions: ClassVar[Mapping[str, type[ActionForm]]]
    # The names of those that the GM's drawer for one fighter offers.
    fighter_tools: ClassVar[Sequence[str]] = ()
    # And of those that the GM's menu does.
    menu: ClassVar[Sequence[str]] = ()
    odds: ClassVar[Odds]
    teller: ClassVar[type[Teller]]
    # Whether fighters act one after another, and so are listed in that order and not by side.
    takes_turns: ClassVar[bool] = False

    @abstractmethod
    def sheet_context(self, fighter: FighterT, tables: TablesT, /) -> dict[str, Any]:
        """Return the context of the `essentials` and `sheet` fragments."""

    @abstractmethod
    def panel_context(
        self, visible: VisibleFight[StateT, FighterT, TablesT], entered: Entered, /
    ) -> dict[str, Any]:
        """Return the context of the `panel` fragment, whose forms show what was `entered`."""

    def draw_rows(
        self, visible: VisibleFight[StateT, FighterT, TablesT], entered: Entered, /
    ) -> Mapping[int, str]:
        """Return, by fighter, the HTML that follows their name and health in a running fight."""
        return {}

    def awaited(self, visible: VisibleFight[StateT, FighterT, TablesT], /) -> Collection[int]:
        """Return the fighters to highlight."""
        return visible.choices.waiting

    def up_next(self, visible: VisibleFight[StateT, FighterT, TablesT], /) -> int:
        """Return the id of whoever acts after the present turn, as far as the viewer sees, or 0."""
        return 0

    def as_rolled(self, visible: VisibleFight[StateT, FighterT, TablesT], /) -> StateT:
        """Return the fight as it will stand when the next dice are rolled."""
        return visible.state

    def targets(self, fighter: FighterT, /) -> Sequence[int]:
        """Return the ids of those whom this fighter is going for, in melee or with a shot."""
        target: int | None = fighter.target  # type: ignore[attr-defined]
        return (target,) if target else ()

    def fighters_as_rolled(
        self, visible: VisibleFight[StateT, FighterT, TablesT]
    ) -> dict[int, Any]:
        """Return those whom the viewer sees, with the targets and weapons that they will use."""
        state: Any = self.as_rolled(visible)
        return {each.id: each for each in state.fighters if each.id in visible.fighters}

    def unfinished(self, state: StateT, /) -> str:
        """Return what closing the encounter now would drop, as a question for the GM."""
        return ""

    @cached_property
    def forms(self) -> Mapping[str, type[ActionForm]]:
        """Every form of the board, by the name in its URL."""
        shared = staging.ACTIONS | {"health": self.health_form, "check": self.check_form}
        shared |= deeds.ACTIONS | {"deed": self.deed_form, "stunt": self.stunt_form}
        return shared | extensions.FORMS | dict(self.actions)

    def as_drawn(self, fighter: FighterT, /) -> FighterT:
        """Return the fighter without what isn't drawn, so that one drawing serves for longer."""
        return fighter

    def draw_vitals(self, fighter: FighterT, tables: TablesT) -> SafeString:
        """Draw a fighter's exact health."""
        return fragments.remembered(
            self, f"{self.templates}/vitals", fighter=self.as_drawn(fighter), tables=tables
        )

    def draw_conditions(self, fighter: Any, ending: str = "") -> SafeString:
        """List a fighter's conditions with their effects. `ending` names buttons that end each."""
        borne = [(each, grids.in_words(self, "conditions", each)) for each in fighter.conditions]
        return fragments.render(self, "board/conditions", {"borne": borne, "ending": ending})

    def draw_equipment(self, fighter: FighterT, tables: TablesT) -> SafeString:
        """Draw what a fighter holds and wears."""
        return fragments.remembered(self, f"{self.templates}/card", fighter=fighter, tables=tables)


def pages_of(system: System) -> SystemPages:
    """Return the same system as one that has pages. Lower layers know only its data."""
    assert isinstance(system, SystemPages)
    return system
