"""The fields for a tactic and a breaking point, and the board's form that changes them."""

from django import forms
from django.utils.translation import gettext_lazy as _

from combat.board.forms.actions import ActionForm
from combat.campaign.tactics import BREAKING_POINTS, TACTIC_HELP, TACTICS
from combat.rules.scene import Casting
from combat.rules.staging import SetTactic
from combat.rules.tactics import BreakingPoint, Tactic, breaking_point_of, tactic_of


def tactic_fields(
    is_player: bool, widget: type[forms.Widget] = forms.Select
) -> dict[str, forms.Field]:
    """Return the fields for a tactic and a breaking point.

    A player's character has no breaking point. A field that isn't sent stays as it is.
    """
    fields: dict[str, forms.Field] = {
        "tactic": forms.ChoiceField(
            label=_("Tactic"),
            choices=[(each.value, name) for each, name in TACTICS.items()],
            help_text=TACTIC_HELP,
            required=False,
            widget=widget,
        )
    }
    if not is_player:
        fields["breaking_point"] = forms.ChoiceField(
            label=_("Breaking point"),
            choices=[(each.value, name) for each, name in BREAKING_POINTS.items()],
            widget=widget,
            required=False,
        )
    return fields


class TacticForm(ActionForm):
    title = _("Tactic in this encounter")
    for_fighter = for_several = True

    def build(self) -> None:
        fighter = self.fighter
        is_player = self.visible.roles[fighter.id].casting is Casting.PLAYER
        self.fields = tactic_fields(is_player, forms.RadioSelect)
        self.fields["tactic"].initial = tactic_of(fighter)
        if "breaking_point" in self.fields:
            self.fields["breaking_point"].initial = breaking_point_of(fighter)

    def action(self) -> SetTactic:
        fighter, data = self.fighter, self.cleaned_data
        return SetTactic(
            fighter.id,
            Tactic(data["tactic"] or tactic_of(fighter)),
            BreakingPoint(data.get("breaking_point") or breaking_point_of(fighter)),
        )
