"""The GM's one form for ruling on a stunt."""

from collections.abc import Mapping
from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from combat.board.forms.actions import DICE_PREFIX, ActionForm
from combat.campaign import narration
from combat.campaign.messages import COVERS
from combat.campaign.types import FighterT, StateT, TablesT
from combat.encounters.visibility import VisibleFight
from combat.lib.text import Text
from combat.rules.cover import Cover
from combat.rules.deeds import is_present
from combat.rules.field import Point, position
from combat.rules.moving import ARMS_LENGTH
from combat.rules.seam import who
from combat.rules.stunts import MAX_PUSH, MAX_WORDS
from combat.web.numbers import DecimalNumberField

CHECK = "check"


class StuntForm(ActionForm[StateT, FighterT, TablesT]):
    """Base class for a system's ruling on a stunt, to which it adds its fields of exact harm."""

    title = _("A stunt")
    for_fighter = per_round = True
    fragment = "board/stunt"

    # The system's `Stunt`, and the names of the fields that say its harm exactly.
    stunt: ClassVar[type[Any]]
    exact_harm: ClassVar[tuple[str, ...]]

    words = forms.CharField(label=_("What they try"), max_length=MAX_WORDS)
    no_check = forms.BooleanField(label=_("It needs no check"), required=False)
    outcome = forms.CharField(
        label=_("Words for the log, if it works"), max_length=MAX_WORDS, required=False
    )
    cover = forms.TypedChoiceField(
        label=_("Cover"),
        choices=[("", _("As it is")), *COVERS.items()],
        coerce=Cover,
        empty_value=None,
        required=False,
    )

    def harms(self) -> Mapping[str, Text]:
        """Return the usual amounts of harm, which save typing one, by their value in the form."""
        raise NotImplementedError

    def harm(self) -> dict[str, Any]:
        """Return the fields of `stunt` that say its harm, or nothing if it does none."""
        raise NotImplementedError

    def usual_check(self) -> dict[str, str]:
        """Return the initial values of the check's fields: the better of strength and agility."""
        raise NotImplementedError

    def build(self) -> None:
        visible, fighter = self.visible, self.visible.fighters[who(self.fighter).id]
        self.trials = visible.fight.system.trials
        self.fields["words"].initial = fighter.stunt  # type: ignore[attr-defined]
        check = self.trials.fields([fighter.sheet], self.tables)  # type: ignore[attr-defined]
        for name, value in self.usual_check().items():
            check[name].initial = value
        self.fields |= check
        self.add_dice(CHECK, help_text=self.trials.dice_hint)
        self.check_fields = [*check, DICE_PREFIX + CHECK]

        everyone: list[Any] = list(visible.fighters.values())
        self.candidates = sorted(filter(is_present, everyone), key=self._likeliest_first)
        self.fields["victims"] = forms.TypedMultipleChoiceField(
            label=_("Whom it affects"),
            choices=[(each.id, each.name) for each in self.candidates],
            coerce=int,
            required=False,
        )
        self.fields["harm"] = forms.ChoiceField(
            label=_("Harm"), choices=[("", _("No harm")), *self.harms().items()], required=False
        )
        self.conditions = {row.key: row for row in visible.fight.scene.tables.conditions}
        names = [
            (key, narration.stock_name(row.name, visible.fight.system))
            for key, row in self.conditions.items()
        ]
        self.fields["condition"] = forms.ChoiceField(
            label=_("Condition"), choices=[("", _("No condition")), *names], required=False
        )
        self._add_moves()

    def _likeliest_first(self, other: Any) -> tuple[bool, bool]:
        fighter: Any = self.fighter
        return not self.visible.fight.rules.is_standing(
            other, self.tables
        ), other.side == fighter.side

    def _add_moves(self) -> None:
        field, self.spots = self.visible.field, dict[str, Point]()
        here = position(field, who(self.fighter).id)
        if not (field and here):
            return
        choices = [("", gettext("Where they are"))]
        for place in field.places:
            self.spots[f"place:{place.name}"] = place.centre
            choices.append((f"place:{place.name}", place.name))
        for each in self.candidates:
            if there := position(field, each.id):
                self.spots[str(each.id)] = there.towards(here, ARMS_LENGTH)
                choices.append((str(each.id), gettext("Beside %(name)s") % {"name": each.name}))
        self.fields["to"] = forms.ChoiceField(
            label=_("They end up"), choices=choices, required=False
        )
        self.fields["push"] = DecimalNumberField(
            label=_("Or are pushed (m)"),
            help_text=_("A negative number pulls them closer."),
            min_value=-MAX_PUSH,
            max_value=MAX_PUSH,
            required=False,
        )

    def further_fields(self) -> list[forms.BoundField]:
        names = (*self.exact_harm, "to", "push", "cover", "outcome")
        return [self[name] for name in names if name in self.fields]

    def trial(self) -> Any:
        fighter: Any = self.fighter
        data = self.cleaned_data
        return None if data["no_check"] else self.trials.chosen(data, [fighter.sheet])

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        data = self.cleaned_data
        has_effect = self.harm() or any(map(data.get, ("condition", "to", "push", "cover")))
        if has_effect and not data["victims"]:
            self.add_error("victims", _("Choose at least one character."))
        if data.get("to") and data.get("push"):
            self.add_error("push", _("Choose where they end up or a push, and not both."))
        if data["no_check"] and data.get(DICE_PREFIX + CHECK):
            raise forms.ValidationError(_("That needs no roll. Empty the box of dice."))

    def action(self) -> Any:
        data = self.cleaned_data
        return self.stunt(
            who(self.fighter).id,
            data["words"],
            tuple(data["victims"]),
            push=float(data.get("push") or 0),
            to=self.spots.get(data.get("to", "")),
            cover=data["cover"],
            outcome=data["outcome"],
            check=self.trial(),
            condition=self.conditions.get(data["condition"]),
            **self.harm(),
        )


def preview(visible: VisibleFight, stunt: Any) -> dict[str, Any] | None:
    """Return the odds of a stunt's check, for beside its form."""
    trials, fighter = visible.fight.system.trials, visible.fighters[stunt.fighter]
    return (
        {"prospect": trials.prospect(fighter, stunt.check, visible.tables)} if stunt.check else None
    )
