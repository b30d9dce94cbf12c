"""The GM's forms that change who is in a prepared fight, and how they come into it."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from combat.board import extensions
from combat.board.forms.actions import ActionForm
from combat.board.forms.staging import side_field
from combat.preparing.rows import rows_of
from combat.rules.playing import Several
from combat.rules.scene import MAX_CUE, MAX_FIGHTERS, MAX_STEP, Cue, Phase, Reveal
from combat.rules.staging import ChangeSide, Disclose, Leave, SetCue, SetSurprise
from combat.rules.steps import IllegalAction
from combat.web.numbers import WholeNumberField

OPEN, LURKS, STRIKES, ARRIVES = "open", "lurks", "strikes", "arrives"
ENTRANCES = {
    OPEN: _("In the open, from the start"),
    LURKS: _("Hidden, until you bring them in"),
    STRIKES: _("Hidden, and strike by surprise in a given round"),
    ARRIVES: _("Arrive in a given round"),
}


class LineupForm(ActionForm):
    """Sets the `count-ID` and `step-ID` of any rows, each named by its first fighter."""

    def build(self) -> None:
        self.rows = rows_of(self.visible.fight)
        for row in self.rows:
            most = MAX_FIGHTERS if row.has_copies else 1
            self.fields[f"count-{row.id}"] = WholeNumberField(
                label=row.name, min_value=0, max_value=most, required=f"count-{row.id}" in self.data
            )
            self.fields[f"step-{row.id}"] = WholeNumberField(
                label=row.name, min_value=-MAX_STEP, max_value=MAX_STEP, required=False
            )

    def action(self) -> Several:
        fight, data = self.visible.fight, self.cleaned_data
        if fight.scene.phase is not Phase.PREPARED:
            raise IllegalAction("begin.twice")
        actions, ids = [], fight.next_fighter_ids()
        for row in self.rows:
            count, step = data[f"count-{row.id}"], data[f"step-{row.id}"]
            count = len(row.fighters) if count is None else count
            actions += row.changed(count, row.first.step if step is None else step, ids)
        # The ids of those who join follow from the highest, so nobody leaves before that.
        return Several(tuple(sorted(actions, key=lambda action: isinstance(action, Leave))))


class EntranceForm(ActionForm):
    """Sets how a row comes into the fight, and on which side. Some of it can be split off."""

    title = _("How they come in")
    button = _("Save")
    for_fighter = True
    fragment = "preparing/entrance"

    def build(self) -> None:
        rows = rows_of(self.visible.fight)
        self.row = row = next(each for each in rows if self.fighter in each.fighters)
        cue, count = row.first.cue, len(row.fighters)
        now = LURKS if row.first.lurking else OPEN
        self.fields = {
            "entrance": forms.ChoiceField(
                label=self.title,
                choices=ENTRANCES.items(),
                initial=(STRIKES if cue.strikes else ARRIVES) if cue else now,
                widget=forms.RadioSelect,
            ),
            "round": WholeNumberField(
                label=_("In round"), min_value=1, max_value=MAX_CUE, initial=cue.round if cue else 2
            ),
            "side": side_field(self, row.first.side),
        }
        if count > 1:
            self.fields["some"] = WholeNumberField(
                label=_("How many of them"), min_value=1, max_value=count, initial=count
            )

    def action(self) -> Several:
        data = self.cleaned_data
        entrance, actions = data["entrance"], list[Any]()
        cue = Cue(data["round"], entrance == STRIKES) if entrance in (STRIKES, ARRIVES) else None
        for each in self.row.fighters[-data.get("some", 1) :]:
            if each.side != data["side"]:
                actions.append(ChangeSide(each.id, data["side"]))
            if entrance != OPEN:
                actions += [Disclose(each.id, Reveal.HIDDEN), SetCue(each.id, cue)]
            elif each.lurking:
                actions += [SetCue(each.id, None), Disclose(each.id, Reveal.NAME)]
        return Several(tuple(actions))


class SurpriseForm(ActionForm):
    def build(self) -> None:
        self.fields["surprised"] = forms.TypedChoiceField(
            label=_("Taken by surprise"),
            choices=[("", _("Nobody")), *self.visible.sides.items()],
            coerce=int,
            empty_value=None,
            required=False,
        )

    def action(self) -> SetSurprise:
        return SetSurprise(self.cleaned_data["surprised"])


extensions.FORMS |= {"lineup": LineupForm, "entrance": EntranceForm, "surprise": SurpriseForm}
