from typing import Any

import msgspec
from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from characters.models.campaign import MAX_NAME
from characters.text import folded
from combat.models import Armour, MeleeWeapon, RangedWeapon
from combat.rules.steps import Arg
from combat.rules.three_d6.sheet import MAX_SCORE, MAX_TRACK, Characteristic, Melee, Sheet, Weapon
from combat.rules.three_d6.tables import DamageType, Size
from combat.sheets.forms import SheetForm, item_field, items_field
from combat.systems.three_d6.messages import TERMS
from combat.web.numbers import WholeNumberField
from combat.web.rows import RowsField

MAX_SKILLS = 60
NUMBERS = (*(each.value for each in Characteristic), "life", "stun")
NATURAL = {f"natural_{each}": each.value for each in DamageType}
WEAPONS = {"melee": MeleeWeapon, "ranged": RangedWeapon}


def _number(term: str, low: int, high: int) -> WholeNumberField:
    return WholeNumberField(label=capfirst(TERMS[term]), min_value=low, max_value=high)


class ThreeD6SheetForm(SheetForm):
    creature_fields = tuple(NATURAL)

    def build(self) -> None:
        scores = {each.value: _number(each, 0, MAX_SCORE) for each in Characteristic}
        self.section(_("Characteristics"), "numbers", **scores)
        tracks = {name: _number(name, 1, MAX_TRACK) for name in ("life", "stun")}
        self.section(_("Health"), "numbers", **tracks)
        self.section(_("Skills"), "", skills=self._skills_field())

        weapons = {name: self.item_choices(kind) for name, kind in WEAPONS.items()}
        pickers = {name: items_field(capfirst(TERMS[name]), each) for name, each in weapons.items()}
        armour = item_field(_("Armour"), _("No armour"), self.item_choices(Armour))
        every = [choice for choices in weapons.values() for choice in choices]
        self.fields["wielded"] = item_field(_("In hand"), _("Bare hands"), every)
        self.equipment_section(armour=armour, **pickers)
        self.rare_section(_("Creature"), **{name: _number(name, 0, MAX_TRACK) for name in NATURAL})

    def read(self) -> dict[str, Any]:
        sheet = msgspec.convert(self.character.stats, Sheet)
        weapons = self.carried_of(*WEAPONS.values())
        return {
            **{name: getattr(sheet, name) for name in NUMBERS},
            **{name: getattr(sheet.natural, of) for name, of in NATURAL.items()},
            **{
                name: sorted(row.item_id for row in self.carried_of(kind))
                for name, kind in WEAPONS.items()
            },
            "skills": [{"social": False} | msgspec.to_builtins(each) for each in sheet.skills],
            "wielded": next((row.item_id for row in weapons if row.equipped), None),
            "armour": next((row.item_id for row in self.carried_of(Armour)), None),
        }

    def write(self, values: dict[str, Any]) -> tuple[dict[str, Any], list[tuple[int, bool]]]:
        stats = {name: values[name] for name in (*NUMBERS, "skills")}
        stats["natural"] = {of: values[name] for name, of in NATURAL.items()}
        weapons = [*values["melee"], *values["ranged"]]
        gear = self.armed_with(weapons, *WEAPONS.values(), merit=_weapon_rank)
        return stats, gear + ([(values["armour"], True)] if values["armour"] else [])

    def shown(self, name: str, value: Any) -> Arg:
        if name == "skills":
            return tuple(f"{skill['name']} {skill['level']}" for skill in value)
        if name in WEAPONS:
            return self.item_names(value)
        if name in ("wielded", "armour"):
            return self.item_names([value])
        return super().shown(name, value)

    def clean_melee(self) -> list[int]:
        return sorted(set(self.cleaned_data["melee"]))

    def clean_ranged(self) -> list[int]:
        return sorted(set(self.cleaned_data["ranged"]))

    def clean_skills(self) -> list[dict[str, Any]]:
        skills: list[dict[str, Any]] = self.cleaned_data["skills"]
        if len({folded(skill["name"]) for skill in skills}) < len(skills):
            raise forms.ValidationError(_("Two skills have the same name."))
        return skills

    def _skills_field(self) -> RowsField:
        return RowsField(
            {
                "name": forms.CharField(label=_("Skill"), max_length=MAX_NAME),
                "level": WholeNumberField(
                    label=_("Level"), min_value=0, max_value=MAX_SCORE, initial=1
                ),
                "characteristic": forms.ChoiceField(
                    label=_("Characteristic"),
                    choices=[(each.value, TERMS[each]) for each in Characteristic],
                    initial=Characteristic.AGILITY.value,
                ),
                "social": forms.BooleanField(label=_("Social"), required=False),
            },
            max_rows=MAX_SKILLS,
            label="",
            help_text=_("To remove a skill, empty its name."),
        )


def _weapon_rank(weapon: Weapon) -> tuple[int, int]:
    """The gun that does most harm, or else the largest weapon. Grenades and crewed guns go last."""
    if isinstance(weapon, Melee):
        return 1, list(Size).index(weapon.size)
    return 0 if weapon.needs_crew or weapon.thrown else 2, weapon.life + weapon.stun
