"""What the table screen tells, and what it keeps to itself."""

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
    return [result.headline.key for result in screen.last_exchange(seen(seat)).results]


def test_the_last_exchange_outlasts_quiet_entries_but_not_an_undo(seat):
    seat.play(Auto(), attack="3", defence="18")
    missed = told(seat)
    seat.play(Disclose(seat["Bandit 1"].id, Reveal.HEALTH))
    assert told(seat) == missed == ["miss"]
    seat.post("undo")
    seat.post("undo")
    assert "miss" not in told(seat)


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


def test_a_closed_fight_says_who_is_left_standing(seat):
    for name in "Bandit 1", "Bandit 2":
        seat.play(Mark(seat[name].id, Status.FLED))
    assert "Left standing" not in screen.render(seen(seat))
    seat.play(Close())
    assert "Left standing: Heroes" in screen.render(seen(seat))
