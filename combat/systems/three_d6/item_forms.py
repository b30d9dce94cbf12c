from django import forms
from django.utils.translation import gettext_lazy as _

from combat.campaign.grids import row_names
from combat.models import Armour, MeleeWeapon, RangedWeapon
from combat.rules.three_d6.calibres import row_for
from combat.systems.three_d6 import stock
from combat.tables.forms.items import ItemForm

FAMILIES = {
    "handgun": _("Handgun or submachine gun"),
    "shotgun": _("Shotgun"),
    "assault": _("Assault long gun"),
    "precision": _("Precision long gun"),
}
FIREFIGHT_FIELDS = ["shots", "radius", "thrown", "condition", "reach", "ignores_cover"]
TRACKS = ("life", "stun")
# The game's text names a gun by its table's column and row.
PRINTED_FAMILIES = {
    "handgun": "Cortas y subfusiles",
    "shotgun": "Escopetas",
    "assault": "Largas asalto",
    "precision": "Largas de precisión",
}
PRINTED_SHAPES = {
    "pistol": "Pistola",
    "rifle": "Fusil",
    "precision": "Fusil precisión",
    "machine-gun": "Ametralladora",
}


class WeaponForm(ItemForm):
    def build(self) -> None:
        self.choose_from("condition", row_names(self.game.system, self.game.tables, "conditions"))


class MeleeWeaponForm(WeaponForm):
    other_headings = {"name": ["arma", "arma CC", "weapon"]}
    other_words = {"size": {"small": ["pequeño"], "one_handed": ["1M"], "two_handed": ["2M"]}}

    class Meta:
        model = MeleeWeapon
        fields = ["name", "size", "piercing", "cutting", "blunt", "condition", "price"]


class RangedWeaponForm(WeaponForm):
    other_headings = {
        "name": ["calibre", "tipo", "type", "arma", "weapon"],
        "life": ["vid"],
        "stun": ["atur"],
    }
    other_words = {"damage_type": {"physical": ["física"], "energy": ["energía", "energética"]}}
    other_names = {
        f"{family}-{calibre}": [f"{printed} {calibre}"]
        for family, printed in PRINTED_FAMILIES.items()
        for calibre in stock.FIREARMS[family]
    } | {
        f"{beam}-{shape}": [f"{beam} {printed}"]
        for beam in ("laser", "blaster")
        for shape, printed in PRINTED_SHAPES.items()
    }

    class Meta:
        model = RangedWeapon
        fields = ["name", "life", "stun", "damage_type", "needs_crew", *FIREFIGHT_FIELDS, "price"]


class ArmourForm(ItemForm):
    other_headings = {
        "name": ["tipo", "type", "armadura", "armour"],
        "physical": ["natural", "física"],
        "energy": ["energética", "energía"],
    }

    class Meta:
        model = Armour
        fields = ["name", "physical", "energy", "mental", "price"]


class NewRangedWeaponForm(RangedWeaponForm):
    """The form for a new ranged weapon.

    A firearm's class and calibre fill in the figures that are left empty.
    """

    family = forms.ChoiceField(
        label=_("Class of firearm"), choices={"": "—", **FAMILIES}, required=False
    )
    calibre = forms.CharField(
        label=_("Calibre"),
        max_length=40,
        required=False,
        help_text=_("Such as .38, 7.62 mm or 12 gauge."),
    )

    def build(self) -> None:
        super().build()
        for name in TRACKS:
            self.fields[name].required = False
            self.initial[name] = None

    def clean(self) -> None:
        given = self.cleaned_data
        if (given.get("family") or given.get("calibre")) and (model := self._table_row()):
            given |= {name: getattr(model, name) for name in TRACKS if given.get(name, 0) is None}
            given["needs_crew"] |= model.needs_crew
            given["shots"] = given.get("shots") or model.shots
        elif not (self.has_error("family") or self.has_error("calibre")):
            for name in TRACKS:
                if given.get(name, 0) is None:
                    self.add_error(name, _("Give a figure, or a class and a calibre."))
        if self.errors:
            for name in TRACKS:
                if given.get(name, 0) is None:
                    del given[name]

    def _table_row(self) -> RangedWeapon | None:
        """The campaign's own copy of the row, which the GM may have edited, or else stock."""
        family, calibre = self.cleaned_data.get("family"), self.cleaned_data.get("calibre", "")
        if not family:
            self.add_error("family", _("Choose the class that this calibre belongs to."))
            return None
        row, rows = row_for(family, calibre), stock.FIREARMS[family]
        if row not in rows:
            self.add_error(
                "calibre",
                _("%(family)s has no calibre “%(calibre)s”. It has these: %(rows)s")
                % {"family": FAMILIES[family], "calibre": calibre, "rows": " · ".join(rows)},
            )
            return None
        items = (*self.game.items.values(), *stock.stock_items())
        key = f"{family}-{row}"
        return next(each for each in items if isinstance(each, RangedWeapon) and each.key == key)


FORMS = {
    "melee_weapons": MeleeWeaponForm,
    "ranged_weapons": RangedWeaponForm,
    "armours": ArmourForm,
}
