"""Random fights that are held in memory, and what their pages show each viewer."""

import dataclasses
import re
from contextlib import suppress
from html import unescape
from itertools import cycle
from unittest.mock import patch

from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.html import strip_tags
from msgspec.structs import replace

from characters.access import Viewer
from combat.board import drawing
from combat.board.pages import pages_of
from combat.encounters.visibility import VisibleFight
from combat.operations import history
from combat.rules import staging
from combat.rules.cover import Cover
from combat.rules.dice import Dice
from combat.rules.field import Place, Point
from combat.rules.placing import LayOut, Put, SetPlace
from combat.rules.playing import Played
from combat.rules.steps import IllegalAction
from combat.rules.tactics import BreakingPoint, Tactic
from tests.board.motley import beast, shooter
from tests.builder import enlist
from tests.table import Table


def words(html):
    return " ".join(unescape(strip_tags(html)).split())


class Skirmish:
    """Two heroes against two beasts, a shooter and two lurkers, all fully known once seen."""

    def __init__(self, system, rng):
        self.rng = rng
        # The rolls for initiative come from the seed too.
        with patch.object(history, "chance", rng):
            self._gather(Table(system))

    def _gather(self, table):
        ana = table.character("Ana", ["sword"], owner=table.player)
        bea = shooter(table, "Bea", owner=table.player)
        orc = beast(table, "Orc", reveal="full")
        archer = shooter(table, "Archer", kind="template", reveal="full")
        seat = table.prepared([ana, bea], [orc], copies=2)
        seat.play(enlist(archer, side=1))
        seat.play(enlist(orc, archer, side=1, hidden=True))
        self.fight = seat.play(staging.Begin())
        self.begun, self.pages = self.fight, pages_of(self.fight.system)
        self._apart = cycle([1, 20, None, 4, 10])
        self.gm = Viewer(table.campaign, True)
        self.player = Viewer(table.campaign, False, frozenset({str(ana.uid), str(bea.uid)}))

    def begin_again(self):
        """Go back to the first round, mostly on a new field, and perhaps with a side surprised."""
        self.fight, rng = self.begun, self.rng
        if rng.random() < 0.3:
            side, scene = rng.randrange(2), self.fight.scene
            caught = [replace(each, surprised=each.side == side) for each in self.state.fighters]
            state = replace(self.state, fighters=tuple(caught))
            state = self.fight.rules.settle(state, scene.tables, Dice.random(rng)).state
            self.fight = dataclasses.replace(self.fight, scene=replace(scene, state=state))
        if apart := next(self._apart):
            self.play(LayOut(apart))
            for number, cover in enumerate(Cover):
                high, secret = rng.random() < 0.3, rng.random() < 0.4
                place = Place(f"Place {number}", self.spot(), 7, 7, cover=cover)
                self.play(SetPlace(replace(place, high=high, secret=secret)))

    def spot(self):
        return Point(self.rng.randint(-12, 12), self.rng.randint(-5, 5))

    @property
    def state(self):
        return self.fight.scene.state

    def tried(self, action, typed=None):
        """What this action would lead to."""
        return Played(self.fight.scene).then(action, self.fight.rules, Dice.random(self.rng, typed))

    def play(self, action):
        with suppress(IllegalAction):
            self.fight = dataclasses.replace(self.fight, scene=self.tried(action).scene)

    def gm_steps_in(self):
        rng, id = self.rng, self.rng.choice(self.state.fighters).id
        condition = rng.choice(self.fight.scene.tables.conditions)
        tactic = staging.SetTactic(id, rng.choice(list(Tactic)), BreakingPoint.NEVER)
        put, strike = Put(id, self.spot()), staging.Strike(id)
        self.play(
            rng.choice([put, put, strike, strike, tactic, staging.PutCondition(id, condition)])
        )

    def seen_by(self, viewer):
        return VisibleFight(self.fight, viewer)

    def board(self, viewer):
        # The usual way in remembers a board by its entry, and these fights write none.
        return drawing.render(self.seen_by(viewer), drawing.Refusal(""))

    def form(self, viewer, name, fields):
        data = QueryDict(mutable=True)
        for key, value in fields.items():
            data.setlist(key, [str(each) for each in (value if type(value) is list else [value])])
        form = self.pages.actions[name].on_board(self.seen_by(viewer), data)
        assert form.is_valid(), form.errors
        return form

    def odds(self, viewer, name, action):
        """The words beside the form that gives this action."""
        figures = self.pages.odds.previews[name](self.seen_by(viewer), action)
        template = f"odds/{self.pages.templates}/{name}.html"
        return words(render_to_string(template, {"system": self.pages, **(figures or {})}))


def number_after(pattern, text):
    found = re.search(pattern + r"[<>]?([\d.]+)", text)
    return found and float(found[1])
