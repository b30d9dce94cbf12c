"""Reading all that one press of a button sends: its own form, and the others that are on screen.

The page sends each of those others as one `with` parameter: its fields as a query string, with
its name under `action`. It also gives each press an id, as `press`. Only then is the sender asked
before the app rolls someone else's dice or a player runs, since a script can't answer.
"""

import dataclasses
from collections.abc import Collection, Mapping
from random import Random
from typing import Any

from django.core.exceptions import BadRequest
from django.http import QueryDict

from combat.board.forms.actions import ActionForm, require_valid
from combat.encounters.visibility import VisibleFight
from combat.rules.dice import Dice
from combat.rules.playing import Auto, Played, Several, Span
from combat.rules.scene import MAX_FIGHTERS
from combat.rules.seam import who
from combat.rules.steps import IllegalAction

FormClasses = Mapping[str, type[ActionForm]]

PRESS = "press"
MAX_PRESS = 32


class WouldRun(IllegalAction):
    """A player's action would have their fighter run, and they haven't agreed to that yet."""


def press_of(params: QueryDict) -> dict[str, list[str]]:
    """Return the id of a request's press as its entry keeps it, or nothing if it has none."""
    return {PRESS: [params.get(PRESS, "")[:MAX_PRESS]]} if params.get(PRESS) else {}


class Sending:
    """The forms of one request, which become one action and one entry of the log.

    Reading a form raises `Invalid`, `IllegalAction` or `PermissionDenied`.
    """

    def __init__(self, visible: VisibleFight, classes: FormClasses, params: QueryDict) -> None:
        self.visible, self.classes, self.params = visible, classes, params
        others = [QueryDict(each) for each in params.getlist("with")]
        if len(others) > MAX_FIGHTERS or any(each.get("action") not in classes for each in others):
            raise BadRequest
        self.forms = [_valid(classes[str(each["action"])], visible, each) for each in others]
        self.forms.sort(key=lambda form: not form.goes_first)
        self.actions = [action for form in self.forms if (action := form.action_alongside())]

    def add_form(self, name: str) -> None:
        """Add the button's own form: once, or once for each of the `fighters` that are ticked."""
        form_class = self.classes[name]
        ticked = self.params.getlist("fighters")[:MAX_FIGHTERS] if form_class.for_several else []
        for fighter in ticked or [self.params.get("fighter", "")]:
            params = self.params.copy()
            params["fighter"] = fighter
            form = _valid(form_class, self.fight_for(form_class), params)
            self.forms.append(form)
            self.actions.append(form.action())

    def add_auto(self, span: Span) -> None:
        if span is not Span.STEP or not any(form.is_a_step for form in self.forms):
            self.actions.append(Auto(span))

    def fight_for(self, form_class: type[ActionForm]) -> VisibleFight:
        """The fight that a form is built on: as it is, or as the others will leave it."""
        if not (form_class.follows_others and self.actions):
            return self.visible
        fight = self.visible.fight
        scene = self._rehearsed().scene
        return VisibleFight(dataclasses.replace(fight, scene=scene), self.visible.viewer)

    def ask_before_running(self) -> None:
        """Raise `WouldRun` if a player's fighter would give up their action to run."""
        visible, params = self.visible, self.params
        if visible.is_gm or not visible.field or PRESS not in params or "may_run" in params:
            return
        for fighter in [who(form.fighter) for form in self.forms if form.may_run]:
            for line in (event.headline for event in self._rehearsed().events):
                if line.key in ("runs", "runs.towards") and line.args["fighter"] == fighter:
                    raise WouldRun("run.asked", fighter=fighter, metres=line.args["metres"])

    def _rehearsed(self) -> Played:
        fight = self.visible.fight
        return Played(fight.scene).then(self.action, fight.rules, Dice.random(Random(), self.typed))

    @property
    def reserved(self) -> set[int]:
        """The fighters for whom this press must not roll: not the sender's own, nor those named.

        What a player's declaration or roll sets going is left to the rules.
        """
        visible, named = self.visible, self.params.get("roll_for", "").split()
        if PRESS not in self.params or not (visible.is_gm or any(f.is_a_step for f in self.forms)):
            return set()
        own = [each.id for each in visible.state.fighters if each.rolls_own]
        return {
            id for id in own if str(id) not in named and (visible.is_gm or not visible.owns(id))
        }

    def boxes_of(self, rolls: Collection[str]) -> list[str]:
        """Return the names of the fields that these typed rolls came from."""
        return [form.box_of(roll) for form in self.forms for roll in form.typed() if roll in rolls]

    @property
    def action(self) -> Any:
        return self.actions[0] if len(self.actions) == 1 else Several(tuple(self.actions))

    @property
    def typed(self) -> dict[str, str]:
        return {roll: text for form in self.forms for roll, text in form.typed().items()}

    @property
    def entered(self) -> dict[str, list[str]]:
        """What was changed in each form, for `handed_back` to read if this is undone."""
        round = self.visible.state.round
        return press_of(self.params) | {
            f"{round}/{form.subject}/{name}": values
            for form in self.forms
            for name, values in form.entered().items()
        }


def _valid(form_class: type[ActionForm], visible: VisibleFight, params: QueryDict) -> ActionForm:
    form = form_class.on_board(visible, params)
    require_valid(form)
    return form
