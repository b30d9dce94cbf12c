from typing import Any

import msgspec
from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from combat.lib.text import Text
from combat.models import PoolArmour, PoolWeapon, Shield
from combat.rules.pool import Tables, exchange
from combat.rules.pool.sheet import (
    LARGEST,
    MAX_AMMUNITION,
    MAX_ATTACKS,
    MAX_LAYERS,
    MAX_LEVEL,
    SMALLEST,
    Weapon,
)
from combat.rules.pool.stock import NATURAL
from combat.rules.pool.tables import MAX_AMOUNT
from combat.rules.pool.words import COMMON_CHARACTERISTICS, FIGHT, HUMAN, STRENGTH
from combat.rules.steps import Arg, Named, Term
from combat.sheets.forms import SheetForm, item_field, items_field
from combat.systems.pool.sheets import Stats, freeze
from combat.systems.pool.terms import TERMS, named
from combat.web.numbers import WholeNumberField
from combat.web.rows import RowsField

SCORE, LEVEL = "characteristic-", "skill-"
# A form that is sent without these leaves them as they are.
OPTIONAL = ("body", "hide", "size", "attacks", "ammunition")
SKILLS_HINT = _(
    "You roll a characteristic plus Fight, or plus the weapon's own skill. One level matters: "
    "in melee, being above or below the foe in that skill changes what each die needs."
)


def _level(label: str, low: int = 0) -> WholeNumberField:
    return WholeNumberField(label=label, min_value=low, max_value=MAX_LEVEL)


def _optional(name: str, low: int, high: int, help_text: Text) -> WholeNumberField:
    return WholeNumberField(
        label=capfirst(TERMS[name]),
        help_text=help_text,
        min_value=low,
        max_value=high,
        required=False,
    )


class PoolSheetForm(SheetForm):
    player_fields = ("characteristic", "skill", "mounted")
    creature_fields = ("body", "hide", "size", "attacks", LEVEL + NATURAL)

    def build(self) -> None:
        self.tables: Tables = self.game.tables
        characteristics, skills = named(self.tables.characteristics), named(self.tables.skills)
        scores = {
            SCORE + key: _level(name, low=int(key in COMMON_CHARACTERISTICS))
            for key, name in characteristics.items()
        }
        levels = {LEVEL + key: _level(name) for key, name in skills.items()}
        self.section(_("Characteristics"), "numbers", _("An ordinary warrior has 3."), **scores)
        self.section(_("Skills"), "numbers", SKILLS_HINT, **levels)

        weapons = self.item_choices(PoolWeapon)
        self.equipment_section(
            weapons=items_field(capfirst(TERMS["weapons"]), weapons),
            shield=item_field(capfirst(TERMS["shield"]), _("No shield"), self.item_choices(Shield)),
            armour=RowsField(
                {
                    "layer": item_field(
                        _("Layers, outermost first"), "—", self.item_choices(PoolArmour)
                    )
                },
                max_rows=MAX_LAYERS,
                label=_("Armour"),
            ),
            ammunition=_optional(
                "ammunition", 0, MAX_AMMUNITION, _("For each fight, if the campaign counts them.")
            ),
        )
        fighting = [row for row in self.tables.skills if row.speciality or row.key == FIGHT]
        if not self.viewer.is_gm and self.character.stats.get("skill") != NATURAL:
            fighting = [row for row in fighting if row.key != NATURAL]
        self.section(
            _("Fighting style"),
            "",
            wielded=item_field(_("In hand"), _("Bare hands"), weapons),
            characteristic=forms.ChoiceField(
                label=_("Characteristic"), choices=characteristics.items()
            ),
            skill=forms.ChoiceField(
                label=_("Skill"),
                choices=[("", _("The best for the weapon")), *named(fighting).items()],
                required=False,
            ),
            mounted=forms.BooleanField(label=_("Enters fights mounted"), required=False),
        )
        self.rare_section(
            _("Creature"),
            body=forms.ChoiceField(
                label=capfirst(TERMS["body"]),
                choices=[(HUMAN, TERMS[HUMAN]), *named(self.tables.bodies).items()],
                required=False,
            ),
            hide=_optional("hide", 0, MAX_AMOUNT, _("Comes off the potency of every blow.")),
            size=_optional("size", SMALLEST, LARGEST, _("Comes off every wound. A person is 0.")),
            attacks=_optional("attacks", 1, MAX_ATTACKS, _("How many foes it can attack at once.")),
        )

    def clean(self) -> None:
        for name in self.fields.keys() & OPTIONAL:
            if self.cleaned_data.get(name, 0) in (None, ""):
                self.cleaned_data[name] = self.stored[name]
        super().clean()

    def read(self) -> dict[str, Any]:
        tables = self.tables
        sheet, weapons = freeze(self.character.stats, (), tables), self.carried_of(PoolWeapon)
        known = exchange.has_characteristic(sheet, sheet.characteristic, tables)
        return {
            **{SCORE + row.key: sheet.score(row.key) for row in tables.characteristics},
            **{LEVEL + row.key: sheet.level(row.key) for row in tables.skills},
            "weapons": sorted(row.item_id for row in weapons),
            "wielded": next((row.item_id for row in weapons if row.equipped), None),
            "shield": next((row.item_id for row in self.carried_of(Shield)), None),
            "armour": [{"layer": row.item_id} for row in self.carried_of(PoolArmour)],
            "characteristic": sheet.characteristic if known else STRENGTH,
            "skill": sheet.skill if tables.skill(sheet.skill) else "",
            "mounted": sheet.mounted,
            **{name: getattr(sheet, name) for name in OPTIONAL},
            "body": sheet.body if sheet.body in named(tables.bodies) else HUMAN,
        }

    def write(self, values: dict[str, Any]) -> tuple[dict[str, Any], list[tuple[int, bool]]]:
        # Levels in rows that the campaign has removed are kept, in case the rows come back.
        old = msgspec.convert(self.character.stats, Stats)
        levels = old.skills | {row.key: values[LEVEL + row.key] for row in self.tables.skills}
        stats = {
            "characteristics": old.characteristics
            | {row.key: values[SCORE + row.key] for row in self.tables.characteristics},
            "skills": {key: level for key, level in levels.items() if level},
            **{name: values[name] for name in ("characteristic", "skill", "mounted")},
        }
        for name in OPTIONAL:
            value = values[name] if name in self.edits else getattr(old, name)
            if value != getattr(Stats(), name):
                stats[name] = value
        # So is a choice of such a row, for which the form had to show another.
        rows = {"characteristic": self.tables.characteristic, "skill": self.tables.skill}
        for name, row_for in rows.items():
            if name not in self.edits and row_for(getattr(old, name)) is None:
                stats[name] = getattr(old, name)
        worn = [values["shield"], *(row["layer"] for row in values["armour"])]

        def merit(weapon: Weapon) -> tuple[int, int]:
            shots = (weapon.missile.speciality,) if weapon.missile else ()
            skill = max((levels.get(key, 0) for key in (*weapon.specialities, *shots)), default=0)
            return skill, max(face.potency for face in weapon.faces)

        gear = self.armed_with(values["weapons"], PoolWeapon, merit=merit)
        return stats, gear + [(item, True) for item in worn if item]

    def label(self, name: str) -> Arg:
        if name.startswith(SCORE):
            return self.tables.name_of_characteristic(name.removeprefix(SCORE))
        if name.startswith(LEVEL):
            return self.tables.name_of_skill(name.removeprefix(LEVEL))
        return super().label(name)

    def shown(self, name: str, value: Any) -> Arg:
        match name:
            case "weapons":
                return self.item_names(value)
            case "wielded" | "shield":
                return self.item_names([value])
            case "armour":
                return self.item_names(row["layer"] for row in value)
            case "characteristic":
                return self.tables.name_of_characteristic(value)
            case "body":
                names = (Named(row.name) for row in self.tables.bodies if row.key == value)
                return next(names, Term(HUMAN))
            case "skill":
                return self.tables.name_of_skill(value) if value else Named("—")
        return super().shown(name, value)

    def clean_weapons(self) -> list[int]:
        return sorted(set(self.cleaned_data["weapons"]))

    def clean_armour(self) -> list[dict[str, int]]:
        layers: list[dict[str, int]] = self.cleaned_data["armour"]
        if len({row["layer"] for row in layers}) < len(layers):
            raise forms.ValidationError(_("The same armour can't be worn twice."))
        return layers

    def clean_characteristic(self) -> str:
        key: str = self.cleaned_data["characteristic"]
        if self.cleaned_data.get(SCORE + key, self.stored[SCORE + key]) == 0:
            raise forms.ValidationError(_("Choose a characteristic that is above 0."))
        return key
