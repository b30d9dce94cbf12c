"""What each viewer is shown of a 3d6 turn is what the log then records."""

import re
from collections import Counter
from random import Random

import pytest

from combat.field import odds as field_odds
from combat.rules.steps import IllegalAction
from combat.rules.three_d6 import Attempt, Deed, actions
from combat.rules.three_d6.chances import OPPOSED_ROLL, ROLL
from combat.rules.three_d6.sheet import UNARMED, Melee
from tests.board.shown import Skirmish, number_after
from tests.rules.three_d6 import chaos
from tests.soaking import length

TENS = {"attack": "10", "defence": "10"}


def chance_in(events, needed=1):
    """The chance of the margin `needed`, from the log of an attack rolled with `TENS`."""
    for event in events:
        if margins := [each.args["margin"] for each in event.steps if "against" in each.args]:
            is_opposed = any(each.key == "defence.melee" for each in event.steps)
            rolls, lead = (OPPOSED_ROLL, margins[0]) if is_opposed else (ROLL, margins[0] - 10)
            return sum(n for roll, n in rolls.items() if roll + lead >= needed) / rolls.total()
    return None


def played(fight, action):
    try:
        return fight.tried(action, TENS).events
    except IllegalAction:
        return ()


def check_attack(fight, viewer, actor, met):
    """Choose any target on the board, as the page does, and send the form."""
    board = fight.board(viewer)
    chips = re.findall(r'name="target"\s+value="(\d+)"[^>]*data-metres="([^"]*)"', board)
    if not chips:
        return
    (target, metres), visible = fight.rng.choice(chips), fight.seen_by(viewer)
    weapon = re.search(r'name="weapon"\s+value="([^"]*)"\s+checked', board)[1]
    fields = {"fighter": actor.id, "target": target, "weapon": weapon, "metres": metres}
    action = fight.form(viewer, "attack", fields).action()
    odds, events = fight.odds(viewer, "attack", action), played(fight, action)
    chance = chance_in(events)
    assert ("Exact odds" in odds) == (chance is not None), odds
    if chance is None:
        assert odds
        met["no attack"] += 1
        return
    assert number_after("Hits ?", odds) == pytest.approx(100 * chance, abs=0.1), odds
    flown = [step.args["metres"] for each in events for step in each.steps if step.key == "range"]
    assert flown in ([], [float(metres)])
    met["shot" if flown else "blow"] += 1
    met["surprise"] += visible.fighters[int(target)].surprised or actor.ambushing


def check_field(fight, viewer, actor, met):
    weapon = UNARMED if actor.bare_handed else actor.weapon
    kind = weapon.kinds[0] if isinstance(weapon, Melee) else None
    for foe in field_odds.figures(fight.seen_by(viewer), actor.id, None)["foes"]:
        action = actions.Attack(actor.id, foe["id"], weapon.key, kind, None)
        chance = chance_in(played(fight, action))
        assert foe["chance"] == pytest.approx(chance or 0)
        assert ("chance no attack" in foe["text"]) == (chance is None)
        met["field"] += 1


def check_deeds(fight, viewer, actor, met):
    visible = fight.seen_by(viewer)
    form = fight.pages.deed_form.on_board(visible, {"fighter": str(actor.id)}, bound=False)
    for offer in [each for buttons in form.offers.values() for each in buttons]:
        attempt: Attempt = form.attempts[offer.value]
        events = fight.tried(attempt, TENS).events
        if needed := {Deed.GRAB: 1, Deed.KNOCK_DOWN: 5}.get(attempt.deed):
            assert offer.chance == pytest.approx(chance_in(events, needed))
            met["deed"] += 1


@pytest.mark.django_db
@pytest.mark.soak
@pytest.mark.parametrize("seed", length([1], range(6)))
def test_what_is_shown_is_what_is_played(seed):
    rng, met = Random(seed), Counter()
    fight = Skirmish("3d6", rng)
    for step in range(length(50, 300)):
        if step % 10 == 0 or not fight.fight.choices.default:
            fight.begin_again()
        for _ in range(rng.randrange(2)):
            fight.gm_steps_in()
            fight.play(chaos.any_action(fight.state, rng))
        if default := fight.fight.choices.default:
            actor = fight.state.current
            is_theirs = fight.seen_by(fight.player).controls(actor.id)
            for check in check_attack, check_field, check_deeds:
                check(fight, fight.player if is_theirs and step % 4 else fight.gm, actor, met)
            fight.play(default)
    assert set(+met) == {"blow", "shot", "no attack", "surprise", "field", "deed"}
