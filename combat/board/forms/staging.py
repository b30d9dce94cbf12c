"""The GM's forms that are the same in every system."""

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.models.campaign import MAX_NAME
from combat.board.forms import conditions
from combat.board.forms.actions import ActionForm, button_for
from combat.board.forms.rollers import RollerForm
from combat.board.forms.tactics import TacticForm
from combat.lib.text import Text
from combat.rules import staging
from combat.rules.orders import CatchUp
from combat.rules.playing import Several
from combat.rules.scene import MAX_SIDES, Reveal
from combat.rules.seam import Status

MAX_LABEL = 40
MAX_NOTE = 500

STATUSES: dict[Status, Text] = {
    Status.IN: _("Back in"),
    Status.DEAD: _("Dead"),
    Status.FLED: _("Fled"),
    Status.SURRENDERED: _("Surrendered"),
}
REVEALS: dict[Reveal, Text] = {
    Reveal.HIDDEN: _("Nothing: hidden"),
    Reveal.NAME: _("Name and a health word"),
    Reveal.HEALTH: _("Name and exact health"),
    Reveal.FULL: _("Everything"),
}


def side_field(form: ActionForm, initial: int) -> forms.Field:
    return forms.TypedChoiceField(
        label=_("Side"),
        choices=form.visible.sides.items(),
        coerce=int,
        initial=initial,
        widget=forms.RadioSelect,
    )


class SidesForm(ActionForm):
    title = _("Sides")
    button = _("Save")

    def build(self) -> None:
        for side in range(MAX_SIDES):
            self.fields[f"side-{side}"] = forms.CharField(
                label=_("Side %(number)s") % {"number": side + 1},
                max_length=MAX_LABEL,
                required=side < 2,
                initial=self.visible.sides.get(side),
            )

    def clean(self) -> None:
        names = list(self.cleaned_data.values())
        if not self.errors and not all(names[: sum(map(bool, names))]):
            raise forms.ValidationError(_("Fill in the sides in order, with no gaps."))

    def action(self) -> staging.NameSides:
        return staging.NameSides(tuple(name for name in self.cleaned_data.values() if name))


class BeginForm(ActionForm):
    title = _("Begin with real dice")
    button = _("Begin the fight")
    hint = _("Faces (452) or a total (11). Leave empty and the app rolls.")
    enter_moves_on = True

    def build(self) -> None:
        if dice := self.visible.fight.system.entry_dice:
            for id, fighter in self.visible.fighters.items():
                self.add_dice(dice.roll(id), f"{dice.label} · {fighter.name}")
        self.fields["surprised"] = forms.TypedChoiceField(
            label=_("Taken by surprise"),
            choices=[("", _("Nobody")), *self.visible.sides.items()],
            coerce=int,
            empty_value=None,
            required=False,
            initial=self.visible.fight.scene.surprised,
        )

    def action(self) -> staging.Begin | Several:
        side = self.cleaned_data["surprised"]
        if self.data.get("surprised") == "" and self.visible.fight.scene.surprised is not None:
            return Several((staging.SetSurprise(None), staging.Begin()))
        return staging.Begin(side)


class MarkForm(ActionForm):
    for_fighter = for_several = True

    status = forms.TypedChoiceField(label=_("Status"), choices=STATUSES.items(), coerce=Status)

    def action(self) -> staging.Mark:
        return staging.Mark(self.fighter.id, self.cleaned_data["status"])


class RevealForm(ActionForm):
    for_fighter = for_several = True

    reveal = forms.TypedChoiceField(
        label=_("What players see"), choices=REVEALS.items(), coerce=Reveal
    )

    def action(self) -> staging.Disclose:
        return staging.Disclose(self.fighter.id, self.cleaned_data["reveal"])


class ChangeSideForm(ActionForm):
    for_fighter = True

    def build(self) -> None:
        self.fields["side"] = side_field(self, self.fighter.side)

    def action(self) -> staging.ChangeSide:
        return staging.ChangeSide(self.fighter.id, self.cleaned_data["side"])


class RenameForm(ActionForm):
    title = _("Rename in this encounter")
    button = _("Rename")
    for_fighter = True

    def build(self) -> None:
        self.fields["name"] = forms.CharField(
            label=_("Name"), max_length=MAX_NAME, initial=self.fighter.name
        )

    def action(self) -> staging.Rename:
        return staging.Rename(self.fighter.id, self.cleaned_data["name"])


class NoteForm(ActionForm):
    title = _("Write in the log")
    button = _("Write")

    text = forms.CharField(label=_("A line for the log"), max_length=MAX_NOTE)
    secret = forms.BooleanField(label=_("Secret"), required=False)

    def action(self) -> staging.Note:
        return staging.Note(**self.cleaned_data)


ACTIONS: dict[str, type[ActionForm]] = {
    "sides": SidesForm,
    "begin": BeginForm,
    "close": button_for(staging.Close),
    "take-in": button_for(CatchUp),
    "remove": button_for(staging.Leave, for_fighter=True, for_several=True),
    "mark": MarkForm,
    "reveal": RevealForm,
    "side": ChangeSideForm,
    **conditions.ACTIONS,
    "tactic": TacticForm,
    "roller": RollerForm,
    "rename": RenameForm,
    "strike": button_for(staging.Strike, for_fighter=True, for_several=True),
    "note": NoteForm,
}
