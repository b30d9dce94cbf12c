"""The forms that become actions."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, Self

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.access import Viewer, require
from combat.campaign.types import FighterT, StateT, TablesT
from combat.encounters.visibility import VisibleFight
from combat.lib.text import Text
from combat.rules.dice import MAX_TYPED_LENGTH, Dice
from combat.rules.seam import who
from combat.rules.staging import Correct
from combat.rules.steps import Event, IllegalAction

DICE_PREFIX = "dice-"
REAL_DICE = _("Real dice")


class Invalid(Exception):
    """A form was filled in wrongly. As text, it is the form's errors in one line."""

    def __init__(self, form: forms.BaseForm) -> None:
        problems = (
            f"{form[name].label}: {error}" if name in form.fields else str(error)
            for name, errors in form.errors.items()
            for error in errors
        )
        super().__init__(" ".join(problems))
        self.form = form


class Unclear(Invalid):
    """Raised when typed dice can be read in two ways. `answers` has plain text for each way."""

    def __init__(self, form: forms.BaseForm, field: str, question: str, answers: dict[str, str]):
        Exception.__init__(self, question)
        self.form, self.field, self.answers = form, field, answers


def require_valid(form: forms.BaseForm) -> None:
    if not form.is_valid():
        raise Invalid(form)


class ActionForm(forms.Form, Generic[StateT, FighterT, TablesT]):
    """Base class for the form of an action on the board.

    Subclasses add their fields in `build`, from what the viewer may see, and give `action`.
    """

    title: Text = ""
    button: ClassVar[Text] = _("Apply")
    # Shown above its fields.
    hint: ClassVar[Text] = ""
    gm_only: ClassVar[bool] = True
    # Whether it is about the one fighter named by the `fighter` parameter.
    for_fighter: ClassVar[bool] = False
    # The fragment that draws it in the drawer, if its plain fields won't do.
    fragment: ClassVar[str] = ""
    # Whether it can be sent for all the `fighters` that are ticked.
    for_several: ClassVar[bool] = False
    # Whether what is typed in it is of no use in another round.
    per_round: ClassVar[bool] = False
    # Whether Enter goes from one box of dice to the next, so that only the last sends it.
    enter_moves_on: ClassVar[bool] = False
    # Whether it can make its fighter run, which a player is asked about first.
    may_run: ClassVar[bool] = False

    # When it is sent along with another form: whether it must be played before the rest, and
    # whether sending it counts as Auto's next move.
    goes_first: ClassVar[bool] = False
    is_a_step: ClassVar[bool] = False
    # Whether its fields depend on what the forms that are sent along with it do.
    follows_others: ClassVar[bool] = False

    # Only on the board: a sheet has none.
    visible: VisibleFight[StateT, FighterT, TablesT]

    def __init__(
        self,
        data: Mapping[str, Any] | None,
        viewer: Viewer,
        tables: TablesT,
        fighter: Any = None,
        visible: VisibleFight | None = None,
    ) -> None:
        super().__init__(data, auto_id=f"{type(self).__name__.lower()}-%s", label_suffix="")
        self.viewer, self.tables = viewer, tables
        self.fighter: FighterT = fighter
        if visible is not None:
            self.visible = visible
        self.build()

    @classmethod
    def on_board(
        cls, visible: VisibleFight, params: Mapping[str, Any], *, bound: bool = True
    ) -> Self:
        """Return the form as the board offers it.

        Raises `PermissionDenied` if it isn't the viewer's to use.
        """
        require(visible.is_gm or not cls.gm_only)
        fighter = chosen_fighter(visible, params) if cls.for_fighter else None
        return cls(params if bound else None, visible.viewer, visible.tables, fighter, visible)

    @classmethod
    def subject_for(cls, visible: VisibleFight, fighter: object = "") -> str:
        """Name what the form is about. What is typed in it is kept for as long as that lasts."""
        round = visible.state.round if cls.per_round else ""
        return f"{cls.__name__.removesuffix('Form').lower()}:{fighter}:{round}"

    @property
    def subject(self) -> str:
        return self.subject_for(self.visible, who(self.fighter).id if self.for_fighter else "")

    def build(self) -> None:
        pass

    def action(self) -> Any:
        raise NotImplementedError

    def action_alongside(self) -> Any:
        """Return its action when another form's button sends it, or None to give only its dice."""
        return self.action()

    def entered(self) -> dict[str, list[str]]:
        """Return each field's text as it was sent, or no text if it was left as it came."""
        return {
            name: _texts(self[name].data) if name in self.changed_data else []
            for name in self.fields
        }

    def hand_back(self, entered: Mapping[str, list[str]]) -> None:
        """Fill an unbound form in again with what `entered` returned."""
        for name in entered.keys() & self.fields.keys():
            several = isinstance(self.fields[name], forms.MultipleChoiceField)
            self.initial[name] = entered[name] if several else entered[name][-1]

    def add_dice(self, roll: str, label: Text = REAL_DICE, help_text: Text = "") -> None:
        """Let the viewer type in the roll of that name, if the campaign lets them."""
        if self.viewer.may_type_dice:
            self.fields[DICE_PREFIX + roll] = forms.CharField(
                label=label,
                help_text=help_text,
                required=False,
                max_length=MAX_TYPED_LENGTH,
                widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
            )

    def typed(self) -> dict[str, str]:
        return {
            name.removeprefix(DICE_PREFIX): text
            for name, text in self.cleaned_data.items()
            if name.startswith(DICE_PREFIX) and text
        }

    def box_of(self, roll: str) -> str:
        """Return the name of the field that one of the `typed` rolls came from."""
        return DICE_PREFIX + roll

    def clean(self) -> None:
        for name, text in self.data.items():
            if name.startswith(DICE_PREFIX) and text and name not in self.fields:
                raise forms.ValidationError(_("You can't type in those dice: the app rolls them."))


def button_for(action: Callable[..., Any], **options: bool) -> type[ActionForm]:
    """Return a form with no fields. With `for_fighter`, its action takes the fighter's id."""

    def made(form: ActionForm) -> Any:
        return action(form.fighter.id) if form.for_fighter else action()

    return type(f"{action.__name__}Form", (ActionForm,), {"action": made, **options})


class HealthForm(ActionForm[StateT, FighterT, TablesT]):
    """Lets the GM set a fighter's health, on the board or on a sheet."""

    title = _("Correct health")
    for_fighter = True

    def health(self) -> Any:
        raise NotImplementedError

    def action(self) -> Correct:
        return Correct(who(self.fighter).id, self.health())


class CheckForm(ActionForm[StateT, FighterT, TablesT]):
    """A check. On the board it gives an action; on a sheet it is rolled by itself."""

    title = _("Check")
    button = _("Roll")
    gm_only = False
    for_fighter = True

    def roll(self, dice: Dice) -> Event:
        raise NotImplementedError


def _texts(data: Any) -> list[str]:
    values = data if isinstance(data, list) else ["on" if data is True else data]
    return [str(value or "") for value in values] or [""]


def chosen_fighter(visible: VisibleFight, params: Mapping[str, Any]) -> Any:
    """Return the fighter that a request names.

    To a player, a hidden fighter, a missing one and someone else's all look the same.
    """
    chosen = params.get("fighter")
    fighter = next((each for id, each in visible.fighters.items() if str(id) == chosen), None)
    if fighter is None and visible.is_gm:
        raise IllegalAction("fighter.unknown")
    require(fighter is not None and visible.controls(fighter.id))
    return fighter
