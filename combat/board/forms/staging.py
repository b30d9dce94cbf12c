"""The GM's forms that are the same in every system."""

import re

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.models import Character
from characters.models.campaign import MAX_NAME
from combat.board.forms import conditions
from combat.board.forms.actions import DICE_PREFIX, ActionForm, Unclear
from combat.board.forms.rollers import RollerForm
from combat.board.forms.tactics import TacticForm
from combat.encounters import lineup
from combat.encounters.lineup import party_side
from combat.lib.text import Text
from combat.rules import staging
from combat.rules.orders import CatchUp, Enlist
from combat.rules.playing import Several
from combat.rules.scene import MAX_FIGHTERS, MAX_SIDES, Reveal
from combat.rules.seam import Status
from combat.web.numbers import WholeNumberField

MAX_LABEL = 40
JOINERS_DICE = _(
    "Real dice. For several, in alphabetical order and with semicolons: 11; 7; 14. "
    "The app rolls for the rest."
)

USUAL, USUAL_SIDES = "usual", _("Player characters with the party, and the rest against it")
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


class JoiningForm(ActionForm):
    """Base class for a form that adds fighters, who may be `hidden` or roll as they come in."""

    def joiners(self) -> int:
        raise NotImplementedError

    def add_entry_dice(self) -> None:
        if self.visible.state.round and (dice := self.visible.fight.system.entry_dice):
            first = next(self.visible.fight.next_fighter_ids())
            self.add_dice(dice.roll(first), dice.label, JOINERS_DICE)

    def clean(self) -> None:
        super().clean()
        if not self.errors and self.cleaned_data["hidden"] and self._throws():
            raise forms.ValidationError(_("Those who join hidden roll only once they act."))
        if not self.errors:
            self._ask_if_unclear()
        if not self.errors and len(self._throws()) > self.joiners():
            raise forms.ValidationError(_("There are more rolls than fighters joining."))

    def typed(self) -> dict[str, str]:
        dice, ids = self.visible.fight.system.entry_dice, self.visible.fight.next_fighter_ids()
        return {dice.roll(id): text for text, id in zip(self._throws(), ids, strict=False) if dice}

    def _ask_if_unclear(self) -> None:
        """Ask what is meant if the dice typed could be one fighter's faces or several totals."""
        for roll, text in super().typed().items():
            numbers = re.split(r"[\s,.+/-]+", text)
            are_both = all(each in "3456" and len(each) == 1 for each in numbers)
            if are_both and len(numbers) == 3 and self.joiners() >= 3:
                one, three = f"{text};", "; ".join(numbers)
                question = gettext("Is “%(text)s” one fighter's dice, or three fighters' totals?")
                answers = {one: gettext("One fighter's dice"), three: gettext("Three totals")}
                raise Unclear(self, DICE_PREFIX + roll, question % {"text": text}, answers)

    def _throws(self) -> list[str]:
        typed = list(super().typed().values())
        # For one fighter, a semicolon is just another way to set the faces apart.
        return typed[0].rstrip("; ").split(";") if typed and self.joiners() > 1 else typed


class EnlistForm(JoiningForm):
    title = _("Add fighters")
    button = _("Add")

    def build(self) -> None:
        free = lineup.free_to_join(self.visible.fight)
        self.rows = rows = list(free.values_list("kind", "uid", "name"))
        groups = [
            (label, [(str(uid), name) for of_kind, uid, name in rows if of_kind == kind])
            for kind, label in (
                (Character.Kind.TEMPLATE, _("NPC templates")),
                (Character.Kind.NPC, _("Named NPCs")),
                (Character.Kind.PLAYER, _("Player characters")),
            )
        ]
        self.fields = {
            "characters": forms.MultipleChoiceField(
                label=_("Who"),
                choices=[group for group in groups if group[1]],
                widget=forms.CheckboxSelectMultiple({"data-filterable": ""}),
                help_text="" if rows else _("Nobody is left to add. Create a character first."),
                error_messages={"required": _("Choose at least one character.")},
            ),
            "copies": WholeNumberField(
                label=_("Copies of each template"),
                required=False,
                initial=1,
                min_value=1,
                max_value=MAX_FIGHTERS,
            ),
            "side": forms.TypedChoiceField(
                label=_("Side"),
                choices=[(USUAL, USUAL_SIDES), *self.visible.sides.items()],
                coerce=lambda text: None if text == USUAL else int(text),
                initial=USUAL,
                widget=forms.RadioSelect,
            ),
            "hidden": forms.BooleanField(label=_("Hidden from the players"), required=False),
        }
        self.add_entry_dice()

    def joiners(self) -> int:
        chosen, copies = self.cleaned_data["characters"], self.cleaned_data["copies"] or 1
        kinds = [kind for kind, uid, _name in self.rows if str(uid) in chosen]
        return sum(copies if kind == Character.Kind.TEMPLATE else 1 for kind in kinds)

    def action(self) -> Enlist:
        data = self.cleaned_data
        characters, copies = tuple(data["characters"]), data["copies"] or 1
        if data["side"] is not None:
            return Enlist(characters, data["side"], copies, data["hidden"])
        party = party_side(self.visible.fight)
        return Enlist(characters, int(party == 0), copies, data["hidden"], party)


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
        if side is None and self.visible.fight.scene.surprised is not None:
            return Several((staging.SetSurprise(None), staging.Begin()))
        return staging.Begin(side)


class CloseForm(ActionForm):
    def action(self) -> staging.Close:
        return staging.Close()


class CatchUpForm(ActionForm):
    def action(self) -> CatchUp:
        return CatchUp()


class LeaveForm(ActionForm):
    for_fighter = True

    def action(self) -> staging.Leave:
        return staging.Leave(self.fighter.id)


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


class StrikeForm(ActionForm):
    for_fighter = for_several = True

    def action(self) -> staging.Strike:
        return staging.Strike(self.fighter.id)


class NoteForm(ActionForm):
    text = forms.CharField(label=_("A line for the log"), max_length=MAX_NOTE)
    secret = forms.BooleanField(required=False)

    def action(self) -> staging.Note:
        return staging.Note(**self.cleaned_data)


ACTIONS: dict[str, type[ActionForm]] = {
    "add": EnlistForm,
    "sides": SidesForm,
    "begin": BeginForm,
    "close": CloseForm,
    "take-in": CatchUpForm,
    "remove": LeaveForm,
    "mark": MarkForm,
    "reveal": RevealForm,
    "side": ChangeSideForm,
    **conditions.ACTIONS,
    "tactic": TacticForm,
    "roller": RollerForm,
    "rename": RenameForm,
    "strike": StrikeForm,
    "note": NoteForm,
}
