"""Every kind of action that a fight takes, made up at random. Many of them will be illegal."""

from typing import get_args

from msgspec.structs import replace

from combat.rules import placing, staging
from combat.rules.cover import Cover
from combat.rules.field import Backdrop, Place, Point, Shape, position
from combat.rules.moving import Move
from combat.rules.orders import CatchUp, Enlist, Recruit
from combat.rules.playing import Auto, Several, Span
from combat.rules.pool import actions as pool
from combat.rules.pool.defaults import declaration
from combat.rules.pool.state import Readiness
from combat.rules.pool.strikes import die_name, hit_name
from combat.rules.rollers import Roller, SetRoller
from combat.rules.scene import Cue, Reveal
from combat.rules.seam import Status
from combat.rules.tactics import BreakingPoint, Flee, Tactic
from combat.rules.three_d6 import actions as three_d6
from tests.builder import enlist
from tests.guards.chronicle.chronicle import is_secret
from tests.rules.pool import chaos as pool_chaos
from tests.rules.three_d6 import chaos as three_d6_chaos

UNIONS = {"3d6": three_d6.Action, "megazoria": pool.Action}
CROWD = 9


def kinds(system):
    """Found from the code, so that a new one fails the test until it is played here."""
    directions = {*staging.Direction.__subclasses__(), *staging.Remark.__subclasses__()}
    own = {each for each in directions if each.__module__.startswith("combat.rules")}
    # Enlist and CatchUp are played as these two.
    own -= {staging.Remark, staging.Join, staging.TakeIn}
    every = {*get_args(UNIONS[system]), *own, Enlist, Recruit, CatchUp, Auto, Several}
    secrets = staging.Note, staging.Rename, staging.AddReminder, placing.SetPlace
    return {each.__name__ for each in every} | {f"secret {each.__name__}" for each in secrets}


def of_the_system(story, fight):
    state, tables, random = fight.scene.state, fight.scene.tables, story.random
    yield from filter(None, [fight.choices.default, *fight.choices.waiting.values()])
    yield Auto(random.choice(list(Span)))
    if walker := story.pick(fight.choices.waiting):
        here = position(state.field, walker)
        yield Move(walker, here.towards(_spot(random), 3) if here else _spot(random))
    yield from filter(story.is_new, _rare(story, fight))
    if fight.system.key == "3d6":
        yield from (three_d6_chaos.any_action(state, random) for _ in range(4))
        return
    chaos = [pool_chaos.any_action(state, tables, random) for _ in range(4)]
    # The words of a plan are public, and these may be a weapon's key.
    yield from (each for each in chaos if not (isinstance(each, pool.Spend) and is_secret(each)))
    yield pool.CallForRolls()
    if claim := story.pick(state.claims):
        face = die_name(hit_name(claim.fighter, 0), "face")
        yield pool.TypeBlowDice(claim.fighter, ((face, "3"),))


def _rare(story, fight):
    """Those that are seldom legal, for everyone."""
    tables, fighters = fight.scene.tables, fight.scene.state.fighters
    for fighter in fighters:
        id = fighter.id
        yield from (Flee(id), SetRoller(id, Roller.PLAYER))
        if fight.system.key == "3d6":
            prone = next(each for each in tables.conditions if each.until_standing)
            yield Several((staging.PutCondition(id, prone), three_d6.StandUp(id)))
            yield from (three_d6.Aim(id, story.pick(fighters).id), three_d6.Reload(id))
        else:
            ready = replace(declaration(fighter, tables), readiness=Readiness.READY)
            yield Several((ready, pool.CallForRolls(), pool.Evade(id)))
            yield from (pool.MendRoll(id), pool.MendEvasion(id))


def of_the_gm(story, fight):
    options = [*_arrivals(story, fight)]
    if fight.scene.roles:
        options += [*_directions(story, fight), *_on_the_field(story, fight)]
        options.append(Several(tuple(story.some(options, 3))))
    return options


def _arrivals(story, fight):
    random, cast = story.random, story.game.system.cast
    if len(fight.scene.roles) >= CROWD:
        return
    newcomer = story.pick(story.campaign.characters.filter(archived=False))
    hidden = is_secret(newcomer.name) or story.maybe(0.3)
    yield enlist(newcomer, side=random.randrange(2), copies=random.randint(1, 2), hidden=hidden)
    if story.maybe(0.3):
        yield Recruit((story.pick(cast.characters()),), 0, hidden=story.maybe(0.3))


def _directions(story, fight):
    """The GM is discreet: someone with a secret name stays hidden, and a secret sheet unread."""
    scene, random, pick = fight.scene, story.random, story.pick
    lurkers = [each for each in scene.state.fighters if each.lurking]
    fighter = pick([*scene.state.fighters, *lurkers])
    id, role, lurks = fighter.id, scene.role(fighter.id), is_secret(fighter.name)
    name = story.plant if lurks else story.word
    notes = story.campaign.characters.filter(uid=role.character).values_list("notes", flat=True)
    reveals = [each for each in Reveal if each is not Reveal.FULL or not is_secret([*notes])]
    made_up = fight.rules.Condition("", name("effect"), lasting=story.maybe(0.5))
    yield from (
        CatchUp(),
        staging.Leave(id),
        staging.NameSides((story.word("Side"), scene.sides[1], story.plant("side"))),
        staging.ChangeSide(id, random.randrange(3 if lurks else 2)),
        staging.Mark(id, pick(Status)),
        staging.Correct(id, fight.rules.Health()),
        staging.Disclose(id, Reveal.HIDDEN if lurks else pick(reveals)),
        staging.Strike(id),
        pick([staging.Note(story.word("note")), staging.Note(story.plant("note"), secret=True)]),
        staging.Rename(id, name("Alias")),
        staging.AddReminder(id, name("condition"), pick([None, 1, 2])),
        staging.PutCondition(id, pick(scene.tables.conditions)),
        staging.PutCondition(id, replace(made_up, days=3) if made_up.lasting else made_up),
        staging.TakeCover(id, pick(Cover)),
        staging.SetTactic(id, pick(Tactic), pick(BreakingPoint)),
        staging.SetStep(id, random.randint(-3, 3)),
        staging.SetSurprise(pick([None, 0, 1])),
    )
    # A cue shows its lurker to the players.
    if cued := pick(each for each in lurkers if not is_secret(each.name)):
        yield staging.SetCue(cued.id, Cue(scene.state.round + 2, strikes=True))
    if reminded := pick(each for each in scene.roles if each.conditions):
        yield staging.RemoveReminder(reminded.id, pick(reminded.conditions).name)
    if afflicted := pick(each for each in scene.state.fighters if each.conditions):
        yield staging.EndCondition(afflicted.id, pick(afflicted.conditions).name)


def _on_the_field(story, fight):
    field, random, pick = fight.scene.state.field, story.random, story.pick
    if not field:
        yield placing.LayOut(random.randint(2, 20))
        return
    secret = story.maybe(0.5)
    name = story.plant("place") if secret else story.word("Place")
    place = Place(name, _spot(random), 6, 6, pick(Shape), pick(Cover), story.maybe(0.3), secret)
    old = pick(each.name for each in field.places) or ""
    yield placing.Put(pick(fight.scene.roles).id, pick([None, *(_spot(random) for _ in range(4))]))
    yield from (placing.SetPlace(place), placing.SetPlace(pick([place, None]), old))
    yield placing.Rescale(2, pick([1, 3]))
    yield placing.SetBackdrop(None if field.backdrop else Backdrop(story.sketch.key, 40, 30))
    yield pick([placing.LayOut(random.randint(2, 20)), placing.RemoveField()])


def _spot(random):
    return Point(random.randint(-9, 9), random.randint(-9, 9))
