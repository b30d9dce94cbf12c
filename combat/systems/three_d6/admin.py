from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from combat.models import Armour, MeleeWeapon, RangedWeapon
from combat.models.three_d6 import DAMAGE_TYPES, KINDS
from combat.systems.three_d6 import item_forms
from combat.tables.admin.items import ItemAdmin
from combat.tables.admin.sites import gm_site


@admin.register(MeleeWeapon, site=gm_site)
class MeleeWeaponAdmin(ItemAdmin):
    form = item_forms.MeleeWeaponForm
    fieldsets = [
        (None, {"fields": ["name", "size", "condition", "price"]}),
        (_("Kinds of attack"), {"fields": [*KINDS]}),
    ]
    list_editable = ["size", *KINDS, "price"]
    list_filter = ["size"]


@admin.register(RangedWeapon, site=gm_site)
class RangedWeaponAdmin(ItemAdmin):
    form = item_forms.RangedWeaponForm
    damage = ["life", "stun", "damage_type", "needs_crew"]
    list_editable = [*damage, "price"]
    list_filter = ["damage_type"]

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any
    ) -> Any:
        form = self.form if obj else item_forms.NewRangedWeaponForm
        return super().get_form(request, obj, change, form=form, **options)

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        firearm = {
            "fields": ["family", "calibre"],
            "description": _("For a firearm, give these and leave life and stun empty."),
        }
        return [
            (None, {"fields": ["name", "price"]}),
            *([] if obj else [(_("Firearm"), firearm)]),
            (_("Damage"), {"fields": self.damage}),
            (_("Firefights"), {"fields": item_forms.FIREFIGHT_FIELDS}),
        ]


@admin.register(Armour, site=gm_site)
class ArmourAdmin(ItemAdmin):
    form = item_forms.ArmourForm
    fieldsets = [
        (None, {"fields": ["name", "price"]}),
        (_("Protection"), {"fields": [*DAMAGE_TYPES]}),
    ]
    list_editable = [*DAMAGE_TYPES, "price"]
