"""The choice of target is the rule that the simulations write again, so it is checked exactly."""

from random import Random

import numpy as np
from msgspec.structs import replace

from combat.odds.pool.targets import NOBODY, choose_targets
from combat.odds.sampling import copies
from combat.odds.three_d6.simulation import new_targets
from combat.rules import pool, three_d6
from combat.rules.pool import defaults
from combat.rules.seam import Status
from combat.rules.three_d6.defaults import default_target
from tests.rules.pool import cast as megazoria
from tests.rules.three_d6 import cast

SIDES = (3, 4, 2)


def skirmishes(state):
    """Fighters 1 and 4, who are foes, still stand. Others may have fled; anyone may have a foe."""
    for seed in range(300):
        rng = Random(seed)
        up = [each for each in state.fighters if each.id in (1, 4) or rng.random() < 0.7]
        fighters = [
            replace(each, target=rng.choice([None, rng.choice(foes)]))
            if each in up and (foes := [foe.id for foe in up if foe.side != each.side])
            else replace(each, status=Status.FLED, target=None)
            for each in state.fighters
        ]
        yield fighters, rng


def test_in_3d6_the_simulation_picks_the_target_that_the_rules_pick():
    for (actor, *others), _ in skirmishes(cast.begun(*([three_d6.Sheet()] * n for n in SIDES))):
        fighters = (replace(actor, target=None), *others)
        (chosen,) = new_targets(
            np.array([0]),
            copies([each.side != actor.side for each in fighters], 1),
            copies([each.standing for each in fighters], 1),
            copies([(each.target or each.id) - 1 for each in fighters], 1),
        )
        assert fighters[chosen] == default_target(three_d6.State(fighters), fighters[0])


def test_in_megazoria_the_simulation_picks_the_targets_that_the_rules_pick():
    for fighters, rng in skirmishes(megazoria.begun(*([megazoria.warrior()] * n for n in SIDES))):
        fighters = [replace(f, holding=not f.target and rng.random() < 0.3) for f in fighters]
        rng.shuffle(fighters)
        row = {None: NOBODY} | {each.id: n for n, each in enumerate(fighters)}
        target = copies([row[each.target] for each in fighters], 1)
        up = copies([each.status is Status.IN for each in fighters], 1)
        choose_targets(fighters, target, up, copies([each.holding for each in fighters], 1))
        expected = defaults.with_targets(pool.State(tuple(fighters)), pool.STOCK).fighters
        assert target[:, 0].tolist() == [row[each.target] for each in expected]
