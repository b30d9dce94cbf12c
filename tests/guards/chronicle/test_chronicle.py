"""In a long campaign played at random, nothing is created or lost, and no secret gets out.

To play more: SEEDS=1-20 STEPS=2000 make soak ARGS=tests/guards/chronicle
"""

import os
from random import Random

import pytest

from combat.operations import history
from combat.systems import SYSTEMS
from tests.guards.chronicle import actions, fighting, looking, resting, spoils, trading, writing
from tests.guards.chronicle.chronicle import DEEDS, Chronicle
from tests.guards.chronicle.moving import move_to_a_copy
from tests.soaking import SOAKING, length

FIRST, _, LAST = os.environ.get("SEEDS", "1").partition("-")
STEPS = int(os.environ.get("STEPS", length(80, 300)))
# How much longer it may go on, waiting for what hasn't happened yet.
OVERTIME = length(200, 1500)
# What is likely to come next.
SEQUELS = {
    fighting.prepare: [fighting.begin],
    fighting.undo: [fighting.redo],
    fighting.close: [spoils.hand_out, spoils.hand_out, resting.let_days_pass],
    spoils.hand_out: [spoils.hand_out, fighting.reopen, fighting.reopen, trading.give],
    fighting.reopen: [fighting.redo, fighting.close],
    resting.let_days_pass: [resting.undo_days, resting.undo_days, fighting.reopen],
    trading.buy: [trading.put_on, trading.reverse],
    trading.ask_for_a_raise: [trading.answer_a_raise],
    writing.add_a_passage: [writing.edit_as_a_player],
}


def never_done(story):
    wanted = {*actions.kinds(story.campaign.system), *(each.__name__ for each in DEEDS)}
    return (wanted | {"keep a prisoner", "reopen with spoils"}) - (+story.done).keys()


def is_varied(story):
    return not never_done(story) if SOAKING else len(+story.done) > 20


def next_deed(story, last):
    """Those that haven't happened yet are likelier."""
    if last in SEQUELS and story.maybe(0.7):
        return story.pick(SEQUELS[last])
    deeds = sorted(DEEDS, key=lambda each: each.__name__)
    weights = [DEEDS[each] + (0 if story.done[each.__name__] else 3) for each in deeds]
    return story.random.choices(deeds, weights)[0]


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(int(FIRST), int(LAST or FIRST) + 1))
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_random_campaign_keeps_its_books_and_its_secrets(world, seed, monkeypatch):
    monkeypatch.setattr(history.chance, "randint", Random(seed).randint)
    story, last = Chronicle(world, seed), None

    for step in range(STEPS + OVERTIME):
        if step >= STEPS and is_varied(story) and looking.a_log_has_a_secret(story):
            break
        if step == STEPS // 2 and SOAKING:
            move_to_a_copy(story)
        deed = next_deed(story, last)
        # A failure shows these lines, as the way to it.
        print(step, deed.__name__)
        last = deed if deed(story) else None
        story.done[deed.__name__] += bool(last)
        story.campaign.refresh_from_db()
        if step % 5 == 0:
            story.books.audit(story.campaign)

    assert is_varied(story), never_done(story)
    move_to_a_copy(story)
    story.books.audit(story.campaign)
    looking.look_everywhere(story)
