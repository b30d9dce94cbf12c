"""What is remembered between actions never shows in the answer."""

from contextlib import contextmanager, suppress
from random import Random

import pytest
from cachetools import LRUCache
from django.utils import translation

from characters.access import Viewer
from combat.display import board, fragments
from combat.fights.fight import Fight
from combat.fights.visibility import VisibleFight
from combat.rules.placing import LayOut
from combat.rules.steps import IllegalAction
from combat.systems import SYSTEMS
from tests.rules.pool import chaos
from tests.web.test_any_run_undoes import any_action, skirmish


@contextmanager
def forgetting():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(LRUCache, "get", lambda cache, key: None)
        patch.setattr(LRUCache, "__getitem__", lambda cache, key: {}[key])
        patch.setattr(LRUCache, "setdefault", lambda cache, key, value: value)
        patch.setattr(LRUCache, "__setitem__", lambda cache, key, value: None)
        patch.setattr(fragments, "_remembered", fragments._remembered.__wrapped__)
        yield


def boards(seat, viewers):
    """As a live update draws them: all from one reading of the fight."""
    fight, drawn = Fight.load(seat.fight.campaign, seat.id), []
    for viewer, language in viewers:
        with translation.override(language):
            drawn.append(board.render(VisibleFight(fight, viewer)))
    return drawn


@pytest.mark.django_db
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_board_is_the_one_that_a_restart_would_show(system, seed):
    seat, party, orc = skirmish(system, orcs=3)
    random, table = Random(seed), seat.table
    ana, bea = (Viewer(table.campaign, False, frozenset({str(each.uid)})) for each in party)
    viewers = [(Viewer(table.campaign, True), "en"), (ana, "en"), (bea, "en"), (bea, "es")]

    if seed:
        seat.play(LayOut(9))
    for _ in range(45):
        fight, kind = seat.fight, random.random()
        with suppress(IllegalAction):
            if kind < 0.1:
                seat.post("undo")
            elif kind < 0.6 and system == "megazoria":
                seat.play(chaos.any_action(fight.scene.state, fight.scene.tables, random))
            else:
                seat.play(any_action(random, fight, orc))
        remembered = boards(seat, viewers)
        with forgetting():
            assert remembered == boards(seat, viewers)
    assert seat.seq > 20
