"""Declaring a target and a style."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace as replace_fields

from combat.rules import field
from combat.rules.cover import Cover
from combat.rules.pool import (
    Tables,
    actions,
    closing,
    defaults,
    exchange,
    fighters,
    harm,
    movement,
    shots,
)
from combat.rules.pool.sheet import Weapon, bare_hands
from combat.rules.pool.state import Fighter, Readiness, Shot
from combat.rules.pool.words import FIGHT
from combat.rules.ranges import MAX_METRES, LineOfFire
from combat.rules.seam import find
from combat.rules.steps import IllegalAction
from combat.rules.tactics import Tactic, tactic_of
from combat.systems.pool import coming
from combat.systems.pool.sheets import scores
from combat.systems.pool.terms import in_words, named
from combat.systems.pool.types import ActionForm, VisibleFight
from combat.web.numbers import DecimalNumberField, as_typed

SHOT_FIELDS = ("metres", "cover", "unaware", "shot_characteristic")


class Style(NamedTuple):
    """A weapon with a skill that suits it, so that a pairing that doesn't can't be picked."""

    weapon: Weapon
    skill: str
    skill_name: str
    level: int
    shooting: bool = False


def style_value(weapon: str, skill: str, shooting: bool = False) -> str:
    return f"{weapon}:{skill}" + ":shot" * shooting


def styles(fighter: Fighter, tables: Tables) -> dict[str, Style]:
    sheet = fighter.sheet
    known = named(row for row in tables.skills if exchange.knows(sheet, row.key, tables))
    shooting = {
        style_value(weapon.key, skill, shooting=True): Style(
            weapon, skill, in_words(tables.name_of_skill(skill)), sheet.level(skill), shooting=True
        )
        for weapon in sheet.weapons
        if shots.can_shoot(fighter, weapon.key, tables)
        for skill in fighters.shooting_skills(sheet, weapon.key, tables)
    }
    return shooting | {
        style_value(weapon.key, skill): Style(weapon, skill, known[skill], sheet.level(skill))
        for weapon in (*sheet.weapons, bare_hands(tables))
        for skill in sorted(known, key=lambda key: key == FIGHT)
        if fighter.can_wield(weapon.key) and exchange.suits(skill, weapon, fighter.ruling)
    }


@dataclass(frozen=True)
class DeclarationOptions:
    """What a fighter may declare, and what they will if nothing is changed."""

    fighter: Fighter
    foes: dict[int, Fighter]
    styles: dict[str, Style]
    scores: dict[str, tuple[str, int]]
    imposed: tuple[str, int] | None
    target: int | None
    style: str
    characteristic: str
    # Their further targets, and the foes who attack them, in the round as it will be rolled.
    others: tuple[int, ...]
    attackers: list[int]
    # Whom they will attack instead, by the target that they can't keep to.
    diverted: dict[int, Fighter]
    # The metres to each foe now, if the field measures them or they are beyond reach.
    apart: dict[int, float]
    # For someone who could shoot: the declared or usual shot, and how it would fly at each foe.
    shot: Shot | None
    lines: dict[int, LineOfFire]
    on_field: bool
    ammunition: int | None
    # What a shooter will fight with, if a foe will be upon them before they can shoot.
    sidearm: Weapon | None
    # What Undo has handed back to the shot's fields.
    typed: Mapping[str, str] | None = None
    # Whether the box that overrules reach is ticked, or None if this viewer has no use for it.
    within_reach: bool | None = None
    # The same for the box that has a skirmisher walk first.
    walks: bool | None = None

    @property
    def metres(self) -> str:
        """The text for the box that overrules a shot's metres."""
        ruled = as_typed(self.shot.metres) if self.shot and self.shot.metres is not None else ""
        return (self.typed or {}).get("metres", ruled)


def options(
    visible: VisibleFight, fighter: Fighter, entered: Mapping[str, list[str]]
) -> DeclarationOptions:
    tables = visible.tables
    foes = {
        each.id: each
        for each in visible.fighters.values()
        if each.side != fighter.side and harm.is_standing(each, tables) and not each.lurking
    }
    rated, state = scores(fighter.sheet, tables), visible.state
    usual = defaults.declaration(fighter, tables)
    known = styles(fighter, tables)
    missile = next((each.weapon for each in known.values() if each.shooting), None)
    shot = fighter.shot or (fighters.usual_shot(fighter, missile.key, tables) if missile else None)
    on_field = field.position(visible.state.field, fighter.id) is not None
    apart = {id: movement.metres_between(state, fighter, foe, tables) for id, foe in foes.items()}
    rolled = coming.as_rolled(visible).by_id()
    # A target whom the viewer can't see gives way to one they can.
    target = usual.target if usual.target in (None, *foes) else next(iter(foes), None)
    goal = rolled[fighter.id].goal
    is_caught = fighter.shot and rolled[fighter.id].shot and rolled[fighter.id].target
    offered = DeclarationOptions(
        fighter,
        foes,
        known,
        rated,
        rated.get(exchange.characteristic_imposed(fighter, tables)),
        target,
        style_value(usual.weapon, usual.skill, usual.shooting),
        exchange.characteristic_chosen(fighter, tables),
        rolled[fighter.id].others,
        [id for id in foes if fighter.id in rolled[id].attacking],
        {target: foes[goal]} if target and goal in foes and goal != target else {},
        {id: metres for id, metres in apart.items() if on_field or metres > field.REACH},
        shot,
        _lines_of_fire(visible, fighter, shot, foes) if shot and not is_caught else {},
        on_field,
        shots.ammunition_left(fighter, tables) if missile and missile.is_launcher else None,
        rolled[fighter.id].weapon(tables) if is_caught else None,
    )
    is_skirmisher = shot and tactic_of(fighter) is Tactic.SKIRMISH
    if is_skirmisher and closing.skirmish_walk(state, fighter, tables):
        walks = closing.keeps_distance(replace_fields(fighter, shot=shot))
        offered = replace(offered, walks=bool(entered.get("walks", [walks])[-1]))
    if visible.is_gm and (usual.within_reach or max(apart.values(), default=0) > field.REACH):
        ticked = entered.get("within_reach", [usual.within_reach])[-1]
        offered = replace(offered, within_reach=bool(ticked))
    allowed: dict[str, dict[str, Any]] = {
        "target": {str(id): id for id in foes},
        "style": {value: value for value in offered.styles},
        "characteristic": {key: key for key in rated},
    }
    again = {name: texts[-1] for name, texts in entered.items() if name in allowed}
    if shot and (
        typed := {name: texts[-1] for name, texts in entered.items() if name in SHOT_FIELDS}
    ):
        offered = replace(offered, typed=typed)
    return replace(
        offered,
        **{name: allowed[name][text] for name, text in again.items() if text in allowed[name]},
    )


def _lines_of_fire(
    visible: VisibleFight, fighter: Fighter, shot: Shot, foes: Iterable[int]
) -> dict[int, LineOfFire]:
    """Measure a shot at each foe, from where the fighter would stand to where the foe will."""
    tables, state = visible.tables, coming.as_rolled(visible)
    if not find(state, fighter.id).shooting_at:
        walks = closing.keeps_distance(replace_fields(fighter, shot=shot))
        style = shot.characteristic, shot.skill, shot.weapon
        ready = actions.Declare(fighter.id, None, *style, shooting=True, walks=walks)
        try:
            state = coming.preview(visible.state, tables, ready)
        except IllegalAction:
            return {}
    rolled = state.by_id()
    return {id: shots.shot_between(state, rolled[fighter.id], rolled[id], tables) for id in foes}


class DeclareForm(ActionForm):
    title = _("Declare")
    gm_only = False
    for_fighter = per_round = True
    fragment = "pool/declare"

    def build(self) -> None:
        self.options = offered = options(self.visible, self.fighter, {})
        self.fields = {
            "target": forms.TypedChoiceField(
                label=_("Target"),
                choices=[(id, foe.name) for id, foe in offered.foes.items()],
                coerce=int,
                empty_value=None,
                required=False,
            ),
            "style": forms.ChoiceField(
                label=_("Weapon and skill"),
                choices=[(value, value) for value in offered.styles],
            ),
            "characteristic": forms.ChoiceField(
                label=_("Characteristic"),
                choices=[(key, key) for key in offered.scores],
            ),
            "readiness": forms.TypedChoiceField(
                choices=[(each.value, each.value) for each in Readiness],
                coerce=Readiness,
                empty_value=self.fighter.readiness,
                required=False,
            ),
        }
        if self.fighter.sheet.attacks > 1:
            self.fields["others"] = forms.TypedMultipleChoiceField(
                label=_("Also attack"),
                choices=[(id, foe.name) for id, foe in offered.foes.items()],
                coerce=int,
                required=False,
                initial=offered.others,
            )
        if self.visible.is_gm:
            self.fields["within_reach"] = forms.BooleanField(
                required=False, initial=offered.within_reach
            )
        if offered.shot:
            self._add_shot(offered.shot)

    def _add_shot(self, shot: Shot) -> None:
        """Add the fields of a shot. Only the GM overrules the field, cover and awareness."""
        self.fields["shot_characteristic"] = forms.ChoiceField(
            label=_("Characteristic"),
            choices=[(key, key) for key in self.options.scores],
            required=False,
            initial=shot.characteristic,
        )
        if self.options.walks is not None:
            self.fields["walks"] = forms.BooleanField(required=False, initial=self.options.walks)
        if self.visible.is_gm or not self.options.on_field:
            self.fields["metres"] = DecimalNumberField(
                label=_("Metres"), min_value=0, max_value=MAX_METRES, required=False
            )
        if self.visible.is_gm:
            self.fields["cover"] = forms.TypedChoiceField(
                label=_("Cover"),
                choices=[(each.value, each.value) for each in Cover],
                coerce=Cover,
                empty_value=None,
                required=False,
            )
            self.fields["unaware"] = forms.BooleanField(label=_("Unaware"), required=False)

    def hand_back(self, entered: Mapping[str, list[str]]) -> None:
        self.options = options(self.visible, self.fighter, entered)

    def action(self) -> actions.Declare:
        data = self.cleaned_data
        style = self.options.styles[data["style"]]
        declared = actions.Declare(
            self.fighter.id,
            data["target"],
            data["characteristic"],
            style.skill,
            style.weapon.key,
            data["readiness"],
        )
        if style.shooting:
            return self._as_shot(declared)
        # A player's form leaves the GM's ruling on this target as it is.
        ruled = data.get("within_reach", self.fighter.is_ruled_to_reach(declared.target))
        declared = replace_fields(declared, within_reach=ruled and declared.target is not None)
        # Further targets that were left as they came stay with the default.
        others = data.get("others", ())
        if set(others) == set(filter(self.visible.sees, self.options.others)):
            return declared
        return replace_fields(declared, others=tuple(others))

    def _as_shot(self, declared: actions.Declare) -> actions.Declare:
        data, shot = self.cleaned_data, self.options.shot
        assert shot
        # A player's form leaves what the GM has overruled for this target as it is.
        ruled = shot if shot.target == declared.target else Shot(shot.weapon, shot.skill)
        return replace_fields(
            declared,
            characteristic=data["shot_characteristic"] or shot.characteristic,
            shooting=True,
            walks=data.get("walks", closing.keeps_distance(self.fighter) or self.fighter.walks),
            **{
                name: data.get(name, getattr(ruled, name))
                for name in ("metres", "cover", "unaware")
            },
        )
