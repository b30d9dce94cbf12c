"""What the table screen tells, and what it keeps to itself."""

import re

from characters.access import Viewer
from combat.board import screen
from combat.encounters.visibility import VisibleFight
from combat.rules.playing import Auto
from combat.rules.scene import Reveal
from combat.rules.seam import Status
from combat.rules.staging import Close, Disclose, Mark


def seen(seat):
    return VisibleFight(seat.fight, Viewer(seat.table.campaign))


def told(seat):
    return re.findall(r'id="(blow-[\d-]+)"', screen.render(seen(seat)))


def test_the_last_blow_outlasts_quiet_entries_but_not_an_undo(seat):
    before = told(seat)
    seat.play(Auto(), attack="3", defence="18")
    missed = [*before, f"blow-{seat.seq}-0"]
    seat.play(Disclose(seat["Bandit 1"].id, Reveal.HEALTH))
    assert told(seat) == missed
    seat.post("undo")
    seat.post("undo")
    assert told(seat) == before


def test_a_foes_figures_show_only_once_revealed(seat):
    seat.play(Disclose(seat["Bandit 2"].id, Reveal.HEALTH))
    _, foes = screen.panels(seen(seat))
    assert {card.fighter.name: bool(card.vitals) for card in foes.cards} == {
        "Bandit 1": False,
        "Bandit 2": True,
    }


def test_a_target_who_is_hidden_is_not_named(seat):
    seat.play(Auto(), attack="3", defence="18")
    [(target, _)] = screen.panels(seen(seat))[0].cards[0].targets
    assert target.name in screen.render(seen(seat))
    seat.play(Disclose(target.id, Reveal.HIDDEN))
    assert screen.panels(seen(seat))[0].cards[0].targets == []


def test_it_shows_a_victory_once_one_side_is_left_standing(seat):
    for name in "Bandit 1", "Bandit 2":
        assert "Victory" not in screen.render(seen(seat))
        seat.play(Mark(seat[name].id, Status.FLED))
    assert "Victory" in screen.render(seen(seat))
    seat.play(Close())
    assert "Left standing: Heroes" in screen.render(seen(seat))
