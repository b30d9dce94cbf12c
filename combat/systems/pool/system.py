from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from combat.board.pages import SystemPages
from combat.campaign.systems import Topic
from combat.models import PoolArmour, PoolWeapon, Shield
from combat.rules import conditions, pool
from combat.rules.pool import Sheet, State, Tables, shots
from combat.rules.pool.sheet import MAX_LAYERS
from combat.rules.pool.state import Fighter, Readiness
from combat.systems.pool import (
    advancement,
    appraisal,
    coming,
    declaring,
    drawing,
    heroes,
    item_forms,
    messages,
    moments,
    odds,
    panel,
    ready,
    referee,
    reference,
    rolling,
    rows,
    sheet_form,
    sheets,
    something_else,
    spending,
    stock,
    table_specs,
    terms,
    trials,
)
from combat.systems.pool.creatures import PoolCreatures


class Megazoria(SystemPages[State, Fighter, Sheet, Tables]):
    key = terms.SYSTEM_KEY
    name = _("Megazoria")
    blurb = _("Both fighters roll a pool of d6 at once, and the winner spends the difference.")
    rules = pool
    templates = "pool"
    helpers = (
        conditions.is_down,
        drawing.zones_of,
        drawing.condition_of,
        drawing.kit_of,
        sheets.paired_with,
        drawing.successes,
        shots.line_to,
    )
    messages = messages.MESSAGES
    terms = terms.TERMS
    cast = ready.PoolCast()
    creatures = PoolCreatures()
    trials = trials.GeneralTrials()
    stock_names = (*stock.NAMES, *heroes.NAMES)
    tables = table_specs.TABLES | heroes.TABLES
    heroes = heroes.PoolHeroMaker()
    items = {
        "weapons": PoolWeapon.objects.all(),
        "armours": PoolArmour.objects.all(),
        "shields": Shield.objects.all(),
    }
    worn = {Shield: 1, PoolArmour: MAX_LAYERS}
    advancement = advancement.PoolAdvancement()
    additions = stock.ADDITIONS
    stock_tables = staticmethod(stock.stock_tables)
    primer = staticmethod(reference.primer)
    appraise = staticmethod(appraisal.appraise)
    stock_items = staticmethod(stock.stock_items)
    freeze = staticmethod(sheets.freeze)
    gear = staticmethod(sheets.gear)
    without_worn_keys = staticmethod(sheets.without_worn_keys)
    health_word = staticmethod(sheets.health_word)

    item_forms = item_forms.FORMS
    sheet_form = sheet_form.PoolSheetForm
    health_form = referee.WoundsForm
    deed_form = something_else.DeedForm
    stunt_form = something_else.StuntForm
    check_form = rolling.GeneralCheckForm
    actions = {
        "declare": declaring.DeclareForm,
        "roll": rolling.RollForm,
        "evade": rolling.EvadeForm,
        "roll-all": rolling.RollAllForm,
        "mend": rolling.MendForm,
        "mend-evasion": rolling.MendEvasionForm,
        "blow-dice": rolling.BlowDiceForm,
        "initiative": rolling.InitiativeForm,
        "all-in": spending.AllInForm,
        "spend": spending.SpendForm,
        "resolve": rolling.ResolveForm,
        "ruling": referee.RulingForm,
        "impose": referee.ImposeForm,
        "pair": referee.PairForm,
        "opener": referee.OpenerForm,
        "blow": referee.BlowForm,
    }
    fighter_tools = ("ruling", "blow", "check")
    menu = ("opener", "impose")
    odds = odds.ODDS
    teller = moments.PoolTeller
    sheet_context = staticmethod(sheets.context)
    panel_context = staticmethod(panel.context)
    as_rolled = staticmethod(coming.as_rolled)
    draw_rows = staticmethod(rows.draw)
    awaited = staticmethod(panel.awaited)
    unfinished = staticmethod(panel.unfinished)

    def targets(self, fighter: Fighter, /) -> tuple[int, ...]:
        return (fighter.goal, *fighter.others) if fighter.goal else ()

    def as_drawn(self, fighter: Fighter, /) -> Fighter:
        return replace(
            fighter,
            target=None,
            readiness=Readiness.DECIDING,
            throw=None,
            others=(),
            shot=None,
            idle=False,
            walks=None,
        )

    def draw_equipment(self, fighter: Fighter, tables: Tables) -> SafeString:
        return super().draw_equipment(replace(self.as_drawn(fighter), fatigue=0), tables)

    def reference(self, tables: Tables, /) -> list[Topic]:
        return [*reference.topics(tables), heroes.TOPIC]
