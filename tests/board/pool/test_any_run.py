"""Any run of Megazoria's own actions can be stored, told in both languages, and taken back."""

import ast
from pathlib import Path
from random import Random

import pytest
from django.utils import translation

from characters.access import Viewer
from combat import operations
from combat.board import drawing
from combat.encounters.visibility import VisibleFight
from combat.rules import pool
from combat.rules.steps import IllegalAction
from combat.systems import SYSTEMS
from tests.board.pool.moves import SERPENT, swordsman
from tests.rules.pool.chaos import any_action
from tests.soaking import length


@pytest.mark.soak
@pytest.mark.parametrize(
    ("seed", "language"), length([(4, "es")], [(1, "en"), (2, "es"), (3, "en"), (4, "es")])
)
def test_any_run_undoes_to_exactly_where_it_began(table, seed, language):
    ana = swordsman(table, "Ana", ["buckler", "plate_harness"], ["spear"], owner=table.player)
    orc = swordsman(table, "Orc", ["scale_coat", "mail_shirt"], sword=2, kind="template")
    heroes, random = [ana], Random(seed)
    if seed > 2:
        heroes.append(table.character("Bea", ["crossbow"], ["javelin"], kind="npc"))
        orc = table.character("Serpent", ["bite"], ["sling"], stats=SERPENT, kind="template")
    seat = table.running(heroes, [orc], copies=2)
    viewers = [
        Viewer(table.campaign, True),
        Viewer(table.campaign, False, frozenset({str(ana.uid)})),
    ]
    fight = seat.fight
    scenes = [fight.scene]
    for _ in range(70):
        try:
            fight = seat.play(any_action(fight.scene.state, fight.scene.tables, random))
        except IllegalAction:
            continue
        assert seat.scene == fight.scene
        with translation.override(language):
            assert all("Ana" in drawing.render(VisibleFight(fight, viewer)) for viewer in viewers)
        scenes.append(fight.scene)

    assert len(scenes) > 25
    for earlier in reversed(scenes[:-1]):
        fight = operations.undo(fight, fight.seq, "gm")
        assert fight.scene == earlier


def test_every_key_that_the_rules_spell_out_has_its_wording():
    keys = {
        node.value
        for path in Path(pool.__file__).parent.glob("*.py")
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(call, ast.Call)
        and getattr(call.func, "id", "") in ("step", "notice", "IllegalAction", "Unplayable")
        for node in (
            call.args[0],
            *(getattr(call.args[0], each, None) for each in ("body", "orelse")),
        )
        if isinstance(node, ast.Constant)
    }
    assert len(keys) > 80
    assert keys - SYSTEMS["megazoria"].messages.keys() == set()
