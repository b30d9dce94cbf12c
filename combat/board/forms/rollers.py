"""Choosing who rolls for a fighter."""

from django import forms
from django.utils.translation import gettext_lazy as _

from combat.board.forms.actions import ActionForm
from combat.lib.text import Text
from combat.rules.rollers import Roller, SetRoller

ROLLERS: dict[Roller, Text] = {
    Roller.APP: _("The app"),
    Roller.GM: _("The GM, with real dice"),
    Roller.PLAYER: _("Their player"),
}


class RollerForm(ActionForm):
    title = _("Who rolls")
    gm_only = False
    for_fighter = for_several = True

    def build(self) -> None:
        offered = [each for each in ROLLERS.items() if self.viewer.is_gm or each[0] != Roller.GM]
        self.fields["roller"] = forms.TypedChoiceField(
            label=self.title, choices=offered, coerce=Roller
        )

    def action(self) -> SetRoller:
        return SetRoller(self.fighter.id, self.cleaned_data["roller"])
