from django.utils.translation import gettext_lazy as _

from combat.board.pages import SystemPages
from combat.campaign.systems import EntryDice, Topic
from combat.models import Armour, MeleeWeapon, RangedWeapon
from combat.rules import three_d6
from combat.rules.three_d6 import Sheet, State, Tables, shots
from combat.rules.three_d6.state import Fighter
from combat.rules.three_d6.turns import initiative_roll
from combat.systems.three_d6 import (
    actions,
    advancement,
    appraisal,
    heroes,
    item_forms,
    messages,
    moments,
    odds,
    panel,
    ready,
    reference,
    sheet_form,
    sheets,
    something_else,
    stock,
    trials,
)
from combat.systems.three_d6.creatures import ThreeD6Creatures


class ThreeD6(SystemPages[State, Fighter, Sheet, Tables]):
    key = "3d6"
    name = _("3d6")
    blurb = _("Opposed 3d6 rolls, from knives to blasters, with life and stun damage.")
    rules = three_d6
    templates = "three_d6"
    terms = messages.TERMS
    messages = messages.MESSAGES
    cast = ready.ThreeD6Cast()
    creatures = ThreeD6Creatures()
    trials = trials.SkillTrials()
    stock_names = (*stock.NAMES, *heroes.NAMES)
    tables = reference.TABLES | heroes.TABLES
    heroes = heroes.ThreeD6HeroMaker()
    items = {
        "melee_weapons": MeleeWeapon.objects.all(),
        "ranged_weapons": RangedWeapon.objects.all(),
        "armours": Armour.objects.all(),
    }
    worn = {Armour: 1}
    advancement = advancement.ThreeD6Advancement()
    entry_dice = EntryDice(_("Initiative"), initiative_roll)
    additions = stock.ADDITIONS
    primer = staticmethod(reference.primer)
    appraise = staticmethod(appraisal.appraise)
    stock_tables = staticmethod(stock.stock_tables)
    helpers = (shots.shots_left,)
    stock_items = staticmethod(stock.stock_items)
    freeze = staticmethod(sheets.freeze)
    gear = staticmethod(sheets.gear)
    without_worn_keys = staticmethod(sheets.without_worn_keys)
    remains = staticmethod(sheets.remains)
    healed = staticmethod(sheets.healed)
    restocked = staticmethod(sheets.restocked)
    health_word = staticmethod(sheets.health_word)

    item_forms = item_forms.FORMS
    sheet_form = sheet_form.ThreeD6SheetForm
    health_form = actions.TracksForm
    deed_form = something_else.DeedForm
    stunt_form = something_else.StuntForm
    check_form = actions.SkillCheckForm
    actions = actions.ACTIONS
    fighter_tools = ("check", "weapon", "move")
    odds = odds.ODDS
    teller = moments.ThreeD6Teller
    takes_turns = True
    up_next = staticmethod(panel.up_next)
    sheet_context = staticmethod(sheets.context)
    panel_context = staticmethod(panel.context)

    def reference(self, tables: Tables, /) -> list[Topic]:
        return [*reference.topics(tables), heroes.TOPIC]
