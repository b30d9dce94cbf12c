"""Encounters: prepared, fought, undone, closed and reopened, with several open at once."""

from combat import operations
from combat.encounters.fight import Fight
from combat.rules.conditions import health_for_sheet
from combat.rules.placing import LayOut
from combat.rules.pool.actions import RollAll
from combat.rules.scene import Casting, Phase
from combat.rules.seam import Status, find
from combat.rules.staging import Begin, Close, Mark
from combat.rules.steps import IllegalAction
from tests.builder import enlist
from tests.guards.chronicle import actions
from tests.guards.chronicle.books import opposite
from tests.guards.chronicle.chronicle import Bout, deed, is_secret, kinds_in
from tests.guards.scripts import typed_pools

OPEN = Phase.PREPARED, Phase.RUNNING


def choose(story, *phases):
    """A bout in one of these phases, usually the latest, and its fight."""
    rows = story.campaign.encounters.filter(phase__in=phases)
    ids = dict(rows.values_list("name", "pk"))
    bouts = [each for each in story.bouts if each.name in ids]
    if not bouts:
        return None, None
    bout = bouts[-1] if story.maybe(0.8) else story.pick(bouts)
    return bout, Fight.load(story.campaign, ids[bout.name])


def play(story, bout, fight, action, typed=None):
    """Returns the fight after the action, or None if it was illegal."""
    closing = isinstance(action, Close)
    health = story.health() if closing else None
    try:
        after = operations.play(fight, fight.seq, story.gm.username, action, typed)
    except IllegalAction:
        return None
    print("   ", bout.name, action)
    story.campaign.refresh_from_db()
    story.done.update(kinds_in(action))
    bout.past.append(fight.scene)
    bout.undone.clear()
    assert after.rules.is_valid(after.scene.state, after.scene.tables)
    if closing:
        _check_closing(story, bout, after.scene, health)
    return after


@deed(4)
def prepare(story):
    if story.campaign.encounters.filter(phase__in=OPEN, name__startswith="Fight").count() > 1:
        return False
    bout = Bout(story.word("Fight"))
    sides = "Heroes", "Villains", story.plant("side")
    fight = story.encounter(bout.name, sides, notes=story.plant("tactics"))
    story.bouts.append(bout)
    free = story.campaign.characters.filter(archived=False, dead=False)
    free = free.exclude(participations__fighting=True)
    foes = [each for each in free if each.kind != "player"]
    for order in (
        enlist(*story.some(free.filter(kind="player"), 3), side=0),
        enlist(*story.some([e for e in foes if not is_secret(e.name)], 2), side=1, copies=2),
        enlist(story.pick(e for e in foes if is_secret(e.name)), side=1, hidden=True),
        *[enlist(free.get(name="Orc"), side=1, hidden=True)] * story.maybe(0.3),
        *[LayOut(8)] * story.maybe(0.6),
    ):
        fight = play(story, bout, fight, order) or fight
    return True


@deed(5)
def begin(story):
    """One that can't begin is often given up."""
    bout, fight = choose(story, Phase.PREPARED)
    begun = bout and play(story, bout, fight, Begin())
    if bout and not begun and story.maybe(0.5):
        _discard(story, bout, fight)
    return begun


@deed(28)
def act(story):
    bout, fight = choose(story, Phase.RUNNING)
    for _ in range(4 if bout else 0):
        fight = _play_one(story, bout, fight, [*actions.of_the_system(story, fight)]) or fight
    return bout


@deed(18)
def direct(story):
    bout, fight = choose(story, *OPEN)
    party = set(story.party.values_list("name", flat=True))
    for _ in range(3 if bout else 0):
        fight = _play_one(story, bout, fight, actions.of_the_gm(story, fight)) or fight
    for hero in story.party.exclude(name__in=party):
        story.books.welcome(story.campaign, hero.name)
    return bout


def _play_one(story, bout, fight, options):
    """Play the first that is legal. Kinds that haven't been played yet are tried first."""
    story.random.shuffle(options)
    options.sort(key=story.is_new, reverse=True)
    for action in options:
        # Real dice that tie are the only way to a roll for the initiative.
        real = isinstance(action, RollAll) and (
            story.maybe(0.3) or not story.done["RollInitiative"]
        )
        typed = typed_pools(fight.scene, {role.id: 1 for role in fight.scene.roles}) if real else {}
        if after := play(story, bout, fight, action, typed):
            return after
    return None


@deed(5)
def close(story):
    """A fight that isn't decided usually goes on. Some of the foes give up as it ends."""
    bout, fight = choose(story, Phase.RUNNING)
    if not bout or (fight.choices.default and story.maybe(0.6)):
        return False
    for role in fight.scene.roles:
        if role.casting is not Casting.PLAYER and story.maybe(0.7):
            fates = Status.FLED, Status.SURRENDERED, Status.SURRENDERED, Status.DEAD
            fight = play(story, bout, fight, Mark(role.id, story.pick(fates))) or fight
    assert play(story, bout, fight, Close())
    story.bouts.sort(key=lambda each: each is bout)
    return True


def _check_closing(story, bout, scene, before):
    """Those who fought take their wounds home, and nobody else's sheet changes."""
    fighters = {role.character: find(scene.state, role.id) for role in scene.roles}
    fought = {each.name: fighters[str(each.uid)] for each in story.named.filter(uid__in=fighters)}
    left = {name: (health_for_sheet(f), f.status is Status.DEAD) for name, f in fought.items()}
    assert story.health() == before | left
    bout.health_before_closing = {name: before[name] for name in fought}


@deed(6)
def undo(story):
    bout, fight = choose(story, *OPEN)
    for _ in range(story.pick([1, 1, 1, 2, 5]) if bout else 0):
        fight = fight and _step(story, fight, operations.undo, bout.past, bout.undone)
    return fight


@deed(1)
def redo(story):
    bout, fight = choose(story, *OPEN)
    for _ in range(story.pick([1, 3]) if bout else 0):
        health = story.health()
        fight = fight and _step(story, fight, operations.redo, bout.undone, bout.past)
        if fight and fight.scene.phase is Phase.CLOSED:
            _check_closing(story, bout, fight.scene, health)
            break
    return fight


@deed(2)
def reopen(story):
    bout, fight = choose(story, Phase.CLOSED)
    if not bout:
        return False
    books, health = story.books, story.health()
    standing = [place for place in bout.entries if place in books.standing]
    owed = opposite([each for place in standing for each in books.standing[place]])
    if not _step(story, fight, operations.undo, bout.past, bout.undone):
        assert story.health() == health
        return False
    for place in reversed(standing):
        books.reverse(place)
    for name in bout.kept:
        books.forget(name)
        del health[name]
    assert story.health() == health | bout.health_before_closing
    assert not (bout.recap and story.campaign.pages.filter(text__contains=bout.recap))
    story.done["reopen with spoils"] += bool(owed)
    bout.cut_ties()
    return True


def _step(story, fight, reverse, source, target):
    """Undo or Redo. Only what has happened outside the fight since may stand in its way."""
    try:
        after = reverse(fight, fight.seq, story.gm.username)
    except IllegalAction as refusal:
        reasons = ("sheet.", "reopen.") if source else f"{reverse.__name__}.nothing"
        if refusal.reason.key.startswith(reasons):
            print("    refused:", refusal.reason)
            return None
        raise
    story.campaign.refresh_from_db()
    assert after.scene == source.pop()
    target.append(fight.scene)
    return after


@deed(0.5)
def discard(story):
    bout, fight = choose(story, Phase.CLOSED)
    if bout:
        _discard(story, bout, fight)
    return bout


def _discard(story, bout, fight):
    operations.discard(fight.encounter)
    story.bouts.remove(bout)
