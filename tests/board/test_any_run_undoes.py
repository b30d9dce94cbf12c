"""Whatever a GM does, in either system, is stored whole, can be told, and can be taken back."""

from random import Random

import pytest

from characters.access import Viewer
from combat import operations
from combat.board import drawing
from combat.encounters.visibility import VisibleFight
from combat.rules import staging
from combat.rules.playing import Auto, Span
from combat.rules.scene import Reveal
from combat.rules.seam import Status
from combat.rules.steps import IllegalAction
from combat.systems import SYSTEMS
from tests.board.motley import beast, shooter
from tests.builder import enlist
from tests.soaking import length
from tests.table import Table


def any_action(random, fight, template):
    fighter = random.choice(fight.scene.roles).id
    return random.choice(
        [
            *[Auto(span) for span in (*Span, Span.STEP, Span.STEP)],
            enlist(template, side=random.randrange(2), hidden=random.random() < 0.3),
            staging.Mark(fighter, random.choice(list(Status))),
            staging.ChangeSide(fighter, random.randrange(2)),
            staging.Correct(fighter, fight.rules.Health()),
            staging.Disclose(fighter, random.choice(list(Reveal))),
            staging.AddReminder(fighter, "Dazed", random.choice([None, 1, 2])),
            staging.RemoveReminder(fighter, "Dazed"),
        ]
    )


def skirmish(system, orcs):
    """Ana and Bea against that many copies of a template. Gives the seat, those two and it."""
    table = Table(system)
    ana = table.character("Ana", ["sword"], owner=table.player)
    party, template = [ana, shooter(table, "Bea", owner=table.player)], beast(table, "Orc")
    return table.running(party, [template], copies=orcs), party, template


@pytest.mark.soak
@pytest.mark.django_db
@pytest.mark.parametrize("seed", range(length(1, 3)))
@pytest.mark.parametrize("system", SYSTEMS)
def test_any_run_of_actions_undoes_to_exactly_where_it_began(system, seed):
    seat, party, template = skirmish(system, orcs=2)
    random, table = Random(seed), seat.table
    viewers = [
        Viewer(table.campaign, True),
        Viewer(table.campaign, False, frozenset({str(party[0].uid)})),
    ]

    fight = seat.fight
    scenes = [fight.scene]
    for _ in range(40):
        try:
            fight = seat.play(any_action(random, fight, template))
        except IllegalAction:
            assert seat.seq == fight.seq
            continue
        assert seat.scene == fight.scene
        assert fight.rules.is_valid(fight.scene.state, fight.scene.tables)
        for viewer in viewers:
            assert "Ana" in drawing.render(VisibleFight(fight, viewer))
        scenes.append(fight.scene)

    assert len(scenes) > 15
    for earlier in reversed(scenes[:-1]):
        fight = operations.undo(fight, fight.seq, "gm")
        assert fight.scene == earlier
