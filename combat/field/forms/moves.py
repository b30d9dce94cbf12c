"""Moving a token. A GM puts anyone anywhere, and a player's own move is held to the rules."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from combat.board.forms.actions import ActionForm
from combat.encounters.visibility import VisibleFight
from combat.lib.text import Text
from combat.rules.field import MAX_COORDINATE, Field, Point, point, position
from combat.rules.moving import ARMS_LENGTH, Move
from combat.rules.placing import Put
from combat.rules.playing import Several
from combat.rules.seam import who
from combat.rules.steps import IllegalAction
from combat.web.numbers import DecimalNumberField, ScriptedNumberField


def coordinate(
    label: Text,
    kind: type[DecimalNumberField | ScriptedNumberField] = ScriptedNumberField,
    *,
    required: bool = True,
) -> forms.Field:
    return kind(
        label=label,
        required=required,
        initial=0.0 if required else None,
        min_value=-MAX_COORDINATE,
        max_value=MAX_COORDINATE,
    )


def destinations(visible: VisibleFight) -> list[tuple[str, str]]:
    """Where this viewer can send a fighter without pointing, as values and their wording."""
    field = visible.field or Field()
    # The party is usually the first side, and heads for the others.
    fighters = sorted(visible.fighters.values(), key=lambda each: (-each.side, each.id))
    return [
        *((f"place:{each.name}", each.name) for each in field.places),
        *(
            (f"towards:{each.id}", _("towards %(name)s") % {"name": each.name})
            for each in fighters
            if each.id in field.by_fighter
        ),
        ("away:", str(_("away from the nearest foe"))),
        *([("off:", str(_("off the field")))] if visible.is_gm else []),
    ]


class TokenForm(ActionForm):
    gm_only = False
    for_fighter = may_run = True

    def going(self, to: Point) -> Put | Move:
        return (Put if self.visible.is_gm else Move)(self.fighter.id, to)


class MoveForm(TokenForm):
    """Move to a point. The GM's `others` go along, and keep their places around the fighter."""

    x = coordinate("x")
    y = coordinate("y")

    def build(self) -> None:
        ids = self.visible.fighters if self.visible.is_gm else ()
        self.fields["others"] = forms.TypedMultipleChoiceField(
            label=_("Fighters"), coerce=int, required=False, choices=[(id, id) for id in ids]
        )

    def action(self) -> Any:
        field, to = self.visible.field, point(self.cleaned_data["x"], self.cleaned_data["y"])
        here = position(field, self.fighter.id) or to
        others = [
            Put(id, point(spot.x + to.x - here.x, spot.y + to.y - here.y))
            for id in dict.fromkeys(self.cleaned_data["others"])
            if id != self.fighter.id and (spot := position(field, id))
        ]
        return Several((self.going(to), *others)) if others else self.going(to)


class HeadForm(TokenForm):
    """Head for one of the `destinations`, as far as a walk or a run goes.

    The GM's fighters arrive at a place however far it is.
    """

    for_several = True

    run = forms.BooleanField(required=False)

    def build(self) -> None:
        self.fields["to"] = forms.ChoiceField(
            label=_("Where to"),
            choices=destinations(self.visible),
            error_messages={"invalid_choice": _("Choose somewhere from the list.")},
        )

    def action(self) -> Put | Move:
        visible, field = self.visible, self.visible.field
        if field is None:
            raise IllegalAction("field.none")
        kind, _colon, name = self.cleaned_data["to"].partition(":")
        if kind == "off":
            return Put(self.fighter.id, None)
        token, goal = field.by_fighter.get(self.fighter.id), self._goal(field, kind, name)
        if visible.is_gm and kind == "place":
            return self.going(goal)
        if token is None:
            return self.going(goal.towards(Point(0, 0), ARMS_LENGTH))
        if name == str(self.fighter.id) and kind == "towards":
            raise IllegalAction("unchanged")
        start = token.at if visible.is_gm else token.began(visible.state.round)
        speed = visible.fight.rules.speed(self.fighter, visible.tables)
        most = speed * (2 if self.cleaned_data["run"] else 1)
        gap = start.metres_to(goal) - ARMS_LENGTH * (kind == "towards")
        return self.going(start.towards(goal, -most if kind == "away" else min(most, max(gap, 0))))

    def _goal(self, field: Field, kind: str, name: str) -> Point:
        if kind == "place":
            return next(each.centre for each in field.places if each.name == name)
        if kind == "towards":
            return field.by_fighter[int(name)].at
        visible, here = self.visible, position(field, self.fighter.id)
        if here is None:
            raise IllegalAction("move.not_placed", fighter=who(self.fighter))
        foes = [
            spot
            for id, each in visible.fighters.items()
            if each.side != self.fighter.side
            and visible.fight.rules.is_standing(each, visible.tables)
            and (spot := position(field, id))
        ]
        if not foes:
            raise IllegalAction("unchanged")
        return min(foes, key=here.metres_to)
