"""What is remembered between actions never shows in the answer."""

import sys
from contextlib import contextmanager, suppress
from functools import lru_cache
from random import Random
from types import FunctionType

import pytest
from cachetools import LRUCache
from django.utils import translation

from characters.access import Viewer
from combat.board import drawing
from combat.encounters.fight import Fight
from combat.encounters.visibility import VisibleFight
from combat.rules.placing import LayOut
from combat.rules.steps import IllegalAction
from combat.systems import SYSTEMS
from tests.board.test_any_run_undoes import any_action, skirmish
from tests.rules.pool import chaos
from tests.soaking import length

PACKAGES = ("characters", "combat", "megazoria")
STEPS = length(6, 60)


def _is_cache(value):
    """`functools.cache` doesn't count: it is only for what the code alone decides."""
    return isinstance(value, FunctionType | type(lru_cache(len))) and _is_bounded(value)


def _is_bounded(function):
    return getattr(function, "cache_info", None) and function.cache_info().maxsize is not None


@pytest.fixture(scope="module")
def caches():
    """Every function under `lru_cache` or `lru_cache_by`, with the module or class that has it."""
    modules = [each for name, each in sys.modules.items() if name.partition(".")[0] in PACKAGES]
    classes = [
        each
        for module in modules
        for each in vars(module).values()
        if isinstance(each, type) and each.__module__ == module.__name__
    ]
    return [
        (owner, name, value)
        for owner in (*modules, *classes)
        for name, value in vars(owner).items()
        if _is_cache(value)
    ]


@contextmanager
def forgetting(caches):
    """Turns those off, and every other cache too, since the rest are all `LRUCache`s."""

    def hits():
        return [each.cache_info().hits for *_, each in caches]

    before = hits()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(LRUCache, "get", lambda cache, key: None)
        patch.setattr(LRUCache, "__getitem__", lambda cache, key: {}[key])
        patch.setattr(LRUCache, "setdefault", lambda cache, key, value: value)
        patch.setattr(LRUCache, "__setitem__", lambda cache, key, value: None)
        for owner, name, cached in caches:
            patch.setattr(owner, name, cached.__wrapped__)
        yield
    assert any(before)
    assert hits() == before, "A cache was reached by another name."


def boards(seat, viewers):
    """As a live update draws them: all from one reading of the fight."""
    fight, drawn = Fight.load(seat.fight.campaign, seat.id), []
    for viewer, language in viewers:
        with translation.override(language):
            drawn.append(drawing.render(VisibleFight(fight, viewer)))
    return drawn


@pytest.mark.django_db
@pytest.mark.soak
@pytest.mark.parametrize("seed", length([1], range(4)))
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_board_is_the_one_that_a_restart_would_show(system, seed, caches):
    seat, party, orc = skirmish(system, orcs=3)
    random, table = Random(seed), seat.table
    ana, bea = (Viewer(table.campaign, False, frozenset({str(each.uid)})) for each in party)
    viewers = [(Viewer(table.campaign, True), "en"), (ana, "en"), (bea, "en"), (bea, "es")]

    if seed % 2:
        seat.play(LayOut(9))
    for _ in range(STEPS):
        fight, kind = seat.fight, random.random()
        with suppress(IllegalAction):
            if kind < 0.1:
                seat.post("undo")
            elif kind < 0.6 and system == "megazoria":
                seat.play(chaos.any_action(fight.scene.state, fight.scene.tables, random))
            else:
                seat.play(any_action(random, fight, orc))
        remembered = boards(seat, viewers)
        with forgetting(caches):
            assert remembered == boards(seat, viewers)
    assert seat.seq > STEPS / 2
