"""Megazoria on the web."""

from django.utils.translation import gettext_lazy as _

from combat.models import PoolArmour, PoolWeapon, Shield
from combat.rules import pool
from combat.systems.base import System
from combat.systems.pool import (
    declaring,
    drawing,
    item_forms,
    messages,
    odds,
    panel,
    referee,
    reference,
    rolling,
    sheet_form,
    sheets,
    spending,
    stock,
    table_specs,
    terms,
)

SYSTEM = System(
    key="megazoria",
    name=_("Megazoria"),
    blurb=_("Both fighters roll a pool of d6 at once, and the winner spends the difference."),
    rules=pool,
    templates="pool",
    messages=messages.MESSAGES,
    terms=terms.TERMS,
    stock_names=stock.NAMES,
    reference=reference.topics,
    tables=table_specs.TABLES,
    items={
        "weapons": PoolWeapon.objects.all(),
        "armours": PoolArmour.objects.all(),
        "shields": Shield.objects.all(),
    },
    item_forms=item_forms.FORMS,
    stock_tables=stock.stock_tables,
    stock_items=stock.stock_items,
    freeze=sheets.freeze,
    sheet_form=sheet_form.PoolSheetForm,
    health_form=referee.WoundsForm,
    check_form=rolling.GeneralCheckForm,
    sheet_context=sheets.context,
    health_word=sheets.health_word,
    actions={
        "declare": declaring.DeclareForm,
        "call": rolling.CallForm,
        "roll": rolling.RollForm,
        "roll-all": rolling.RollAllForm,
        "all-in": spending.AllInForm,
        "spend": spending.SpendForm,
        "resolve": rolling.ResolveForm,
        "ruling": referee.RulingForm,
        "impose": referee.ImposeForm,
        "pair": referee.PairForm,
        "opener": referee.OpenerForm,
        "blow": referee.BlowForm,
    },
    on_card=drawing.on_card,
    as_equipped=drawing.as_equipped,
    helpers=(drawing.zones_of, drawing.condition_of, drawing.kit_of, drawing.successes),
    panel_context=panel.context,
    on_screen=panel.pairings,
    refill=panel.refill,
    odds=odds.ODDS,
    fighter_tools=("ruling", "blow", "check"),
)
