"""What the web side needs to know of a rule system."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from django.db.models import QuerySet

from combat.models import Item
from combat.rules.seam import Rules
from combat.rules.steps import Origin, Step

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from combat.forms.actions import ActionForm, CheckForm, HealthForm
    from combat.forms.calculator import CalculatorForm
    from combat.forms.items import ItemForm
    from combat.forms.sheets import SheetForm
    from combat.odds.forecast import Forecaster
    from combat.visibility import Sight

Text: TypeAlias = "StrOrPromise"


@dataclass(frozen=True)
class Message:
    """The wording of a step. Stored logs refer to it by key, so a released key stays for good."""

    text: Text
    # For a headline: what those get who may not know the statistics behind it.
    brief: "Text | None" = None
    _: KW_ONLY
    # Keys of other wordings, for those who know the step's `target`: `felt` when they only see
    # whoever did it, and `unseen` when that fighter is hidden.
    felt: str = ""
    unseen: str = ""
    # The `Topic.anchor` that explains it.
    topic: str = ""
    # "good", "bad", "quiet" or "round": how a headline is set.
    tone: str = ""
    # The arguments that are written with their sign.
    signed: tuple[str, ...] = ()


@dataclass(frozen=True)
class TableSpec:
    """How to present one field of the system's `Tables`."""

    title: Text
    origin: Origin
    note: Text = ""
    # Headings for columns and rows, where the system's `terms` don't have the right one.
    labels: Mapping[str, Text] = field(default_factory=dict)
    # For a table of named rows: from a character's `stats` and a row's key, whether they use it.
    used_by: Callable[[Mapping[str, Any], str], bool] | None = None


@dataclass(frozen=True)
class Topic:
    """One section of the rules reference."""

    anchor: str
    title: Text
    rules: Sequence[tuple[Origin, Text]]
    tables: Sequence[str] = ()
    items: Sequence[type[Item]] = ()


class Gear(NamedTuple):
    """A carried item, as its `frozen()` value."""

    item: Any
    equipped: bool


class EntryDice(NamedTuple):
    """What each fighter rolls on entering a fight. `roll` names it, from the fighter's id."""

    label: Text
    roll: Callable[[int], str]


@dataclass(frozen=True)
class Odds:
    """What the odds pages need of a system."""

    forecast: "Forecaster"
    # What a forecast assumes that the fighters do.
    default_choices: Text
    # By the name of an action: from that action to the context of `odds/SYSTEM/NAME.html`, or to
    # None if the viewer gets no odds for it.
    previews: "Mapping[str, Callable[[Sight, Any], dict[str, Any] | None]]"
    # The public calculators, by the name in their URL.
    calculators: "Mapping[str, type[CalculatorForm]]"


@dataclass(frozen=True, eq=False)
class System:
    """Its `templates` folder has `head.html`, and the fragments vitals, card, panel and sheet."""

    key: str
    name: Text
    blurb: Text
    rules: Rules
    templates: str

    messages: Mapping[str, Message]
    terms: Mapping[str, Text]
    # Every stock name, in English, so that each viewer gets it in their language.
    stock_names: Sequence[str]
    reference: Callable[[Any], Sequence[Topic]]

    tables: Mapping[str, TableSpec]
    # Kinds of equipment, by their public table name.
    items: Mapping[str, QuerySet[Any]]
    item_forms: "Mapping[str, type[ItemForm]]"
    # Both in the active language. The items are unsaved, and lack only a campaign.
    stock_tables: Callable[[], Any]
    stock_items: Callable[[], Sequence[Item]]

    # From `Character.stats`, carried gear and the tables, to a `Sheet`.
    freeze: Callable[[Mapping[str, Any], Sequence[Gear], Any], Any]
    sheet_form: "type[SheetForm]"
    health_form: "type[HealthForm]"
    check_form: "type[CheckForm]"
    # From a fighter and the tables: the context of the sheet fragment, and a key of `terms`.
    sheet_context: Callable[[Any, Any], dict[str, Any]]
    health_word: Callable[[Any, Any], str]

    # The board's forms besides "health" and "check", by the name in their URL.
    actions: "Mapping[str, type[ActionForm]]"
    # The context of the panel fragment, given what was posted in a form that has just been refused.
    panel_context: "Callable[[Sight, Mapping[str, str]], dict[str, Any]]"
    # From the headlines of what has been undone this round, what to fill the panel in with again.
    refill: "Callable[[Sight, list[Step]], dict[str, str]]"
    odds: Odds
    # The names among `actions` that the GM's drawer for one fighter offers.
    fighter_tools: Sequence[str] = ()
    entry_dice: EntryDice | None = None
    # What the table screen shows of a running fight besides its cards and its log, as HTML.
    on_screen: "Callable[[Sight], str]" = lambda sight: ""
    # So that less is drawn again: the fighter without what neither the vitals nor the card
    # fragment shows, and then without what only the vitals do.
    on_card: Callable[[Any], Any] = lambda fighter: fighter
    as_equipped: Callable[[Any], Any] = lambda fighter: fighter
    # Functions that its fragments can call by name.
    helpers: Sequence[Callable[..., Any]] = ()
