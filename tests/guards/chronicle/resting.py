"""Between fights: days that pass and are taken back, healing, checks and plain dice."""

from combat.checks import operations as checks
from combat.checks.queries import visible_rolls
from combat.days import operations as days
from combat.days.queries import today
from combat.encounters.characters import current_sheets
from combat.rules.recovery import Regimen
from combat.rules.steps import IllegalAction
from combat.sheets import operations as editing
from tests.checks.trials import TRIALS
from tests.guards.chronicle.chronicle import deed


def _fighting(story):
    return {each.name for each in story.named.filter(participations__fighting=True)}


@deed(3)
def let_days_pass(story):
    before, count = story.health(), story.pick([1, 2, 7, 30])
    stabilised = [each.pk for each in story.some(story.named, 4)]
    itinerary = days.Itinerary(count, story.pick(Regimen), stabilised=stabilised)
    days.let_pass(story.campaign, story.gm.username, itinerary)
    after = {name: now for name, now in story.health().items() if now != before[name]}
    assert not after.keys() & {*_fighting(story), *(n for n, (_, dead) in before.items() if dead)}
    story.intervals.append((story.day, before, after))
    story.day += count
    assert today(story.campaign) == story.day
    return after


@deed(2)
def undo_days(story):
    """Those who are as the days left them go back, unless they are fighting."""
    if not story.intervals:
        return False
    story.day, before, after = story.intervals.pop()
    now, fighting = story.health(), _fighting(story)
    back = {name: before[name] for name in after.keys() - fighting if now[name] == after[name]}
    latest = story.campaign.intervals.latest("until")
    story.post(story.gm, f"{story.url}days/undo/", interval=latest.pk)
    assert story.health() == now | back
    assert today(story.campaign) == story.day
    return back


@deed(0.5)
def edit_a_table(story):
    story.edit_table("recovery", travelling=story.random.randint(0, 100))
    return True


@deed(1.5)
def restore(story):
    """Heal someone who isn't fighting, or bring them back from the dead."""
    hurt = story.named.exclude(health={}, dead=False).exclude(participations__fighting=True)
    if patient := story.pick(hurt):
        editing.restore(current_sheets(story.viewer(story.gm), [patient])[0], story.gm.username)
    return patient


@deed(1.5)
def ask_for_a_check(story):
    secret, trial = story.maybe(0.4), TRIALS[story.campaign.system]
    reason = story.plant("check") if secret else story.word("check")
    try:
        return checks.ask(story.viewer(story.gm), story.some(story.named, 4), trial, reason, secret)
    except IllegalAction:
        return False


@deed(2.5)
def roll_a_check(story):
    """Or take its roll back, or stop waiting for it."""
    rolls = visible_rolls(story.viewer(story.gm)).order_by("-pk")
    roll = story.pick(rolls[:8])
    if roll.events:
        story.post(story.gm, f"{story.url}checks/rolls/{roll.pk}/take-back/")
    elif story.maybe(0.2):
        checks.stop_waiting(roll.group)
    else:
        user = story.gm if roll.group.secret else roll.character.owner or story.gm
        return story.post(user, f"{story.url}checks/rolls/{roll.pk}/").status_code != 422
    return False


@deed(1)
def roll_plain_dice(story):
    if story.maybe(0.5):
        return checks.roll_plain(story.viewer(story.gm), "d100", story.plant("dice"), secret=True)
    return checks.roll_plain(story.viewer(story.player), "2d6+1", story.word("dice"))
