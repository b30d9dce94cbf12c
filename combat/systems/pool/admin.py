from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from combat.models import PoolArmour, PoolWeapon, Shield
from combat.models.pool import ZONES
from combat.models.pool_faces import KINDS
from combat.systems.pool import item_forms
from combat.tables.admin.items import ItemAdmin
from combat.tables.admin.sites import gm_site


@admin.register(PoolWeapon, site=gm_site)
class WeaponAdmin(ItemAdmin):
    form = item_forms.WeaponForm
    fieldsets = [
        (None, {"fields": ["name", "faces", "condition", "price"]}),
        (_("Handling"), {"fields": ["nearest", "farthest", "two_handed", "specialities"]}),
        (_("Against disarming"), {"fields": ["grip", "sturdiness"]}),
        (_("Shots"), {"fields": [*item_forms.SHOT_FIELDS]}),
    ]
    list_editable = ["faces", "nearest", "farthest", "grip", "sturdiness", "price"]
    list_filter = ["two_handed", "nearest", "farthest"]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        """Start a new weapon with a sword's grip and sturdiness, so that it can be disarmed."""
        return {"grip": 5, "sturdiness": 7}


@admin.register(PoolArmour, site=gm_site)
class ArmourAdmin(ItemAdmin):
    form = item_forms.ArmourForm
    fieldsets = [
        (None, {"fields": ["name", "design", "price"]}),
        (_("Absorbs"), {"fields": [*KINDS]}),
        (_("Covers"), {"fields": [*ZONES]}),
    ]
    list_editable = ["design", *KINDS, "price"]
    list_filter = ["design"]


@admin.register(Shield, site=gm_site)
class ShieldAdmin(ItemAdmin):
    form = item_forms.ShieldForm
    list_editable = ["block", "absorption", "price"]
