"""The forms of the 3d6 board."""

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from combat.board.forms.actions import button_for
from combat.campaign import narration
from combat.campaign.messages import COVERS
from combat.campaign.systems import SYSTEMS
from combat.field.forms.moves import coordinate
from combat.models.three_d6 import DAMAGE_TYPES
from combat.rules.cover import Cover
from combat.rules.dice import Dice
from combat.rules.field import Point, metres_between, point, position
from combat.rules.steps import Event
from combat.rules.three_d6 import actions, checks
from combat.rules.three_d6.distance import parse_metres
from combat.rules.three_d6.sheet import (
    MAX_TRACK,
    UNARMED,
    Characteristic,
    Health,
    Melee,
    Ranged,
    Weapon,
    is_grenade,
    weapon_name,
)
from combat.rules.three_d6.state import Fighter
from combat.rules.three_d6.tables import DamageType, Kind, Soak
from combat.systems.three_d6.messages import TERMS
from combat.systems.three_d6.types import ActionForm, CheckForm, HealthForm, VisibleFight
from combat.web.numbers import DecimalNumberField, WholeNumberField

MAX_MODIFIER = 1000
ORDINARY_DIFFICULTY = 20
# A sheet can roll these as checks. On the board they need a target.
ATTACK_VALUES = "vac", "vad"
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


def places_to_aim_at(visible: VisibleFight, thrower: Fighter) -> dict[str, Point]:
    """Return the centre of each place that the viewer sees, if the thrower is on the field."""
    field = visible.field
    if field is None or position(field, thrower.id) is None:
        return {}
    return {each.name: each.centre for each in field.places}


def _target_field(visible: VisibleFight) -> forms.Field:
    choices = [(id, id) for id in visible.fighters]
    return forms.TypedChoiceField(label=_("Target"), choices=choices, coerce=int)


class AttackForm(ActionForm):
    gm_only = False
    for_fighter = per_round = is_a_step = may_run = True

    metres = forms.CharField(label=_("Distance"), required=False, max_length=30)

    def build(self) -> None:
        self.ways = ways_to_attack(self.fighter)
        self.fields["weapon"] = forms.ChoiceField(
            label=_("Weapon"), choices=[(each, each) for each in self.ways]
        )
        self.fields["target"] = _target_field(self.visible)
        self.add_dice("attack", _("Attacker's dice"))
        weapon = self.fighter.weapon
        if isinstance(weapon, Ranged) and weapon.radius:
            self._build_blast()
        if self.viewer.is_gm:
            self.fields["cover"] = forms.TypedChoiceField(
                label=_("Cover"),
                choices=COVERS.items(),
                coerce=Cover,
                required=False,
                empty_value=None,
            )
            self.add_dice("defence", _("Defender's dice"))
            self.fields["crewed"] = forms.BooleanField(required=False)
            self.fields["within_reach"] = forms.BooleanField(required=False)
            self.fields["modifier"] = WholeNumberField(
                label=_("Modifier"), required=False, min_value=-MAX_MODIFIER, max_value=MAX_MODIFIER
            )

    def _build_blast(self) -> None:
        self.add_dice("scatter", _("Direction of a miss"))
        self.places = places_to_aim_at(self.visible, self.fighter)
        self.fields["place"] = forms.ChoiceField(
            label=_("Or at a place"), choices=[(name, name) for name in self.places], required=False
        )
        for axis, label in ("x", _("To the right")), ("y", _("Below")):
            self.fields[axis] = coordinate(label, DecimalNumberField, required=False)
        self.fields["target"].required = not any(
            self.data.get(name, "").strip() for name in ("place", "x", "y")
        )
        if self.viewer.is_gm:
            self.fields["caught"] = forms.TypedMultipleChoiceField(
                label=_("Also caught"),
                choices=[(id, id) for id in self.visible.fighters],
                coerce=int,
                required=False,
            )

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        is_shot = "weapon" in data and self.ways[data["weapon"]][1] is None
        typed = [axis for axis in "xy" if data.get(axis) is not None]
        if not is_shot and data.get("target") == "":
            self.add_error("target", self.fields["target"].error_messages["required"])
        elif is_shot and (data.get("place") or typed):
            if typed and data.get("place"):
                self.add_error("place", _("Aim at a place or at a point, and not at both."))
            elif len(typed) == 1 and not self.errors:
                self.add_error(None, _("A point needs both of its numbers."))
        elif is_shot and "metres" in self.data and data.get("metres") == "":
            self.add_error("metres", _("Type how far away the target is."))
        elif is_shot and data.get("metres") and data.get("target") and not self.viewer.is_gm:
            measured = metres_between(self.visible.state.field, self.fighter.id, data["target"])
            if measured not in (None, parse_metres(data["metres"])):
                self.add_error("metres", _("Only the GM can overrule what the field measures."))

    def entered(self) -> dict[str, list[str]]:
        # Its tick comes from the last attack, so one that was taken off must stay off.
        return super().entered() | {"crewed": ["on" if self.cleaned_data.get("crewed") else ""]}

    def _mark(self) -> Point | None:
        data = self.cleaned_data
        if data.get("x") is not None:
            return point(data["x"], data["y"])
        return self.places[data["place"]] if data.get("place") else None

    def action(self) -> actions.Attack:
        data, fighter = self.cleaned_data, self.fighter
        weapon, kind = self.ways[data["weapon"]]
        at = self._mark() if kind is None else None
        # The box holds the distance to the target, which is not that to a point.
        metres = (
            parse_metres(data["metres"]) if kind is None and data["metres"] and not at else None
        )
        return actions.Attack(
            fighter.id,
            0 if at else data["target"],
            weapon.key,
            kind,
            metres,
            data.get("modifier") or 0,
            data.get("crewed", fighter.crewed),
            data.get("cover"),
            tuple(data.get("caught", ())) or None,
            at,
            typed=metres is not None,
            within_reach=data.get("within_reach", False),
        )


class AimForm(ActionForm):
    gm_only = False
    for_fighter = True

    metres = forms.CharField(label=_("Distance"), required=False, max_length=30)

    def build(self) -> None:
        self.fields["target"] = _target_field(self.visible)

    def action(self) -> actions.Aim:
        target, metres = self.cleaned_data["target"], self.cleaned_data["metres"]
        return actions.Aim(self.fighter.id, target, parse_metres(metres) if metres else None)


def _offer_free_action(form: ActionForm) -> None:
    if form.viewer.is_gm and hasattr(form, "visible"):
        form.fields["free"] = forms.BooleanField(
            label=_("Without spending a turn"),
            required=False,
            initial=form.fighter is not form.visible.state.current,
        )


class ChangeWeaponForm(ActionForm):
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
                if not self.fighter.is_out_of(weapon.key)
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
        if not hasattr(self, "visible"):
            bare += [(each, capfirst(TERMS[each])) for each in ATTACK_VALUES]
        self.fields["skill"] = forms.ChoiceField(label=_("Skill"), choices=skills + bare)
        self.fields["difficulty"] = WholeNumberField(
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
        chosen, difficulty = self.cleaned_data["skill"], self.cleaned_data["difficulty"]
        if chosen in ATTACK_VALUES:
            return checks.attack(self.fighter, chosen == "vad", difficulty, self.tables, dice)
        return checks.check(self.fighter, self.action(), self.tables, dice)


class TracksForm(HealthForm):
    def build(self) -> None:
        for track in ("life", "stun"):
            self.fields[track] = WholeNumberField(
                label=capfirst(TERMS[track]),
                min_value=0,
                max_value=getattr(self.fighter, f"full_{track}"),
                initial=getattr(self.fighter, track),
            )
        self.grenades = list(filter(is_grenade, self.fighter.sheet.weapons))
        for each in self.grenades:
            name = narration.stock_name(each.name, SYSTEMS["3d6"])
            self.fields[f"left-{each.key}"] = WholeNumberField(
                label=_("Left: %(name)s") % {"name": name},
                required=False,
                min_value=0,
                max_value=each.shots or 1,
                initial=self.fighter.left_of(each),
            )

    def health(self) -> Health:
        data, exploded = self.cleaned_data, dict(self.fighter.health.exploded)
        for each in self.grenades:
            if (left := data[f"left-{each.key}"]) is not None:
                exploded[each.key] = (each.shots or 1) - left
        counted = tuple(sorted(each for each in exploded.items() if each[1]))
        health = self.fighter.health_at(data["life"], data["stun"])
        mended = health.mended if data["life"] == self.fighter.life else 0
        return replace(health, mended=mended, exploded=counted)


class DamageForm(ActionForm):
    title = _("Direct damage")
    button = _("Deal damage")

    targets = forms.TypedMultipleChoiceField(
        label=_("Targets"),
        coerce=int,
        widget=forms.CheckboxSelectMultiple({"data-filterable": ""}),
        error_messages={"required": _("Choose at least one target.")},
    )
    life = WholeNumberField(label=_("Life"), min_value=0, max_value=MAX_TRACK, required=False)
    stun = WholeNumberField(label=_("Stun"), min_value=0, max_value=MAX_TRACK, required=False)
    damage_type = forms.TypedChoiceField(
        label=_("Damage type"),
        choices=DAMAGE_TYPES.items(),
        coerce=DamageType,
        initial=DamageType.PHYSICAL.value,
        widget=forms.RadioSelect,
    )

    soak = forms.TypedChoiceField(
        label=_("Soak"),
        help_text=_("Past armour, a natural defence still soaks stun."),
        choices=[(each.value, TERMS[each]) for each in Soak],
        coerce=Soak,
        required=False,
        empty_value=Soak.USUAL,
        initial=Soak.USUAL.value,
        widget=forms.RadioSelect,
    )

    def build(self) -> None:
        present = [(id, each.name) for id, each in self.visible.fighters.items() if each.present]
        self.fields["targets"].choices = present  # type: ignore[attr-defined]

    def action(self) -> actions.DirectDamage:
        data = self.cleaned_data
        return actions.DirectDamage(
            tuple(data["targets"]),
            data["life"] or 0,
            data["stun"] or 0,
            data["damage_type"],
            data["soak"],
        )


class ReorderForm(ActionForm):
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
    "aim": AimForm,
    "reload": button_for(actions.Reload, for_fighter=True, gm_only=False),
    "stand": button_for(actions.StandUp, for_fighter=True, gm_only=False),
    "pass": button_for(actions.Pass, for_fighter=True, gm_only=False),
    "weapon": ChangeWeaponForm,
    "damage": DamageForm,
    "move": ReorderForm,
}
