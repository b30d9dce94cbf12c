"""The GM's own forms."""

from collections.abc import Mapping
from typing import Any, Self

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from combat.board.forms.actions import REAL_DICE, chosen_fighter
from combat.board.forms.staging import side_field
from combat.lib.text import Text
from combat.models.pool import DISTANCES
from combat.models.pool_faces import KINDS
from combat.rules.pool import actions, exchange, rolls
from combat.rules.pool.plans import Hit
from combat.rules.pool.sheet import Health, Wound
from combat.rules.pool.state import MAX_FATIGUE, MAX_MODIFIER, Fighter, Ruling
from combat.rules.pool.strikes import DIRECT, die_name
from combat.rules.pool.tables import MAX_AMOUNT
from combat.rules.pool.words import REFLEXES, Distance, Height, Kind, Severity
from combat.systems.pool.rolling import DiceForm
from combat.systems.pool.terms import HEIGHTS, SEVERITIES, TERMS, in_words, named, zone_names
from combat.systems.pool.types import ActionForm, HealthForm, VisibleFight
from combat.web.numbers import WholeNumberField

BY_THE_RULES = _("By the rules")
ROLL = -1


def _optional(
    label: Text, nothing: Text, choices: Mapping[Any, Any], **options: Any
) -> forms.Field:
    options = {"empty_value": None, "required": False} | options
    return forms.TypedChoiceField(label=label, choices=[("", nothing), *choices.items()], **options)


def _verdict(label: Text, yes: Text, no: Text, initial: bool | None) -> forms.Field:
    choices = {True: yes, False: no}
    return _optional(
        label, BY_THE_RULES, choices, coerce=lambda text: text == "True", initial=initial
    )


class RulingForm(ActionForm):
    title = _("Adjust")
    for_fighter = True

    def build(self) -> None:
        fighter: Fighter = self.fighter
        ruling = fighter.ruling
        self.fields = {
            "raised": _verdict(_("Threshold"), _("Raised by one"), _("Not raised"), ruling.raised),
            "speciality": _verdict(
                _("Speciality"), _("Allowed with any weapon"), _("Forbidden"), ruling.speciality
            ),
            "characteristic": _optional(
                _("Characteristic"),
                _("Their own choice"),
                named(self.tables.characteristics),
                empty_value="",
                initial=ruling.characteristic,
            ),
            "dice": WholeNumberField(
                label=_("Extra dice"),
                min_value=-MAX_MODIFIER,
                max_value=MAX_MODIFIER,
                required=False,
                initial=ruling.dice,
            ),
            "height": _optional(
                _("Their blows come"), BY_THE_RULES, HEIGHTS, coerce=Height, initial=ruling.height
            ),
            "fatigue": WholeNumberField(
                label=_("Fatigue"), min_value=0, max_value=MAX_FATIGUE, initial=fighter.fatigue
            ),
            "mounted": forms.BooleanField(
                label=_("Mounted"), required=False, initial=fighter.mounted
            ),
        }
        if fighter.ammunition_used and self.tables.shots.count_ammunition:
            self.fields["rearm"] = forms.BooleanField(
                label=_("Give back weapons, arrows and stones"), required=False
            )
        elif fighter.dropped or fighter.broken:
            self.fields["rearm"] = forms.BooleanField(
                label=_("Give back dropped and broken weapons"), required=False
            )

    def action(self) -> actions.Rule:
        data = self.cleaned_data
        ruling = Ruling(
            data["raised"],
            data["speciality"],
            data["characteristic"],
            data["dice"] or 0,
            data["height"],
        )
        rearm = data.get("rearm", False)
        return actions.Rule(self.fighter.id, ruling, data["mounted"], data["fatigue"], rearm)


class ImposeForm(ActionForm):
    title = _("Impose a characteristic")

    def build(self) -> None:
        self.fields["characteristic"] = _optional(
            _("Everyone fights with"),
            _("Their own choice"),
            named(self.tables.characteristics),
            empty_value="",
        )

    def action(self) -> actions.ImposeOnAll:
        return actions.ImposeOnAll(self.cleaned_data["characteristic"])


class OpenerForm(ActionForm):
    title = _("Who opened hostilities")

    def build(self) -> None:
        self.fields["side"] = side_field(self, self.visible.state.opener or 0)
        self.fields["side"].help_text = _("They hold the initiative until a foe dominates.")

    def action(self) -> actions.OpenHostilities:
        return actions.OpenHostilities(self.cleaned_data["side"])


class PairForm(DiceForm):
    title = _("Distance, advantage and initiative")
    for_fighter = True

    @classmethod
    def on_board(
        cls, visible: VisibleFight, params: Mapping[str, Any], *, bound: bool = True
    ) -> Self:
        form = super().on_board(visible, params, bound=bound)
        form.face(chosen_fighter(visible, {"fighter": params.get("foe")}))
        return form

    def face(self, foe: Fighter) -> None:
        both, tables = (self.fighter, foe), self.tables
        pair = self.visible.state.pair(self.fighter.id, foe.id, tables)
        names = {each.id: each.name for each in both}
        radio = {"coerce": int, "widget": forms.RadioSelect}
        self.fields = {
            "foe": WholeNumberField(widget=forms.HiddenInput, initial=foe.id),
            "distance": forms.TypedChoiceField(
                label=_("Distance"),
                choices=DISTANCES.items(),
                coerce=Distance,
                initial=pair.distance,
            ),
            "advantage": _optional(
                _("Better position"), _("Neither"), names, initial=pair.advantage, **radio
            ),
            "initiative": _optional(
                _("Initiative"),
                _("Whoever opened hostilities, or in doubt"),
                names | {ROLL: _("Roll for it now")},
                initial=pair.initiative,
                **radio,
            ),
        }
        for each in both:
            pool = exchange.check_pool(each, REFLEXES, exchange.skill_in_use(each, tables), tables)
            label = f"{self.fields['initiative'].label} · {each.name}"
            self.add_pool(rolls.initiative_name(each.id), label, pool.size())

    def action(self) -> actions.SetPair:
        data = self.cleaned_data
        rolling = data["initiative"] == ROLL or bool(self.typed())
        holder = None if rolling else data["initiative"]
        return actions.SetPair(
            self.fighter.id, data["foe"], data["distance"], data["advantage"], holder, rolling
        )


class BlowForm(DiceForm):
    title = _("Fall or trap")
    button = _("Deal the blow")
    for_fighter = True

    kind = forms.TypedChoiceField(label=_("Kind of blow"), choices=KINDS.items(), coerce=Kind)
    potency = WholeNumberField(label=_("Potency"), min_value=1, max_value=MAX_AMOUNT, initial=3)
    height = forms.TypedChoiceField(label=_("It comes"), choices=HEIGHTS.items(), coerce=Height)
    past_armour = forms.BooleanField(label=_("Past shield and armour"), required=False)

    def build(self) -> None:
        self.add_dice(
            die_name(DIRECT, "location"),
            f"{REAL_DICE} · {TERMS['location']}",
            _("2 dice, or 3 from above or below"),
        )
        self.add_armour_dice(DIRECT, REAL_DICE, self.fighter, Hit())

    def action(self) -> actions.DirectBlow:
        data = self.cleaned_data
        return actions.DirectBlow(
            self.fighter.id, data["kind"], data["potency"], data["height"], data["past_armour"]
        )


class WoundsForm(HealthForm):
    title = _("Wounds")

    def build(self) -> None:
        wounds = self.fighter.health.wounds
        if wounds:
            self.fields["heal"] = forms.TypedMultipleChoiceField(
                label=_("Heal"),
                choices=[(index, self._in_words(wound)) for index, wound in enumerate(wounds)],
                coerce=int,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
        # The sheet page has its own button for this.
        if len(wounds) > 1 and hasattr(self, "visible"):
            self.fields["all"] = forms.BooleanField(label=_("Heal them all"), required=False)
        zones = zone_names(self.fighter.sheet.body, self.tables)
        self.fields["zone"] = _optional(_("Add a wound"), "—", zones)
        self.fields["severity"] = forms.TypedChoiceField(
            label=_("Severity"),
            choices=SEVERITIES.items(),
            coerce=Severity,
            empty_value=Severity.LIGHT,
            required=False,
        )

    def _in_words(self, wound: Wound) -> str:
        zone = in_words(self.tables.name_of_zone(wound.zone))
        return f"{capfirst(zone)}: {SEVERITIES[wound.severity]}"

    def clean(self) -> None:
        super().clean()
        if not self.errors and not any(map(self.cleaned_data.get, ("heal", "all", "zone"))):
            raise forms.ValidationError(_("Choose a wound to heal, or a place for a new one."))

    def health(self) -> Health:
        data = self.cleaned_data
        wounds = () if data.get("all") else self.fighter.health.wounds
        kept = [wound for index, wound in enumerate(wounds) if index not in data.get("heal", ())]
        added = [Wound(data["zone"], data["severity"])] if data["zone"] else []
        return replace(self.fighter.health, wounds=(*kept, *added))
