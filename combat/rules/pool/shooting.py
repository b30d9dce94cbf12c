"""Rolling a shot and its evasion, with every step explained, and reloading afterwards."""

from collections.abc import Iterable

from msgspec.structs import replace

from combat.rules import ranges
from combat.rules.dice import Dice
from combat.rules.pool import blows, checks, effects, fighters, shots
from combat.rules.pool.shots import PossibleShot
from combat.rules.pool.state import Fighter, Loosed, RoundPhase, Shot, State, Throw
from combat.rules.pool.tables import Tables
from combat.rules.pool.words import REFLEXES
from combat.rules.seam import Outcome, find, who, with_fighters
from combat.rules.steps import PUBLIC, Event, IllegalAction, Origin, Step, Term, step


def evasion_name(shooter_id: int) -> str:
    """The name under which the roll to evade this fighter's shot is typed in."""
    return f"evasion-{shooter_id}"


def roll(state: State, shooter: Fighter, name: str, tables: Tables, dice: Dice) -> Outcome[State]:
    """Roll a fighter's declared shot under this name, and then its target's evasion."""
    shot, missile = shots.declared(shooter)
    target: Fighter = find(state, shot.target or 0)
    aim = shots.possible_shot(state, shooter, target, tables)
    thrown = checks.roll_pool(name, aim.reading.dice, aim.reading.threshold, shooter.id, dice)
    events, evaded = [], shot.evaded
    if dice.watched:
        steps = *explain(shooter, aim, tables), _explain_potency(shooter, aim, tables)
        events.append(checks.told_roll("rolled", shooter, thrown, steps))
    if evaded is None:
        evaded, evasion = _evade(shooter, target, aim, tables, dice)
        events += evasion
    potency = shots.potency(shooter, missile, aim.band, tables)
    loosed = Loosed(shot.weapon, missile.kind, potency, evaded, aim.evasion)
    throw = Throw(
        thrown.faces, (replace(aim.reading, successes=thrown.total),), thrown.typed, loosed
    )
    state = ranges.remember(state, shooter.id, target.id, aim.line.metres)
    state = with_fighters(state, replace(shooter, throw=throw))
    return Outcome(state, tuple(events))


def evasions_awaited(state: State, tables: Tables) -> dict[int, PossibleShot]:
    """Return the shots that wait for their target's own roll to evade, by shooter."""
    shooters = shots.yet_to_shoot(state)
    if not shooters or state.phase is not RoundPhase.ROLL:
        return {}
    own = {each.id: each for each in state.fighters if each.rolls_own}
    aims = {
        each.id: shots.possible_shot(state, each, own[each.shooting_at], tables)
        for each in shooters
        if each.shooting_at in own and not each.unseen and shots.declared(each)[0].evaded is None
    }
    return {id: aim for id, aim in aims.items() if aim.evasion}


def evade(state: State, fighter: Fighter, tables: Tables, dice: Dice) -> Outcome[State]:
    """Roll each evasion that is awaited from this fighter, and keep it until the shot is rolled."""
    held = evasions_awaited(state, tables)
    shooters = [id for id, aim in held.items() if aim.reading.foe == fighter.id]
    if not shooters:
        raise IllegalAction("roll.not_due", fighter=who(fighter))
    return evade_shots(state, shooters, tables, dice)


def evade_shots(
    state: State, shooters: Iterable[int], tables: Tables, dice: Dice
) -> Outcome[State]:
    """Roll the evasion of each of these fighters' shots, in place of any that it had."""
    events: list[Event] = []
    for id in shooters:
        shooter: Fighter = find(state, id)
        shot = shots.declared(shooter)[0]
        target: Fighter = find(state, shot.target or 0)
        aim = shots.possible_shot(state, shooter, target, tables)
        evaded, told = _evade(shooter, target, aim, tables, dice)
        state = with_fighters(state, replace(shooter, shot=replace(shot, evaded=evaded)))
        events += told
    return Outcome(state, tuple(events))


def dice_evaded_with(state: State, shooter: Fighter, tables: Tables) -> int:
    """How many dice were rolled to evade this fighter's shot, or 0 if none have been."""
    if shooter.loosed:
        return shooter.loosed.evasion
    if shooter.shot is None or shooter.shot.evaded is None or shooter.shooting_at is None:
        return 0
    return shots.possible_shot(state, shooter, find(state, shooter.shooting_at), tables).evasion


def explain(shooter: Fighter, aim: PossibleShot, tables: Tables) -> list[Step]:
    """Explain a shot's dice and threshold."""
    shot, own, needed = shots.declared(shooter)[0], (shooter.id,), aim.plain
    characteristic = shots.characteristic_in_use(shooter, shot, tables)
    steps = checks.explain_pool(shooter, aim.pool, characteristic, shot.skill, tables)
    steps[0] = replace(steps[0], origin=Origin.HOUSE)
    steps.append(
        step(
            "shot.range",
            Origin.HOUSE,
            reveals=own,
            metres=aim.line.metres,
            band=Term(aim.band),
            skill=tables.name_of_skill(shot.skill),
            threshold=needed,
        )
    )
    for key, change in aim.raised:
        if change:
            needed += change
            shown = effects.within_limits(needed)
            steps.append(step(key, Origin.HOUSE, reveals=own, threshold=shown))
    return steps + effects.explain_threshold(shooter, needed)


def explain_evasion(target: Fighter, aim: PossibleShot, tables: Tables) -> list[Step]:
    if aim.unaware:
        steps = [step("evasion.unaware", Origin.HOUSE, reveals=PUBLIC)]
    else:
        score, dice = target.sheet.score(REFLEXES), shots.reflex_dice(target, tables)
        steps = [
            step(
                "evasion.reflexes",
                Origin.HOUSE,
                reveals=(target.id,),
                characteristic=tables.name_of_characteristic(REFLEXES),
                score=score,
                dice=shots.reflex_dice(replace(target, step=0), tables) if target.step else dice,
            )
        ]
        if change := target.step:
            key = checks.step_key(change)
            steps.append(step(key, Origin.HOUSE, reveals=(target.id,), change=change, dice=dice))
    if extra := shots.cover_dice(aim.line.cover, tables):
        cover = aim.line.cover.term
        steps.append(step("evasion.cover", Origin.HOUSE, reveals=PUBLIC, cover=cover, change=extra))
    return steps


def _evade(
    shooter: Fighter, target: Fighter, aim: PossibleShot, tables: Tables, dice: Dice
) -> tuple[int, list[Event]]:
    needed, rolls = tables.shots.evasion, []
    if aim.evasion:
        name = evasion_name(shooter.id)
        rolls.append(checks.roll_pool(name, aim.evasion, needed, target.id, dice))
    evaded = sum(each.total for each in rolls)
    if not dice.watched:
        return evaded, []
    headline = step(
        "evades" if aim.evasion else "evades.not",
        Origin.HOUSE,
        rolls=tuple(rolls),
        reveals=(target.id,),
        fighter=who(target),
        foe=who(shooter),
        dice=aim.evasion,
        threshold=needed,
        successes=evaded,
    )
    return evaded, [Event(headline, tuple(explain_evasion(target, aim, tables)))]


def _explain_potency(shooter: Fighter, aim: PossibleShot, tables: Tables) -> Step:
    return step(
        "shot.potency",
        Origin.HOUSE,
        reveals=(shooter.id,),
        weapon=aim.missile.potency,
        strength=blows.strength_bonus(shooter.sheet, tables) * aim.missile.thrown,
        lost=shots.band_rule(aim.band, tables).potency_lost,
        potency=shots.potency(shooter, aim.missile, aim.band, tables),
    )


def end_round(fighter: Fighter, tables: Tables) -> Outcome[Fighter]:
    """Use up what a fighter shot this round, or have them reload if they did nothing else."""
    if shot := fighter.shot:
        kept = Shot(shot.weapon, shot.skill, shot.characteristic, shot.target)
        fighter = replace(fighter, shot=kept)
    if fighter.loosed:
        return Outcome(_after_loosing(fighter, fighter.loosed.weapon, tables))
    left = shots.rounds_to_reload(fighter)
    if not (fighter.shot and left) or fighter.throw or effects.holds_back(fighter):
        return Outcome(fighter)
    told = step("reloads", Origin.HOUSE, fighter=who(fighter), rounds=left - 1)
    return Outcome(_unloaded(fighter, fighter.shot.weapon, left - 1), (Event(told),))


def _after_loosing(fighter: Fighter, key: str, tables: Tables) -> Fighter:
    weapon = fighter.sheet.weapon(key)
    if weapon is None or weapon.missile is None:
        return fighter
    if weapon.missile.thrown:
        return fighters.lose(fighter, key, tables)
    fighter = replace(fighter, ammunition_used=fighter.ammunition_used + 1)
    return _unloaded(fighter, key, weapon.missile.reload)


def _unloaded(fighter: Fighter, key: str, rounds: int) -> Fighter:
    every = dict(fighter.unloaded) | {key: rounds}
    return replace(fighter, unloaded=tuple([each for each in every.items() if each[1]]))
