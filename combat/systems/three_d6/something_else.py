"""The 3d6 forms for deeds and stunts."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from combat.board.forms import deeds as deed_forms
from combat.board.forms import stunts as stunt_forms
from combat.lib.text import Text
from combat.models.three_d6 import DAMAGE_TYPES
from combat.rules.deeds import Attempt, Deed
from combat.rules.three_d6 import Characteristic, DamageType, Stunt, deeds, effects
from combat.rules.three_d6.sheet import MAX_TRACK
from combat.rules.three_d6.state import Fighter, State
from combat.rules.three_d6.tables import Tables
from combat.systems.three_d6.actions import FACES_OR_TOTAL
from combat.systems.three_d6.panel import known_state
from combat.systems.three_d6.types import VisibleFight
from combat.web.numbers import WholeNumberField

# Life and stun.
HARMS = {"light": (2, 6), "heavy": (4, 12), "crushing": (8, 24)}


class DeedForm(deed_forms.DeedForm[State, Fighter, Tables]):
    @classmethod
    def is_over(cls, visible: VisibleFight) -> bool:
        return deeds.is_over(visible.state)

    @classmethod
    def refusal(cls, visible: VisibleFight, attempt: Attempt) -> str:
        state = visible.state
        if not (deeds.is_free(state, attempt) or _can_act(state, attempt.fighter)):
            return "deed.unable"
        return deeds.refusal(state, attempt, visible.tables)

    def chance(self, attempt: Attempt) -> float | None:
        return deeds.chance(known_state(self.visible), attempt, self.tables)

    def can_try_a_stunt(self) -> bool:
        return _can_act(self.visible.state, self.fighter.id)

    def effect_of_help(self) -> str:
        text = gettext("+%(bonus)s to their next attack or check.")
        return text % {"bonus": self.tables.deeds.help}

    def build(self) -> None:
        super().build()
        self.add_dice("attack", help_text=FACES_OR_TOTAL)
        if self.viewer.is_gm:
            self.add_dice("defence", _("Defender's dice"))

    def typed(self) -> dict[str, str]:
        """One box serves for the fighter's own roll, whichever deed it is for."""
        typed = super().typed()
        if self.action().deed is Deed.FIRST_AID and "attack" in typed:
            typed["check"] = typed.pop("attack")
        return typed


def _can_act(state: State, id: int) -> bool:
    current = state.current
    return current is not None and current.id == id and not effects.disabling(current)


class StuntForm(stunt_forms.StuntForm[State, Fighter, Tables]):
    stunt = Stunt
    exact_harm = ("life", "stun", "damage_type")

    life = WholeNumberField(label=_("Life"), min_value=0, max_value=MAX_TRACK, required=False)
    stun = WholeNumberField(label=_("Stun"), min_value=0, max_value=MAX_TRACK, required=False)
    damage_type = forms.TypedChoiceField(
        label=_("Damage type"),
        choices=DAMAGE_TYPES.items(),
        coerce=DamageType,
        required=False,
        empty_value=DamageType.PHYSICAL,
        initial=DamageType.PHYSICAL.value,
    )

    def harms(self) -> Mapping[str, Text]:
        text = gettext("%(life)s life, %(stun)s stun")
        return {key: text % {"life": life, "stun": stun} for key, (life, stun) in HARMS.items()}

    def harm(self) -> dict[str, Any]:
        data = self.cleaned_data
        usual = dict(zip(("life", "stun"), HARMS.get(data["harm"], (0, 0)), strict=True))
        harm = usual | {track: data[track] for track in usual if data[track] is not None}
        return harm | {"damage_type": data["damage_type"]} if any(harm.values()) else {}

    def usual_check(self) -> dict[str, str]:
        sheet = self.fighter.sheet
        best = Characteristic.AGILITY if sheet.agility > sheet.strength else Characteristic.STRENGTH
        return {"skill": best.value}
