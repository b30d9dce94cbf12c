"""What each viewer is shown of a Megazoria round is what the log then records."""

import re
from collections import Counter
from random import Random
from typing import NamedTuple

import pytest
from msgspec.structs import replace

from combat.board import screen
from combat.field import odds as field_odds
from combat.rules.dice import Dice
from combat.rules.playing import Played, Several
from combat.rules.pool import Attempt, Deed, actions
from combat.rules.pool.state import Readiness, RoundPhase
from combat.rules.steps import IllegalAction
from combat.systems.pool import declaring
from tests.board.shown import Skirmish, number_after, words
from tests.rules.pool import chaos
from tests.soaking import length

MARKS = "unseen", "surprised", "ambushing", "helpers", "busy"


class Rolled(NamedTuple):
    """A roll against one foe, as the log has it. A shot has its `metres`."""

    dice: int
    threshold: int
    metres: float | None = None


class Log:
    def __init__(self, events):
        self.rolls, self.evasions, self.pools, self.attacks = {}, {}, {}, set()
        for event in events:
            self._read(event.headline, event.steps)

    def _read(self, headline, steps):
        key, args = headline.key, headline.args
        if key == "rolled":
            id = args["fighter"].id
            self.pools[id] = len(headline.rolls[0].faces)
            for each in (step.args for step in steps if step.key == "successes"):
                self.rolls[id, each["foe"].id] = Rolled(each["dice"], each["threshold"])
            if metres := [step.args["metres"] for step in steps if step.key == "shot.range"]:
                needed = [step.args["threshold"] for step in steps if "threshold" in step.args]
                self._shot = Rolled(self.pools[id], needed[-1], metres[0])
        elif key in ("evades", "evades.not"):
            pair = args["foe"].id, args["fighter"].id
            self.rolls[pair] = self._shot
            self.evasions[pair] = Rolled(args["dice"], args["threshold"])

    def chance(self, id, foe):
        """That the first roll has more successes than the one that it is compared with."""
        own, other = self.rolls[id, foe], self.evasions.get((id, foe)) or self.rolls[foe, id]
        ours, theirs = (successes(each) for each in (own, other))
        return sum(p * q for n, p in enumerate(ours) for q in theirs[:n])


def successes(rolled):
    chances, good = [1.0], (7 - rolled.threshold) / 6
    for _ in range(rolled.dice):
        chances = [
            a * (1 - good) + b * good for a, b in zip([*chances, 0], [0, *chances], strict=True)
        ]
    return chances


def attacks_in(fight, *first):
    """Who strikes or shoots at whom once the rolls are called, after these actions."""
    # Those who would roll at once wait, or their attack would be over by then.
    waiting = [
        replace(each, readiness=Readiness.READY) if each.readiness is Readiness.ROLLING else each
        for each in fight.state.fighters
    ]
    scene = replace(fight.fight.scene, state=replace(fight.state, fighters=tuple(waiting)))
    calling = Several((*first, actions.CallForRolls()))
    called = Played(scene).then(calling, fight.fight.rules, Dice.random(fight.rng)).scene.state
    if called.round != fight.state.round:
        # Nobody had anything to roll, so this is already the next round.
        return {each.id: [] for each in called.fighters}
    return {
        each.id: [*each.attacking, *filter(None, [each.shooting_at])] for each in called.fighters
    }


def row_of(board, id):
    found = re.search(f'id="round-{id}">(.*?)(</summary>|</div>)', board, re.S)
    return words(found[1]) if found else ""


def check_rows(fight, viewer, log, attacks, met):
    board, visible = fight.board(viewer), fight.seen_by(viewer)
    cards = [card for panel in screen.panels(visible) for card in panel.cards]
    on_screen = {card.fighter.id: [foe.id for foe, _ in card.targets] for card in cards}
    for id in visible.fighters:
        row, foes = row_of(board, id), attacks[id]
        pool = re.search(r"(\d+)d6 · (\d)\+", row)
        assert bool(pool) == (id in log.pools), row
        chance = number_after("(?:wins|hits) ", row)
        seen = list(filter(visible.sees, foes))
        if not seen:
            assert chance is None, row
            faced = [each for (roller, _), each in log.rolls.items() if roller == id]
            assert not pool or tuple(map(int, pool.groups())) in [each[:2] for each in faced]
            continue
        rolled = log.rolls[id, seen[0]]
        assert row.startswith(", ".join(visible.fighters[foe].name for foe in seen)), row
        assert on_screen[id] == seen
        assert tuple(map(int, pool.groups())) == rolled[:2], row
        assert chance == pytest.approx(100 * log.chance(id, seen[0]), abs=1), row
        if rolled.metres is not None:
            assert f" {rolled.metres:g} m" in row.partition(" now ")[0]
        met["shot" if rolled.metres else "several" if seen[1:] else "blow"] += 1


def check_field(fight, viewer, log, attacks, met):
    visible = fight.seen_by(viewer)
    fighter = fight.rng.choice(list(visible.fighters.values()))
    for each in field_odds.figures(visible, fighter.id, None)["foes"]:
        for one, other, figure in (
            (fighter.id, each["id"], "chance"),
            (each["id"], fighter.id, "threat"),
        ):
            if other in attacks[one]:
                assert each[figure] == pytest.approx(log.chance(one, other))
                met["field"] += 1


def check_typed_dice(fight, log):
    faces = {f"dice-pool-{id}": " ".join("4" * size) for id, size in log.pools.items()}
    faces |= {f"dice-evasion-{id}": " ".join("2" * e.dice) for (id, _), e in log.evasions.items()}
    form = fight.form(fight.gm, "roll-all", faces)
    assert Log(fight.tried(form.action(), form.typed()).events).rolls == log.rolls


def check_declaration(fight, viewer, met):
    """Choose any target and style in a form, and send it."""
    visible, rng = fight.seen_by(viewer), fight.rng
    ids = [id for id in visible.choices.waiting if visible.controls(id)]
    options = ids and declaring.options(visible, visible.fighters[rng.choice(ids)], {})
    if not (options and options.foes):
        return
    id, foe = options.fighter.id, rng.choice(list(options.foes.values()))
    style = rng.choice([options.style, rng.choice(list(options.styles))])
    fields = {"target": foe.id, "style": style, "characteristic": options.characteristic}
    fields |= {"fighter": id, "others": list(filter(visible.sees, options.others))}
    action = fight.form(viewer, "declare", fields | {"walks": "on" * bool(options.walks)}).action()
    odds = fight.odds(viewer, "declare", action)
    try:
        attacks = attacks_in(fight, action)
        log = Log(fight.tried(Several((action, actions.RollAll()))).events)
    except IllegalAction:
        assert odds
        assert "Exact" not in odds
        return
    assert ("No attack" in odds) == (foe.id not in attacks[id][:1]), odds
    met["no attack"] += "No attack" in odds
    if attacks[id][:1] == [foe.id]:
        rolled = log.rolls[id, foe.id]
        assert f"{rolled.dice}d6 at {rolled.threshold}+ to their" in odds
        chance = number_after("(?:Wins|Hits) ?", odds)
        assert chance == pytest.approx(100 * log.chance(id, foe.id), abs=0.1)
        assert rolled.metres is None or f"({rolled.metres:g} m)" in odds
        met["form"] += 1


@pytest.mark.django_db
@pytest.mark.soak
@pytest.mark.parametrize("seed", length([0], range(6)))
def test_what_is_shown_is_what_is_played(seed):
    rng, met = Random(seed), Counter()
    fight = Skirmish("megazoria", rng)
    for step in range(length(24, 100)):
        if step % 4 == 0 or not fight.fight.choices.default:
            fight.begin_again()
        for _ in range(rng.randrange(3)):
            fight.gm_steps_in()
            fight.play(chaos.any_action(fight.state, fight.fight.scene.tables, rng))
        if step % 3 == 0:
            one, other = rng.sample([e.id for e in fight.state.fighters if not e.side], 2)
            fight.play(Attempt(one, Deed.HELP, other))
        if fight.state.phase is RoundPhase.DECLARE and fight.fight.choices.default:
            log = Log(fight.tried(actions.RollAll()).events)
            attacks = attacks_in(fight)
            viewer = rng.choice([fight.gm, fight.player])
            check_rows(fight, viewer, log, attacks, met)
            check_field(fight, viewer, log, attacks, met)
            check_typed_dice(fight, log)
            check_declaration(fight, viewer, met)
            for mark in MARKS:
                met[mark] += any(getattr(each, mark) for each in fight.state.fighters)
        fight.play(actions.RollAll())
        fight.play(actions.Resolve())
    assert set(+met) == {"blow", "several", "shot", "field", "form", "no attack", *MARKS}
