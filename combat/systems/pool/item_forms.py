from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from combat.models import PoolArmour, PoolWeapon, Shield
from combat.models.pool import ZONES
from combat.models.pool_faces import KINDS
from combat.systems.pool.terms import named
from combat.tables.forms.items import ItemForm

SHOT_FIELDS = [
    *("shot_skill", "shot_speciality", "near", "middle", "far"),
    *("shot_kind", "shot_potency", "reload"),
]


class WeaponForm(ItemForm):
    specialities = forms.MultipleChoiceField(
        label=capfirst(_("specialities")), required=False, widget=forms.CheckboxSelectMultiple
    )

    class Meta:
        model = PoolWeapon
        fields = [
            *("name", "specialities", "nearest", "farthest", "two_handed"),
            *("faces", "grip", "sturdiness"),
            *SHOT_FIELDS,
            *("condition", "price"),
        ]

    def build(self) -> None:
        field = self.fields["specialities"]
        assert isinstance(field, forms.MultipleChoiceField)
        self.offered = named(skill for skill in self.game.tables.skills if skill.speciality)
        field.choices = list(self.offered.items())
        self.choose_from("shot_speciality", self.offered)
        self.choose_from("condition", named(self.game.tables.conditions))

    def clean_specialities(self) -> list[str]:
        """Those that the campaign has removed are kept, in case they come back."""
        had, chosen = self.instance.specialities, self.cleaned_data["specialities"]
        kept = [key for key in had if key in chosen or key not in self.offered]
        return list(dict.fromkeys([*kept, *chosen]))


class ArmourForm(ItemForm):
    class Meta:
        model = PoolArmour
        fields = ["name", "design", *KINDS, *ZONES, "price"]


class ShieldForm(ItemForm):
    class Meta:
        model = Shield
        fields = ["name", "block", "absorption", "price"]


FORMS = {"weapons": WeaponForm, "armours": ArmourForm, "shields": ShieldForm}
