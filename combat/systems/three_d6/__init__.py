"""The 3d6 system on the web."""

from django.utils.translation import gettext_lazy as _

from combat.models import Armour, MeleeWeapon, RangedWeapon
from combat.rules import three_d6
from combat.rules.three_d6.turns import initiative_roll
from combat.systems.base import EntryDice, System
from combat.systems.three_d6 import (
    actions,
    item_forms,
    messages,
    odds,
    panel,
    reference,
    sheet_form,
    sheets,
    stock,
)

SYSTEM = System(
    key="3d6",
    name=_("3d6"),
    blurb=_("Opposed 3d6 rolls, from knives to blasters, with life and stun damage."),
    rules=three_d6,
    templates="three_d6",
    messages=messages.MESSAGES,
    terms=messages.TERMS,
    stock_names=stock.NAMES,
    reference=reference.topics,
    tables=reference.TABLES,
    items={
        "melee_weapons": MeleeWeapon.objects.all(),
        "ranged_weapons": RangedWeapon.objects.all(),
        "armours": Armour.objects.all(),
    },
    item_forms=item_forms.FORMS,
    stock_tables=lambda: three_d6.STOCK,
    stock_items=stock.stock_items,
    freeze=sheets.freeze,
    sheet_form=sheet_form.ThreeD6SheetForm,
    health_form=actions.TracksForm,
    check_form=actions.SkillCheckForm,
    sheet_context=sheets.context,
    health_word=sheets.health_word,
    actions=actions.ACTIONS,
    panel_context=panel.context,
    refill=panel.refill,
    odds=odds.ODDS,
    fighter_tools=("check", "weapon", "move"),
    entry_dice=EntryDice(_("Initiative"), initiative_roll),
)
