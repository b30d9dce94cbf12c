"""The GM's forms for conditions and cover, in every system."""

from collections.abc import Mapping
from typing import Any, Self

import msgspec
from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from msgspec import inspect
from msgspec.structs import replace

from combat.board.forms.actions import ActionForm
from combat.campaign import grids, narration
from combat.campaign.messages import COVERS
from combat.encounters.visibility import VisibleFight
from combat.lib.text import Text
from combat.rules import conditions, staging
from combat.rules.cover import Cover
from combat.rules.playing import Several
from combat.rules.scene import MAX_CONDITION_ROUNDS
from combat.web.columns import field_for
from combat.web.numbers import WholeNumberField

MAX_REMINDER = 40


def _called(form: ActionForm, among: Any, name: str) -> Any:
    """Return the condition of this name, as it is stored or as the viewer reads it."""
    system, wanted = form.visible.fight.system, conditions.comparable(name)
    shown = {conditions.comparable(narration.stock_name(c.name, system)): c for c in among}
    return conditions.named(among, name) or shown.get(wanted)


class ConditionForm(ActionForm):
    """Puts a condition on a fighter.

    A reminder, unless its name is that of a condition which the fighter has.

    With `look_up`, which the board sends, the table's names count too.
    """

    title: Text = _("Add a condition")
    button = _("Add")
    for_fighter = for_several = True

    name = forms.CharField(label=_("Condition"), max_length=MAX_REMINDER)
    rounds = WholeNumberField(
        label=_("Rounds"),
        help_text=_("Counting this one. Leave empty for the usual, or type 0 for no end."),
        required=False,
        min_value=0,
        max_value=MAX_CONDITION_ROUNDS,
    )
    look_up = forms.BooleanField(required=False, initial=True, widget=forms.HiddenInput)

    def for_the_rounds(self, row: conditions.Condition) -> staging.PutCondition:
        rounds = self.cleaned_data["rounds"]
        turns = row.turns if rounds is None else rounds or None
        return staging.PutCondition(self.fighter.id, replace(row, turns=turns))

    def action(self) -> Any:
        name, rounds = self.cleaned_data["name"], self.cleaned_data["rounds"] or None
        listed = _called(self, self.tables.conditions, name)
        borne = _called(self, self.fighter.conditions, name)
        if listed and (borne or self.cleaned_data["look_up"]):
            return self.for_the_rounds(listed)
        if borne:
            return staging.PutCondition(self.fighter.id, replace(borne, turns=rounds))
        return staging.AddReminder(self.fighter.id, name, rounds)


class ListedConditionForm(ConditionForm):
    """The same form, sent by the button of a row of the campaign's table."""

    title = ""

    def build(self) -> None:
        self.fields["name"].required = False
        self.rows = {row.key: row for row in self.tables.conditions}
        choices = [(key, key) for key in self.rows]
        self.fields["listed"] = forms.ChoiceField(label=_("Condition"), choices=choices)

    def action(self) -> Any:
        put = self.for_the_rounds(self.rows[self.cleaned_data["listed"]])
        return Several((put, super().action())) if self.cleaned_data["name"] else put


class MadeUpConditionForm(ActionForm):
    """Makes up a condition, with a field for each column of the system's table of them."""

    title = _("Make up a condition")
    button = _("Add")

    @classmethod
    def on_board(
        cls, visible: VisibleFight, params: Mapping[str, Any], *, bound: bool = True
    ) -> Self:
        form = super().on_board(visible, params, bound=bound)
        form.initial["fighters"] = params.getlist("fighters")  # type: ignore[attr-defined]
        return form

    def build(self) -> None:
        system = self.visible.fight.system
        record = inspect.type_info(system.rules.Condition)
        assert isinstance(record, inspect.StructType)
        for column in record.fields:
            if column.name not in grids.UNSHOWN:
                label = capfirst(grids.heading(system, "conditions", column.name))
                field = self.fields[column.name] = field_for(column.type, label, system)
                field.required = column.required
        self.fields["fighters"] = forms.TypedMultipleChoiceField(
            label=_("Who"),
            choices=[(id, each.name) for id, each in self.visible.fighters.items()],
            coerce=int,
            widget=forms.CheckboxSelectMultiple({"data-filterable": ""}),
            error_messages={"required": _("Choose at least one character.")},
        )

    def action(self) -> Several:
        given = {
            name: value for name, value in self.cleaned_data.items() if value not in ("", None)
        }
        fighters = dict.fromkeys(given.pop("fighters"))
        # Only a lasting condition counts days, so giving some means that it is one.
        given |= {"key": "", "lasting": given["lasting"] or "days" in given}
        condition = msgspec.convert(given, self.visible.fight.rules.Condition)
        return Several(tuple([staging.PutCondition(id, condition) for id in fighters]))


class EndConditionForm(ActionForm):
    for_fighter = for_several = True

    name = forms.CharField(label=_("Condition"), max_length=conditions.MAX_NAME)

    def action(self) -> staging.RemoveReminder | staging.EndCondition:
        name = self.cleaned_data["name"]
        if borne := _called(self, self.fighter.conditions, name):
            return staging.EndCondition(self.fighter.id, borne.name)
        return staging.RemoveReminder(self.fighter.id, name)


class CoverForm(ActionForm):
    for_fighter = for_several = True

    cover = forms.TypedChoiceField(label=_("Cover"), choices=COVERS.items(), coerce=Cover)

    def action(self) -> staging.TakeCover:
        return staging.TakeCover(self.fighter.id, self.cleaned_data["cover"])


ACTIONS: dict[str, type[ActionForm]] = {
    "condition": ConditionForm,
    "listed-condition": ListedConditionForm,
    "made-up-condition": MadeUpConditionForm,
    "end-condition": EndConditionForm,
    "cover": CoverForm,
}
