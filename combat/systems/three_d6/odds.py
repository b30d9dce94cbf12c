"""The 3d6 odds on the web: beside the attack form, and in the public calculator."""

from contextlib import suppress
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from combat.board.forms import stunts
from combat.board.pages import Odds
from combat.calculator.forms import CalculatorForm, whole_number, yes_or_no
from combat.campaign import narration
from combat.campaign.messages import COVERS
from combat.lib.text import Text
from combat.odds.three_d6 import QUICKEST, forecast
from combat.rules.conditions import listed
from combat.rules.cover import Cover
from combat.rules.ranges import MAX_METRES
from combat.rules.steps import IllegalAction
from combat.rules.three_d6 import STOCK, State, attacks, effects, totals
from combat.rules.three_d6.actions import Attack
from combat.rules.three_d6.blasts import caught_in
from combat.rules.three_d6.chances import (
    IMPOSSIBLE,
    AttackOdds,
    attack_odds,
    chance_on_the_mark,
    odds_in,
)
from combat.rules.three_d6.defaults import default_attack
from combat.rules.three_d6.distance import parse_metres
from combat.rules.three_d6.sheet import (
    MAX_SCORE,
    MAX_TRACK,
    UNARMED,
    Armour,
    Melee,
    Protection,
    Ranged,
    Sheet,
    weapon_name,
)
from combat.rules.three_d6.state import Fighter
from combat.rules.three_d6.tables import Kind, Size, Tables
from combat.systems.three_d6.messages import REFUSALS, TERMS
from combat.systems.three_d6.panel import known_state
from combat.systems.three_d6.types import VisibleFight
from combat.web import charts
from combat.web.numbers import NumberBox, ScriptedNumberField, WholeNumberField

ORDINARY = Sheet()


def attack_preview(visible: VisibleFight, action: Attack) -> dict[str, Any] | None:
    state, context = known_state(visible), dict[str, Any]()
    attacker = visible.fighters[action.fighter]
    weapon = attacker.sheet.weapon(action.weapon)
    if isinstance(weapon, Ranged) and weapon.radius:
        caught = caught_in(state, action, weapon.radius)
        context["caught"] = [each.name for each in caught]
        context["catches_a_friend"] = any(each.side == attacker.side for each in caught)
        if condition := listed(visible.tables.conditions, weapon.condition):
            context["condition"] = narration.stock_name(condition.name, visible.fight.system)
    if action.at:
        return context | (_obstacle(state, action, visible) or _at_a_point(state, action, visible))
    context |= _obstacle(state, action, visible)
    if action.fighter == action.target or not visible.knows(action.fighter, action.target):
        return context or None
    target = visible.fighters[action.target]
    ways: list[dict[str, Any]] = []
    for each in (*attacker.sheet.weapons, UNARMED):
        for kind in each.kinds if isinstance(each, Melee) else (None,):
            odds = odds_in(state, replace(action, weapon=each.key, kind=kind), visible.tables)
            ways.append(
                {
                    "weapon": weapon_name(each),
                    "kind": kind,
                    "odds": odds,
                    "is_possible": odds is not IMPOSSIBLE,
                    "drop": odds.drop(target.life, target.stun),
                    "chosen": (each.key, kind) == (action.weapon, action.kind),
                }
            )
    chosen = next(way for way in ways if way["chosen"])
    context |= {"target": target, "ways": ways, "drop": chosen["drop"]}
    return context | _figures(chosen["odds"])


def _at_a_point(state: State, action: Attack, visible: VisibleFight) -> dict[str, Any]:
    metres = attacks.require_attack(state, replace(action, crewed=True), visible.tables)[1].metres
    chance = chance_on_the_mark(state, action, metres, visible.tables)
    return {"metres": metres, "on_the_mark": chance}


def _obstacle(state: State, action: Attack, visible: VisibleFight) -> dict[str, Any]:
    """Say why the attack would be refused, or would be only a move."""
    try:
        weapon, _shot = attacks.require_attack(state, replace(action, crewed=True), visible.tables)
    except IllegalAction as refusal:
        return {"obstacle": narration.say(refusal.reason, visible.fight.system)}
    closed = attacks.close_in(state, action, visible.tables).state
    if isinstance(weapon, Melee) and not attacks.reaches(closed, action, visible.tables):
        too_far = gettext("Too far to strike this turn: attacking runs at them.")
        return {"obstacle": too_far, "run_at": visible.fighters[action.target]}
    return {}


def _figures(odds: AttackOdds) -> dict[str, Any]:
    return {
        "odds": odds,
        "charts": [
            charts.spread(_("Life lost, after soak"), _("Life"), odds.spread("life")),
            charts.spread(_("Stun lost, after soak"), _("Stun"), odds.spread("stun")),
        ],
    }


def _score(label: Text) -> WholeNumberField:
    return whole_number(label, ORDINARY.agility, MAX_SCORE)


def _choice(label: Text, initial: Size | Kind) -> forms.TypedChoiceField:
    options = type(initial)
    choices = [(each.value, capfirst(TERMS[each])) for each in options]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=options, initial=initial)


class AttackCalculator(CalculatorForm):
    template = "odds/three_d6/calculated.html"

    armour = whole_number(_("Armour"), 0, MAX_TRACK)
    natural = whole_number(_("Natural defence"), ORDINARY.natural.physical, MAX_TRACK)
    surprised = yes_or_no(_("Surprised"))

    def odds(self) -> AttackOdds:
        raise NotImplementedError

    def surprise(self, defender: Sheet, weapon: Melee | Ranged) -> int:
        """Return what the defender's being surprised adds to the margin, if they are."""
        amount = totals.surprise_modifier(defender, weapon, STOCK).amount
        return -amount if self.cleaned_data["surprised"] else 0

    def defender(self, **scores: Any) -> Sheet:
        worn, natural = self.cleaned_data["armour"], self.cleaned_data["natural"]
        return Sheet(armour=Armour("", Protection(worn)), natural=Protection(natural), **scores)

    def as_json(self) -> dict[str, Any]:
        odds = self.odds()
        outcomes = [taken._asdict() | {"probability": p} for taken, p in odds.outcomes.items()]
        return {"hit": odds.hit, "outcomes": outcomes}

    def figures(self) -> dict[str, Any]:
        odds = self.odds()
        headline = _("It hits %(chance)s of the time.") % {"chance": charts.percent(odds.hit)}
        return _figures(odds) | {"headline": headline}


class MeleeCalculator(AttackCalculator):
    title = _("3d6: a blow")
    blurb = _("The chance that a melee attack hits, and the damage that gets through.")
    groups = {
        _("Attacker"): ("strength", "agility", "physique", "size", "kind"),
        _("Defender"): ("defender_agility", "defender_physique", "armour", "natural", "surprised"),
    }

    strength = _score(_("Strength"))
    agility = _score(_("Agility"))
    physique = _score(_("Physique"))
    size = _choice(_("Weapon size"), Size.ONE_HANDED)
    kind = _choice(_("Kind of attack"), Kind.CUTTING)
    defender_agility = _score(_("Agility"))
    defender_physique = _score(_("Physique"))

    def odds(self) -> AttackOdds:
        data = self.cleaned_data
        defender = self.defender(
            agility=data["defender_agility"], physique=data["defender_physique"]
        )
        weapon = Melee("", "", data["size"], (data["kind"],))
        return attack_odds(
            Sheet(strength=data["strength"], agility=data["agility"], physique=data["physique"]),
            defender,
            weapon,
            STOCK,
            modifier=self.surprise(defender, weapon),
        )


class RangedCalculator(AttackCalculator):
    title = _("3d6: a shot")
    blurb = _("The chance that a ranged attack hits, and the damage that gets through.")
    groups = {
        _("Attacker"): ("agility", "intuition", "metres", "life", "stun", "aimed"),
        _("Defender"): ("defender_intuition", "armour", "natural", "cover", "surprised"),
    }

    agility = _score(_("Agility"))
    intuition = _score(_("Intuition"))
    metres = forms.CharField(
        label=_("Metres"), initial=10, widget=NumberBox({"inputmode": "decimal"})
    )
    life = whole_number(_("Weapon's life damage"), 5, MAX_TRACK)
    stun = whole_number(_("Weapon's stun damage"), 3, MAX_TRACK)
    defender_intuition = _score(_("Intuition"))
    cover = forms.TypedChoiceField(
        label=_("Cover"), choices=COVERS.items(), coerce=Cover, initial=Cover.NONE
    )
    aimed = yes_or_no(_("Aimed"))

    def clean_metres(self) -> float:
        """The box reads like the board's. In a program's query, 1.500 and 1e3 are plain numbers."""
        text = self.cleaned_data["metres"]
        if not self.was_typed:
            with suppress(ValueError):
                metres = float(text)
                ScriptedNumberField(min_value=0, max_value=MAX_METRES).clean(metres)
                return metres
        try:
            return parse_metres(text)
        except IllegalAction as error:
            reason = error.reason
            raise forms.ValidationError(REFUSALS[reason.key] % reason.args) from error

    def odds(self) -> AttackOdds:
        data = self.cleaned_data
        defender = self.defender(intuition=data["defender_intuition"])
        weapon = Ranged("", "", data["life"], data["stun"])
        return attack_odds(
            Sheet(agility=data["agility"], intuition=data["intuition"]),
            defender,
            weapon,
            STOCK,
            metres=data["metres"],
            modifier=STOCK.firefights.aim * data["aimed"] + self.surprise(defender, weapon),
            cover=data["cover"],
        )


def chance(state: State, fighter: Fighter, foe: Fighter, tables: Tables) -> float | None:
    """Return the fighter's chance to hit this foe on their next turn, if they can attack them."""
    if fighter.acted:
        state = replace(state, round=state.round + 1)
    odds = odds_in(state, replace(default_attack(fighter, foe.id), metres=None), tables)
    return None if odds is IMPOSSIBLE or effects.disabling(fighter) else odds.hit


def blast_radius(fighter: Fighter) -> float:
    return (fighter.weapon.radius or 0) if isinstance(fighter.weapon, Ranged) else 0


ODDS = Odds(
    engine=QUICKEST,
    forecast=forecast,
    default_choices=_(
        "Everyone repeats their last attack, with the weapon in hand and at the same distance, "
        "until its target is out. Then they turn on the foe with fewest attackers. A weapon that "
        "needs a crew counts as having one."
    ),
    previews={"attack": attack_preview, "stunt": stunts.preview},
    chance=chance,
    blast_radius=blast_radius,
    calculators={"melee": MeleeCalculator, "ranged": RangedCalculator},
)
