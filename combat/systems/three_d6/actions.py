"""The forms of the 3d6 board."""

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from combat.campaign import narration
from combat.models.three_d6 import DAMAGE_TYPES
from combat.rules.dice import Dice
from combat.rules.steps import Event
from combat.rules.three_d6 import actions, checks
from combat.rules.three_d6.distance import parse_metres
from combat.rules.three_d6.sheet import (
    MAX_TRACK,
    UNARMED,
    Characteristic,
    Health,
    Melee,
    Weapon,
    weapon_name,
)
from combat.rules.three_d6.state import Fighter
from combat.rules.three_d6.tables import DamageType, Kind
from combat.systems.three_d6.messages import TERMS
from combat.systems.three_d6.types import ActionForm, CheckForm, HealthForm

MAX_MODIFIER = 1000
ORDINARY_DIFFICULTY = 20
FACES_OR_TOTAL = _("Faces (452) or a total (11). Leave empty and the app rolls.")


def ways_to_attack(fighter: Fighter) -> dict[str, tuple[Weapon, Kind | None]]:
    """Each weapon and kind open to the fighter, by its value in the form."""
    ways: dict[str, tuple[Weapon, Kind | None]] = {}
    for weapon in dict.fromkeys((fighter.weapon, UNARMED)):
        for kind in weapon.kinds if isinstance(weapon, Melee) else (None,):
            ways[way(weapon.key, kind)] = weapon, kind
    return ways


def way(weapon_key: str, kind: Kind | None) -> str:
    return f"{weapon_key}:{kind}" if kind else weapon_key


class AttackForm(ActionForm):
    gm_only = False
    for_fighter = per_round = is_a_step = True

    metres = forms.CharField(label=_("Distance"), required=False, max_length=30)

    def build(self) -> None:
        self.ways = ways_to_attack(self.fighter)
        self.fields["weapon"] = forms.ChoiceField(
            label=_("Weapon"), choices=[(each, each) for each in self.ways]
        )
        self.fields["target"] = forms.TypedChoiceField(
            label=_("Target"), choices=[(id, id) for id in self.visible.fighters], coerce=int
        )
        self.add_dice("attack", _("Attacker's dice"))
        if self.viewer.is_gm:
            self.add_dice("defence", _("Defender's dice"))
            self.fields["crewed"] = forms.BooleanField(required=False)
            self.fields["modifier"] = forms.IntegerField(
                label=_("Modifier"), required=False, min_value=-MAX_MODIFIER, max_value=MAX_MODIFIER
            )

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        is_shot = "weapon" in data and self.ways[data["weapon"]][1] is None
        if is_shot and "metres" in self.data and data.get("metres") == "":
            self.add_error("metres", _("Type how far away the target is."))

    def entered(self) -> dict[str, list[str]]:
        # Its tick comes from the last attack, so one that was taken off must stay off.
        return super().entered() | {"crewed": ["on" if self.cleaned_data.get("crewed") else ""]}

    def action(self) -> actions.Attack:
        data, fighter = self.cleaned_data, self.fighter
        weapon, kind = self.ways[data["weapon"]]
        shooting = kind is None and data["metres"]
        return actions.Attack(
            fighter.id,
            data["target"],
            weapon.key,
            kind,
            parse_metres(data["metres"]) if shooting else fighter.metres,
            data.get("modifier") or 0,
            data.get("crewed", fighter.crewed),
        )


class PassForm(ActionForm):
    gm_only = False
    for_fighter = True

    def action(self) -> actions.Pass:
        return actions.Pass(self.fighter.id)


def _offer_free_action(form: ActionForm) -> None:
    if form.viewer.is_gm and hasattr(form, "visible"):
        form.fields["free"] = forms.BooleanField(
            label=_("Without spending a turn"),
            required=False,
            initial=form.fighter is not form.visible.state.current,
        )


class WeaponForm(ActionForm):
    title = _("Change weapon")
    button = _("Change weapon")
    gm_only = False
    for_fighter = True

    def build(self) -> None:
        system = self.visible.fight.system
        self.fields["weapon"] = forms.ChoiceField(
            label=_("Weapon"),
            choices=[
                (weapon.key, capfirst(narration.words(weapon_name(weapon), system)))
                for weapon in (*self.fighter.sheet.weapons, UNARMED)
            ],
            help_text=_("Changing weapon takes the turn."),
            initial=self.fighter.weapon.key,
            widget=forms.RadioSelect,
        )
        _offer_free_action(self)

    def action(self) -> actions.ChangeWeapon:
        return actions.ChangeWeapon(self.fighter.id, **self.cleaned_data)


class SkillCheckForm(CheckForm):
    def build(self) -> None:
        skills = [(f"skill:{s.name}", f"{s.name} {s.level}") for s in self.fighter.sheet.skills]
        bare = [(each.value, capfirst(TERMS[each])) for each in Characteristic]
        self.fields["skill"] = forms.ChoiceField(label=_("Skill"), choices=skills + bare)
        self.fields["difficulty"] = forms.IntegerField(
            label=_("Difficulty"), min_value=0, max_value=MAX_MODIFIER, initial=ORDINARY_DIFFICULTY
        )
        self.add_dice("check", help_text=FACES_OR_TOTAL)
        _offer_free_action(self)

    def action(self) -> actions.Check:
        data = self.cleaned_data
        chosen, free = data["skill"], data.get("free", False)
        if chosen.startswith("skill:"):
            skill = chosen.removeprefix("skill:")
            return actions.Check(self.fighter.id, data["difficulty"], skill, free=free)
        return actions.Check(self.fighter.id, data["difficulty"], "", Characteristic(chosen), free)

    def roll(self, dice: Dice) -> Event:
        return checks.check(self.fighter, self.action(), self.tables, dice)


class TracksForm(HealthForm):
    def build(self) -> None:
        for track in ("life", "stun"):
            self.fields[track] = forms.IntegerField(
                label=capfirst(TERMS[track]),
                min_value=0,
                max_value=getattr(self.fighter.sheet, track),
                initial=getattr(self.fighter, track),
            )

    def health(self) -> Health:
        sheet, data = self.fighter.sheet, self.cleaned_data
        return Health(sheet.life - data["life"], sheet.stun - data["stun"])


class DamageForm(ActionForm):
    title = _("Direct damage")
    button = _("Deal damage")

    targets = forms.TypedMultipleChoiceField(
        label=_("Targets"),
        coerce=int,
        widget=forms.CheckboxSelectMultiple({"data-filterable": ""}),
        error_messages={"required": _("Choose at least one target.")},
    )
    life = forms.IntegerField(label=_("Life"), min_value=0, max_value=MAX_TRACK, required=False)
    stun = forms.IntegerField(label=_("Stun"), min_value=0, max_value=MAX_TRACK, required=False)
    damage_type = forms.TypedChoiceField(
        label=_("Damage type"),
        help_text=_("Armour and natural defences soak it as usual."),
        choices=DAMAGE_TYPES.items(),
        coerce=DamageType,
        initial=DamageType.PHYSICAL.value,
        widget=forms.RadioSelect,
    )

    def build(self) -> None:
        present = [(id, each.name) for id, each in self.visible.fighters.items() if each.present]
        self.fields["targets"].choices = present  # type: ignore[attr-defined]

    def action(self) -> actions.DirectDamage:
        data = self.cleaned_data
        return actions.DirectDamage(
            tuple(data["targets"]), data["life"] or 0, data["stun"] or 0, data["damage_type"]
        )


class MoveForm(ActionForm):
    title = _("Turn order")
    button = _("Move")
    for_fighter = True

    def build(self) -> None:
        order = list(self.visible.fighters.values())
        self.fields["position"] = forms.TypedChoiceField(
            label=_("To the place of"),
            choices=[(place, f"{place}. {each.name}") for place, each in enumerate(order, 1)],
            coerce=int,
            initial=order.index(self.fighter) + 1,
        )

    def action(self) -> actions.Reorder:
        return actions.Reorder(self.fighter.id, self.cleaned_data["position"])


ACTIONS: dict[str, type[ActionForm]] = {
    "attack": AttackForm,
    "pass": PassForm,
    "weapon": WeaponForm,
    "damage": DamageForm,
    "move": MoveForm,
}
