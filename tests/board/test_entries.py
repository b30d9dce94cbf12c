"""What an entry keeps of its action, and several actions in one entry."""

import pytest

from combat import operations
from combat.rules.orders import CatchUp
from combat.rules.playing import Several
from combat.rules.staging import Begin, Note, Rename
from combat.rules.steps import IllegalAction
from tests.builder import enlist


def undo(seat):
    operations.undo(seat.fight, seat.seq, "marta")


def test_several_actions_are_one_entry_that_one_undo_takes_back(table, hero, bandit):
    seat = table.prepared([hero], [bandit])
    before, seq = seat.scene, seat.seq
    seat.play(Several((enlist(bandit, side=1), enlist(bandit, side=0), Begin())))

    assert (seat.seq, seat.scene.phase) == (seq + 1, "running")
    assert len({seat[f"Bandit {number}"].id for number in (1, 2, 3)}) == 3
    undo(seat)
    assert seat.scene == before


def test_an_entry_keeps_the_form_as_it_was_entered(seat):
    fight, size = seat.fight, seat.fight.encounter.size
    operations.play(fight, fight.seq, "marta", Note("Hm"), entered={"text": ["x\0" * 9000]})

    assert seat.fight.head.entered == {"text": ["x" * 9000]}
    assert seat.fight.encounter.size > size + 9000


def test_a_new_name_outlasts_an_edit_to_the_sheet(seat, bandit):
    seat.play(Rename(seat["Bandit 1"].id, "One Eye"))
    with pytest.raises(IllegalAction, match="unchanged"):
        seat.play(CatchUp())
    bandit.name = "Thief"
    bandit.save()
    seat.play(CatchUp())

    assert [each.name for each in seat.scene.state.fighters] == ["Íñigo", "One Eye", "Thief 2"]


def test_players_read_only_the_notes_that_are_not_secret(table, seat):
    seat.play(Several((Note("<i>Rain</i>"), Note("A trap", secret=True))))

    assert "GM: &lt;i&gt;Rain" in seat.page(table.player)
    assert "A trap" not in seat.page(table.player) + seat.page(table.player, "log.md")
    assert "GM, in secret: A trap" in seat.page()
